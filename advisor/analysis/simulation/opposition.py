"""What the others' plays suggest of their hands and their styles.

Inference weighs each deal by how well it explains what they chose: players know it as "reading the
plays". A style is as the user says, or as the seat's plays through the match suggest. Arrays of
styles are indexed by the kernels' kinds of play.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache, reduce
from operator import iadd
from typing import Self

import numpy as np

from advisor.analysis.levels import Level
from advisor.analysis.models import policy_for, temperature_at
from advisor.analysis.workers import run_all
from advisor.core.game.tiles import TILES
from advisor.core.policy.choice import CLUB, GREEDY, HEURISTIC, KINDS, NETWORK, RANDOM, with_kind
from advisor.core.search.dealing import OWNERS
from advisor.core.search.inference import Memo, add_holdings, new_memo, weigh_play
from advisor.game import Position, Style, draw_deals, some_deals

DEALS_FOR_HOLDINGS = 40_000

_DEALS_FOR_STYLES = 1000
_MEMO_SLOTS = 1 << 15
_WORTH_THREADS = 500  # deals
_MOST_PARTS = 4  # each looks at every deal
_LARGEST_BATCH = 8192

ROUNDS_REMEMBERED = 12

_STYLES: dict[Style, tuple[int, float]] = {  # the kind of play, and its chance beforehand
    "skilled": (NETWORK, 0.65),
    "heuristic": (HEURISTIC, 0.08),
    "club": (CLUB, 0.08),
    "greedy": (GREEDY, 0.15),
    "random": (RANDOM, 0.04),
}
KIND_OF = {style: kind for style, (kind, _) in _STYLES.items()}
PRIOR = np.array([chance for _, chance in sorted(_STYLES.values())])
_CHANGE = 0.1  # the chance that a player starts afresh between two rounds
_DOUBT = 0.4  # a seat plays as skilled in every deal until its chance of being so falls below this

_Chances = tuple[tuple[float, ...], ...]  # [seat, style], in a form that a cache can take


def can_infer(position: Position) -> bool:
    """Whether the others have made choices, on a board whose tiles are all known."""
    return bool(position.constraints.choices) and not position.round.guessed


class Inference:
    """Each seat keeps one style through the round. `priors[seat, style]` has its chances."""

    def __init__(
        self, position: Position, priors: np.ndarray, threads: int, shared: Self | None = None
    ) -> None:
        """What `shared` has worked out for each hand is kept, as the priors have no part in it."""
        self._position, self._priors, self._threads = position, priors, threads
        self._choices = position.constraints.choices
        self._policy = policy_for(position.rules, NETWORK)
        self._slots = min(_MEMO_SLOTS, 1 << position.dealer.total.bit_length())
        fresh = (new_memo(self._slots) for _ in self._choices)
        self._memos: list[Memo] = shared._memos if shared else list(fresh)
        self._weights_of_some: dict[int, np.ndarray] = {}

    def play_chances(self, deals: np.ndarray) -> np.ndarray:
        """[choice, style, deal]: the chance of the play that was made."""
        rules = self._position.rules
        parts = min(self._threads, _MOST_PARTS) if len(deals) >= _WORTH_THREADS else 1

        def weigh(part: int) -> np.ndarray:
            chances = np.zeros((len(self._choices), KINDS, len(deals)))
            slots = self._slots * part // parts, self._slots * (part + 1) // parts
            rows = zip(self._choices, self._memos, chances, strict=True)
            for (table, move, groups, _), memo, out in rows:
                setting = rules.kernel, self._policy, temperature_at(rules, table.played)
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


def recent_rounds(position: Position) -> list[Position]:
    """The finished rounds that count as evidence, each on its own."""
    return [replace(end, earlier=()) for end in position.earlier[-ROUNDS_REMEMBERED:]]


@lru_cache(maxsize=1024)
def _after_round(end: Position, before: _Chances) -> _Chances:
    end, chances = replace(end), np.array(before)  # a copy, so that the cache keeps no dealer
    if can_infer(end):
        chances = Inference(end, chances, threads=1).style_chances(seed=0)
    return tuple(map(tuple, ((1 - _CHANGE) * chances + _CHANGE * PRIOR).tolist()))


def priors_for(position: Position, carries: bool = True) -> np.ndarray:
    """[seat, style] before this round's plays: as given, or from the rounds before."""
    chances: _Chances = (tuple(PRIOR.tolist()),) * position.rules.players
    for end in recent_rounds(position) if carries else ():
        chances = _after_round(end, chances)
    priors = np.array(chances)
    for seat, style in position.styles.items():
        priors[position.rules.seats.index(seat)] = np.eye(KINDS)[KIND_OF[style]]
    return priors


class Opposition:
    """What an analysis of a position believes of the other seats' hands and styles."""

    def __init__(
        self, position: Position, level: Level, seed: int, threads: int, read: Self | None = None
    ) -> None:
        """`read` has read the same plays, and its work is used again."""
        self.position, self.level, self.seed, self.threads = position, level, seed, threads
        self.learns = level.reads_plays and level.learns_styles
        self.priors = priors_for(position, carries=self.learns)
        self.inference: Inference | None = None
        if level.reads_plays and can_infer(position):
            shared = read.inference if read else None
            self.inference = Inference(position, self.priors, threads, shared)

    @cached_property
    def chances(self) -> np.ndarray:
        """[seat, style], with all the evidence."""
        inference = self.inference if self.learns else None
        return inference.style_chances(self.seed) if inference else self.priors

    @cached_property
    def styled(self) -> list[int]:
        """The seats that do not simply play as the level's simulated players do."""
        position = self.position
        return [
            number
            for number, seat in enumerate(position.rules.seats)
            if seat != position.seat
            if seat in position.styles or self.chances[number, NETWORK] < _DOUBT
        ]

    @property
    def is_predictable(self) -> bool:
        """Whether a deal decides every play, with no style or move drawn at random."""
        return all(self.priors[seat, [NETWORK, HEURISTIC, CLUB]].max() == 1 for seat in self.styled)

    def assign_styles(self, deals: np.ndarray, rng: np.random.Generator) -> None:
        """Give each styled seat a style in each deal, by how well it fits the hand and plays."""
        by_seat = self.inference.by_seat(deals) if self.inference and self.styled else {}
        lots = rng.random((len(deals), len(self.styled)))
        for seat, lot in zip(self.styled, lots.T, strict=True):
            edges = by_seat.get(seat, self.priors[seat, :, None]).cumsum(axis=0)
            kinds = (edges[:-1] <= lot * edges[-1]).sum(axis=0)
            deals[:, -1] = with_kind(deals[:, -1], seat, kinds)
