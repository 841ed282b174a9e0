"""A round's plays, passes and draws as values, for those who study it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from advisor.game.moves import Move
from advisor.game.notation import write_action
from advisor.game.round import Round
from advisor.game.rules import Seat
from advisor.game.tiles import Tile


@dataclass(frozen=True, repr=False)
class PlayedTurn:
    """A play, a pass or the draw of one tile."""

    seat: Seat
    kind: Literal["play", "pass", "draw"]
    move: Move | None  # None for a pass or a draw
    tile: Tile | None  # that was played, or drawn by the seat that sees it
    points: int  # that the seat got, so none for a score that was not called
    text: str  # as in a record, with the arm that was used

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        scores = f", scores {self.points}" if self.points else ""
        return f"<PlayedTurn {self.seat}: {self.text}{scores}>"


def turns_in(round_: Round, viewer: Seat, drawn: Iterable[Tile]) -> Iterator[PlayedTurn]:
    """As `viewer` saw them, whose own draws brought the tiles `drawn`."""
    own_draws = iter(drawn)
    for step in round_.steps:
        before, action, move = step.before, step.action, None
        if action.tile:
            move = before.move_of(before.layout.move_for(action.tile, action.arm, action.number))
        elif action.kind == "draw" and step.seat == viewer:
            action = action._replace(tile=next(own_draws))
        points = move.points if move and not action.call else 0
        text = write_action(action, before.layout.is_empty)
        yield PlayedTurn(step.seat, action.kind, move, action.tile, points, text)
