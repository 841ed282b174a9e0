"""Commands that play many rounds: the openings, the arena, the bench and training."""

from pathlib import Path
from typing import Any

from click import Group, argument, option

import advisor
from advisor.cli import options, output
from advisor.errors import AdvisorError, NotationError

group = Group()

_SITUATION = ("rules", "lead", "after", "first_round", "score")


@group.command()
@option("--hand", metavar="TILES", help="Rank this hand's first plays; 'deal' deals one.")
@option("--lead", metavar="TILE", help="Reply to this lead.")
@option("--after", metavar="PLAYS", help="Play after these, as in '6-6 6-3'.")
@option("--first-round", is_flag=True, help="The lead was forced.")
@option("--score", metavar="'US THEM'", help="At this score, playing for the match.")
@option("--swap", metavar="'OLD NEW'", help="Compare the hand with one tile exchanged.")
@options.number("--hands", "Study N random hands. More extend --out.")
@option("--all", is_flag=True, help="Study every hand.")
@option("--shortcut", is_flag=True, help="Study every hand with a double and four of its suit.")
@options.number("--turn", "Study the Nth seat to play, after varied plays.")
@options.long_run
@option("--save", type=Path, metavar="FILE", help="Write a study as one file.")
@option("--compare", metavar="'ONE OTHER'", help="Two tiles, in a study's hands with both.")
@options.rules
@option("--level", metavar="NAME", help="Champion, but legend for a study of leads.")
@options.joined(options.rollouts, options.seed(), options.threads, options.json)
def openings(
    hand: str | None, hands: int | None, swap: str | None, json: bool, **settings: Any
) -> None:
    """Explore one opening hand, or study many.

    With none of --hand, --hands, --all and --shortcut, sum up the study in --out, or one that
    ships: of the leads in --rules, of the replies to --lead, or of a --turn in the --first-round.
    """
    sets: list[int | str] = [name for name in ("all", "shortcut") if settings.pop(name)]
    sets += [] if hands is None else [hands]
    study = {name: settings.pop(name) for name in ("out", "scheduler", "turn", "save", "compare")}
    if len(sets) + (hand is not None) > 1:
        raise AdvisorError("commands.study.two-sets")
    if swap and hand is None:
        raise AdvisorError("commands.study.swap-alone")
    if sets and not study["out"]:
        raise AdvisorError("commands.study.no-folder")
    if (study["scheduler"] and not sets) or (hand is not None and {*study.values()} != {None}):
        raise AdvisorError("commands.study.no-study")
    if hand is None:
        _study(sets[0] if sets else None, json, **study, **settings)
    else:
        settings["level"] = settings["level"] or options.DEFAULT_LEVEL
        _explore(hand, swap, json, settings)


def _explore(hand: str, swap: str | None, json: bool, settings: dict[str, Any]) -> None:
    from advisor.analysis.levels import checked_seed
    from advisor.records import read_tiles
    from advisor.study.openings.explorer import dealt_hand, swapped
    from advisor.study.openings.situation import situation_of
    from advisor.views.results.study import opening_blocks

    seed, where = checked_seed(settings["seed"]), {name: settings[name] for name in _SITUATION}
    hands = [dealt_hand(situation_of(**where), seed) if hand == "deal" else read_tiles(hand)]
    if swap is not None:
        if len(exchange := read_tiles(swap)) != 2:
            raise NotationError("commands.study.swap")
        hands.append(swapped(hands[0], *exchange))
    first, *others = (advisor.opening(held, **settings) for held in hands)
    if json:
        output.show_json(first.to_dict() | ({"swapped": others[0].to_dict()} if others else {}))
    else:
        output.show(opening_blocks(first, *others))


