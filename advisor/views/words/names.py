"""Moves, players, sides and numbers as they are written in a sentence."""

from collections.abc import Iterable, Mapping
from unicodedata import bidirectional

from advisor.game import EMPTY, PLAIN, Move, Position, Rules, Seat
from advisor.messages import is_message, say
from advisor.text.grammar import arm_word, listed, seat_word


def game_name(rules: Rules) -> str:
    return say(f"naming.game.{rules.name}")


def end_words(move: Move) -> str:
    """What a move is played on, such as "the 3" or "the 4-4". Not for a lead."""
    kind = {PLAIN: "plain", EMPTY: "spinner"}.get(move.end_kind, "double") if move.arms else "any"
    return say(f"naming.end.{kind}", number=move.matches)


def place_words(move: Move) -> str:
    """Such as "on the 3 (up)", as a real table may lie another way. Empty for a lead."""
    if move.matches is None:
        return ""
    arms = listed(map(arm_word, move.arms), "or")
    return say("naming.place-with-arms" if arms else "naming.place", end=end_words(move), arms=arms)


def move_words(move: Move) -> str:
    """Such as "4-3 on the 3 (up)"."""
    place = place_words(move)
    return say("naming.move", tile=move.tile, place=place) if place else str(move.tile)


def short_name(move: Move, among: Iterable[Move]) -> str:
    """The tile alone, with its end only if it makes another of these moves too."""
    if sum(other.tile == move.tile for other in among) <= 1:
        return str(move.tile)
    end = say("naming.end.the-spinner") if move.end_kind == EMPTY else end_words(move)
    return say("naming.short-move", tile=move.tile, end=end)


def name_of(position: Position, move: Move) -> str:
    """As short as tells it from every other legal move."""
    return short_name(move, position.legal_moves())


def isolated(name: str) -> str:
    """A name that is written from right to left must not turn the words and tiles beside it."""
    return f"\u2068{name}\u2069" if {"R", "AL"} & {*map(bidirectional, name)} else name


def seat_name(position: Position, seat: Seat) -> str:
    return name_at(position.names, position.seat, seat)


def name_at(names: Mapping[Seat, str], own: Seat, seat: Seat) -> str:
    """The player's name, or else "You" or the seat. Two of one name are told apart by seat."""
    if seat not in names:
        return say("naming.you") if seat == own == "bottom" else seat_word(seat)
    name, is_shared = isolated(names[seat]), [*names.values()].count(names[seat]) > 1
    return say("naming.shared-name", name=name, seat=seat_word(seat)) if is_shared else name


def side_name(position: Position, side: int) -> str:
    """For an index into the score. A pair goes by its names only if both have one."""
    rules = position.rules
    seats = [seat for seat in rules.clockwise if rules.side_of(seat) == side]
    if rules.teams and position.seat == "bottom" and not position.names.keys() >= {*seats}:
        return say("naming.them" if side else "naming.us")
    return listed(seat_name(position, seat) for seat in seats)


def percent(chance: float, digits: int = 0) -> str:
    return f"{chance:.{digits}%}"


def chance(value: float) -> str:
    """A percentage that is 0% or 100% only if the chance is exactly that."""
    if 1e-9 < value < 0.005:
        return say("naming.rare")
    return say("naming.nearly-sure") if 0.995 <= value < 1 - 1e-9 else percent(abs(value))


def number_word(number: int) -> str:
    return say(f"naming.number.{number}") if number < 10 else str(number)


def suit_name(number: int) -> str:
    return say(f"naming.suit.all.{number}")


def suits(number: int, count: int) -> str:
    """Such as "a 4" or "three blanks"."""
    if count == 1:
        return say(f"naming.suit.one.{number}")
    return say("naming.suit.several", number=number_word(count), suit=suit_name(number))


def signed(value: float, digits: int = 1) -> str:
    """With its sign, and never as -0.0."""
    return f"{round(value, digits) + 0.0:+.{digits}f}"


def points_words(value: float) -> str:
    """A result with its sign, and a decimal only if it is not whole."""
    return signed(value, 0 if abs(value - round(value)) < 1e-9 else 1) if value else "0"


def gap_size(rules: Rules, size: float, rank: str) -> str:
    """In points, or in winning chance; where hands are counted, in the chance of the hand."""
    if rank == "points" and rules.counts_hands:
        return f"{amount(100 * size * (rules.sides - 1) / rules.sides)}%"
    return amount(size) if rank == "points" else f"{amount(100 * size)}%"


def amount(value: float) -> str:
    """A gap or an error, with a second decimal where one would show nothing."""
    if 1e-9 < value < 0.005:
        return say("naming.tiny")
    return f"{value:.1f}" if value >= 0.095 else f"{value:.2f}"


def said(id: str, position: Position, about: Seat | None = None, /, **gaps: object) -> str:
    """A message that may have one form for "you" and one for the named seat to move.

    Only Bottom is addressed as "you", and only on its own turn. The id may be as logic has it.
    """
    id = id.replace(" ", "-").replace("'", "")
    is_you = position.seat == "bottom" and about in (None, "bottom")
    form = "" if is_message(id) else ".you" if is_you else ".named"
    return say(id + form, me=seat_name(position, position.seat), **gaps)
