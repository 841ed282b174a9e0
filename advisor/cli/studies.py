"""The `arena` and `bench` commands."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from advisor.cli import options, output
from advisor.errors import AdvisorError


def arena(
    players: Annotated[
        list[str],
        Argument(
            metavar="A B [...]",
            help="Levels, random, greedy, blocker6 or FILE.py:FUNCTION. A+B is a mixed team.",
        ),
    ],
    matches: Annotated[
        int, Option(metavar="N", help="For each pair, made even. More extend --out.")
    ] = 200,
    rules: options.Rules = "znif",
    seed: options.Seed = 0,
    threads: options.Threads = None,
    out: options.Out = None,
    records: Annotated[
        Path | None, Option(metavar="DIR", help="Write each match here as a record.")
    ] = None,
    scheduler: options.Scheduler = None,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """Play a round robin, each deal twice with the sides swapped."""
    from advisor.study.arena.tournament import tournament
    from advisor.views.terminal.study import tournament_text

    if json and csv:
        raise AdvisorError("The results can be printed in one form", remedy="use --json or --csv")
    with output.progress_bar("Matches") as progress:
        result = tournament(
            players,
            matches,
            rules,
            seed,
            threads=threads,
            out=out,
            records=records,
            scheduler=scheduler,
            progress=progress,
        )
    if json:
        output.show_json(result.to_dict())
    elif csv:
        print(result.to_csv(), end="")
    else:
        output.show(tournament_text(result))
        if records:
            print(f"\nThe records of the {len(result.matches):,} matches are in {records}.")


def bench(json: options.Json = False) -> None:
    """Measure the engine's speed beside the `dominoes` package."""
    from advisor.study.bench import bench as measure_speed
    from advisor.views.terminal.layout import table

    with output.progress_bar("Passes", lasting=False) as progress:
        found = measure_speed(progress)
    if json:
        output.show_json(found)
        return
    peer = found["dominoes_per_second"]
    rates = found["rounds_per_second"] | ({"dominoes package": peer} if peer else {})
    rows = ([name, f"{r:,.0f}", f"{r / peer:.0f}×" if peer else ""] for name, r in rates.items())
    output.show(table("Whole rounds on one core", ["Play", "A second", "Peer"], rows))
    if not peer:
        print("To compare with the `dominoes` package, install this one with the extra 'bench'.")
    print(f"\nTwo threads are {found['two_threads_speedup']:.2f}× one, on {found['cores']} cores.")
    for level, seconds in found["analysis_seconds"].items():
        print(f"An analysis of seven leads takes {seconds:.3f} s at {level}.")
    print(f"Signature: {found['signature']}")
