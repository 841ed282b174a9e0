"""What each count scores: the one table that a turn, the replies and the factors all read.

The table has a row for each way of scoring and each first score. Its points are in counts of five
or of three, which `KernelRules.unit` turns into those of the score sheet.
"""

from typing import NamedTuple

import numpy as np

from advisor.core.jit import inline

COUNTS = 200  # more than the pips of the whole set
FIRST_SCORES = range(5, 36, 5)  # the first of them lets any count score, a three too
UNLIMITED = 127  # more than any count scores

# Each way of scoring, with the numbers whose multiples score.
DIVISORS = {"fives": (5,), "none": (), "threes": (3,), "fives and threes": (5, 3)}


def _row(divisors: tuple[int, ...], lowest: int) -> list[int]:
    return [
        sum(count // divisor for divisor in divisors if count % divisor == 0 and count >= lowest)
        for count in range(COUNTS)
    ]


POINTS = np.array(  # [row, count]
    [_row(divisors, lowest) for divisors in DIVISORS.values() for lowest in (0, *FIRST_SCORES[1:])],
    np.int8,
)


class Scale(NamedTuple):
    """How a seat scores on its turn."""

    row: int
    most: int  # a count that is worth more would pass an exact target, and scores nothing


def usual_row(scoring: str) -> int:
    """The row of a side that has scored."""
    return list(DIVISORS).index(scoring) * len(FIRST_SCORES)


@inline
def first_row(usual: int, first_score: int) -> int:
    """The row of a side that has nothing yet."""
    return usual + first_score // 5 - 1


@inline
def is_void(scale: Scale, count: int) -> bool:
    return int(POINTS[scale.row, count]) > scale.most


@inline
def points_for(scale: Scale, count: int) -> int:
    return 0 if is_void(scale, count) else int(POINTS[scale.row, count])
