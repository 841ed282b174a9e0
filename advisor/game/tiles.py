"""Tiles, and their translation to and from the kernels' masks."""

from collections.abc import Iterable
from typing import NamedTuple

from advisor.core.game.tiles import HALVES, SUIT


class Tile(NamedTuple):
    """A domino, high half first. `Tile.of` takes the halves in either order."""

    high: int
    low: int

    @staticmethod
    def of(one: int, other: int) -> "Tile":
        return Tile(one, other) if one >= other else Tile(other, one)

    @property
    def pips(self) -> int:
        return self.high + self.low

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    @property
    def code(self) -> int:
        """The tile's number in the kernels."""
        return self.high * (self.high + 1) // 2 + self.low

    @property
    def mask(self) -> int:
        return 1 << self.code

    def other(self, number: int) -> int:
        """The half opposite `number`."""
        return self.pips - number

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"


SET = tuple(Tile(*halves) for halves in HALVES)


def mask_of(tiles: Iterable[Tile]) -> int:
    return sum({tile.mask for tile in tiles})


def tiles_in(mask: int) -> tuple[Tile, ...]:
    """The tiles of a mask, highest first."""
    return tuple(SET[code] for code in range(mask.bit_length() - 1, -1, -1) if (mask >> code) & 1)


def suits_of(numbers: Iterable[int]) -> int:
    """The mask of all tiles that carry any of these numbers."""
    mask = 0
    for number in numbers:
        mask |= int(SUIT[number])
    return mask


def whole_suits(mask: int) -> tuple[int, ...]:
    """The numbers whose every tile is in the mask."""
    return tuple(number for number in range(7) if not SUIT[number] & ~mask)
