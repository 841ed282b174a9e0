"""How each rule of thumb does in self-play, from `benchmarks/lessons.py`."""

from functools import cache
from pathlib import Path

import msgspec

FIGURES_FILE = Path(__file__).parent / "figures.json"


class Measured(msgspec.Struct, frozen=True):
    """Choices in which a rule has something to say. Each `_ci` is half of a 95% interval."""

    share: float  # of all choices
    choices: int  # that were analysed
    right: float  # how often the best of the moves that it compares is one that it chooses
    right_ci: float
    by_chance: float  # the same for as many moves picked at random
    gain: float  # the mean of its moves less the mean of the others, in the lesson's measure
    gain_ci: float


class Figures(msgspec.Struct, frozen=True):
    usual: Measured
    exception: Measured


@cache
def figures() -> dict[str, Figures]:
    return msgspec.json.decode(FIGURES_FILE.read_bytes(), type=dict[str, Figures])
