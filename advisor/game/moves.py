"""A legal move, and one step of a round as it is recorded."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from advisor.core.game.board import end_in, kind_of
from advisor.game.rules import BonusKind, Seat
from advisor.game.tiles import Tile

Arm = Literal["L", "R", "U", "D"]
NoArm = Literal[""]  # for a lead, and in a branching game
Call = Literal["uncalled", "muggins"]  # a play's points were lost, or taken by the next opponent


class Bonus(NamedTuple):
    kind: BonusKind
    points: int


class Action(NamedTuple):
    """A play, a pass or the draw of one tile."""

    kind: Literal["play", "pass", "draw"]
    tile: Tile | None = None  # for a draw, only where the tile is seen
    arm: Arm | NoArm = ""
    number: int = 0  # the half that is matched; for a lead, the half that faces left
    call: Call | Literal[""] = ""


PASS = Action("pass")
DRAW = Action("draw")


@dataclass(frozen=True, eq=False, repr=False)
class Move:
    """A legal move. Placements that leave equivalent boards are one move with several arms.

    A move from an analysis carries its values too, and still equals the plain move.
    """

    tile: Tile
    arms: tuple[Arm, ...]
    matches: int | None  # the number it is played on; None for a lead
    count: int  # the count it leaves
    points: int  # with its bonuses
    code: int  # the move as the kernels encode it
    bonuses: tuple[Bonus, ...] = field(default=(), kw_only=True)

    @property
    def leaves(self) -> int | None:
        """The number it leaves open; None for a lead."""
        return None if self.matches is None else self.tile.other(self.matches)

    @property
    def end_kind(self) -> int:
        """The kind of end that it is played on, as `layout.Tip` has it. Not for a lead."""
        return kind_of(end_in(self.code))

    @property
    def action(self) -> Action:
        """The move on its first arm."""
        number = self.tile.high if self.matches is None else self.matches
        return Action("play", self.tile, self.arms[0] if self.arms else "", number)

    @property
    def _value(self) -> Hashable:
        return self.tile, self.arms, self.matches, self.count, self.points, self.code

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self._value == other._value

    def __hash__(self) -> int:
        return hash(self._value)

    def __repr__(self) -> str:
        return f"<Move {self}: count {self.count}, scores {self.points}>"

    def __str__(self) -> str:
        if self.matches is None:
            return str(self.tile)
        return f"{self.tile}{self.arms[0]}" if self.arms else f"{self.tile}@{self.matches}"


@dataclass(frozen=True, repr=False)
class PlayedTurn:
    """A play, a pass or the draw of one tile."""

    seat: Seat
    kind: Literal["play", "pass", "draw"]
    move: Move | None  # None for a pass or a draw
    tile: Tile | None  # that was played, or drawn by the seat that sees it
    points: int  # that the seat got, so none for a score that was not called
    text: str  # as in a record, with the arm that was used

    @property
    def bonuses(self) -> tuple[Bonus, ...]:
        """Those among its points."""
        return self.move.bonuses if self.move and self.points else ()

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        scores = f", scores {self.points}" if self.points else ""
        return f"<PlayedTurn {self.seat}: {self.text}{scores}>"
