"""One move replayed on the deals that valued it, with a record of each rollout."""

from collections.abc import Callable
from copy import copy
from functools import cached_property

import numpy as np

from advisor.analysis import FEW_DEALS, Advice, Gap, Rank, Sample, Steps, run_sliced, win_table
from advisor.core.game.board import NO_MOVE, end_in, number_of, tile_in
from advisor.core.search.trace import LOG_LENGTH, TRACE, trace_out
from advisor.game import ENDINGS, Move, Seat, Tile, mask_of

_FEWEST_DEALS = 30  # on fewer, a standard error is itself too unsure to rest a claim on
_SURE = 2.5  # standard errors; more than the usual two, as many claims are tried
_LAST_TILES = 2  # in any hand, or in the mover's after the move
_WIDEST = 0.4  # deals for each rollout of the analysis, so that two moves cost less than it did


class Traces:
    """Arrays are indexed [deal] unless they say more.

    Points are signed from the mover's side: an opponent's count against it, divided by the number
    of other sides.
    """

    def __init__(
        self,
        advice: Advice,
        move: Move,
        rank: Rank = "points",
        sample: Sample | None = None,
        hand: int | None = None,
    ) -> None:
        """`rank` says which line of best play to follow, where there is one.

        Another `sample` replaces the advice's own, and may deal the mover all but `hand`.
        """
        self.advice, self.position, self.move = advice, advice.position, move
        own = sample or advice.sample
        assert own, "the level has no rollouts"
        self._sample = own
        self._view = self.position.public_view._replace(hand=hand or self.position.held)
        self._line = own.lines[rank][move.code] if own.lines else ()
        count = len(own.deals) if sample else advice.simulated(move).rollouts
        self._rows = np.empty(0, TRACE)
        self._take(count)
        self.exact = not sample and advice.exact and self.count == count

    def on_first(self, count: int) -> "Traces":
        """The same on fewer or more of the analysis's deals."""
        if count == self.count:
            return self
        other = copy(self)
        for name in ("bonus", "later", "points"):
            vars(other).pop(name, None)
        other._take(count)
        return other

    def _take(self, count: int) -> None:
        self._deals, weights = self._sample.deals[:count], self._sample.weights[:count]
        self.count, self.weights = len(weights), weights / weights.sum()
        more, _ = self._replay(self._deals[len(self._rows) :], len(self._line))
        self._rows = np.concatenate((self._rows[:count], more), dtype=TRACE)
        self._fields: dict[str, np.ndarray] = {}

    def _replay(self, deals: np.ndarray, log_length: int) -> tuple[np.ndarray, np.ndarray]:
        rules, sample = self.position.rules, self._sample
        rows, codes = np.zeros((len(deals), 1), TRACE), np.array([self.move.code], np.int64)
        logs = np.full((*rows.shape, log_length), NO_MOVE, np.int16)
        logs[:, :, : len(self._line)] = self._line
        wins = win_table(rules, sample.level.learned)
        setting = rules.kernel, sample.policy, wins, self._view, sample.owners
        run_sliced(
            lambda part: trace_out(*setting, deals[part], codes, rows[part], logs[part]),
            len(deals),
            sample.threads,
        )
        return rows[:, 0], logs[:, 0]

    def logs(self, deals: slice = slice(None)) -> list[Steps]:
        """The steps of these rollouts."""
        logs = self._replay(self._deals[deals], LOG_LENGTH)[1]
        return [tuple(log[log != NO_MOVE].tolist()) for log in logs]

    def __getitem__(self, name: str) -> np.ndarray:
        """A field of TRACE, indexed [seat, side or tile, deal] if it has that first axis."""
        if name not in self._fields:
            self._fields[name] = np.ascontiguousarray(self._rows[name].T)
        return self._fields[name]

    def of_seat(self, name: str, seat: Seat) -> np.ndarray:
        return self[name][self.position.rules.seats.index(seat)]

    def holds(self, seat: Seat, tiles: int) -> np.ndarray:
        """Whether the seat holds any of the mask `tiles` before the move."""
        return (self.of_seat("held", seat) & tiles) != 0

    def next_plays(self, seat: Seat) -> tuple[np.ndarray, np.ndarray]:
        """The tile of the seat's next play, and the number that it is played on."""
        codes = np.maximum(self.of_seat("next_move", seat), 0).astype(np.int64)
        return tile_in(codes), number_of(end_in(codes))  # type: ignore[return-value]

    def ends_by(self, how: str) -> np.ndarray:
        return self["ending"] == ENDINGS[how]

    @property
    def own_points(self) -> np.ndarray:
        """[tile, deal]: what the mover scores with each tile after the move."""
        return self["tile_points"] * (self["tile_seat"] == self.position.round.table.turn)

    def turn_points(self, name: str, seat: Seat) -> np.ndarray:
        """The seat's "next_points", "later_points" or "bonus", signed."""
        rules = self.position.rules
        is_ours = rules.side_of(seat) == rules.side_of(self.position.seat)
        return (1.0 if is_ours else -1 / (rules.sides - 1)) * self.of_seat(name, seat)

    @cached_property
    def bonus(self) -> np.ndarray:
        rules = self.position.rules
        sides = rules.seats[: rules.sides]  # a side has the number of its first seat
        return np.sum([self.turn_points("bonus", seat) for seat in sides], axis=0)

    @cached_property
    def later(self) -> np.ndarray:
        """All points after each seat's next turn, the end bonus included."""
        seats = self.position.rules.seats
        return self.bonus + sum(self.turn_points("later_points", seat) for seat in seats)

    @cached_property
    def points(self) -> np.ndarray:
        """The score difference from the move to the end of the round."""
        turns = sum(self.turn_points("next_points", seat) for seat in self.position.rules.seats)
        return self.move.points + self.later + turns

    def values(self, rank: Rank) -> np.ndarray:
        return self.points if rank == "points" else self["win"]

    def mean(self, values: np.ndarray) -> float:
        return float(np.einsum("d,d->", self.weights, values))

    def chance_with(self, happens: np.ndarray, seat: Seat, tiles: tuple[Tile, ...]) -> float:
        """Of an event that needs one of the tiles: no more than `holdings` allows, but by draws."""
        if seat == self.position.seat:
            return self.mean(happens)
        holds = self.holds(seat, mask_of(tiles))
        most = sum(self.advice.holdings[tile][seat] for tile in tiles)
        return min(self.mean(happens & holds), most) + self.mean(happens & ~holds)

    def estimate(self, values: np.ndarray, among: np.ndarray | None = None) -> Gap:
        """The mean with its standard error, over all deals or those marked."""
        weights, strata = self.weights, self._sample.strata
        if among is not None:
            share = weights[among].sum()
            values, weights = values[among], weights[among] / share
            strata = strata and strata.among(among, share)
        mean, count = float(np.einsum("d,d->", weights, values)), len(weights)
        if self.exact:
            variance = 0.0
        elif strata:
            variance = strata.covariance(values[:, None] * 1.0, weights)[0, 0]
        else:
            variance = ((weights * (values - mean)) ** 2).sum() * count / (count - 1)
        return Gap(round(mean, 12), float(variance**0.5))

    @property
    def has_every_deal(self) -> bool:
        return self.exact or self._sample.strata is not None

    def is_enough(self, deals: int) -> bool:
        """Whether a claim may rest on this many of the deals."""
        return deals >= (1 if self.has_every_deal else _FEWEST_DEALS)

    def is_sure(self, gap: Gap) -> bool:
        """Whether a gap is above zero by more than sampling could explain."""
        return gap.size > _SURE * gap.stderr and self.is_enough(self.count)


