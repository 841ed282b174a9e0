"""Valuing moves on deals drawn at random, and deciding how many each move gets."""

from collections.abc import Sequence

import numpy as np

from advisor.analysis.simulation.deals import DealBatch, Deals, Sample
from advisor.analysis.simulation.estimates import Estimates, Stage
from advisor.analysis.simulation.simulator import Simulator
from advisor.core.search.tally import POINTS, WIN, Tally, new_tally

_BEYOND_DOUBT = 3.0  # standard errors
_FEWEST_TO_JUDGE = 100  # deals; on fewer, the standard error is itself too unsure


class Sampling:
    def __init__(self, simulator: Simulator) -> None:
        self._simulator, self._each = simulator, simulator.level.rollouts
        self._kept: list[DealBatch] = []

    def estimate_all(self) -> Estimates:
        """A move with fewer deals never ends up ahead of one with more."""
        if not self._simulator.level.adaptive:
            return self._follow([self._each] * len(self._simulator.moves))
        estimates = self._race(first=self._each // 4, until=self._each)
        while (counts := _levelled(estimates, estimates.rollouts)) != estimates.rollouts:
            estimates = self._follow(counts)
        return estimates

    def estimate_best(self) -> Estimates:
        races = self._simulator.level.adaptive
        return self._race(self._each // 16, until=0) if races else self.estimate_all()

    @property
    def sample(self) -> Sample:
        return self._simulator.sample(self._kept)

    def _deals(self) -> Deals:
        run = self._simulator
        deals = Deals(run.position.dealer, run.seed, run.opposition, False, self._each, run.threads)
        self._kept = deals.kept
        return deals

    def _follow(self, counts: Sequence[int]) -> Estimates:
        """Try each move on its number of deals."""
        deals, tally, stages, done = self._deals(), new_tally(len(counts)), {}, 0
        for count in sorted(set(counts)):
            self._play(deals, count - done, np.flatnonzero(np.array(counts) >= count), tally)
            stages[count], done = Stage(tally, count), count
        return Estimates([stages[count] for count in counts], "sampled")

    def _race(self, first: int, until: int) -> Estimates:
        """Double the deals from `first`, dropping moves. A move left alone goes on to `until`."""
        run = self._simulator
        deals, tally = self._deals(), new_tally(len(run.moves))
        running, done = list(range(len(run.moves))), 0
        stages: dict[int, Stage] = {}
        more = min(max(first, _FEWEST_TO_JUDGE), self._each)
        while True:
            self._play(deals, more, np.array(running), tally)
            done += more
            stages |= dict.fromkeys(running, Stage(tally, done))
            estimates = Estimates([stages[move] for move in sorted(stages)], "sampled")
            running = _contenders(estimates, running)
            more = min(done, (run.budget - run.spent) // len(running))
            if len(running) == 1:
                more = until - done
            if more < _FEWEST_TO_JUDGE // 4 or done < _FEWEST_TO_JUDGE:
                return estimates

    def _play(self, deals: Deals, count: int, moves: np.ndarray, tally: Tally) -> None:
        for batch in deals.take(count):
            self._simulator.play(batch, moves, tally)


def _contenders(estimates: Estimates, running: list[int]) -> list[int]:
    """Keep a move unless, on both measures, it is behind the best beyond doubt."""
    kept = [0] * len(estimates.rollouts)
    for measure in (POINTS, WIN):
        best = next(move for move in estimates.order(measure) if move in running)
        for move in running:
            gap = estimates.gap(measure, best, move)
            kept[move] |= move == best or gap.size < _BEYOND_DOUBT * gap.stderr
    kept = _levelled(estimates, kept)
    return [move for move in running if kept[move]]


def _levelled(estimates: Estimates, counts: list[int]) -> list[int]:
    """Raise each move's count to that of any move that it is ahead of."""
    moves = range(len(counts))
    return [
        max(counts[other] for other in moves if other == move or estimates.beats(move, other))
        for move in moves
    ]
