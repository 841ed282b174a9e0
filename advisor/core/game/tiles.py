"""The double-six set. A tile is an index from 0 to 27, and a set of tiles is a 28-bit mask."""

import numpy as np

from advisor.core.jit import inline

HALVES = [(high, low) for high in range(7) for low in range(high + 1)]
TILES = len(HALVES)
ALL = (1 << TILES) - 1

HIGH = np.array([high for high, _ in HALVES], np.int64)
LOW = np.array([low for _, low in HALVES], np.int64)
PIPS = HIGH + LOW
SUIT = np.array(
    [sum(1 << tile for tile in range(TILES) if number in HALVES[tile]) for number in range(7)],
    np.int64,
)
DOUBLES = sum(1 << tile for tile, (high, low) in enumerate(HALVES) if high == low)

_HALF_SET = TILES // 2


def _pips_by_half() -> np.ndarray:
    """[half of the set, mask of its tiles]"""
    pips = np.zeros((2, 1), np.int16)
    for tile in PIPS.reshape(2, _HALF_SET).T.astype(np.int16):
        pips = np.hstack((pips, pips + tile[:, None]))
    return pips


_PIPS_BY_HALF = _pips_by_half()


@inline
def is_double(tile: int) -> bool:
    return ((DOUBLES >> tile) & 1) == 1


@inline
def pips_of(tiles: int) -> int:
    """The pips on a set of tiles."""
    first, second = tiles & ((1 << _HALF_SET) - 1), tiles >> _HALF_SET
    return int(_PIPS_BY_HALF[0, first]) + int(_PIPS_BY_HALF[1, second])
