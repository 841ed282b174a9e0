"""Results go to standard output; progress and notices to standard error."""

import json
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from rich.console import Console, RenderableType

from advisor.errors import AdvisorError


def show(result: RenderableType) -> None:
    Console(highlight=False).print(result)


def show_json(data: dict[str, Any]) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))


@contextmanager
def announce_compiling() -> Iterator[None]:
    logger, handler = logging.getLogger("advisor.compiling"), logging.StreamHandler()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


@contextmanager
def progress_bar(what: str, lasting: bool = True) -> Iterator[Callable[[int, int], None]]:
    """A bar with the time left. If stderr is not a terminal, `lasting` prints each tenth."""
    from rich import progress as bars

    console = Console(stderr=True)
    columns = (
        bars.TextColumn(what),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
    )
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
            if lasting and not console.is_terminal and tenths > before:
                left = bar.tasks[0].time_remaining
                time_left = f", {left // 60:.0f}:{left % 60:02.0f} left" if left else ""
                print(f"{what}: {done:,} of {total:,}{time_left}", file=sys.stderr)

        yield update


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Check that the file can be written before the work starts."""
    try:
        existed = path.exists()
        path.open("ab").close()
        if not existed:
            path.unlink()
        elif path.is_file():  # it will be replaced by a new one in its folder
            TemporaryFile(dir=path.resolve().parent).close()
        yield
    except OSError as error:
        raise AdvisorError(
            f"{path} cannot be written ({error.strerror})", remedy="name another file"
        ) from None
