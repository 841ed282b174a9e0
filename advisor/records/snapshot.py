"""The board and the other seats in a round that is given as it stands. It may be incomplete."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from advisor.game.layout import ARMS, EMPTY, Layout, Tip
from advisor.game.moves import Arm
from advisor.game.rules import Seat
from advisor.game.tiles import Tile
from advisor.records.laid import LaidBoard

Form = Literal["line", "ends"]  # the whole board, or only its ends
End = Tile | int | None  # a double, a number, or an arm with no tile


class Lack(NamedTuple):
    """One entry of `passed` or `lacks`."""

    seat: Seat
    numbers: tuple[int, ...]


class Ends(NamedTuple):
    """A board given by its ends."""

    ends: tuple[End, ...] = ()  # L, R, U and D; in a branching game, all of them
    spinner: Tile | None = None
    played: tuple[Tile, ...] = ()  # any other tiles seen on it

    @staticmethod
    def of(layout: Layout, tiles: tuple[Tile, ...]) -> "Ends":
        def end(tip: Tip) -> End:
            number = None if tip.kind == EMPTY else tip.number
            return Tile(tip.number, tip.number) if tip.is_double else number

        tips = [layout.tips[arm] for arm in ARMS if arm in layout.tips]
        ends = layout.bag if layout.is_branching else tuple(map(end, tips))
        played = sorted({*tiles} - {*ends, layout.spinner}, reverse=True)
        return Ends(ends, layout.spinner, tuple(played))

    @property
    def tiles(self) -> frozenset[Tile]:
        doubles = (end for end in (*self.ends, self.spinner) if isinstance(end, Tile))
        return frozenset((*self.played, *doubles))

    def at(self, arm: Arm) -> End:
        return (*self.ends, *[None] * len(ARMS))[ARMS.index(arm)]


@dataclass(frozen=True)
class Snapshot:
    """Each form keeps its own board, so that switching between them loses nothing."""

    form: Form
    laid: LaidBoard = LaidBoard()  # noqa: RUF009
    ends: Ends = Ends()  # noqa: RUF009
    passed: tuple[Lack, ...] = ()
    lacks: tuple[Lack, ...] = ()  # known in another way than by a pass
    sizes: tuple[tuple[str, int], ...] = ()  # tile counts, by seat or for the boneyard
    guessed: frozenset[str] = frozenset()  # the holders whose count is a guess, and "spinner"

    @property
    def tiles(self) -> frozenset[Tile]:
        """Those known to be on the board."""
        return self.laid.tiles if self.form == "line" else self.ends.tiles

    @property
    def is_empty(self) -> bool:
        return self.form == "line" and not self.laid.tiles

    @property
    def entered_sizes(self) -> dict[str, int]:
        return {holder: size for holder, size in self.sizes if holder not in self.guessed}
