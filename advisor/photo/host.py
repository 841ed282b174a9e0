"""What reading asks of the place where it runs: a decoded photograph, and the two networks.

On a computer these are `images.py` and `runtime.py`. A browser brings its own, and answers later,
which is why reading is asynchronous. Everything else needs only NumPy.
"""

from collections.abc import Awaitable, Callable, Sequence
from os import PathLike
from typing import Literal, Protocol

import numpy as np

from advisor.errors import AdvisorError

MAX_MEGABYTES = 25  # of a file
MAX_BYTES = MAX_MEGABYTES * 2**20
LONGEST_SIDE = 2000  # of a `Photo`
Source = str | PathLike[str] | bytes
Network = Literal["finder", "reader"]
# A network's outputs, in order, for its input "pictures": 8-bit, by picture, row, column and RGB.
Run = Callable[[Network, np.ndarray], Awaitable[Sequence[np.ndarray]]]


class PhotoError(AdvisorError):
    """A photograph that cannot be read."""


class OtherSetError(PhotoError):
    """A photograph of tiles that are not one double-six set."""


class Photo(Protocol):
    """An upright photograph, shrunk to at most `LONGEST_SIDE`."""

    size: tuple[int, int]  # its width and height
    scale: float  # how many of the file's pixels lie along one of its own

    def pixels(self, size: tuple[int, int]) -> np.ndarray:
        """Smoothly scaled to this width and height: 8-bit, by row, column and RGB."""

    async def jpeg(self, part: tuple[int, int, int, int], longest: int) -> bytes:
        """The part within a left, top, right and bottom, shrunk to at most this longer side."""
