"""Commands on records."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from advisor.analysis.levels import DEFAULT_LEVEL
from advisor.cli import options, output
from advisor.cli.batch import FileRun
from advisor.errors import AdvisorError
from advisor.text.disk import replacing
from advisor.text.grammar import listed
from advisor.text.samples import sample_lesson, sample_names

if TYPE_CHECKING:
    from advisor.analysis.explanation import comparison
    from advisor.game.moves import Move

_Move = Annotated[str | None, Argument(metavar="[MOVE]", help="Such as 4-3L.", show_default=False)]
_Example = Annotated[
    str | None,
    Option(
        metavar="typical|good|bad",
        help="Print such a round after the first MOVE, or the best, as a record.",
    ),
]


def analyse(
    file: options.Files,
    level: options.Level = DEFAULT_LEVEL,
    rollouts: options.Rollouts = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    at: options.At = None,
    rank: options.Rank = None,
    reading: options.Reading = True,
    suppose: options.Suppose = None,
    style: options.Style = None,
    weight: options.Weight = None,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """Rank every legal move, with its eleven factors."""
    from advisor.analysis import engine
    from advisor.analysis.advice import Advice
    from advisor.views.terminal.advice import advice_text

    engine.level_for(level, rollouts)  # a bad option is one fault, not one of each file
    batch = FileRun[Advice](file, json, csv)

    def work(name: str) -> Advice:
        position = options.read_choice(name, at, batch.is_many)
        with output.progress_bar("Rollouts", lasting=False) as progress:
            return engine.analyse(
                position,
                level,
                seed,
                rollouts=rollouts,
                threads=threads,
                rank=rank,
                read_plays=reading,
                suppose=suppose,
                styles=style,
                weights=weight,
                progress=progress,
            )

    batch.run(work, advice_text)
    batch.finish()


def show(file: options.File, at: options.At = None, json: options.Json = False) -> None:
    """Show the position as it was read."""
    from advisor.views.terminal.position import position_text

    position = options.read_position(file, at)
    if json:
        output.show_json(position.to_dict())
    else:
        output.show(position_text(position))


def explain(
    file: options.File,
    one: _Move = None,
    other: _Move = None,
    level: options.Level = DEFAULT_LEVEL,
    rollouts: options.Rollouts = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    at: options.At = None,
    rank: options.Rank = None,
    reading: options.Reading = True,
    suppose: options.Suppose = None,
    style: options.Style = None,
    weight: options.Weight = None,
    example: _Example = None,
    everything: Annotated[bool, Option("--all", help="Add all the figures and lines.")] = False,
    json: options.Json = False,
) -> None:
    """Say why the best move is best, or compare the moves named."""
    from advisor.analysis import engine
    from advisor.analysis.explanation import comparison
    from advisor.analysis.explanation.examples import EXAMPLES
    from advisor.views.terminal.comparison import comparison_text, whole_comparison_text

    if example is not None and (example not in EXAMPLES or json):
        raise AdvisorError(
            f"--example takes {listed(EXAMPLES, 'or')}, and no --json, which has all."
        )
    position = options.read_choice(file, at)
    advice = engine.analyse(
        position,
        level,
        seed,
        rollouts=rollouts,
        threads=threads,
        rank=rank,
        read_plays=reading,
        suppose=suppose,
        styles=style,
        weights=weight,
    )
    result = comparison.explain(advice, one, other)
    if example:
        print(
            _example_record(result, advice.find(one) if one else result.moves[0], example), end=""
        )
    elif json:
        output.show_json(result.to_dict())
    else:
        output.show(whole_comparison_text(result) if everything else comparison_text(result))


def _example_record(result: "comparison.Comparison", move: "Move", name: str) -> str:
    if not result.lines:
        raise AdvisorError("Example rounds come from rollouts", remedy="use a level above novice")
    line = result.lines[result.moves.index(move)]
    found = next(example for example in line.examples if example.name == name)
    return (
        f"# A {name} round after {move}, which is play {found.start}.\n{found.position.to_text()}"
    )


def review(
    file: options.Files,
    level: options.Level = DEFAULT_LEVEL,
    rollouts: options.Rollouts = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    others: Annotated[bool, Option(help="Judge the other seats too, if hands are known.")] = True,
    face_up: Annotated[bool, Option(help="Add the view with all hands face up.")] = True,
    style: options.Style = None,
    json: options.Json = False,
    csv: options.Csv = False,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Write one page with boards, graph and reasons.")
    ] = None,
) -> None:
    """Judge each choice of a played round or match."""
    from advisor.analysis.engine import level_for
    from advisor.analysis.review import reviewer
    from advisor.views.html.report import report_page
    from advisor.views.terminal.review import review_text

    level_for(level, rollouts)
    batch = FileRun[reviewer.Review](file, json, csv)
    if html and html.suffix.lower() not in (".html", ".htm"):  # or a slip would overwrite a record
        raise AdvisorError(
            f"--html names the page to write, not {html}", remedy="end its name in .html"
        )

    def work(name: str) -> reviewer.Review:
        position = options.read_position(name, None, batch.is_many)
        with output.progress_bar("Choices", lasting=False) as progress:
            return reviewer.review(
                position,
                level,
                seed,
                rollouts=rollouts,
                threads=threads,
                others=others,
                face_up=face_up and (json or not (html or csv)),
                styles=style,
                progress=progress,
            )

    with output.writing(html) if html else nullcontext():
        batch.run(work, None if html else review_text)
        if html and batch.results:
            page = report_page([(Path(name).stem, each) for name, each in batch.results])
            with replacing(html) as written:
                written.write(page.encode())
            print(f"Wrote {html}.", file=sys.stderr)
    batch.finish()


def samples() -> None:
    """List the sample positions. Any command takes their names."""
    for name in sample_names():
        print(f"{name}\n    {' '.join(sample_lesson(name).split())}")
