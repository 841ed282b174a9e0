"""Valuing moves on the same deals, in one of three ways: on a sample, on all, or by best play."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from advisor.analysis.levels import Level
from advisor.analysis.models import policy_for
from advisor.analysis.simulation.estimates import MEASURES, Estimates, Rank, Stage, Strata
from advisor.analysis.simulation.match_equity import win_table
from advisor.analysis.simulation.opposition import DEALS_FOR_HOLDINGS, Opposition
from advisor.analysis.simulation.solving import Solution, Steps, has_open_hands, solve
from advisor.analysis.workers import Progress, no_progress, results_of, run_all, slices_of
from advisor.core.game.board import NO_MOVE
from advisor.core.policy.choice import HEURISTIC, NETWORK, Policy
from advisor.core.search.rollout import OUTCOME, play_out
from advisor.core.search.tally import POINTS, WIN, Tally, add_outcomes, new_tally
from advisor.game import Move
from advisor.game.dealing import TableDealer, draw_deals, holdings_dealer, some_deals

DealBatch = tuple[np.ndarray, np.ndarray]  # deals, and their weights

_LARGEST_BATCH = 16_384  # memory stays flat however many deals are asked for
_WORTH_THREADS = 4096  # deals
_MOST_BUDGETS = 7  # a hand with more moves than this gets no larger budget
MOST_KEPT = 2 * _LARGEST_BATCH  # more than any level gives a move

FEW_DEALS = 500

_BEYOND_DOUBT = 3.0  # standard errors
_FEWEST_TO_JUDGE = 100  # deals; on fewer, the standard error is itself too unsure
_FEWEST_REPEATS = 2  # of a deal that chance has a part in; one would give no standard error
_MOST_SHARES = 4  # more moves than this share the rollouts of so many, in an enumeration
_UNSEEN_SHARE = 1e-3  # of the mean weight, for a deal that a sample of histories missed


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
        shares = min(len(moves), _MOST_BUDGETS) if level.adaptive else len(moves)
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


class Valuation(NamedTuple):
    estimates: Estimates
    sample: Sample  # the deals behind them, for an explanation to replay


def evaluate(run: Simulator, to_choose: bool = False) -> Valuation:
    """The nine levels always sample. Champion solves if it can, and enumerates if deals are few.

    Values that are only `to_choose` a move by take less work.
    """
    position, rollouts = run.position, run.level.rollouts
    if not run.level.adaptive:
        return _sampled(run, [rollouts] * len(run.codes))
    faces_weak_play = any(style != "skilled" for style in position.styles.values())
    if not faces_weak_play and (found := solved(run)):
        return found
    if _deal_decides(run):
        is_few = position.dealer.total <= rollouts or position.deals <= FEW_DEALS
    else:  # more rollouts than can be kept are sampled, which meets every likely deal anyway
        is_few = rollouts < MOST_KEPT - _FEWEST_REPEATS * FEW_DEALS and position.deals <= FEW_DEALS
    return (enumerated if is_few else raced)(run, to_choose)


def _sampled(run: Simulator, counts: Sequence[int]) -> Valuation:
    """Try each move on its number of deals."""
    deals, tally, stages, done = Deals(run.opposition), new_tally(len(counts)), {}, 0
    for count in sorted(set(counts)):
        for batch in deals.take(count - done):
            run.play(batch, tally, [move for move, own in enumerate(counts) if own >= count])
        stages[count], done = Stage(tally, count), count
    estimates = Estimates([stages[count] for count in counts], "sampled")
    return Valuation(estimates, run.sample(deals.kept))


def raced(run: Simulator, to_choose: bool) -> Valuation:
    """Double the deals again and again, dropping the moves that are behind beyond doubt.

    Unless it is only `to_choose`, a move that is left alone gets all its rollouts, and one with
    fewer deals never ends up ahead of one with more.
    """
    deals, tally, each = Deals(run.opposition), new_tally(len(run.codes)), run.level.rollouts
    running, done, stages = list(range(len(run.codes))), 0, dict[int, Stage]()
    more = min(max(each // (16 if to_choose else 4), _FEWEST_TO_JUDGE), each)
    while True:
        for batch in deals.take(more):
            run.play(batch, tally, running)
        done += more
        stages |= dict.fromkeys(running, Stage(tally, done))
        estimates = Estimates([*stages.values()], "sampled")
        running = _contenders(estimates, running)
        more = min(done, (run.budget - run.spent) // len(running))
        if len(running) == 1:
            more = 0 if to_choose else each - done
        if more < _FEWEST_TO_JUDGE // 4 or done < _FEWEST_TO_JUDGE:
            break
    sample = run.sample(deals.kept)
    while (
        not to_choose and (counts := _levelled(estimates, estimates.rollouts)) != estimates.rollouts
    ):
        estimates, sample = _sampled(run, counts)
    return Valuation(estimates, sample)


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


def _deal_decides(run: Simulator) -> bool:
    return run.opposition.is_predictable and not run.position.round.draws_remain


def enumerated(run: Simulator, to_choose: bool) -> Valuation:
    """On every deal. Only styles, ties and draws are left to chance."""
    moves, tally = len(run.codes), new_tally(len(run.codes))
    if run.position.deals <= FEW_DEALS:
        each = run.level.rollouts * min(moves, _MOST_SHARES) // moves
        batch, strata = _repeated(run, each // 2 if to_choose else each)
        run.budget = len(strata.deal) * moves
        values, weights = run.play(batch, tally), batch[1]
        covariance = [strata.covariance(each, weights) for each in values.swapaxes(0, 1)]
        stage = Stage(tally, len(weights), np.array(covariance))
        sample = run.sample([batch])._replace(strata=strata)
    else:
        deals, total = Deals(run.opposition, in_order=True), run.position.dealer.total
        run.budget = total * moves
        for batch in deals.take(total):
            run.play(batch, tally)
        stage, sample = Stage.without_error(tally, total), run.sample(deals.kept)
    return Valuation(Estimates([stage] * moves, "enumerated"), sample)


def _histories(opposition: Opposition) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Histories, their weights and the numbers of their deals.

    A deal says who holds what now, and has several histories if the order of draws can differ.
    These are all of them, or the sample that `holdings` rests on and one more for each deal.
    """
    position, dealer = opposition.position, opposition.position.dealer
    rows, inference = some_deals(dealer, opposition.seed, DEALS_FOR_HOLDINGS), opposition.inference
    weights = inference.weights_of_some(opposition.seed) if inference else np.ones(len(rows))
    if len(rows) < dealer.total:
        each = some_deals(holdings_dealer(dealer), 0, FEW_DEALS)
        rows = np.concatenate((rows, each))
        weights = np.append(weights, np.full(len(each), _UNSEEN_SHARE * weights.mean()))
    owners, deal = dealer.places.owners, np.zeros(len(rows), np.int64)
    for owner in np.unique(owners)[:-1]:  # the last has what is left
        held = rows[:, :-1][:, owners == owner].sum(axis=1) & ~position.round.table.played
        deal = np.unique((deal.astype(np.int64) << 32) | held, return_inverse=True)[1]
    return rows, weights / weights.sum(), deal


