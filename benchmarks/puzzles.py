"""Mines the puzzles of the lessons from self-play. Writes the records that ship.

python -m benchmarks.puzzles [LESSON ...]

A puzzle that no longer holds is replaced by one that takes over its place and its id, so players
keep their progress.
"""

import hashlib
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import count, islice
from random import Random
from typing import NamedTuple

import advisor
from advisor.analysis.advice import Advice
from advisor.analysis.explanation.comparison import explain
from advisor.analysis.explanation.events import Claim
from advisor.analysis.ranked_move import RankedMove
from advisor.analysis.review.grading import judge, thresholds_for
from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.study.course.lessons import COURSE_OF, LESSONS, LIMITS, Option
from advisor.study.course.puzzles import EXAMPLE, FOLDER, example_of, puzzles_of
from benchmarks.lessons import choices_and_leads
from benchmarks.positions import NetworkPlayer
from benchmarks.rules_of_thumb import RULES

PUZZLES = 15
MARGIN = 2  # times the least loss that is graded
LEAD_MARGIN = 1.25  # as two doubles are seldom far apart
SCREENING_ROLLOUTS = 300
MOST_MOVES = 7

_LATE = ("blocking", "last-tiles", "match", "killing", "the-count")


def _sheds_double(claim: Claim, best: Option) -> bool:
    return claim.kind == "shed" and best.move.tile.is_double and claim.tiles == (best.move.tile,)


# Whether a reason for a move is the lesson's.
_TEACHES: Mapping[str, Callable[[Claim, Option], bool]] = {
    "counting": lambda claim, _: claim.event == "scores now",
    "scoring": lambda claim, _: claim.kind == "deny" and claim.seats == ("left",),
    "passes": lambda claim, best: (
        claim.kind == "force" and bool(best.open_and_lacked(claim.seats[0]))
    ),
    "control": lambda claim, best: (
        claim.kind in ("control", "suit", "repeat", "square") and claim.number in best.own_ends
    ),
    "doubles": _sheds_double,
    "partner": lambda claim, _: claim.kind in ("feed", "partner"),
    "blocking": lambda claim, _: claim.kind == "block",
    "last-tiles": lambda claim, best: (
        len(best.position.hand) <= LIMITS.last_tiles
        and claim.seats == (best.position.seat,)
        and claim.event in ("stuck next turn", "left with", "goes out")
    ),
    "match": lambda claim, _: claim.kind == "match",
    "lead": lambda claim, _: claim.idea in ("leads suit", "leads double"),
    "respecting": lambda claim, best: (
        claim.kind == "partner" and claim.number in best.partners_open
    ),
    "shedding": _sheds_double,
    "killing": lambda claim, _: claim.idea == "kills double",
    "squaring": lambda claim, _: claim.kind == "square",
    "the-hand": lambda claim, _: claim.kind == "hand",
    "the-count": lambda claim, _: claim.event == "counts",
}


def clearly_best(advice: Advice, lesson: str, margin: float = 1) -> RankedMove | None:
    """The move that every other is graded against, by `margin` times the least graded loss."""
    rank, limits = LESSONS[lesson], thresholds_for(advice.position.rules)
    best, least = advice.best_by(rank), margin * getattr(limits, rank)[0]
    for move in advice.moves:
        judged, gap = judge(advice, move), advice.gap(best, move, rank)
        is_clear = judged.grade and gap.size - 2 * gap.stderr >= least
        if judged.best != best or not (move == best or is_clear):
            return None
    return best


def teaches(advice: Advice, best: RankedMove, lesson: str) -> bool:
    """Whether the explanation gives the lesson's idea. The advice is ranked as the lesson is."""
    option = Option(advice.position, best)
    return any(_TEACHES[lesson](claim, option) for claim in explain(advice, best).case)


class Found(NamedTuple):
    difficulty: tuple[float, ...]
    record: str
    as_example: tuple[int, ...]  # the least makes the best worked position


@cache
def choices_of(course: str, number: int) -> list[tuple[Position, Move]]:
    """Bottom's choices in a match, each with the network's move."""
    matches = choices_and_leads(advisor.Rules.preset(course), f"puzzles/{number}")
    positions = (match.position("bottom") for match in matches if match.round.turn == "bottom")
    return [(position, NetworkPlayer().choose(position, Random(0))) for position in positions]


def follows(lesson: str, position: Position, move: Move) -> bool:
    """The rule must pick this move alone, or a player who applies it could be marked wrong."""
    split = RULES[lesson].split(position)
    is_usual = bool(split) and not RULES[lesson].is_exception(split)
    return is_usual and [option.move for option in split.chosen] == [move]


