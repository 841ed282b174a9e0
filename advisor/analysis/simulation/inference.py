"""Inference: weighing each deal by how well it explains what the others chose.

Players know it as "reading the plays". Arrays of styles are indexed by the kernels' kinds of play.
"""

from collections.abc import Iterator
from copy import copy
from functools import reduce
from operator import iadd

import numpy as np

from advisor.analysis.models import policy_for
from advisor.analysis.workers import run_all
from advisor.core.game.tiles import TILES
from advisor.core.policy.choice import KINDS, NETWORK
from advisor.core.search.dealing import OWNERS
from advisor.core.search.inference import add_holdings, new_memo, weigh_play
from advisor.game.dealing import draw_deals, some_deals
from advisor.game.position import Position

TEMPERATURE = 0.4  # in counts of five: a skilled player makes a move this much worse 1/e as often
DEALS_FOR_HOLDINGS = 40_000

_DEALS_FOR_STYLES = 1000
_MEMO_SLOTS = 1 << 15
_WORTH_THREADS = 500  # deals
_MOST_PARTS = 4  # each looks at every deal
_LARGEST_BATCH = 8192


def can_infer(position: Position) -> bool:
    """Whether the others have made choices, on a board whose tiles are all known."""
    return bool(position.constraints.choices) and not position.round.guessed


class Inference:
    """Each seat keeps one style through the round. `priors[seat, style]` has its chances."""

    def __init__(self, position: Position, priors: np.ndarray, threads: int) -> None:
        self._position, self._priors, self._threads = position, priors, threads
        self._choices = position.constraints.choices
        self._policy = policy_for(position.rules, NETWORK)
        self._slots = min(_MEMO_SLOTS, 1 << position.dealer.total.bit_length())
        self._memos = [new_memo(self._slots) for _ in self._choices]
        self._weights_of_some: dict[int, np.ndarray] = {}

    def with_priors(self, priors: np.ndarray) -> "Inference":
        """It shares what has been worked out for each hand, which does not depend on them."""
        other = copy(self)
        other._priors, other._weights_of_some = priors, {}
        return other

    def play_chances(self, deals: np.ndarray) -> np.ndarray:
        """[choice, style, deal]: the chance of the play that was made."""
        setting = self._position.rules.kernel, self._policy, TEMPERATURE
        parts = min(self._threads, _MOST_PARTS) if len(deals) >= _WORTH_THREADS else 1

        def weigh(part: int) -> np.ndarray:
            chances = np.zeros((len(self._choices), KINDS, len(deals)))
            slots = self._slots * part // parts, self._slots * (part + 1) // parts
            for (table, move, groups, _), memo, out in zip(
                self._choices, self._memos, chances, strict=True
            ):
                weigh_play(*setting, table, move, groups, deals, memo, slots, out)
            return chances

        return reduce(iadd, run_all(weigh, range(parts), self._threads))

    def by_seat(self, deals: np.ndarray) -> dict[int, np.ndarray]:
        """For each seat that has chosen, [style, deal]: the chance of that style and its plays."""
        found: dict[int, np.ndarray] = {}
        for choice, chances in zip(self._choices, self.play_chances(deals), strict=True):
            seat = choice.table.turn
            found[seat] = found.get(seat, self._priors[seat, :, None]) * chances
        return found

    def weights(self, deals: np.ndarray) -> np.ndarray:
        """For each deal, the chance that the others would have played as they did."""
        return _product(self.by_seat(deals))

    def style_chances(self, seed: int) -> np.ndarray:
        """[seat, style], given the round's plays."""
        by_seat = self.by_seat(some_deals(self._position.dealer, seed, _DEALS_FOR_STYLES))
        weights, chances = _product(by_seat), self._priors.copy()
        for seat, styles in by_seat.items():
            given_deal = styles / styles.sum(axis=0)
            chances[seat] = np.einsum("sd,d->s", given_deal, weights) / weights.sum()
        return chances

    def weights_of_some(self, seed: int) -> np.ndarray:
        """Of `some_deals`, up to DEALS_FOR_HOLDINGS of them."""
        if seed not in self._weights_of_some:
            deals = some_deals(self._position.dealer, seed, DEALS_FOR_HOLDINGS)
            batches = np.array_split(deals, len(deals) // _LARGEST_BATCH + 1)
            self._weights_of_some[seed] = np.concatenate([self.weights(each) for each in batches])
        return self._weights_of_some[seed]

    def holding_chances(self, seed: int) -> np.ndarray:
        """[tile, owner]. Exact when there are few deals, else within about a point."""
        deals = some_deals(self._position.dealer, seed, DEALS_FOR_HOLDINGS)
        weights, chances = self.weights_of_some(seed), np.zeros((TILES, OWNERS))
        add_holdings(self._position.dealer.places.owners, deals, weights, chances)
        return chances / weights.sum()

    def likely_deals(self, seed: int, pool: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Batches of deals and their weights, without end.

        An unlikely deal is mostly skipped and now and then kept at a higher weight. That leaves
        the weighted mean as it was, and saves playing out deals that hardly count.
        """
        rng, first, bar = np.random.default_rng(seed), 0, 0.0
        while True:
            deals = draw_deals(self._position.dealer, seed, first, pool)
            weights = self.weights(deals)
            bar = bar or min((weights**2).sum() / weights.sum(), 12 * weights.mean())
            kept = rng.random(pool) * bar < weights
            yield deals[kept], np.maximum(weights[kept] / bar, 1)
            first += pool


def _product(by_seat: dict[int, np.ndarray]) -> np.ndarray:
    return np.prod([styles.sum(axis=0) for styles in by_seat.values()], axis=0)
