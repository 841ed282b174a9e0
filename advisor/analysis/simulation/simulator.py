"""Trying a position's moves on the same deals, and deciding how many each move gets."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from advisor.analysis.levels import Level
from advisor.analysis.models import policy_for
from advisor.analysis.simulation.deals import DealBatch, Deals, Sample
from advisor.analysis.simulation.estimates import Estimates, Stage
from advisor.analysis.simulation.match_equity import win_table
from advisor.analysis.simulation.styles import Opposition
from advisor.analysis.workers import results_of, slices_of
from advisor.core.game.table import View
from advisor.core.policy.choice import HEURISTIC, NETWORK
from advisor.core.search.rollout import OUTCOME, play_out
from advisor.core.search.tally import POINTS, WIN, Tally, add_outcomes, new_tally
from advisor.game.moves import Move
from advisor.game.position import Position

Progress = Callable[[int, int], None]  # told how much is done, and of how much

_BEYOND_DOUBT = 3.0  # standard errors
_FEWEST_TO_JUDGE = 100  # deals; on fewer, the standard error is itself too unsure
_MOST_SHARES = 7  # a hand with more moves than this gets no larger budget


def no_progress(done: int, total: int) -> None:
    """For callers that show none."""


def rollout_view(position: Position) -> View:
    """With the public table: what was shown to this seat alone must not guide the others."""
    return View(position.round.table, position.held)


class Simulation:
    def __init__(
        self,
        position: Position,
        moves: Sequence[Move],
        level: Level,
        seed: int,
        threads: int,
        progress: Progress = no_progress,
        opposition: Opposition | None = None,
    ) -> None:
        self._position, self._level, self._seed, self._threads = position, level, seed, threads
        self._codes = np.array([move.code for move in moves], np.int64)
        self._progress, self._spent = progress, 0
        self._kept: list[DealBatch] = []
        self._owners = position.dealer.places.owners
        self.opposition = opposition or Opposition(position, level, seed, threads)
        policy = policy_for(position.rules, NETWORK if level.learned else HEURISTIC, level.weights)
        self._policy = policy._replace(styled=sum(1 << seat for seat in self.opposition.styled))
        deal_decides = self.opposition.is_predictable and not position.round.draws_remain
        few_deals = position.dealer.total <= level.rollouts and deal_decides
        self._exact = level.adaptive and few_deals
        self._races = level.adaptive and not few_deals
        self._each = position.dealer.total if self._exact else level.rollouts
        self._budget = self._each * (min(len(moves), _MOST_SHARES) if self._races else len(moves))

    def estimate_all(self) -> Estimates:
        """Every move's value. A move with fewer deals never ends up ahead of one with more."""
        if not self._races:
            return self._follow([self._each] * len(self._codes))
        estimates = self._race(first=self._each // 4, until=self._each)
        while (counts := _levelled(estimates, estimates.rollouts)) != estimates.rollouts:
            estimates = self._follow(counts)
        return estimates

    def best(self, measure: int) -> int:
        """The index of the best move, with no work spent on the others' values."""
        estimates = self._race(self._each // 16, until=0) if self._races else self.estimate_all()
        return estimates.ranking(measure, self._position.rules.target)[0]

    @property
    def sample(self) -> Sample:
        """The deals behind the last estimates."""
        return Sample(self._kept, self._owners, self._level, self._policy, self._threads)

    def _deals(self) -> Deals:
        dealer = self._position.dealer
        deals = Deals(dealer, self._seed, self.opposition, self._exact, self._each, self._threads)
        self._kept = deals.kept
        return deals

    def _follow(self, counts: Sequence[int]) -> Estimates:
        """Try each move on its number of deals."""
        deals, tally, stages, done = self._deals(), new_tally(len(counts)), {}, 0
        for count in sorted(set(counts)):
            self._play(deals, count - done, np.flatnonzero(np.array(counts) >= count), tally)
            stages[count], done = Stage(tally, count, self._exact), count
        return Estimates([stages[count] for count in counts], self._exact)

    def _race(self, first: int, until: int) -> Estimates:
        """Double the deals from `first`, dropping moves. A move left alone goes on to `until`."""
        deals, tally = self._deals(), new_tally(len(self._codes))
        running, done = list(range(len(self._codes))), 0
        stages: dict[int, Stage] = {}
        more = min(max(first, _FEWEST_TO_JUDGE), self._each)
        while True:
            self._play(deals, more, np.array(running), tally)
            done += more
            stages |= dict.fromkeys(running, Stage(tally, done, exact=False))
            estimates = Estimates([stages[move] for move in sorted(stages)], exact=False)
            running = _contenders(estimates, running)
            more = min(done, (self._budget - self._spent) // len(running))
            if len(running) == 1:
                more = until - done
            if more < _FEWEST_TO_JUDGE // 4 or done < _FEWEST_TO_JUDGE:
                return estimates

    def _play(self, deals: Deals, count: int, moves: np.ndarray, tally: Tally) -> None:
        rules, table = self._position.rules, self._position.round.table
        wins = win_table(rules, self._level.learned)
        for batch, weights in deals.take(count):
            slices = slices_of(len(batch), self._threads)
            play = partial(self._outcomes, batch, self._codes[moves])
            played = results_of(play, slices, self._threads)
            for rows, outcomes in zip(slices, played, strict=True):  # while later slices are played
                add_outcomes(rules.kernel, wins, table, moves, outcomes, weights[rows], tally)
            self._spent += len(batch) * len(moves)
            self._progress(min(self._spent, self._budget), self._budget)

    def _outcomes(self, deals: np.ndarray, codes: np.ndarray, rows: slice) -> np.ndarray:
        outcomes = np.empty((rows.stop - rows.start, len(codes)), OUTCOME)
        rules, view = self._position.rules.kernel, rollout_view(self._position)
        play_out(rules, self._policy, view, self._owners, deals[rows], codes, outcomes)
        return outcomes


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
