"""Something assumed about a hidden hand, to see how the advice would change."""

from collections.abc import Iterable
from typing import NamedTuple

from advisor.errors import IllegalError
from advisor.game.legality.actions import KnownTiles
from advisor.game.round import Round
from advisor.game.rules import Seat
from advisor.game.tiles import Tile, suits_of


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
