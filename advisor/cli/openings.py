"""The `openings` command."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from advisor.analysis.levels import DEFAULT_LEVEL
from advisor.cli import options, output
from advisor.errors import AdvisorError, NotationError

if TYPE_CHECKING:
    from advisor.study.openings.results import OpeningStudy


def openings(
    hand: Annotated[
        str | None, Option(metavar="TILES", help="Rank this hand's first plays; 'deal' deals one.")
    ] = None,
    lead: Annotated[str | None, Option(metavar="TILE", help="Reply to this lead.")] = None,
    after: Annotated[
        str | None, Option(metavar="PLAYS", help="Play after these, as in '6-6 6-3'.")
    ] = None,
    first_round: Annotated[bool, Option("--first-round", help="The lead was forced.")] = False,
    score: Annotated[
        str | None, Option(metavar="'US THEM'", help="At this score, playing for the match.")
    ] = None,
    swap: Annotated[
        str | None, Option(metavar="'OLD NEW'", help="Compare the hand with one tile exchanged.")
    ] = None,
    hands: Annotated[
        int | None, Option(metavar="N", help="Study N random hands. More extend --out.")
    ] = None,
    every: Annotated[bool, Option("--all", help="Study every hand.")] = False,
    shortcut: Annotated[
        bool, Option("--shortcut", help="Study every hand with a double and four of its suit.")
    ] = False,
    turn: Annotated[
        int | None, Option(metavar="N", help="Study the Nth seat to play, after varied plays.")
    ] = None,
    out: options.Out = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Write a study as one file.")] = None,
    compare: Annotated[
        str | None, Option(metavar="'ONE OTHER'", help="Two tiles, in a study's hands with both.")
    ] = None,
    scheduler: options.Scheduler = None,
    rules: options.Rules = "znif",
    level: Annotated[
        str | None, Option(metavar="NAME", help="Champion, but legend for a study of leads.")
    ] = None,
    rollouts: options.Rollouts = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    json: options.Json = False,
) -> None:
    """Explore one opening hand, or study many.

    With none of --hand, --hands, --all and --shortcut, sum up the study in --out, or one that
    ships: of the leads in --rules, of the replies to --lead, or of a --turn in the --first-round.
    """
    from advisor.study.openings.results import load_study
    from advisor.study.openings.running import study_openings

    studies = (hands is not None) + every + shortcut
    of_a_study = any(each is not None for each in (out, scheduler, turn, save, compare))
    _check_mix(hand, studies, bool(swap), bool(out), bool(scheduler), of_a_study)
    where: dict[str, Any] = {"lead": lead, "after": after, "first_round": first_round}
    where |= {"rules": rules, "score": score}
    effort: dict[str, Any] = {"seed": seed, "rollouts": rollouts, "threads": threads}
    if hand is not None:
        _explore(hand, swap, where, effort | {"level": level or DEFAULT_LEVEL}, json)
        return
    if studies and out:
        which = hands if hands is not None else "all" if every else "shortcut"
        run = partial(study_openings, which, out, level=level, turn=turn, scheduler=scheduler)
        with output.progress_bar("Hands") as progress:
            study = run(**where, **effort, progress=progress)
    elif (level, rollouts, seed, after, score) != (None, None, 0, None, None):
        raise AdvisorError(
            "--after, --score, --level, --rollouts and --seed need hands to analyse",
            remedy="add --hand or --hands",
        )
    else:
        study = load_study(out, lead=lead, first_round=first_round, turn=turn, rules=rules)
    if save:
        study.save(save)
    if compare is not None:
        _show_duel(study, compare, json)
    elif json:
        output.show_json(dict(study.settings) if studies else study.to_dict())
    elif studies:
        print(f"The study is complete. To sum it up: znif openings --out {out}")
    elif save:
        print(f"Wrote {save}.")
    else:
        from advisor.views.terminal.study import study_text

        output.show(study_text(study))


def _explore(
    hand: str, swap: str | None, where: dict[str, Any], effort: dict[str, Any], json: bool
) -> None:
    from advisor.analysis.checks import checked_seed
    from advisor.records import read_tiles
    from advisor.study.openings.explorer import dealt_hand, opening, swapped
    from advisor.study.openings.situation import situation_of
    from advisor.views.terminal.study import opening_text

    seed = checked_seed(effort["seed"])
    hands = [dealt_hand(situation_of(**where), seed) if hand == "deal" else read_tiles(hand)]
    if swap is not None:
        if len(exchange := read_tiles(swap)) != 2:
            raise NotationError(
                "A swap is two tiles, the old and the new", remedy="write --swap '6-4 3-2'"
            )
        hands.append(swapped(hands[0], *exchange))
    first, *others = (opening(held, **where, **effort) for held in hands)
    if json:
        output.show_json(first.to_dict() | ({"swapped": others[0].to_dict()} if others else {}))
    else:
        output.show(opening_text(first, *others))


def _show_duel(study: "OpeningStudy", text: str, json: bool) -> None:
    from advisor.records import read_tiles
    from advisor.views.words.study import duel_line

    if len(tiles := read_tiles(text)) != 2:
        raise NotationError("A comparison needs two tiles", remedy="write --compare '6-6 3-2'")
    duel = study.compare(tiles[0], tiles[1])
    output.show_json(duel._asdict()) if json else print(duel_line(study, duel))


def _check_mix(
    hand: str | None, studies: int, swaps: bool, out: bool, cluster: bool, of_a_study: bool
) -> None:
    if studies + (hand is not None) > 1:
        raise AdvisorError("Use only one of --hand, --hands, --all and --shortcut.")
    if swaps and hand is None:
        raise AdvisorError("--swap is about one hand", remedy="add --hand")
    if studies and not out:
        raise AdvisorError("A study needs a folder for its results", remedy="add --out DIR")
    if (cluster and not studies) or (of_a_study and hand is not None):
        raise AdvisorError(
            "--out, --scheduler, --turn, --save and --compare belong to a study",
            remedy="use them with --hands or --all",
        )
