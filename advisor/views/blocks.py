"""The kinds of block in which a result is described."""

from collections.abc import Callable
from typing import NamedTuple


class Block(NamedTuple):
    text: Callable[[], str]
    html: Callable[[], str]