def is_varied(lesson: str, position: Position, move: Move, found: int) -> bool:
    """So that no lesson's puzzles can all be solved by a simpler rule than its own."""
    moves = position.legal_moves()
    if lesson == "lead":
        doubles = [each.tile.pips for each in moves if each.tile.is_double]
        return len(doubles) > 1 and (move.tile.pips < max(doubles)) == found % 2
    if lesson == "the-count":
        return bool(Option(position, move).count) != found % 2
    declines = move.points < max(each.points for each in moves)
    return lesson not in ("scoring", "match") or declines == found % 2


def is_promising(lesson: str, position: Position, move: Move, found: int) -> bool:
    """Cheap tests. Few puzzles have two moves, except where few tiles are left."""
    fewest = 2 if found % 4 == 0 or lesson in _LATE else 3
    fits = fewest <= len(position.legal_moves()) <= MOST_MOVES
    return fits and follows(lesson, position, move) and is_varied(lesson, position, move, found)


def as_puzzle(lesson: str, position: Position, least: float) -> Found | None:
    """The answer must be clear to a player who draws no conclusions from the others' choices."""
    record, rank = position.to_text(), LESSONS[lesson]
    for options, margin in (
        ({"rollouts": SCREENING_ROLLOUTS, "seed": 1}, 1),
        ({"read_plays": False, "rollouts": 1000}, 1),
        ({}, least),
    ):
        advice = advisor.analyse(record, "champion", rank=rank, threads=1, **options)
        best = clearly_best(advice, lesson, margin)
        if not best or not follows(lesson, position, best):
            return None
        if "read_plays" not in options and not teaches(advice, best, lesson):
            return None
    gap = min(advice.gap(best, move, rank).size for move in advice.moves if move != best)
    declines = best.points < max(move.points for move in advice.moves)
    moves, laid = len(advice.moves), sum(play.move is not None for play in position.plays)
    as_example = moves not in (3, 4), not declines, laid
    return Found((moves + 3 * declines + laid // 4, -gap), record, as_example)


def mined(lesson: str) -> Iterator[Found]:
    """At most one from a match, and none that a lesson has."""
    shipped = [name for name in LESSONS if (FOLDER / name).exists()]
    records = [*map(example_of, shipped), *(p.record for n in shipped for p in puzzles_of(n))]
    taken, found = {advisor.parse(record).to_text() for record in records}, 0
    for number in count():
        choices = choices_of(COURSE_OF[lesson], number)
        promising = (p for p, move in choices if is_promising(lesson, p, move, found))
        least = LEAD_MARGIN if lesson == "lead" else MARGIN
        tried = (
            as_puzzle(lesson, each, least) for each in promising if each.to_text() not in taken
        )
        if puzzle := next(filter(None, tried), None):
            found += 1
            print(lesson, found, "in match", number, flush=True)
            yield puzzle


def still_holds(lesson: str, record: str) -> Found | None:
    """With a smaller margin than a new puzzle needs, so that chance alone retires none."""
    return as_puzzle(lesson, advisor.parse(record), least=1)


def files_of(lesson: str) -> dict[str, str]:
    """The lesson's records after mining, by file name. New ones fill the gaps from easy to hard."""
    names = [f"{n:02}-{each.id.split()[1]}.txt" for n, each in enumerate(puzzles_of(lesson), 1)]
    old = dict(zip(names, (each.record for each in puzzles_of(lesson)), strict=True))
    old |= {EXAMPLE: example_of(lesson)} if old else {}
    files = {name: found.record for name in old if (found := still_holds(lesson, old[name]))}
    new = sorted(islice(mined(lesson), PUZZLES + 1 - len(files)))
    if EXAMPLE not in files:
        files[EXAMPLE] = new.pop(new.index(min(new, key=lambda each: each.as_example))).record
    for number, each in enumerate(new if not names else (), 1):
        names.append(f"{number:02}-{hashlib.sha256(each.record.encode()).hexdigest()[:8]}.txt")
    gaps = (name for name in names if name not in files)
    return files | {name: each.record for name, each in zip(gaps, new, strict=True)}


def main(*lessons: str) -> None:
    for lesson in lessons or LESSONS:
        files = files_of(lesson)
        shutil.rmtree(FOLDER / lesson, ignore_errors=True)
        (FOLDER / lesson).mkdir(parents=True)
        for name, record in files.items():
            (FOLDER / lesson / name).write_text(record, encoding="utf-8")
        puzzles_of.cache_clear()


if __name__ == "__main__":
    main(*sys.argv[1:])