def _repeated(run: Simulator, rollouts: int) -> tuple[DealBatch, Strata]:
    """Each deal once if it decides the round, and else as often as its weight deserves."""
    rows, weights, deal = _histories(run.opposition)
    shares, lots = np.bincount(deal, weights), np.random.default_rng(run.opposition.seed)
    repeats = np.maximum((rollouts * shares).round().astype(int), _FEWEST_REPEATS)
    repeats = np.ones_like(repeats) if _deal_decides(run) else repeats
    repeated = np.repeat(np.arange(len(shares)), repeats)
    # Each repeat takes one of its deal's histories, by their weights.
    order, ends = np.argsort(deal, kind="stable"), np.bincount(deal).cumsum()
    marks = shares.cumsum()[repeated] - shares[repeated] * lots.random(len(repeated))
    places = np.searchsorted(weights[order].cumsum(), marks)
    deals = rows[order[places.clip(np.append(0, ends)[repeated], ends[repeated] - 1)]]
    deals[:, -1] = lots.integers(1 << 63, size=len(deals), dtype=np.int64)
    run.opposition.assign_styles(deals, lots)
    is_sample = run.position.dealer.total > DEALS_FOR_HOLDINGS
    doubt = np.bincount(deal, weights**2) if is_sample else np.zeros(len(shares))
    return (deals, (shares / repeats)[repeated]), Strata(repeated, doubt)


def solved(run: Simulator) -> Valuation | None:
    """By best play; None if a tile is hidden from anyone, or the search is too long.

    The points are what best play for points gives, and likewise the winning chance. The parts of
    a value, the reply and the ending are those of the line for points.
    """
    position, codes, found = run.position, run.codes.tolist(), dict[Rank, Solution]()
    if not has_open_hands(position):
        return None
    for rank in MEASURES:
        if not (solution := solve(position, codes, rank, run.level.learned)):
            return None
        found[rank] = solution
    lines = {rank: {code: each.line(code) for code in codes} for rank, each in found.items()}
    tally, outcomes = new_tally(len(codes)), found["points"].outcomes(lines["points"].values())
    setting = position.rules.kernel, run.wins, position.round.table
    moves = np.arange(len(codes), dtype=np.int64)
    add_outcomes(*setting, moves, outcomes, np.ones(1), tally, tally.room_for(1))
    tally.sums[:, WIN] = found["win"].values
    values, ties = set(zip(found["points"].values, found["win"].values, strict=True)), None
    if len(values) < len(codes) and not run.opposition.is_predictable:
        # Between moves that best play cannot tell apart: how they do against the styles read.
        ties = enumerated(run, to_choose=True).estimates.means[:, [POINTS, WIN]]
    estimates = Estimates([Stage.without_error(tally, 1)] * len(codes), "solved", ties)
    batch = draw_deals(position.dealer, 0, 0, 1, in_order=True), np.ones(1)
    return Valuation(estimates, run.sample([batch])._replace(lines=lines))
