"""A whole board being laid out. It may have gaps, and tiles that do not match their neighbours."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from advisor.editing.problems import EntryError, TapError
from advisor.game.layout import ARM_NAMES, ARMS, Layout
from advisor.game.moves import Arm
from advisor.game.notation import Halves
from advisor.game.rules import Rules
from advisor.game.tiles import Tile
from advisor.records.snapshot.chains import laid_out

Row = tuple[Halves | None, ...]  # None is a gap


class Slot(NamedTuple):
    """The place of a tile: on an arm, counted outward from 0, or in the middle."""

    arm: Arm | Literal["M"]
    depth: int = 0

    def __str__(self) -> str:
        return f"{self.arm}{self.depth}"


MIDDLE = Slot("M")


@dataclass(frozen=True)
class ChainDraft:
    middle: Halves | None = None  # the spinner, if there is one; left half first
    arms: tuple[Row, Row, Row, Row] = ((), (), (), ())  # L, R, U and D, inner halves first

    @staticmethod
    def of(layout: Layout) -> "ChainDraft":
        if not layout.line:
            return ChainDraft()
        at = layout.line.index(layout.spinner) if layout.spinner else len(layout.line) // 2
        return _split(layout.line, at, layout.up, layout.down)

    def row(self, arm: Arm) -> Row:
        return self.arms[ARMS.index(arm)]

    @property
    def line(self) -> Row:
        """Left to right."""
        return (*_reversed(self.row("L")), self.middle, *self.row("R"))

    @property
    def is_crossed(self) -> bool:
        return bool(self.row("U") or self.row("D"))

    @property
    def slots(self) -> dict[Slot, Tile | None]:
        """Every tile and gap. An empty board is one gap."""
        laid = {Slot(a, i): halves for a in ARMS for i, halves in enumerate(self.row(a))}
        return {slot: h and Tile.of(*h) for slot, h in {MIDDLE: self.middle, **laid}.items()}

    @property
    def tiles(self) -> frozenset[Tile]:
        return frozenset(filter(None, self.slots.values()))

    def spinner(self, rules: Rules) -> Tile | None:
        is_spun = rules.doubles == "spinner" and _is_double(self.middle)
        return self.slots[MIDDLE] if is_spun else None

    def open_arms(self, rules: Rules) -> tuple[Arm, ...]:
        """The arms that can be laid, in any order."""
        return () if not self.tiles else ARMS if self.spinner(rules) else ARMS[:2]

    def end_of(self, arm: Arm) -> Slot:
        return Slot(arm, len(self.row(arm)))

    @property
    def misfits(self) -> list[Slot]:
        """The tiles that do not match the one before them."""
        found = []
        for arm in ARMS:
            inner = self.middle and self.middle[arm != "L"]
            for depth, halves in enumerate(self.row(arm)):
                if halves and inner is not None and halves[0] != inner:
                    found.append(Slot(arm, depth))
                inner = halves and halves[1]
        return found

    def with_tile(self, slot: Slot, tile: Tile | None, rules: Rules) -> "ChainDraft":
        """Fill, replace or empty one slot. Other tiles may turn round, but keep their places."""
        chain = replace(self, middle=tile)
        if slot.arm != "M":
            row = self.row(slot.arm)
            row = (*row[: slot.depth], tile, *row[slot.depth + 1 :])
            left, right, up, down = (row if a == slot.arm else self.row(a) for a in ARMS)
            chain = replace(self, arms=(left, right, up, down))
        return chain.tidied(rules)

    def tidied(self, rules: Rules) -> "ChainDraft":
        """Without gaps at the ends, with the spinner in the middle, and turned to match."""
        left, right, up, down = map(_trimmed, self.arms)
        chain = replace(self, arms=(left, right, up, down))
        line = _reversed(_trimmed(_reversed(_trimmed(chain.line))))
        if not chain.is_crossed and line:
            doubles = [at for at, halves in enumerate(line) if _is_double(halves)]
            if chain.middle and doubles and rules.doubles == "spinner" and not chain.spinner(rules):
                chain = _split(line, doubles[0])
            elif not chain.middle and not (left and right):
                return _split(line, 0).tidied(rules)
        middles = [chain.middle, chain.middle and (chain.middle[1], chain.middle[0])]
        return min((_turned(replace(chain, middle=m)) for m in middles), key=_misfit_count)

    def centred_on(self, tile: Tile) -> "ChainDraft":
        """With another double of the line as the spinner."""
        if self.is_crossed or not tile.is_double or tile not in self.line:
            raise TapError(
                f"{tile} cannot be the spinner, as the arms start elsewhere", remedy="lift them"
            )
        return _split(self.line, self.line.index(tile))

    def slots_for(self, tile: Tile, rules: Rules, arm: str = "") -> Iterator[Slot]:
        """Where a tile matches: on `arm` first, then in gaps, on new arms, and on the others."""
        arms = self.open_arms(rules)
        unaimed = arms if self.row("L") and self.row("R") else arms[:2]
        ends = sorted((self.end_of(a) for a in unaimed), key=lambda slot: slot.depth > 0)
        gaps = [slot for slot, laid in self.slots.items() if not laid]
        for slot in dict.fromkeys([*(self.end_of(a) for a in arms if a == arm), *gaps, *ends]):
            if _misfit_count(self.with_tile(slot, tile, rules)) <= _misfit_count(self):
                yield slot

    def layout(self, rules: Rules) -> Layout:
        """The board. Raises while it is not a possible one."""
        if not self.tiles:
            return Layout.empty(rules.mode)
        if None in self.slots.values():
            raise EntryError(
                "board", "The board has a gap", True, remedy="tap the tile that lies there"
            )
        for slot in self.misfits:
            cause = f"{self.slots[slot]} does not match the tile before it"
            raise EntryError("board", cause, remedy="tap one of the two")
        if self.is_crossed and not self.spinner(rules):
            raise EntryError(
                "board", "The up and down arms need a spinner", remedy="tap a tile to fix it"
            )
        for arm in ARMS[:2] if self.is_crossed else ():
            if not self.row(arm):
                cause = "Up and down open only once the spinner has a tile on both sides"
                raise EntryError("board", cause, True, remedy=f"lay the {ARM_NAMES[arm]} arm")
        line, up, down = (tuple(filter(None, row)) for row in (self.line, *self.arms[2:]))
        return laid_out(rules, line, up, down, self.spinner(rules))


def _is_double(halves: Halves | None) -> bool:
    return halves is not None and halves[0] == halves[1]


def _misfit_count(chain: ChainDraft) -> int:
    return len(chain.misfits)


def _reversed(row: Row) -> Row:
    return tuple(halves and (halves[1], halves[0]) for halves in reversed(row))


def _trimmed(row: Row) -> Row:
    return _trimmed(row[:-1]) if row and row[-1] is None else row


def _split(line: Row, at: int, up: Row = (), down: Row = ()) -> ChainDraft:
    return ChainDraft(line[at], (_reversed(line[:at]), line[at + 1 :], up, down))


def _turned(chain: ChainDraft) -> ChainDraft:
    """Each tile turned to match the one before it, or failing that the one after it."""

    def turned(arm: Arm) -> Iterator[Halves | None]:
        row, inner = chain.row(arm), chain.middle and chain.middle[arm != "L"]
        for halves, following in zip(row, (*row[1:], None), strict=False):
            if halves and halves[0] != inner:
                outer = following and following[0]
                is_turned = inner in halves or halves[0] == outer
                halves = (halves[1], halves[0]) if is_turned else halves
            yield halves
            inner = halves and halves[1]

    left, right, up, down = (tuple(turned(arm)) for arm in ARMS)
    return replace(chain, arms=(left, right, up, down))
