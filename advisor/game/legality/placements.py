"""Where on the board a written play can go, whoever holds its tile."""

from advisor.errors import AmbiguousError, IllegalError
from advisor.game.layout import ARM_NAMES, ARMS
from advisor.game.moves import Action, Arm, NoArm
from advisor.game.notation import Play, write_action
from advisor.game.round import Round
from advisor.game.rules import Seat
from advisor.game.tiles import SET, Tile
from advisor.text.grammar import listed


def placements(round_: Round, play: Play) -> list[Action]:
    """Every action that a written play can mean, in the order L, R, U, D. At least one."""
    turn, layout, tile = mover(round_), round_.layout, play.tile
    if play.seat not in (None, turn):
        raise IllegalError(
            f"It is {turn.title()}'s turn here, not {str(play.seat).title()}'s",
            remedy="check 'leader', and look for a missing play or pass",
        )
    if play.kind != "play" or not tile or not play.halves:
        return [Action(play.kind, tile)]
    if round_.table.played & tile.mask:
        raise IllegalError(f"{tile} is already on the board", remedy="correct one of the two")
    if layout.is_empty:
        if play.arm or play.number is not None:
            raise IllegalError("The first tile joins nothing", remedy=f"write {tile} on its own")
        return [Action("play", tile, "", play.halves[0], play.call)]
    ends: list[tuple[Arm | NoArm, int]] = [("", number) for number in layout.numbers]
    if not layout.is_branching:
        ends = [(arm, layout.tips[arm].number) for arm in ARMS if arm in layout.tips]
    actions = [
        Action("play", tile, arm, number, play.call)
        for arm, number in ends
        if number in tile and play.arm in ("", arm) and play.number in (None, number)
    ]
    if not actions:
        raise _misfit(round_, tile, play)
    return actions


def _misfit(round_: Round, tile: Tile, play: Play) -> IllegalError:
    layout = round_.layout
    if play.arm and layout.is_branching:
        remedy = f"name the number matched, as in {tile}@{tile.high}"
        return IllegalError("A branching game has no arms", remedy=remedy)
    if play.arm and play.arm in layout.tips:
        return IllegalError(
            f"{tile} does not fit the {ARM_NAMES[play.arm]} arm, which shows "
            f"{layout.tips[play.arm].number}",
            remedy="check the tile and its arm",
        )
    if play.arm:
        why = "this game has no spinner"
        if round_.rules.doubles == "spinner":
            why = "it opens only once the spinner has a tile on both sides"
        cause = f"{tile} cannot go on the {ARM_NAMES[play.arm]} arm, as {why}"
        return IllegalError(cause, remedy="use L or R")
    where = "" if play.number is None else f" on a {play.number}"
    cause = f"{tile} does not fit{where}, as the ends show {listed(layout.numbers)}"
    return IllegalError(cause, remedy="check the tile")


def mover(round_: Round) -> Seat:
    """The seat to move. Raises if the round is over."""
    if round_.turn is None:
        raise IllegalError(
            "The round is over, so nothing more can be played",
            remedy="remove this play, or start the next round with a line of ---",
        )
    return round_.turn


def _distinct(round_: Round, play: Play) -> list[Action]:
    """One placement for each different move, on its first arm."""
    moves: dict[int, Action] = {}
    for action in placements(round_, play):
        placed = action.kind == "play" and action.tile
        code = round_.layout.move_for(placed, action.arm, action.number) if placed else 0
        moves.setdefault(code, action)
    return list(moves.values())


def distinct_placements(round_: Round, tile: Tile) -> list[Action]:
    """The different moves that a tile can make. Raises if it fits nowhere."""
    return _distinct(round_, Play("play", tile))


def resolve_play(round_: Round, play: Play) -> Action:
    """The one move that a written play means, on its first arm."""
    first, *others = _distinct(round_, play)
    if others:
        choices = listed(map(write_action, (first, *others)), "or")
        raise AmbiguousError(
            f"{play.tile} can be played in more than one way", remedy=f"write {choices}"
        )
    return first


def as_play(round_: Round, action: Action) -> Play:
    """An action as it would be written, so that the same checks apply to it."""
    tile = action.tile
    if action.kind == "pass" or (action.kind == "draw" and (tile is None or tile in SET)):
        return Play(action.kind, tile if action.kind == "draw" else None)
    is_placed = tile in SET and action.number in (tile or ()) and action.arm in ("", *ARMS)
    if action.kind != "play" or tile is None or not is_placed:
        raise IllegalError("That is not a move", remedy="take one from possible_actions()")
    if round_.layout.is_empty:
        halves = action.number, tile.other(action.number)
        return Play("play", halves, action.arm, call=action.call)
    return Play("play", tile, action.arm, action.number, call=action.call)
