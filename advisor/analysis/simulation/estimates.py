"""Means and standard errors from the rollouts' sums."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from advisor.core.search import tally as columns
from advisor.core.search.tally import BONUS, POINTS, WEIGHT, WIDEST, WIN, Tally

Rank = Literal["points", "win"]
Method = Literal["sampled", "enumerated", "solved"]
MEASURES: dict[Rank, int] = {"points": POINTS, "win": WIN}
LEAST_GAPS: dict[Rank, float] = {"points": 0.05, "win": 0.0005}  # less would be written as 0.0
Z95 = 1.96  # standard errors in half of a 95% interval
_ROUNDING = 1e-9  # sums that should be equal can differ by this much
# What a target's worth of points adds to a winning chance. In a match that is all but decided, the
# chances differ mostly by noise, and choosing by them alone would throw points away.
_POINTS_WEIGHT = 0.1


class Gap(NamedTuple):
    """How far one move is ahead of another, from their differences on the same deals."""

    size: float
    stderr: float

    @property
    def is_close(self) -> bool:
        """Too close to call."""
        return abs(self.size) <= 2 * self.stderr

    def named(self, key: str) -> dict[str, float]:
        """As JSON has it."""
        return {key: self.size, f"{key}_stderr": self.stderr}


class Parts(NamedTuple):
    """Where the expected score difference comes from. They add up to it."""

    now: float
    ours_later: float
    theirs_later: float  # negative
    end_bonus: float


class Endings(NamedTuple):
    """How often the round ends in each way. Reaching the target at once counts as going out."""

    we_go_out: float
    they_go_out: float
    we_win_block: float
    they_win_block: float
    tied_block: float

    @property
    def won(self) -> float:
        """The chance of winning the hand."""
        return self.we_go_out + self.we_win_block


class Reply(NamedTuple):
    """What the next player does on the turn after the move."""

    scores: float  # how often
    points: float  # on average over all deals
    stuck: float  # how often it must pass or draw


class Simulated(NamedTuple):
    """What the rollouts measured for one move."""

    rollouts: int
    expected: float  # the mean score difference to the end of the round
    stderr: float
    parts: Parts
    behind: float  # how far it trails the first move, in points
    behind_stderr: float
    win: float  # the chance of winning the match
    win_stderr: float
    win_behind: float
    win_behind_stderr: float
    close: bool  # too close to call against the first move, by the measure that ranks
    endings: Endings
    reply: Reply
    spread: Mapping[int, float]  # the chance of each score difference, rounded to whole points


class Stage:
    """Means and covariances over the first `deals` deals, valid for the moves tried on them all."""

    def __init__(self, tally: Tally, deals: int, covariance: np.ndarray | None = None) -> None:
        """`covariance[measure, move, move]` is by default that of independent deals."""
        self.deals = deals
        weight = tally.sums[:, WEIGHT].max()
        self.means, self.spread = tally.sums / weight, tally.spread / weight
        self.covariance = self._sampled(tally, weight) if covariance is None else covariance

    @staticmethod
    def without_error(tally: Tally, deals: int) -> "Stage":
        return Stage(tally, deals, np.zeros((len(MEASURES), len(tally.sums), len(tally.sums))))

    def _sampled(self, tally: Tally, weight: float) -> np.ndarray:
        # Each move's values less their mean, as a mix of the values and the constant 1.
        centred = np.zeros_like(tally.products[:, 1:])
        centred[:, :, :-1] = np.eye(len(self.means))
        centred[:, :, -1] = -self.means[:, [POINTS, WIN]].T
        scale = self.deals / (self.deals - 1) / weight**2
        return scale * centred @ tally.products @ centred.transpose(0, 2, 1)

    def gap_variance(self, measure: int, one: int, other: int) -> float:
        covariance = self.covariance[measure]
        return float(covariance[one, one] + covariance[other, other] - 2 * covariance[one, other])


class Strata(NamedTuple):
    deal: np.ndarray  # [rollout]: the number of its deal, in rising order
    doubt: np.ndarray  # [deal]: the sum of its histories' squared weights, if those are a sample

    @property
    def firsts(self) -> np.ndarray:
        """[deal]: its first rollout."""
        return np.flatnonzero(np.diff(self.deal, prepend=-1))

    def covariance(self, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Of the means of `values[rollout, column]`. The weights add up to 1.

        Differences between deals are no error, unless the deals' own weights are in doubt.
        """
        repeats = np.bincount(self.deal)
        means = np.add.reduceat(values, self.firsts) / repeats[:, None]
        scale = weights * np.sqrt(repeats / np.maximum(repeats - 1, 1))[self.deal]
        within = values - means[self.deal]
        between = means - np.einsum("r,rc->c", weights, values)
        spread = np.concatenate((within, between))
        spread[np.abs(spread) < _ROUNDING] = 0
        spread *= np.append(scale, np.sqrt(self.doubt))[:, None]
        return np.einsum("ra,rb->ab", spread, spread)

    def among(self, marked: np.ndarray, share: float) -> "Strata":
        """For the marked rollouts, which are whole deals with this share of the weight."""
        kept, deal = np.unique(self.deal[marked], return_inverse=True)
        return Strata(deal, self.doubt[kept] / share**2)


