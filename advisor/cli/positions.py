"""Commands on records. Among many files, a bad one is reported and passed over."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from click import Group, argument, option

import advisor
from advisor.cli import options, output
from advisor.disk import replacing
from advisor.errors import AdvisorError
from advisor.messages import say, speaking
from advisor.text.grammar import listed, quoted
from advisor.text.samples import sample_names

group = Group()

_FILE = "FILE is a record, the name of a sample, or - for standard input."
_FILES = "FILE is a record, a folder of them, the name of a sample, or - for standard input."
_files = argument("file", nargs=-1, required=True)

Results = list[tuple[str, Any]]  # each after the name of its file


def _read(file: str, at: str | None = None, is_named: bool = False) -> "advisor.Position":
    from advisor.records import MAX_BYTES, bytes_of, parse

    data = sys.stdin.buffer.read(MAX_BYTES + 1) if file == "-" else bytes_of(options.path_of(file))
    position = parse(data)
    for warning in position.warnings:
        output.note(say("terminal.warning", warning=warning), file if is_named else None)
    return position if at is None else position.at(at)


def _advice(position: "advisor.Position", settings: dict[str, Any]) -> "advisor.Advice":
    from advisor.analysis.engine import check_turn

    check_turn(position, going_back="--at N")
    with output.progress_bar(say("terminal.progress.rollouts"), lasting=False) as progress:
        return advisor.analyse(position, **settings, progress=progress)


def _for_each(
    names: tuple[str, ...],
    work: Callable[["advisor.Position"], Any],
    json: bool,
    csv: bool,
    at: str | None = None,
    write: Callable[[Results], None] | None = None,
) -> None:
    """Print what `work` makes of each record. `write` takes the place of the text."""
    from advisor.game import FORMAT
    from advisor.records.files import record_files

    options.check_one_form(json, csv)
    files = [str(each) for n in names for each in (record_files([n]) if Path(n).is_dir() else [n])]
    is_many, results, for_json = files != [names[0]], [], []
    for file in files:
        try:
            result = work(_read(file, at, is_many))
        except AdvisorError as error:
            if not is_many:
                raise
            output.note(error, file)
            for_json.append({"file": file, "error": speaking("en")(str)(error)})
            continue
        results.append((file, result))
        if json:
            for_json.append(({"file": file} if is_many else {}) | result.to_dict())
        elif not (csv or write):
            output.show(result._blocks(), quoted(file, 70)[1:-1] if is_many else "")
    if write and results:
        write(results)
    if json:
        output.show_json({"format": FORMAT, "files": for_json} if is_many else for_json[0])
    elif csv and results:
        print(_csv(results), end="")
    output.check_all_used(len(files) - len(results), len(files))


def _csv(results: Results) -> str:
    import pandas as pd

    from advisor.display import csv_text

    tables = []
    for file, result in results:
        table, position = result.table(), result.position
        seats = table["seat"] if "seat" in table else [position.seat] * len(table)
        names = [position.names.get(seat, "") for seat in seats]
        about = {"file": file, "title": position.title, "date": position.date, "player": names}
        if "arms" in table:
            table["arms"] = table["arms"].map("".join)
        tables.append(pd.DataFrame(about, table.index).join(table))
    return csv_text(pd.concat([table for table in tables if len(table)] or tables))


@group.command(epilog=_FILES)
@_files
@options.advice
@options.json_or_csv
@options.lang
def analyse(file: tuple[str, ...], at: str | None, json: bool, csv: bool, **settings: Any) -> None:
    """Rank every legal move, with its eleven factors."""
    from advisor.analysis import level_for

    level_for(settings["level"], settings["rollouts"])  # one fault, and not one of each file
    _for_each(file, lambda position: _advice(position, settings), json, csv, at)


@group.command(epilog=f"{_FILE} A MOVE is written like 4-3L.")
@argument("file")
@argument("one", metavar="[MOVE]", required=False)
@argument("other", metavar="[MOVE]", required=False)
@options.advice
@option("--example", metavar="typical|good|bad", help="Print such a round after the first MOVE.")
@option("--all", "whole", is_flag=True, help="Add all the figures and lines.")
@options.json
@options.lang
def explain(
    file: str, at: str | None, example: str | None, whole: bool, json: bool, **settings: Any
) -> None:
    """Say why the best move is best, or compare the moves named."""
    from advisor.analysis.explanation.lines import EXAMPLES
    from advisor.views.results.comparison import comparison_blocks

    if example is not None and (example not in EXAMPLES or json):
        raise AdvisorError("reasons.example", names=listed(EXAMPLES, "or"))
    one, other = settings.pop("one"), settings.pop("other")
    advice = _advice(_read(file, at), settings)
    result = advisor.explain(advice, one, other)
    if json:
        output.show_json(result.to_dict())
    elif not example:
        output.show(comparison_blocks(result, whole))
    elif not result.lines:
        raise AdvisorError("reasons.no-rollouts")
    else:
        move = advice.find(one) if one else result.moves[0]
        line = result.lines[result.moves.index(move)]
        found = next(each for each in line.examples if each.name == example)
        print(f"# A {example} round after {move}, which is play {found.start}.")
        print(found.position.to_text(), end="")


@group.command(epilog=_FILES)
@_files
@options.effort
@option("--others/--no-others", default=True, help="Judge the other seats too, if hands are known.")
@option("--face-up/--no-face-up", default=True, help="Add the view with all hands face up.")
@options.styles
@options.json_or_csv
@option("--html", type=Path, metavar="FILE", help="Write one page with boards, graph and reasons.")
@options.lang
def review(
    file: tuple[str, ...], json: bool, csv: bool, html: Path | None, **settings: Any
) -> None:
    """Judge each choice of a played round or match."""
    from advisor.analysis import level_for

    level_for(settings["level"], settings["rollouts"])
    settings["face_up"] &= json or not (html or csv)

    def work(position: advisor.Position) -> object:
        with output.progress_bar(say("terminal.progress.choices"), lasting=False) as progress:
            return advisor.review(position, **settings, progress=progress)

    _for_each(file, work, json, csv, write=_page_writer(html) if html else None)


def _page_writer(path: Path) -> Callable[[Results], None]:
    """A bad name is refused here, before the work starts."""
    from advisor.views.results.review import report_page

    if path.suffix.lower() not in (".html", ".htm"):  # or a slip would overwrite a record
        raise AdvisorError("advice.page-name", path=path)
    with output.writing(path):
        pass

    def write(results: Results) -> None:
        page = report_page([(Path(name).stem, each) for name, each in results])
        with output.writing(path), replacing(path) as written:
            written.write(page.encode())
        output.note(say("terminal.wrote", path=path))

    return write


@group.command(epilog=_FILE)
@argument("file")
@options.at
@options.json
@options.lang
def show(file: str, at: str | None, json: bool) -> None:
    """Show the position as it was read."""
    output.answer(_read(file, at), json)


@group.command(epilog="FILE shows the table and your hand, or each has a photograph of its own.")
@argument("file")
@argument("other", metavar="[FILE]", required=False)
@options.rules
@options.json
def photo(file: str, other: str | None, rules: str, json: bool) -> None:
    """Read a position from a photograph, and print it as a record."""
    reading = advisor.read_photo(file, other, rules=rules)
    output.show_json(reading.to_dict()) if json else print(reading)


@group.command()
def samples() -> None:
    """List the sample positions. Any command takes their names."""
    for name in sample_names():
        print(name, say(f"samples.lesson.{name}"), sep="\n    ")