def _study(
    hands: int | str | None, json: bool, save: Path | None, compare: str | None, **settings: Any
) -> None:
    """With no `hands`, it sums up a study that is there."""
    from advisor.records import read_tiles
    from advisor.views.words.study import duel_line

    effort = {settings[name] for name in ("after", "score", "level", "rollouts")}
    if hands is not None:
        with output.progress_bar("Hands") as progress:
            study = advisor.study_openings(hands, **settings, progress=progress)
    elif effort != {None} or settings["seed"]:
        raise AdvisorError("commands.study.effort-alone")
    else:
        which = {name: settings[name] for name in ("lead", "first_round", "turn", "rules")}
        study = advisor.load_study(settings["out"], **which)
    if save:
        study.save(save)
    if compare is not None:
        if len(tiles := read_tiles(compare)) != 2:
            raise NotationError("commands.study.compare")
        duel = study.compare(tiles[0], tiles[1])
        output.show_json(duel._asdict()) if json else print(duel_line(study, duel))
    elif json:
        output.show_json(study.to_dict() if hands is None else dict(study.settings))
    elif hands is not None:
        print(f"The study is complete. To sum it up: znif openings --out {settings['out']}")
    elif save:
        print(f"Wrote {save}.")
    else:
        output.show(study._blocks())


@group.command(
    epilog="Players: levels, random, greedy, club, blocker6, FILE.py:FUNCTION, or a team A+B."
)
@argument("players", metavar="A B [...]", nargs=-1, required=True)
@options.number("--matches", "For each pair, made even. More extend --out.", 200)
@options.joined(options.rules, options.seed(), options.threads, options.long_run)
@option("--records", type=Path, metavar="DIR", help="Write each match here as a record.")
@options.json_or_csv
def arena(json: bool, csv: bool, **settings: Any) -> None:
    """Play a round robin, each deal twice with the sides swapped."""
    options.check_one_form(json, csv)
    with output.progress_bar("Matches") as progress:
        result = advisor.tournament(**settings, progress=progress)
    print(result.to_csv(), end="") if csv else output.answer(result, json)
    if settings["records"] and not (json or csv):
        print(f"\nThe records of the {len(result.matches):,} matches are in {settings['records']}.")


@group.command()
@options.json
def bench(json: bool) -> None:
    """Measure the engine's speed beside the `dominoes` package."""
    from advisor.study.bench import bench as measure_speed
    from advisor.views.blocks import Table

    with output.progress_bar("Passes", lasting=False) as progress:
        found = measure_speed(progress)
    if json:
        output.show_json(found)
        return
    peer = found["dominoes_per_second"]
    rates = found["rounds_per_second"] | ({"dominoes package": peer} if peer else {})
    rows = ([name, f"{r:,.0f}", f"{r / peer:.0f}×" if peer else ""] for name, r in rates.items())
    output.show([Table("Whole rounds on one core", ["Play", "A second", "Peer"], rows)])
    if not peer:
        print("To compare with the `dominoes` package, install this one with the extra 'bench'.")
    print(f"\nTwo threads are {found['two_threads_speedup']:.2f}× one, on {found['cores']} cores.")
    for level, seconds in found["analysis_seconds"].items():
        print(f"An analysis of seven leads takes {seconds:.3f} s at {level}.")
    print(f"Signature: {found['signature']}")


def _add_training(name: str, meaning: str, steps: int, file: str) -> None:
    @group.command(name, help=meaning)
    @options.number("--steps", "More take longer and do better.", steps)
    @options.joined(options.rules, options.seed(1), options.threads)
    @option("--out", type=Path, default=file, metavar="FILE", help="Where to write the result.")
    @option("--start", metavar="RULES", help="Begin from what this game uses, not from nothing.")
    def command(out: Path, threads: int | None, **given: Any) -> None:
        from advisor.study.training import CHECK_DEALS, make

        with output.writing(out), output.progress_bar("Steps") as progress:
            weights, lead, lead_ci = make(name, threads, out, progress, **given)
        if weights:
            print(", ".join(f"{factor} {weight:g}" for factor, weight in weights.items()))
        print(
            f"Wrote {out}. On {CHECK_DEALS:,} fresh deals it leads the shipped heuristic by "
            f"{lead:+.2f} ±{lead_ci:.2f} points a round."
        )


_add_training("tune", "Tune the heuristic's six free weights by self-play.", 200, "weights.json")
_add_training("train", "Train a rollout network by self-play.", 16_000, "network.npz")
