"""Results go to standard output; progress and notices to standard error."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from advisor.errors import AdvisorError, refusing
from advisor.messages import say
from advisor.text.grammar import quoted


def show(blocks: Iterable[object], heading: str = "") -> None:
    from rich.console import Console
    from rich.text import Text

    from advisor.views.terminal import rendered

    console = Console(highlight=False)
    if heading:
        console.rule(Text(heading))
    console.print(rendered(blocks))


def show_json(data: dict[str, Any]) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))


def answer(result: Any, as_json: bool) -> None:
    show_json(result.to_dict()) if as_json else show(result._blocks())


def note(text: object, file: str | None = None) -> None:
    """`file` says which of many it is about."""
    print(f"{quoted(file, 200)}: {text}" if file else text, file=sys.stderr, flush=True)


def check_all_used(refused: int, files: int) -> None:
    if refused:
        raise AdvisorError("terminal.unused-files", refused=refused, count=files)


@contextmanager
def progress_bar(what: str, lasting: bool = True) -> Iterator[Callable[[int, int], None]]:
    """A bar with the time left. If stderr is not a terminal, `lasting` prints each tenth."""
    from rich.console import Console

    console = Console(stderr=True)
    if not (console.is_terminal or lasting):
        yield lambda done, total: None
        return
    from rich import progress as bars

    columns = what, bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeRemainingColumn()
    with bars.Progress(
        *columns,
        console=console,
        transient=True,
        disable=not console.is_terminal,
        speed_estimate_period=300,
    ) as bar:
        task, tenths = bar.add_task(what, total=None), -1

        def update(done: int, total: int) -> None:
            nonlocal tenths
            if tenths < 0:  # a resumed run starts part way, which says nothing of its speed
                bar.reset(task, total=total, completed=done)
            bar.update(task, total=total, completed=done)
            before, tenths = tenths, 10 * done // max(total, 1)
            if not console.is_terminal and tenths > before:
                left = bar.tasks[0].time_remaining or 0
                id = "terminal.done-and-left" if left else "terminal.done"
                time = f"{left // 60:.0f}:{left % 60:02.0f}"
                note(say(id, what=what, done=done, total=total, time=time))

        yield update


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Check that the file can be written before the work starts."""
    from tempfile import TemporaryFile

    with refusing("analysis.unwritable.file", path):
        existed = path.exists()
        path.open("ab").close()
        if not existed:
            path.unlink()
        elif path.is_file():  # it will be replaced by a new one in its folder
            TemporaryFile(dir=path.resolve().parent).close()
        yield