class Estimates:
    """What the rollouts say of each move, given the last stage that each took part in.

    A move that was dropped early saw only the first deals, which may have been lucky. Its value
    is therefore the leader's, plus how it did against the leader on the deals that both saw.
    """

    def __init__(
        self, stages: Sequence[Stage], method: Method, ties: np.ndarray | None = None
    ) -> None:
        """`ties[move, measure]` orders the moves whose values are equal."""
        self._stages, self._ties = stages, ties
        self.method: Method = method
        self.exact = method != "sampled" and not stages[0].covariance.any()
        self.rollouts = [stage.deals for stage in stages]
        moves = range(len(stages))
        self._leader = max(moves, key=lambda m: (stages[m].deals, stages[m].means[m, POINTS]))

    @cached_property
    def means(self) -> np.ndarray:
        """[move, column of the tally]."""
        leader = self._leader
        means = np.array([stage.means[move] for move, stage in enumerate(self._stages)])
        leaders = np.array([stage.means[leader] for stage in self._stages])
        correction = leaders[leader] - leaders
        means[:, : BONUS + 1] += correction[:, : BONUS + 1]
        means[:, WIN] = means[:, WIN].clip(0, 1)
        return means

    def stderr(self, measure: int, move: int) -> float:
        leader, own, last = self._leader, self._stages[move], self._stages[self._leader]
        leaders = own.covariance[measure, leader]
        with_leader = leaders[move] - leaders[leader]
        of_leader = last.covariance[measure, leader, leader]
        of_gap = own.gap_variance(measure, move, leader)
        variance = of_leader + of_gap + 2 * with_leader * own.deals / last.deals
        return float(max(variance, 0) ** 0.5)

    def gap(self, measure: int, one: int, other: int) -> Gap:
        shared = min(self._stages[one], self._stages[other], key=lambda stage: stage.deals)
        size = float(self.means[one, measure] - self.means[other, measure])
        stderr = max(shared.gap_variance(measure, one, other), 0) ** 0.5
        return Gap(size if abs(size) > _ROUNDING else 0.0, stderr)

    def simulated(self, move: int, points: int, first: int, rank: Rank) -> Simulated:
        """All the figures of a move that scores `points`, where `rank` puts `first` ahead."""
        means, spread = self.means[move].tolist(), self._stages[move].spread[move]
        gaps = {name: self.gap(measure, first, move) for name, measure in MEASURES.items()}
        replies = columns.REPLY_SCORES, columns.REPLY_POINTS, columns.REPLY_STUCK
        return Simulated(
            rollouts=self.rollouts[move],
            expected=means[POINTS],
            stderr=self.stderr(POINTS, move),
            parts=Parts(points, means[columns.OURS] - points, means[columns.THEIRS], means[BONUS]),
            behind=max(gaps["points"].size, 0.0),
            behind_stderr=gaps["points"].stderr,
            win=means[WIN],
            win_stderr=self.stderr(WIN, move),
            win_behind=max(gaps["win"].size, 0.0),
            win_behind_stderr=gaps["win"].stderr,
            close=move != first and (gaps[rank].is_close or gaps[rank].size < 0),
            endings=Endings(*means[columns.WE_GO_OUT : columns.TIED_BLOCK + 1]),
            reply=Reply(*(means[column] for column in replies)),
            spread={int(index) - WIDEST: float(spread[index]) for index in np.flatnonzero(spread)},
        )

    def order(self, measure: int) -> list[int]:
        """Highest first. The other measure breaks a tie; no move passes one with more deals."""
        measures = [measure, WIN if measure == POINTS else POINTS]
        tables = [self.means] if self._ties is None else [self.means, self._ties]
        values = np.hstack([table[:, measures] for table in tables])
        keys = np.round(values / _ROUNDING).tolist()
        return sorted(range(len(keys)), key=lambda m: (self.rollouts[m], keys[m]), reverse=True)

    def ranking(self, measure: int, target: int) -> list[int]:
        """The order in which to play or advise the moves: for points, or for the match."""
        order, worth = self.order(measure), self.worth(measure, target)
        return sorted(order, key=lambda move: (self.rollouts[move], worth[move]), reverse=True)

    def worth(self, measure: int, target: int) -> np.ndarray:
        """[move]: what `ranking` goes by, in a unit of its own."""
        values = self.means[:, measure]
        if measure == WIN and target:
            values = values + _POINTS_WEIGHT * self.means[:, POINTS] / target
        return np.round(values / _ROUNDING)

    def beats(self, one: int, other: int) -> bool:
        """Whether it is ahead on either measure."""
        ahead = self.means[one, [POINTS, WIN]] - self.means[other, [POINTS, WIN]]
        return bool((ahead > _ROUNDING).any())
