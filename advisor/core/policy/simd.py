"""A layer of hidden units as one value, so that it stays in vector registers.

Numba would keep an array in memory and reload it for every input, which is several times slower.
Each function is plain NumPy for Python callers, and has its compiled form in `intrinsics.py`.
Sums wrap round at 16 bits, which does no harm as long as the last one is in range.
"""

from typing import Annotated

import numpy as np

from advisor.core.jit import Array

WIDTH = 64
ONE_BITS = 10
ONE = 1 << ONE_BITS  # a weight of 1, so a hidden unit must stay within ±32

Vector = np.ndarray
Matrix = Annotated[np.ndarray, Array(np.int16, 2)]


def aligned(matrix: np.ndarray) -> np.ndarray:
    """The rows in 16 bits, starting on cache lines, which makes loading them faster."""
    room = np.empty(matrix.size + 32, np.int16)
    copy = room[-room.ctypes.data % 64 // 2 :][: matrix.size]
    copy[:] = matrix.ravel()
    return copy.reshape(-1, WIDTH)


def row(matrix: np.ndarray, index: int) -> Vector:
    """A row of a C-ordered matrix that is WIDTH wide."""
    return matrix[index]


def add_rows(vector: Vector, matrix: np.ndarray, first: int, scales: tuple[int, ...]) -> Vector:
    """Add consecutive rows from `first` on, each times its scale."""
    return vector + np.array(scales, np.int16) @ matrix[first : first + len(scales)]


def output_of(vector: Vector, linear: Vector, square: Vector) -> int:
    """The weighted sum of the positive items of `vector` and of their squares, times ONE²."""
    active = np.maximum(vector, 0).astype(np.int32)
    return int(active @ (linear + (active * square >> ONE_BITS)))
