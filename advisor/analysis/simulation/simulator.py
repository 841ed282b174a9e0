"""Playing a position's moves out on the same deals, and adding up the outcomes."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from advisor.analysis.levels import Level
from advisor.analysis.models import policy_for
from advisor.analysis.simulation.estimates import Rank, Strata
from advisor.analysis.simulation.match_equity import win_table
from advisor.analysis.simulation.opposition import Opposition
from advisor.analysis.workers import Progress, no_progress, results_of, run_all, slices_of
from advisor.core.game.board import NO_MOVE
from advisor.core.policy.choice import HEURISTIC, NETWORK, Policy
from advisor.core.search.rollout import OUTCOME, play_out
from advisor.core.search.tally import Tally, add_outcomes
from advisor.game.dealing import TableDealer, draw_deals
from advisor.game.moves import Move

DealBatch = tuple[np.ndarray, np.ndarray]  # deals, and their weights
Steps = tuple[int, ...]  # of a round, as `core.search.trace` encodes them

_LARGEST_BATCH = 16_384  # memory stays flat however many deals are asked for
_WORTH_THREADS = 4096  # deals
_MOST_SHARES = 7  # a hand with more moves than this gets no larger budget
MOST_KEPT = 2 * _LARGEST_BATCH  # more than any level gives a move


class Sample(NamedTuple):
    """The first deals of an analysis, kept so that an explanation can replay them."""

    deals: np.ndarray
    weights: np.ndarray
    owners: np.ndarray  # of the deals' groups
    level: Level
    policy: Policy
    threads: int
    strata: Strata | None = None  # where the deals are few, and all of them are here
    lines: Mapping[Rank, Mapping[int, Steps]] | None = None  # of best play, by a move's code


class Simulator:
    """Some moves, and the simulated players. A move of None is left to those players too."""

    def __init__(
        self, opposition: Opposition, moves: Sequence[Move | None], progress: Progress = no_progress
    ) -> None:
        position, level = opposition.position, opposition.level
        self.opposition, self.position, self.level = opposition, position, level
        self.codes = np.array([move.code if move else NO_MOVE for move in moves], np.int64)
        self.wins = win_table(position.rules, level.learned)
        shares = min(len(moves), _MOST_SHARES) if level.adaptive else len(moves)
        self.budget, self.spent, self._progress = level.rollouts * shares, 0, progress
        self._owners, self._threads = position.dealer.places.owners, opposition.threads
        policy = policy_for(position.rules, NETWORK if level.learned else HEURISTIC, level.weights)
        self._policy = policy._replace(styled=sum(1 << seat for seat in opposition.styled))

    def sample(self, batches: Sequence[DealBatch]) -> Sample:
        deals, weights = map(np.concatenate, zip(*batches, strict=True))
        return Sample(deals, weights, self._owners, self.level, self._policy, self._threads)

    def play(self, batch: DealBatch, tally: Tally, moves: Sequence[int] = ()) -> np.ndarray:
        """Add all moves, or those with these indexes, to the tally. Gives [deal, measure, move]."""
        (deals, weights), indexes = batch, np.array(moves or range(len(self.codes)), np.int64)
        setting = self.position.rules.kernel, self.wins, self.position.round.table, indexes
        values, slices = tally.room_for(len(deals)), slices_of(len(deals), self._threads)
        play = partial(self._outcomes, deals, self.codes[indexes])
        played = results_of(play, slices, self._threads)
        for rows, outcomes in zip(slices, played, strict=True):  # while later slices are played
            add_outcomes(*setting, outcomes, weights[rows], tally, values[rows])
            self.spent += outcomes.size
            self._progress(min(self.spent, self.budget), self.budget)
        return values[:, :, :-1]

    def _outcomes(self, deals: np.ndarray, codes: np.ndarray, rows: slice) -> np.ndarray:
        outcomes = np.empty((rows.stop - rows.start, len(codes)), OUTCOME)
        rules, view = self.position.rules.kernel, self.position.public_view
        play_out(rules, self._policy, view, self._owners, deals[rows], codes, outcomes)
        return outcomes


class Deals:
    """Hands out deals in a fixed order: uniform, weighed by inference, or every one in turn."""

    def __init__(self, opposition: Opposition, in_order: bool = False) -> None:
        self._opposition, self._in_order, seed = opposition, in_order, opposition.seed
        self._lots, self._taken, self._likely = np.random.default_rng([seed, 1]), 0, None
        if opposition.inference and not in_order:
            pool = min(max(opposition.level.rollouts, 256), 4096)
            self._likely = opposition.inference.likely_deals(seed, pool)
        self._spare: DealBatch = draw_deals(opposition.position.dealer, seed, 0, 0), np.empty(0)
        self.kept: list[DealBatch] = []

    def take(self, count: int) -> Iterator[DealBatch]:
        for first in range(0, count, _LARGEST_BATCH):
            batch = self._batch(min(_LARGEST_BATCH, count - first))
            self._opposition.assign_styles(batch[0], self._lots)
            if self._taken < MOST_KEPT:
                self.kept.append(batch)
            self._taken += len(batch[0])
            yield batch

    def _batch(self, count: int) -> DealBatch:
        if self._likely:
            deals, weights = self._spare
            while len(deals) < count:
                more, their_weights = next(self._likely)
                deals, weights = np.concatenate((deals, more)), np.append(weights, their_weights)
            self._spare = deals[count:], weights[count:]
            return deals[:count], weights[:count]
        dealer, inference = self._opposition.position.dealer, self._opposition.inference

        def draw(rows: slice) -> np.ndarray:
            first, size = self._taken + rows.start, rows.stop - rows.start
            return draw_deals(dealer, self._opposition.seed, first, size, self._in_order)

        is_kernel = not isinstance(dealer, TableDealer)  # so other threads can run
        threads = self._opposition.threads if count >= _WORTH_THREADS and is_kernel else 1
        deals = np.concatenate(run_all(draw, slices_of(count, threads), threads))
        return deals, inference.weights(deals) if inference else np.ones(count)
