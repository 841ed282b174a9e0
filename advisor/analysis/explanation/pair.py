"""The traces of two moves, seen as a case for one of them."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from advisor.analysis.explanation.facts import Facts
from advisor.analysis.explanation.traces import Traces
from advisor.analysis.simulation.estimates import Gap, Rank


class Pair:
    """Everything comes in twos, the favoured move first.

    A figure for one move comes from all of its own deals, as it does in the analysis. A difference
    between the two is tested on the deals that they share.
    """

    def __init__(self, favoured: Traces, other: Traces) -> None:
        self.own, self.moves = (favoured, other), (favoured.move, other.move)
        self.advice, self.position = favoured.advice, favoured.position
        count = min(favoured.count, other.count)
        self.shared = favoured.on_first(count), other.on_first(count)

    @cached_property
    def facts(self) -> tuple[Facts, Facts]:
        return Facts(self.position, self.moves[0]), Facts(self.position, self.moves[1])

    def gap(self, rank: Rank) -> Gap:
        return self.advice.gap(*self.moves, rank)

    def lead(self, measure: Callable[[Traces], np.ndarray]) -> np.ndarray:
        """For each shared deal, the favoured move's value less the other's."""
        return measure(self.shared[0]) * 1.0 - measure(self.shared[1])

    def estimate(self, values: np.ndarray) -> Gap:
        return self.shared[0].estimate(values)

    def is_sure(self, gap: Gap) -> bool:
        return self.shared[0].is_sure(gap)
