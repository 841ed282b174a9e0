"""The board with its arms: where each tile lies, and which arm a move can take."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from advisor.core.game import board as core
from advisor.game.moves import Arm, NoArm
from advisor.game.tiles import Tile

ARMS: tuple[Arm, ...] = get_args(Arm)

# The kinds of tip.
PLAIN = core.PLAIN  # one half of an ordinary tile
EMPTY = core.EMPTY  # the Up or Down arm, with no tile yet
DOUBLE = core.DOUBLE  # a crosswise double
SPINNER = core.SPINNER  # the spinner, with one side covered
LONE = core.LONE  # a double that is the only tile

Chain = tuple[tuple[int, int], ...]  # tiles as they lie: touching halves are neighbours


class Tip(NamedTuple):
    """The end of an open arm: its kind and the number that it shows."""

    kind: int
    number: int

    @property
    def is_double(self) -> bool:
        return self.kind in (DOUBLE, SPINNER, LONE)


@dataclass(frozen=True)
class Layout:
    """The tiles on the table. The chains stay empty when only the ends are known."""

    board: core.Board
    tips: Mapping[Arm, Tip] = field(default_factory=dict)  # empty in a branching game
    spinner: Tile | None = None
    line: Chain = ()  # left to right
    up: Chain = ()  # outward from the spinner
    down: Chain = ()

    @staticmethod
    def empty(mode: int) -> "Layout":
        return Layout(core.empty_board(mode))

    @staticmethod
    def of_tips(mode: int, tips: Mapping[Arm, Tip], spinner: Tile | None) -> "Layout":
        ends = [tips["L"]] if tips["L"].kind == LONE else list(tips.values())
        return Layout(core.board_of(core.SPUN if spinner else mode, ends), dict(tips), spinner)

    @staticmethod
    def of_bag(numbers: tuple[int, ...]) -> "Layout":
        return Layout(core.board_of(core.BRANCHING, [(PLAIN, n) for n in numbers]))

    @property
    def is_empty(self) -> bool:
        return self.board.ends == (1 << core.OPENING)

    @property
    def is_branching(self) -> bool:
        return self.board.mode == core.BRANCHING

    @property
    def count(self) -> int:
        return self.board.total

    @property
    def numbers(self) -> tuple[int, ...]:
        """The open numbers, each once."""
        return () if self.is_empty else tuple(n for n in range(7) if core.is_open(self.board, n))

    @property
    def bag(self) -> tuple[int, ...]:
        """The ends of a branching board, sorted."""
        return tuple(n for n in range(7) for _ in range(core.plain_ends(self.board, n)))

    @property
    def terms(self) -> tuple[int, ...]:
        """The halves that make up the count, arm by arm."""
        if self.is_branching:
            return self.bag
        if self.board.mode == core.UNCOUNTED:
            return ()
        tips = [tip for arm, tip in self.tips.items() if arm != "R" or tip.kind != LONE]
        return tuple(tip.number for tip in tips for _ in range(core.HALVES_COUNTED[tip.kind]))

    def arms_at(self, end: int) -> tuple[Arm, ...]:
        """The arms that end in this end of the kernels' board."""
        return tuple(a for a, tip in self.tips.items() if core.end_of(self.board.mode, *tip) == end)

    def move_for(self, tile: Tile, arm: Arm | NoArm, number: int) -> int:
        """The kernels' move for a tile that fits: on `arm`, or on `number` if there are none."""
        if self.is_empty:
            return core.move_of(tile.code, core.OPENING)
        tip = self.tips[arm] if arm else Tip(PLAIN, number)
        return core.move_of(tile.code, core.end_of(self.board.mode, *tip))

    def place(self, tile: Tile, arm: Arm | NoArm, number: int) -> "Layout":
        """Lay a tile that fits. `number` is the half matched, or for a lead the left half."""
        board = core.place(self.board, self.move_for(tile, arm, number))
        if self.is_branching:
            return Layout(board)
        spinner = tile if board.mode != self.board.mode else self.spinner
        other = tile.other(number)
        if self.is_empty:
            led = core.ends_led(self.board.mode, number, other)
            tips: dict[Arm, Tip] = {"L": Tip(*led[0]), "R": Tip(*led[-1])}
            return Layout(board, tips, spinner, ((number, other),))
        assert arm, "only a lead has no arm on a board with arms"
        covered = self.tips[arm]
        made = core.ends_made(self.board.mode, covered.kind, number, other)
        # Covering a lone double changes the opposite arm too; covering the spinner opens two.
        opposite: Arm = "R" if arm == "L" else "L"
        changed: tuple[Arm, ...] = (arm, opposite) if covered.kind == LONE else (arm, "U", "D")
        tips = {**self.tips, **{a: Tip(*end) for a, end in zip(changed, made, strict=False)}}
        if not self.line:
            return Layout(board, tips, spinner)
        laid = {name: ((number, other),) if arm == name else () for name in "RUD"}
        line = (((other, number),) if arm == "L" else ()) + self.line + laid["R"]
        return Layout(board, tips, spinner, line, self.up + laid["U"], self.down + laid["D"])
