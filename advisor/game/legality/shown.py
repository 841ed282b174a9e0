"""Checks on the tiles and pip totals that other seats have shown."""

from collections.abc import Mapping
from typing import TypeVar

from advisor.errors import IllegalError
from advisor.game.legality.actions import KnownTiles
from advisor.game.notation import read_seat
from advisor.game.round import Round
from advisor.game.rules import Seat
from advisor.game.tiles import SET, tiles_in, whole_suits
from advisor.text.grammar import counted

Name = TypeVar("Name", bound=str)  # of a seat, not yet checked
Names = TypeVar("Names", bound=tuple[str, ...])


def checked_tiles(round_: Round, own: KnownTiles, shown: Mapping[Name, int]) -> dict[Seat, int]:
    """The masks of the tiles shown, by seat. A seat may be given under any of its names."""
    masks: dict[Seat, int] = {}
    for name, tiles in shown.items():
        seat = read_seat(name, round_.rules)
        _check_tiles(round_, own._replace(shown=masks), seat, tiles)
        if tiles and seat != own.seat:
            masks[seat] = masks.get(seat, 0) | tiles
    return masks


def checked_totals(round_: Round, totals: Mapping[Names, int]) -> dict[tuple[Seat, ...], int]:
    """The totals of pips, each under its seats in clockwise order."""
    rules, checked = round_.rules, {}
    for names, pips in totals.items():
        if seats := {read_seat(name, rules) for name in names}:
            checked[tuple(seat for seat in rules.clockwise if seat in seats)] = pips
    if checked and not round_.is_over:
        raise IllegalError(
            "Pips are counted only once the round is over", remedy="finish the plays first"
        )
    return checked


def _check_tiles(round_: Round, known: KnownTiles, seat: Seat, tiles: int) -> None:
    table, name = round_.table, seat.title()
    if not 0 <= tiles < (1 << len(SET)):
        raise IllegalError(
            f"{name}'s tiles are not a mask of tiles", remedy="make one with mask_of()"
        )
    if seat == known.seat:
        for tile in tiles_in(tiles & ~known.held):
            raise IllegalError(
                f"{name} shows {tile}, which is not in the hand", remedy="correct one"
            )
        return
    places = {"on the board": table.played, f"in {known.seat.title()}'s hand": known.held}
    places |= {f"shown by {other.title()}": mask for other, mask in known.shown.items()}
    for place, mask in places.items():
        for tile in tiles_in(tiles & mask):
            raise IllegalError(f"{name} shows {tile}, which is also {place}", remedy="correct one")
    if tiles.bit_count() > round_.sizes[seat]:
        raise IllegalError(
            f"{name} shows {counted(tiles.bit_count(), 'tile')} but holds {round_.sizes[seat]}",
            remedy="check who showed which tiles",
        )
    number = round_.rules.seats.index(seat)
    lacked = 0 if table.drawn and number == table.turn else table.lacks[number]
    for tile in tiles_in(tiles & lacked):
        for half in set(whole_suits(lacked)) & set(tile):
            raise IllegalError(
                f"{name} shows {tile} but had no {half}s to play",
                remedy="correct the tile or the pass",
            )