class Pair:
    """Everything comes in twos, the favoured move first.

    A figure for one move comes from all of its own deals, as it does in the analysis. A difference
    between the two is tested on shared deals, so a move that was dropped early is played on more.
    """

    def __init__(self, favoured: Traces, other: Traces) -> None:
        self.own, self.moves = (favoured, other), (favoured.move, other.move)
        self.advice, self.position = favoured.advice, favoured.position
        fewest, most = sorted((favoured.count, other.count))
        count = max(fewest, min(most, int(_WIDEST * sum(m.rollouts for m in self.advice.moves))))
        self.shared = favoured.on_first(count), other.on_first(count)
        is_open = self.position.round.draws_remain or self.position.round.guessed
        self.is_ending = favoured.has_every_deal and self.advice.deals <= FEW_DEALS and not is_open
        sizes = self.position.tiles
        is_short = min(sizes.values()) <= _LAST_TILES or len(self.position.hand) <= _LAST_TILES + 1
        self.is_late = self.is_ending or (is_short and not self.position.round.draws_remain)

    def gap(self, rank: Rank) -> Gap:
        return self.advice.gap(*self.moves, rank)

    def lead(self, measure: Callable[[Traces], np.ndarray]) -> np.ndarray:
        """For each shared deal, the favoured move's value less the other's."""
        return measure(self.shared[0]) * 1.0 - measure(self.shared[1])

    def is_sure(self, values: np.ndarray) -> bool:
        """Whether their mean over the shared deals is above zero beyond doubt."""
        return self.shared[0].is_sure(self.shared[0].estimate(values))


def best_split(answers: np.ndarray, weights: np.ndarray, results: np.ndarray) -> tuple[float, int]:
    """Of `answers[question, deal]`: the most variance of `results` that one explains, and which.

    That is below zero if no question splits the deals.
    """
    total = weights.sum()
    centred = (results - np.einsum("d,dc->c", weights, results) / total) * weights[:, None]
    shares, sums = np.einsum("qd,d->q", answers, weights), np.einsum("qd,dc->qc", answers, centred)
    sizes = shares * (total - shares) / total
    splits = sizes > 1e-9
    explained = np.where(splits, (sums**2).sum(axis=1) / np.where(splits, sizes, 1), -1).round(12)
    return float(explained.max()), int(explained.argmax())
