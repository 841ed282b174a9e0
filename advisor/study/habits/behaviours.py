"""What a player may be in the habit of doing, and which moves of a choice do it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from advisor.analysis import Facts, groups_of, next_seat
from advisor.game import Move, Position, Seat

_LONG_SUIT = 2  # tiles still in hand after the move
_LAST_TILES = 3
_LESSONS: Mapping[str, str] = {  # by the cause of a mistake
    "score": "counting",
    "tempted": "scoring",
    "deny": "scoring",
    "force": "passes",
    "suit": "control",
    "control": "control",
    "shed": "doubles",
    "feed": "partner",
    "block": "blocking",
    "race": "last-tiles",
    "match": "match",
}


class Definition(NamedTuple):
    """The moves with the highest `measure` follow it. Where all are equal, it does not apply."""

    measure: Callable[[Facts], int]
    lesson: str | None  # None where that depends on what the better moves did
    is_oversight: bool = False  # a player who pays no attention to the matter has it too


def _allows_score(facts: Facts) -> bool:
    lacked = facts.round.table.lacks[facts.round.table.turn]
    return any(points and not tile.mask & lacked for tile, points in facts.replies.items())


def _falls_short(facts: Facts, seat: Seat, way: int) -> bool:
    """Whether another move leaves more ends that the seat is known to lack, or for -1 fewer."""

    def gain(move: Move) -> int:
        return way * ((move.leaves in facts.lacks[seat]) - (move.matches in facts.lacks[seat]))

    return gain(facts.move) < max(map(gain, facts.position.legal_moves()))


def _ignores_pass(facts: Facts) -> bool:
    return _falls_short(facts, next_seat(facts.position), 1)


def _ignores_partners_pass(facts: Facts) -> bool:
    return any(_falls_short(facts, partner, -1) for partner in groups_of(facts.position)[1])


def _covers_partners_number(facts: Facts) -> bool:
    """That is the number which the partner's latest tile left open. A lead must be a double."""
    partner, move = groups_of(facts.position)[1], facts.move
    for play in reversed(facts.position.plays):
        if play.seat in partner and (last := play.move):
            number = last.tile.high if last.tile.is_double else last.leaves
            return number is not None and move.matches == number and not move.tile.is_double
    return False


def _neglects_long_suit(facts: Facts) -> bool:
    numbers = facts.move.tile if facts.move.leaves is None else (facts.move.leaves,)
    return all(facts.held_with(number) < _LONG_SUIT for number in numbers)


def _closes_board(facts: Facts) -> bool:
    return facts.move.matches is not None and len(facts.numbers) == 1


def _strands_last_tiles(facts: Facts) -> bool:
    return len(facts.hand) < _LAST_TILES and not facts.fitting(facts.hand)


# Where nothing scores in play, all moves are equal by the first three, so these never apply.
BEHAVIOURS: Mapping[str, Definition] = {
    "takes any score": Definition(lambda each: each.move.points, "scoring"),
    "misses scores": Definition(lambda each: not each.move.points, "counting", is_oversight=True),
    "allows scores": Definition(_allows_score, "scoring", is_oversight=True),
    "plays the heaviest": Definition(lambda each: each.move.tile.pips, None),
    "plays the lightest": Definition(lambda each: -each.move.tile.pips, None),
    "plays doubles first": Definition(lambda each: each.move.tile.is_double, "doubles"),
    "keeps doubles": Definition(lambda each: not each.move.tile.is_double, "doubles"),
    "ignores passes": Definition(_ignores_pass, "passes", is_oversight=True),
    "ignores partner's passes": Definition(_ignores_partners_pass, "partner", is_oversight=True),
    "covers partner's number": Definition(_covers_partners_number, "partner", is_oversight=True),
    "neglects long suits": Definition(_neglects_long_suit, "control", is_oversight=True),
    "closes the board": Definition(_closes_board, "blocking"),
    "strands the last tiles": Definition(_strands_last_tiles, "last-tiles", is_oversight=True),
}


def moves_following(behaviour: str, position: Position) -> list[Move]:
    """Empty unless some legal move follows the behaviour and some other does not."""
    measure = BEHAVIOURS[behaviour].measure
    measures = {move: measure(Facts(position, move)) for move in position.legal_moves()}
    found = [move for move, value in measures.items() if value == max(measures.values())]
    return found if len(found) < len(measures) else []


def lesson_for(behaviour: str, causes: Iterable[str]) -> str:
    """Its own, or else the one on what the better moves most often did."""
    lessons = Counter(_LESSONS[cause] for cause in causes if cause in _LESSONS)
    return BEHAVIOURS[behaviour].lesson or max(lessons, key=lessons.__getitem__, default="control")
