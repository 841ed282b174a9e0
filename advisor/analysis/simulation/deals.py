"""The deals that an analysis plays out, as one repeatable stream."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from advisor.analysis.levels import Level
from advisor.analysis.simulation.estimates import Rank, Strata
from advisor.analysis.simulation.styles import Opposition
from advisor.analysis.workers import run_all, slices_of
from advisor.core.policy.choice import Policy
from advisor.game.dealing import AnyDealer, TableDealer, draw_deals

DealBatch = tuple[np.ndarray, np.ndarray]  # deals, and their weights
Steps = tuple[int, ...]  # of a round, as `core.search.trace` encodes them

_LARGEST_BATCH = 16_384  # memory stays flat however many deals are asked for
_WORTH_THREADS = 4096  # deals
MOST_KEPT = 2 * _LARGEST_BATCH  # more than any level gives a move


class Sample(NamedTuple):
    """The first deals of an analysis, kept so that an explanation can replay them."""

    batches: list[DealBatch]
    owners: np.ndarray  # of the deals' groups
    level: Level
    policy: Policy
    threads: int
    strata: Strata | None = None  # where the deals are few, and all of them are here
    lines: Mapping[Rank, Mapping[int, Steps]] | None = None  # of best play, by a move's code

    @property
    def size(self) -> int:
        return sum(len(weights) for _, weights in self.batches)

    def first(self, count: int) -> DealBatch:
        deals, weights = zip(*self.batches, strict=True)
        return np.concatenate(deals)[:count], np.concatenate(weights)[:count]


class Deals:
    """Hands out deals in a fixed order: uniform, weighed by inference, or every one in turn."""

    def __init__(
        self,
        dealer: AnyDealer,
        seed: int,
        opposition: Opposition,
        in_order: bool,
        expected: int,
        threads: int,
    ) -> None:
        self._dealer, self._seed, self._in_order, self._threads = dealer, seed, in_order, threads
        self._opposition, self._lots = opposition, np.random.default_rng([seed, 1])
        inference = self._inference = opposition.inference
        self._taken = 0
        self.kept: list[DealBatch] = []
        self._likely = None
        if inference and not in_order:
            self._likely = inference.likely_deals(seed, pool=min(max(expected, 256), 4096))
        self._spare: DealBatch = draw_deals(dealer, seed, 0, 0), np.empty(0)

    def take(self, count: int) -> Iterator[DealBatch]:
        for first in range(0, count, _LARGEST_BATCH):
            batch = self._batch(min(_LARGEST_BATCH, count - first))
            self._opposition.assign_styles(batch[0], self._lots)
            if sum(len(weights) for _, weights in self.kept) < MOST_KEPT:
                self.kept.append(batch)
            yield batch

    def _batch(self, count: int) -> DealBatch:
        if self._likely:
            deals, weights = self._spare
            while len(deals) < count:
                more, their_weights = next(self._likely)
                deals, weights = np.concatenate((deals, more)), np.append(weights, their_weights)
            self._spare = deals[count:], weights[count:]
            return deals[:count], weights[:count]

        def draw(rows: slice) -> np.ndarray:
            first, size = self._taken + rows.start, rows.stop - rows.start
            return draw_deals(self._dealer, self._seed, first, size, self._in_order)

        is_kernel = not isinstance(self._dealer, TableDealer)  # so other threads can run
        threads = self._threads if count >= _WORTH_THREADS and is_kernel else 1
        deals = np.concatenate(run_all(draw, slices_of(count, threads), threads))
        self._taken += count
        return deals, self._inference.weights(deals) if self._inference else np.ones(count)
