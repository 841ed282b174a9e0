"""Valuing moves on every deal. Only styles, ties and draws are left to chance."""

from functools import cached_property

import numpy as np

from advisor.analysis.simulation.deals import MOST_KEPT, DealBatch, Deals, Sample
from advisor.analysis.simulation.estimates import Estimates, Stage, Strata
from advisor.analysis.simulation.inference import DEALS_FOR_HOLDINGS
from advisor.analysis.simulation.simulator import Simulator
from advisor.core.search.tally import new_tally
from advisor.game.dealing import holdings_dealer, some_deals

FEW_DEALS = 500
_FEWEST_REPEATS = 2  # of a deal that chance has a part in; one would give no standard error
_MOST_SHARES = 4  # more moves than this share the rollouts of so many
_UNSEEN_SHARE = 1e-3  # of the mean weight, for a deal that a sample of histories missed


def _deal_decides(run: Simulator) -> bool:
    return run.opposition.is_predictable and not run.position.round.draws_remain


def _has_few_deals(run: Simulator) -> bool:
    return run.position.deals <= FEW_DEALS


def can_enumerate(run: Simulator) -> bool:
    """More rollouts than can be kept are sampled, which meets every likely deal anyway."""
    if _deal_decides(run):
        return run.position.dealer.total <= run.level.rollouts or _has_few_deals(run)
    return run.level.rollouts < MOST_KEPT - _FEWEST_REPEATS * FEW_DEALS and _has_few_deals(run)


class Enumeration:
    """A deal says who holds what now. It has several histories if the order of draws can differ."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        moves = len(simulator.moves)
        self._each = simulator.level.rollouts * min(moves, _MOST_SHARES) // moves
        self.sample: Sample = simulator.sample([])

    def estimate_all(self) -> Estimates:
        return self._estimate(self._each)

    def estimate_best(self) -> Estimates:
        return self._estimate(self._each // 2)

    def _estimate(self, rollouts: int) -> Estimates:
        run = self._simulator
        moves, tally = np.arange(len(run.moves)), new_tally(len(run.moves))
        if _has_few_deals(run):
            batch, strata = self._repeated(rollouts)
            run.budget = len(strata.deal) * len(moves)
            values, weights = run.play(batch, moves, tally), batch[1]
            covariance = [strata.covariance(each, weights) for each in values.swapaxes(0, 1)]
            stage = Stage(tally, len(weights), np.array(covariance))
            self.sample = run.sample([batch])._replace(strata=strata)
        else:
            dealer = run.position.dealer
            deals = Deals(dealer, run.seed, run.opposition, True, dealer.total, run.threads)
            run.budget = dealer.total * len(moves)
            for batch in deals.take(dealer.total):
                run.play(batch, moves, tally)
            stage = Stage.without_error(tally, dealer.total)
            self.sample = run.sample(deals.kept)
        return Estimates([stage] * len(moves), "enumerated")

    @cached_property
    def _histories(self) -> DealBatch:
        """All of them, or the sample that `holdings` rests on and one more for each deal."""
        run, dealer = self._simulator, self._simulator.position.dealer
        rows, inference = some_deals(dealer, run.seed, DEALS_FOR_HOLDINGS), run.opposition.inference
        weights = inference.weights_of_some(run.seed) if inference else np.ones(len(rows))
        if len(rows) < dealer.total:
            each = some_deals(holdings_dealer(dealer), 0, FEW_DEALS)
            rows = np.concatenate((rows, each))
            weights = np.append(weights, np.full(len(each), _UNSEEN_SHARE * weights.mean()))
        return rows, weights / weights.sum()

    def _repeated(self, rollouts: int) -> tuple[DealBatch, Strata]:
        """Each deal once if it decides the round, and else as often as its weight deserves."""
        run, (rows, weights) = self._simulator, self._histories
        deal = self._deal_of(rows)
        shares = np.bincount(deal, weights)
        repeats = np.maximum((rollouts * shares).round().astype(int), _FEWEST_REPEATS)
        repeats = np.ones_like(repeats) if _deal_decides(run) else repeats
        repeated, lots = np.repeat(np.arange(len(shares)), repeats), np.random.default_rng(run.seed)
        # Each repeat takes one of its deal's histories, by their weights.
        order, ends = np.argsort(deal, kind="stable"), np.bincount(deal).cumsum()
        marks = shares.cumsum()[repeated] - shares[repeated] * lots.random(len(repeated))
        places = np.searchsorted(weights[order].cumsum(), marks)
        deals = rows[order[places.clip(np.append(0, ends)[repeated], ends[repeated] - 1)]]
        deals[:, -1] = lots.integers(1 << 63, size=len(deals))
        run.opposition.assign_styles(deals, lots)
        is_sample = run.position.dealer.total > DEALS_FOR_HOLDINGS
        doubt = np.bincount(deal, weights**2) if is_sample else np.zeros(len(shares))
        return (deals, (shares / repeats)[repeated]), Strata(repeated, doubt)

    def _deal_of(self, rows: np.ndarray) -> np.ndarray:
        """[history]: the number of its deal."""
        position = self._simulator.position
        owners, deal = position.dealer.places.owners, np.zeros(len(rows), np.int64)
        for owner in np.unique(owners)[:-1]:  # the last has what is left
            held = rows[:, :-1][:, owners == owner].sum(axis=1) & ~position.round.table.played
            deal = np.unique((deal.astype(np.int64) << 32) | held, return_inverse=True)[1]
        return deal
