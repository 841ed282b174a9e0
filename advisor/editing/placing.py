"""From a tapped tile to a play. Where it can make different moves, a second tap says which."""

from advisor.editing.problems import TapError
from advisor.errors import IllegalError
from advisor.game.layout import ARM_NAMES
from advisor.game.legality.actions import check_action, needs_no_fit
from advisor.game.legality.placements import distinct_placements, mover, placements
from advisor.game.moves import Action
from advisor.game.notation import Play
from advisor.game.position import Position
from advisor.game.round import Round
from advisor.game.tiles import SET, Tile, tiles_in
from advisor.text.grammar import listed, quoted

_BY_NAME = {str(tile): tile for tile in SET}


def tapped_tile(name: str) -> Tile:
    if name not in _BY_NAME:
        raise TapError(f"There is no tile {quoted(name)}", remedy="choose one from 0-0 to 6-6")
    return _BY_NAME[name]


def every_placement(round_: Round, tile: Tile) -> list[Action]:
    """On each arm that the tile fits, even where two arms make the same move."""
    return placements(round_, Play("play", tile))


def placement_for(round_: Round, tile: Tile, aim: str = "") -> Action | None:
    """The play on the arm aimed at if it fits there, or else the tile's only move."""
    aimed = [action for action in every_placement(round_, tile) if aim and action.arm == aim]
    first, *others = aimed or distinct_placements(round_, tile)
    return None if others else first


def answered(round_: Round, tile: Tile, answer: str) -> Action:
    """The play for an arm's letter, or in a branching game for the number matched."""
    actions = every_placement(round_, tile)
    for action in actions:
        if answer == (action.arm or str(action.number)):
            return action
    places = (ARM_NAMES[a.arm] if a.arm else f"a {a.number}" for a in actions)
    raise TapError(f"{tile} does not fit there", remedy=f"choose {listed(places, 'or')}")


def refitted(round_: Round, action: Action) -> Action:
    """A play that was entered before an earlier one was repaired, on the board as it is now.

    It stays on its arm if it fits there, and otherwise goes where it alone can. A mark for missed
    points stays as long as the play scores.
    """
    placed = _placed_again(round_, action._replace(call=""))
    return placed._replace(call=action.call) if action.call and round_.points_of(placed) else placed


def _placed_again(round_: Round, action: Action) -> Action:
    mover(round_)
    if action.kind != "play" or not action.tile or (round_.layout.is_empty and not action.arm):
        return action
    if action in every_placement(round_, action.tile):
        return action
    if found := placement_for(round_, action.tile, action.arm):
        return found
    raise IllegalError(f"{action.tile} now fits on more than one end")


def check_play(position: Position, action: Action) -> None:
    """The engine's checks, with the commonest refusals addressed to the user."""
    turn, tile = mover(position.round), action.tile
    fitting = tiles_in(position.held & position.round.table.board.fits)
    if turn != position.seat and action.kind == "play" and tile in position.hand:
        raise IllegalError(f"It is {turn.title()}'s turn, and {tile} is in your hand")
    if turn == position.seat and action.kind == "play" and tile not in position.hand:
        raise IllegalError(f"It is your turn, and {tile} is not in your hand")
    if turn == position.seat and needs_no_fit(position.round, action) and fitting:
        raise IllegalError(f"It is your turn, and you cannot {action.kind} while {fitting[0]} fits")
    check_action(position.round, position.known_tiles, action)
