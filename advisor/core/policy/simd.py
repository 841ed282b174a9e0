"""A layer of hidden units as one value, so that it stays in vector registers.

Numba would keep an array in memory and reload it for every input, which is several times slower.
Each function is plain NumPy for Python callers, and has its compiled form in `intrinsics.py`.
"""

from typing import Annotated

import numpy as np

from advisor.core.jit import Array

WIDTH = 64

Vector = np.ndarray
Matrix = Annotated[np.ndarray, Array(np.float32, 2)]


def aligned(matrix: np.ndarray) -> np.ndarray:
    """A float32 copy whose rows start on cache lines, which makes loading them faster."""
    room = np.empty(matrix.size + 16, np.float32)
    copy = room[-room.ctypes.data % 64 // 4 :][: matrix.size].reshape(matrix.shape)
    copy[:] = matrix
    return copy


def row(matrix: np.ndarray, index: int) -> Vector:
    """A row of a C-ordered float32 matrix that is WIDTH wide."""
    return matrix[index]


def set_row(matrix: np.ndarray, index: int, vector: Vector) -> None:
    matrix[index] = vector


def add_rows(vector: Vector, matrix: np.ndarray, first: int, scales: tuple[float, ...]) -> Vector:
    """Add consecutive rows from `first` on, each times its scale."""
    return vector + np.array(scales, np.float32) @ matrix[first : first + len(scales)]


def rectified_dot(vector: Vector, other: Vector) -> float:
    """The dot product, with the negative items of `vector` taken as zero."""
    return float(np.maximum(vector, 0) @ other)
