"""Something assumed about a hidden hand, as in "left holds 5-5", to see how the advice changes."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from advisor.errors import AmbiguousError, IllegalError, NotationError
from advisor.game.legality import KnownTiles
from advisor.game.notation import HALF, SEAT, TILE, halves_of, numbers_in, read_seat, scan, tidy
from advisor.game.round import Round
from advisor.game.rules import Rules, Seat
from advisor.game.tiles import Tile, suits_of
from advisor.text.grammar import quoted


class Supposition(NamedTuple):
    """A seat holds a tile now, or lacks a tile or a number. No other player knows of it."""

    seat: Seat
    holds: bool
    what: Tile | int

    @property
    def mask(self) -> int:
        return self.what.mask if isinstance(self.what, Tile) else suits_of([self.what])

    def __str__(self) -> str:
        return f"{self.seat} {'holds' if self.holds else 'lacks'} {self.what}"


def supposed_tiles(suppositions: Iterable[Supposition], holds: bool) -> dict[Seat, int]:
    """By seat, the mask of the tiles that it is supposed to hold, or to lack."""
    masks: dict[Seat, int] = {}
    for each in suppositions:
        if each.holds == holds:
            masks[each.seat] = masks.get(each.seat, 0) | each.mask
    return masks


def check_supposition(round_: Round, known: KnownTiles, supposition: Supposition) -> None:
    """Raise if the tiles in view rule it out. `known.shown` includes earlier suppositions."""
    seat, tile = supposition.seat, supposition.what
    name = seat.title()
    if seat == known.seat:
        raise IllegalError(f"{name}'s hand is known", remedy="suppose something about another seat")
    if not supposition.holds:
        return
    places = {"on the board": round_.table.played, f"in {known.seat.title()}'s hand": known.held}
    places |= {f"with {s.title()}": tiles for s, tiles in known.shown.items() if s != seat}
    for place, tiles in places.items():
        if tiles & supposition.mask:
            raise IllegalError(
                f"{name} cannot hold {tile}, which is {place}", remedy="name another tile"
            )


_EXAMPLES = "write it like 'left holds 5-5' or 'top lacks 4'"
_LACKS = r"lacks?|(?:has|holds) no|(?:does not|doesn['\"]?t) (?:hold|have)"
_ITEM = (
    rf"(?P<seat>{SEAT}):? (?:(?P<lacks>{_LACKS})|holds?|has)\b"
    rf"|(?P<tile>{TILE})|(?P<number>{HALF})(?:e?s)?\b|(?:and|or|an?|any|the|if|my)\b"
)
_LONGEST = 1000  # characters


def read_suppositions(texts: str | Iterable[str], rules: Rules) -> tuple[Supposition, ...]:
    """From one text or several. Each may hold several, as in "left holds 5-5 6-4; top lacks 4"."""
    texts = [texts] if isinstance(texts, str) or not isinstance(texts, Iterable) else list(texts)
    for text in texts:
        if not isinstance(text, str) or len(text) > _LONGEST:
            raise NotationError(f"{quoted(text)} is not a supposition", remedy=_EXAMPLES)
    return tuple(dict.fromkeys(each for text in texts for each in _read(text, rules)))


def _read(text: str, rules: Rules) -> Iterator[Supposition]:
    clauses: list[tuple[re.Match[str], list[re.Match[str]]]] = []
    for found in scan(_ITEM, tidy(text), "understood in a supposition", _EXAMPLES):
        if found["seat"]:
            clauses.append((found, []))
        elif found["tile"] or found["number"]:
            if not clauses:
                raise NotationError(f"{quoted(text)} names no seat", remedy=_EXAMPLES)
            clauses[-1][1].append(found)
    if not clauses or not all(items for _, items in clauses):
        raise NotationError(f"{quoted(text)} names no tile or number", remedy=_EXAMPLES)
    for head, items in clauses:
        for item in items:
            yield _supposition(read_seat(head["seat"], rules), not head["lacks"], item)


def _supposition(seat: Seat, holds: bool, item: re.Match[str]) -> Supposition:
    if item["number"]:
        (number,) = numbers_in(item["number"])
        if holds:
            raise NotationError(
                f"A seat can be supposed to hold a tile, but not just any {number}",
                remedy=f"name the tile, as in '{seat} holds {number}-{number}'",
            )
        return Supposition(seat, holds, number)
    one, other = halves_of(item["tile"])
    if not holds and item["tile"].isdigit() and one != other:
        raise AmbiguousError(
            f"{item['tile']} can be a tile or two numbers",
            remedy=f"write {one}-{other} or '{one} {other}'",
        )
    return Supposition(seat, holds, Tile.of(one, other))
