"""Names for moves, seats and sides in a sentence."""

from advisor.game.moves import Move
from advisor.game.position import Position

_ON_ARM = {"L": "on the left", "R": "on the right", "U": "on the up arm", "D": "on the down arm"}


def move_words(move: Move) -> str:
    """Such as "4-3 on the left"."""
    if move.matches is None:
        return str(move.tile)
    return f"{move.tile} {_ON_ARM[move.arms[0]] if move.arms else f'on a {move.matches}'}"


def seat_name(position: Position, seat: str) -> str:
    return "You" if seat == position.seat == "bottom" else seat.capitalize()


def side_name(position: Position, side: int) -> str:
    """For an index into the score."""
    rules = position.rules
    if rules.teams and position.seat == "bottom":
        return "Them" if side else "Us"
    seats = [seat for seat in rules.clockwise if rules.side_of(seat) == side]
    return " and ".join(seat_name(position, seat) for seat in seats)


def percent(chance: float, digits: int = 0) -> str:
    return f"{chance:.{digits}%}"


def listing(items: list[str]) -> str:
    """Such as "1s, 3s and 4s"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
