"""What each count scores: the one table that a turn, the replies and the factors all read.

A row of the table is a scale. Its points are in counts of five, which `KernelRules.unit` turns
into those of the score sheet.
"""

import numpy as np

from advisor.core.jit import inline

COUNTS = 200  # more than the pips of the whole set
FIRST_SCORES = range(5, 36, 5)
USUAL = 0  # the scale of a side that has scored


def _fives(lowest: int) -> list[int]:
    return [count // 5 if count % 5 == 0 and count >= lowest else 0 for count in range(COUNTS)]


POINTS = np.array([_fives(lowest) for lowest in FIRST_SCORES], np.int8)  # [scale, count]


@inline
def first_scale(first_score: int) -> int:
    """The scale of a side that has nothing yet."""
    return first_score // 5 - 1


@inline
def points_for(scale: int, count: int) -> int:
    return int(POINTS[scale, count])
