"""What makes a position a lesson's puzzle, and those that ship, from `benchmarks/puzzles.py`.

Each file is exactly `Position.to_text()`, under which the answers to it are kept.
"""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from advisor.analysis.advice import Advice
from advisor.analysis.explanation.comparison import explain
from advisor.analysis.explanation.events import Claim
from advisor.analysis.ranked_move import RankedMove
from advisor.analysis.review.grading import judge, thresholds_for
from advisor.study.course.lessons import LAST_TILES, LESSONS, Option

FOLDER = Path(__file__).parent / "shipped"
EXAMPLE = "example.txt"

# Whether the main reason for a move is the lesson's.
_TEACHES: Mapping[str, Callable[[Claim, Option], bool]] = {
    "counting": lambda claim, _: claim.event == "scores now",
    "scoring": lambda claim, _: claim.kind == "deny" and claim.seats == ("left",),
    "passes": lambda claim, best: (
        claim.kind == "force" and bool(best.open_and_lacked(claim.seats[0]))
    ),
    "control": lambda claim, best: (
        claim.kind in ("control", "suit") and claim.number in best.own_ends
    ),
    "doubles": lambda claim, best: (
        claim.kind == "shed" and best.move.tile.is_double and claim.tiles == (best.move.tile,)
    ),
    "partner": lambda claim, _: claim.kind == "feed",
    "blocking": lambda claim, _: claim.kind == "block",
    "last-tiles": lambda claim, best: (
        len(best.position.hand) <= LAST_TILES
        and claim.seats == (best.position.seat,)
        and claim.event in ("stuck next turn", "left with", "goes out")
    ),
    "match": lambda claim, _: claim.kind == "match",
}


def clearly_best(advice: Advice, lesson: str, margin: float = 1) -> RankedMove | None:
    """The move that every other is graded against, by `margin` times the least graded loss."""
    rank, limits = LESSONS[lesson].rank, thresholds_for(advice.position.rules)
    best, least = advice.best_by(rank), margin * getattr(limits, rank)[0]
    for move in advice.moves:
        judged, gap = judge(advice, move), advice.gap(best, move, rank)
        is_clear = judged.grade and gap.size - 2 * gap.stderr >= least
        if judged.best != best or not (move == best or is_clear):
            return None
    return best


def teaches(advice: Advice, best: RankedMove, lesson: str) -> bool:
    """Whether the main reason for the best move is the lesson's, and a fact at the table.

    The advice must be ranked as the lesson is.
    """
    reason = explain(advice, best).main_reason
    if not reason or not reason.claim.has_cause:
        return False
    return _TEACHES[lesson](reason.claim, Option(advice.position, best))


@cache
def puzzles_of(lesson: str) -> tuple[str, ...]:
    """Their records, from easy to hard."""
    files = sorted(file for file in (FOLDER / lesson).glob("*.txt") if file.name != EXAMPLE)
    return tuple(file.read_text(encoding="utf-8") for file in files)


def example_of(lesson: str) -> str:
    return (FOLDER / lesson / EXAMPLE).read_text(encoding="utf-8")
