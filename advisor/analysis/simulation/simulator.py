"""Playing a position's moves out on the same deals, and adding up the outcomes."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from advisor.analysis.levels import Level
from advisor.analysis.models import policy_for
from advisor.analysis.simulation.deals import DealBatch, Sample
from advisor.analysis.simulation.match_equity import win_table
from advisor.analysis.simulation.styles import Opposition
from advisor.analysis.workers import results_of, slices_of
from advisor.core.game.table import View
from advisor.core.policy.choice import HEURISTIC, NETWORK
from advisor.core.search.rollout import OUTCOME, play_out
from advisor.core.search.tally import Tally, add_outcomes
from advisor.game.moves import Move
from advisor.game.position import Position

Progress = Callable[[int, int], None]  # told how much is done, and of how much

_MOST_SHARES = 7  # a hand with more moves than this gets no larger budget


def no_progress(done: int, total: int) -> None:
    """For callers that show none."""


def rollout_view(position: Position) -> View:
    """With the public table: what was shown to this seat alone must not guide the others."""
    return View(position.round.table, position.held)


class Simulator:
    """What the ways of valuing moves have in common: the question, and the simulated players."""

    def __init__(
        self,
        position: Position,
        moves: Sequence[Move],
        level: Level,
        seed: int,
        threads: int,
        progress: Progress,
        opposition: Opposition,
    ) -> None:
        self.position, self.moves, self.level = position, moves, level
        self.seed, self.threads, self.opposition = seed, threads, opposition
        self.wins = win_table(position.rules, level.learned)
        self.budget = level.rollouts * (
            min(len(moves), _MOST_SHARES) if level.adaptive else len(moves)
        )
        self.spent, self._progress = 0, progress
        self._codes = np.array([move.code for move in moves], np.int64)
        self._owners = position.dealer.places.owners
        policy = policy_for(position.rules, NETWORK if level.learned else HEURISTIC, level.weights)
        self._policy = policy._replace(styled=sum(1 << seat for seat in opposition.styled))

    def sample(self, batches: list[DealBatch]) -> Sample:
        return Sample(batches, self._owners, self.level, self._policy, self.threads)

    def play(self, batch: DealBatch, moves: np.ndarray, tally: Tally) -> np.ndarray:
        """Add the moves with these indexes to the tally. Returns [deal, measure, move]."""
        (deals, weights), moves = batch, moves.astype(np.int64)
        rules, table = self.position.rules.kernel, self.position.round.table
        values, slices = tally.room_for(len(deals)), slices_of(len(deals), self.threads)
        play = partial(self._outcomes, deals, self._codes[moves])
        played = results_of(play, slices, self.threads)
        for rows, outcomes in zip(slices, played, strict=True):  # while later slices are played
            add_outcomes(
                rules, self.wins, table, moves, outcomes, weights[rows], tally, values[rows]
            )
            self.spent += outcomes.size
            self._progress(min(self.spent, self.budget), self.budget)
        return values[:, :, :-1]

    def _outcomes(self, deals: np.ndarray, codes: np.ndarray, rows: slice) -> np.ndarray:
        outcomes = np.empty((rows.stop - rows.start, len(codes)), OUTCOME)
        rules, view = self.position.rules.kernel, rollout_view(self.position)
        play_out(rules, self._policy, view, self._owners, deals[rows], codes, outcomes)
        return outcomes
