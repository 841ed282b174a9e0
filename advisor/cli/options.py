"""Arguments that several commands share."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from advisor.text.grammar import quoted
from advisor.text.samples import sample_names, sample_path

if TYPE_CHECKING:
    from advisor.game.position import Position

File = Annotated[
    str, Argument(metavar="FILE", help="A record, the name of a sample, or - for standard input.")
]
Files = Annotated[
    list[str],
    Argument(metavar="FILE ...", help="Records, folders of them, samples' names, or - for stdin."),
]
At = Annotated[
    str | None,
    Option(metavar="N|R.N", help="The position before play N of the last round, or of round R."),
]
Suppose = Annotated[
    list[str] | None,
    Option("--if", metavar="TEXT", help="Suppose 'left holds 5-5' or 'top lacks 4'. Repeatable."),
]
Style = Annotated[
    list[str] | None,
    Option(
        "--style",
        metavar="SEAT=STYLE",
        help="How a seat or 'opponents' play: skilled, heuristic, greedy or random. Repeatable.",
    ),
]
Weight = Annotated[
    list[str] | None,
    Option("--weight", metavar="FACTOR=N", help="Change a factor, as in BlkVal=400. Repeatable."),
]
Level = Annotated[str, Option(metavar="NAME", help="From novice up to legend, or champion.")]
Rollouts = Annotated[int | None, Option(metavar="N", help="For each move, instead of the level's.")]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same answer.")]
Threads = Annotated[int | None, Option(metavar="N", help="One for each core, unless given.")]
Rank = Annotated[
    str | None,
    Option(metavar="points|win", help="By points, or by winning chance as under an exact finish."),
]
Reading = Annotated[bool, Option(help="Let champion draw conclusions from the others' plays.")]
Rules = Annotated[
    str, Option(metavar="NAME", help="A preset, with any changes: 'muggins, players: 3'.")
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Csv = Annotated[bool, Option("--csv", help="Print CSV.")]
Out = Annotated[
    Path | None, Option(metavar="DIR", help="Keep the results here; the same command resumes.")
]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")]


def path_of(file: str) -> Path | str:
    """A sample's name stands for its file, unless there is a file of that name."""
    return sample_path(file) if file in sample_names() and not Path(file).exists() else file


def read_position(file: str, at: str | None = None, is_named: bool = False) -> "Position":
    from advisor.records import load, parse
    from advisor.records.files import MAX_BYTES

    position = parse(sys.stdin.buffer.read(MAX_BYTES + 1)) if file == "-" else load(path_of(file))
    for warning in position.warnings:
        name = f"{quoted(file, 200)}: " if is_named else ""
        print(f"{name}Warning: {warning}", file=sys.stderr)
    return position if at is None else position.at(at)


def read_choice(file: str, at: str | None, is_named: bool = False) -> "Position":
    """A position on its own seat's turn."""
    from advisor.analysis.engine import check_turn

    position = read_position(file, at, is_named)
    check_turn(position, going_back="--at N")
    return position
