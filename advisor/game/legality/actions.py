"""Whether the seat to move can make a play, a pass or a draw."""

from collections.abc import Mapping
from typing import NamedTuple

from advisor.core.game.tiles import ALL
from advisor.errors import IllegalError
from advisor.game.legality.placements import mover
from advisor.game.moves import DRAW, PASS, Action
from advisor.game.round import Round
from advisor.game.rules import Seat
from advisor.game.tiles import Tile, tiles_in, whole_suits
from advisor.text.grammar import counted, listed


class KnownTiles(NamedTuple):
    """The tiles in hand that one seat knows of, as masks."""

    seat: Seat
    held: int  # its own
    shown: Mapping[Seat, int]  # those that other seats have shown


def check_action(round_: Round, known: KnownTiles, action: Action) -> None:
    """Raise if the known tiles or the rules forbid an action that fits the board.

    The caller must still check that some deal of the unseen tiles fits afterwards.
    """
    if action.kind == "play":
        assert action.tile is not None
        _check_holder(round_, known, action.tile)
        if round_.lead_is_forced:
            _check_forced_lead(round_, known, action.tile)
        if action.call and not round_.points_of(action):
            raise IllegalError(
                f"{action.tile} scores nothing there, so it has no points to miss",
                remedy=f"put '{action.call}' after the play that scored",
            )
        return
    turn = mover(round_)
    name = turn.title()
    if round_.layout.is_empty:
        raise IllegalError(f"{name} leads, and so cannot {action.kind}", remedy="begin with a tile")
    hand = known.held if turn == known.seat else known.shown.get(turn, 0)
    playable = tiles_in(hand & round_.table.board.fits)
    if playable and needs_no_fit(round_, action):
        raise IllegalError(
            f"{name} cannot {action.kind} while holding {playable[0]}, which fits",
            remedy="play a tile, or correct the hand",
        )
    if action.kind == "draw":
        _check_draw(round_, known, action.tile)
    elif round_.can_draw:
        left = counted(round_.table.boneyard_size, "tile")
        raise IllegalError(
            f"{name} cannot pass with {left} in the boneyard",
            remedy="write a 'draw' for each tile drawn",
        )


def needs_no_fit(round_: Round, action: Action) -> bool:
    """Whether the action is only for a seat that has no tile to play."""
    return action.kind == "pass" or (action.kind == "draw" and round_.rules.drawing != "at will")


def _check_holder(round_: Round, known: KnownTiles, tile: Tile) -> None:
    table, turn = round_.table, mover(round_)
    if turn == known.seat:
        if not known.held & tile.mask:
            raise IllegalError(
                f"It is {turn.title()}'s turn, and {tile} is not in that hand",
                remedy="check the hand and the order of play",
            )
        return
    for seat, tiles in {known.seat: known.held, **known.shown}.items():
        if seat != turn and tiles & tile.mask:
            raise IllegalError(
                f"It is {turn.title()}'s turn, but {tile} is in {seat.title()}'s hand",
                remedy="check the hand, the leader and the passes",
            )
    if not table.drawn and table.lacks[table.turn] & tile.mask:
        lacked = [number for number in whole_suits(table.lacks[table.turn]) if number in tile]
        cause = f"having shown no {lacked[0]}s by a pass or a draw" if lacked else ""
        raise IllegalError(
            f"{turn.title()} cannot hold {tile}, {cause or 'as it would have been the first lead'}",
            remedy="correct this play or the earlier one",
        )


def _check_forced_lead(round_: Round, known: KnownTiles, tile: Tile) -> None:
    rules = round_.rules
    earlier = rules.leads_before(tile)
    if earlier & known.held or earlier.bit_count() > rules.boneyard:
        first = max(tiles_in(earlier & known.held or earlier), key=rules.lead_rank)
        raise IllegalError(
            f"{round_.opening_name.capitalize()} cannot open with {tile}, "
            f"as the holder of {first} must lead",
            remedy="correct the lead",
        )


def _check_draw(round_: Round, known: KnownTiles, tile: Tile | None) -> None:
    turn = mover(round_)
    if round_.draws_remain and not round_.can_draw:
        raise IllegalError(
            f"{turn.title()} has drawn {counted(round_.table.drawn, 'tile')}, "
            "the most for one turn",
            remedy="write a play or 'pass', or correct 'draw limit'",
        )
    if not round_.can_draw:
        raise IllegalError(
            f"There is no tile left that {turn.title()} may draw", remedy="write 'pass'"
        )
    if turn != known.seat:
        if tile:
            raise IllegalError(
                f"{turn.title()}'s draw is hidden", remedy="write 'draw' without the tile"
            )
    elif not tile:
        raise IllegalError(f"{turn.title()} sees the tile drawn", remedy="name it, as in draw=6-4")
    elif tile.mask & (known.held | round_.table.played | sum(known.shown.values())):
        raise IllegalError(
            f"{tile} cannot be drawn, as it is already in play", remedy="check the tile"
        )


def no_deal_after(before: Round, action: Action) -> IllegalError:
    """The refusal of an action after which the unseen tiles cannot be dealt."""
    name = mover(before).title()
    if action.tile:
        return IllegalError(
            f"{name} cannot {action.kind} {action.tile}, "
            "as no deal would then fit the passes and tile counts",
            remedy="check the tile and the earlier passes",
        )
    return IllegalError(
        f"{name} cannot {action.kind} on {listed(before.layout.numbers)}, "
        "as every deal that is still possible gives that seat a tile to play",
        remedy="check the plays and the hand",
    )


def actions_to_try(round_: Round, known: KnownTiles) -> list[Action]:
    """Every action that the seat to move might make, before any of the checks above."""
    unseen = tiles_in(ALL & ~known.held & ~round_.table.played)
    if round_.turn == known.seat:
        plays = [move.action for move in round_.moves(known.held)]
        if plays and needs_no_fit(round_, DRAW):
            return plays
        return [*plays, *(Action("draw", tile) for tile in unseen), PASS]
    # One tile at a time, since a forced lead keeps only the best of a hand.
    plays = [move.action for tile in unseen for move in round_.moves(tile.mask)]
    return [*plays, DRAW, PASS]
