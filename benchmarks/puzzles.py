"""Mines the puzzles of the lessons from self-play. Writes the records that ship.

python -m benchmarks.puzzles [LESSON ...]
"""

import shutil
import sys
from collections.abc import Iterator
from functools import cache
from itertools import count, islice
from typing import NamedTuple

import advisor
from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.study.course.lessons import LESSONS
from advisor.study.course.puzzles import (
    EXAMPLE,
    FOLDER,
    clearly_best,
    example_of,
    puzzles_of,
    teaches,
)
from benchmarks.positions import choices_in, match_states

PUZZLES = 15
MARGIN = 2  # times the least loss that is graded
SCREENING_ROLLOUTS = 300
MOST_MOVES = 7


class Found(NamedTuple):
    difficulty: tuple[float, ...]
    record: str
    as_example: tuple[int, ...]  # the least makes the best worked position


@cache
def choices_of(number: int) -> list[tuple[Position, Move]]:
    """Bottom's choices in a match, after the lead, each with the move that the network made."""
    found = []
    for before, after in choices_in(match_states(advisor.Rules.preset(), f"puzzles/{number}")):
        if before.round.turn == "bottom" and before.round.steps:
            position, played = before.position("bottom"), after.round.steps[-1].action
            found += [(position, move) for move in position.legal_moves() if move.action == played]
    return found


def follows(lesson: str, position: Position, move: Move) -> bool:
    """The rule must pick this move alone, or a player who applies it could be marked wrong."""
    split = LESSONS[lesson].split(position)
    is_usual = bool(split) and not LESSONS[lesson].is_exception(split)
    return is_usual and [option.move for option in split.chosen] == [move]


def is_promising(lesson: str, position: Position, move: Move, found: int) -> bool:
    """Cheap tests. Few puzzles have two moves, and half of those on replies decline a score."""
    moves = position.legal_moves()
    fewest = 2 if found % 4 == 0 or lesson in ("blocking", "last-tiles", "match") else 3
    declines = move.points < max(each.points for each in moves)
    is_wanted = lesson not in ("scoring", "match") or declines == found % 2
    return fewest <= len(moves) <= MOST_MOVES and is_wanted and follows(lesson, position, move)


def as_puzzle(lesson: str, position: Position) -> Found | None:
    """The answer must be clear to a player who draws no conclusions from the others' choices."""
    record, rank = position.to_text(), LESSONS[lesson].rank
    for options, margin in (
        ({"rollouts": SCREENING_ROLLOUTS, "seed": 1}, 1),
        ({"read_plays": False, "rollouts": 1000}, 1),
        ({}, MARGIN),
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
    """At most one from a match, and none that another lesson has."""
    others = (name for name in LESSONS if name != lesson and (FOLDER / name).exists())
    taken, found = {r for name in others for r in (*puzzles_of(name), example_of(name))}, 0
    for number in count():
        promising = (p for p, move in choices_of(number) if is_promising(lesson, p, move, found))
        tried = (as_puzzle(lesson, each) for each in promising if each.to_text() not in taken)
        if puzzle := next(filter(None, tried), None):
            found += 1
            print(lesson, found, "in match", number, flush=True)
            yield puzzle


def main(*lessons: str) -> None:
    for lesson in lessons or LESSONS:
        found = sorted(islice(mined(lesson), PUZZLES + 1))
        example = min(found, key=lambda each: each.as_example).record
        records = [each.record for each in found if each.record != example]
        files = {f"{number:02}.txt": record for number, record in enumerate(records, 1)}
        shutil.rmtree(FOLDER / lesson, ignore_errors=True)
        (FOLDER / lesson).mkdir(parents=True)
        for name, record in (files | {EXAMPLE: example}).items():
            (FOLDER / lesson / name).write_text(record, encoding="utf-8")
        puzzles_of.cache_clear()


if __name__ == "__main__":
    main(*sys.argv[1:])
