"""What a player may be in the habit of doing, and which moves of a choice do it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from advisor.analysis.explanation.claims import groups_of
from advisor.analysis.replies import next_seat, replies_to
from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.game.rules import Seat
from advisor.game.tiles import Tile

Lesson = Literal[
    "counting",
    "scoring",
    "passes",
    "control",
    "doubles",
    "partner",
    "blocking",
    "last-tiles",
    "match",
]

_LONG_SUIT = 2  # tiles still in hand after the move
_LAST_TILES = 3
_LESSONS: Mapping[str, Lesson] = {  # by the cause of a mistake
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

    measure: Callable[[Position, Move], int]
    lesson: Lesson | None  # None where that depends on what the better moves did
    is_oversight: bool = False  # a player who pays no attention to the matter has it too


def _kept(position: Position, move: Move) -> list[Tile]:
    return [tile for tile in position.hand if tile != move.tile]


def _open_after(position: Position, move: Move) -> set[int]:
    ends = position.play_unchecked(move.action).open_ends
    return set(ends.values() if isinstance(ends, dict) else ends)


def _misses_score(position: Position, move: Move) -> bool:
    return not move.points


def _allows_score(position: Position, move: Move) -> bool:
    after = position.round.play_unchecked(move.action)
    lacked = after.table.lacks[after.table.turn]
    replies = replies_to(position, move).items()
    return any(points and not tile.mask & lacked for tile, points in replies)


def _ends_gained(position: Position, move: Move, seat: Seat) -> int:
    """The change in how many ends show a number that the seat is known to lack."""
    lacked = position.lacks[seat]
    return (move.leaves in lacked) - (move.matches in lacked)


def _ignores_pass(position: Position, move: Move) -> bool:
    gains = {m: _ends_gained(position, m, next_seat(position)) for m in position.legal_moves()}
    return gains[move] < max(gains.values())


def _ignores_partners_pass(position: Position, move: Move) -> bool:
    for partner in groups_of(position)[1]:
        gains = {m: _ends_gained(position, m, partner) for m in position.legal_moves()}
        return gains[move] > min(gains.values())
    return False


def _covers_partners_number(position: Position, move: Move) -> bool:
    """That is the number which the partner's latest tile left open. A lead must be a double."""
    partner = groups_of(position)[1]
    for play in reversed(position.plays):
        if play.seat in partner and (last := play.move):
            number = last.tile.high if last.tile.is_double else last.leaves
            return number is not None and move.matches == number and not move.tile.is_double
    return False


def _neglects_long_suit(position: Position, move: Move) -> bool:
    numbers = move.tile if move.leaves is None else (move.leaves,)
    kept = _kept(position, move)
    return all(sum(number in tile for tile in kept) < _LONG_SUIT for number in numbers)


def _closes_board(position: Position, move: Move) -> bool:
    return move.matches is not None and len(_open_after(position, move)) == 1


def _strands_last_tiles(position: Position, move: Move) -> bool:
    if len(position.hand) > _LAST_TILES:
        return False
    return _open_after(position, move).isdisjoint(n for tile in _kept(position, move) for n in tile)


# Where nothing scores in play, all moves are equal by the first three, so these never apply.
BEHAVIOURS: Mapping[str, Definition] = {
    "takes any score": Definition(lambda _, move: move.points, "scoring"),
    "misses scores": Definition(_misses_score, "counting", is_oversight=True),
    "allows scores": Definition(_allows_score, "scoring", is_oversight=True),
    "plays the heaviest": Definition(lambda _, move: move.tile.pips, None),
    "plays the lightest": Definition(lambda _, move: -move.tile.pips, None),
    "plays doubles first": Definition(lambda _, move: move.tile.is_double, "doubles"),
    "keeps doubles": Definition(lambda _, move: not move.tile.is_double, "doubles"),
    "ignores passes": Definition(_ignores_pass, "passes", is_oversight=True),
    "ignores partner's passes": Definition(_ignores_partners_pass, "partner", is_oversight=True),
    "covers partner's number": Definition(_covers_partners_number, "partner", is_oversight=True),
    "neglects long suits": Definition(_neglects_long_suit, "control", is_oversight=True),
    "closes the board": Definition(_closes_board, "blocking"),
    "strands the last tiles": Definition(_strands_last_tiles, "last-tiles", is_oversight=True),
}


def moves_following(behaviour: str, position: Position) -> list[Move]:
    """Empty unless some legal move follows the behaviour and some other does not."""
    measures = {m: BEHAVIOURS[behaviour].measure(position, m) for m in position.legal_moves()}
    found = [move for move, measure in measures.items() if measure == max(measures.values())]
    return found if len(found) < len(measures) else []


def lesson_for(behaviour: str, causes: Iterable[str]) -> Lesson:
    """Its own, or else the one on what the better moves most often did."""
    lessons = Counter(_LESSONS[cause] for cause in causes if cause in _LESSONS)
    return BEHAVIOURS[behaviour].lesson or max(lessons, key=lessons.__getitem__, default="control")
