"""The table of match-winning chances for a game, from self-play under its own rules."""

import threading
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import product
from math import gcd
from pathlib import Path

import numpy as np

from advisor.analysis.models import engine_version, policy_for
from advisor.analysis.simulation.races import fill_exact, first_there
from advisor.analysis.simulation.selfplay import next_leaders, play_rounds
from advisor.analysis.workers import all_cores
from advisor.core.cache import kept, source_digest
from advisor.core.game.rules import side_of
from advisor.core.game.settlement import NOBODY
from advisor.core.policy.choice import HEURISTIC, NETWORK, Policy
from advisor.core.search.match_equity import RoundKinds, WinTable, fill_row, win_chance
from advisor.game.rules import Rules, Seat

_ROUNDS = 20_000
_SEED = 51
_RARE = 1e-9  # the share of a point for either side, where self-play shows no round that scores

_building = threading.Lock()


def _is_exact(rules: Rules) -> bool:
    return rules.kernel.exact and rules.scores_plays


def _step_of(rules: Rules) -> int:
    kernel = rules.kernel
    if kernel.exact_bonus and (_is_exact(rules) or not rules.scores_plays):
        return 1
    return (gcd if _is_exact(rules) else min)(kernel.unit, kernel.bonus_unit)


def _summed(rows: np.ndarray, shares: np.ndarray, first: np.ndarray) -> RoundKinds:
    """Each distinct row once. The columns are those of `RoundKinds`."""
    distinct, which = np.unique(rows, axis=0, return_inverse=True)
    order = np.argsort(distinct[:, RoundKinds._fields.index("ours")], kind="stable")
    columns = distinct[order].T.astype(np.int64, order="C")
    return RoundKinds._make((*columns, np.bincount(which.ravel(), shares)[order], first))


def _kinds(
    rules: Rules,
    step: int,
    apart: int,
    first: np.ndarray,
    rounds_of: Callable[[int, int], np.ndarray],
) -> tuple[RoundKinds, RoundKinds, np.ndarray]:
    """The first three arguments of `fill_row`. Side 0 leads, so each pair shows another lead."""
    sides, seen = rules.sides, []
    for us in range(sides):
        pair = [us, (us + apart) % sides]
        rounds = rounds_of(*pair)
        leads = np.full(len(rounds), -us % sides), (next_leaders(rules, rounds) - us) % sides
        totals = (rounds["gains"] + rounds["bonus"] + step // 2) // step  # exact pips are rounded
        plays = rounds["gains"] // step * rules.kernel.at_once
        seen.append(np.column_stack((*leads, plays[:, pair], totals[:, pair])))
    rare = [(lead, lead, 0, 0, ours, 1 - ours) for lead in range(sides) for ours in (0, 1)]
    rows = np.concatenate((*seen, rare))
    shares = np.repeat([(1 - 2 * _RARE) / _ROUNDS, _RARE], [sides * _ROUNDS, len(rare)])
    scores, scoreless = rows[:, 4:].any(axis=1), np.zeros((sides, sides))
    np.add.at(scoreless, tuple(rows[~scores, :2].T), shares[~scores])  # they still pass the lead on
    rows, shares = rows[scores], shares[scores]
    waits = np.linalg.inv(np.eye(sides) - scoreless)
    return _summed(rows, shares, first), _summed(rows * [1, 1, 0, 0, 1, 1], shares, first), waits


def _fill(rules: Rules, policy: Policy, seed: int, step: int, chances: np.ndarray) -> None:
    """Under a `first score`, the last row and column have rounds of their own: they are at 0."""

    @cache
    def played(at_zero: frozenset[int]) -> np.ndarray:
        first, second, third, fourth = (int(side not in at_zero) for side in range(4))
        score = first, second, third, fourth
        return play_rounds(rules, policy, seed, _ROUNDS, all_cores(), score=score)

    def rounds_of(are_at_zero: tuple[bool, bool], *pair: int) -> np.ndarray:
        return played(frozenset(side for side, is_ in zip(pair, are_at_zero, strict=True) if is_))

    size = chances.shape[2]
    spans = {False: range(1, size)}
    if rules.first_score > 5 and rules.scores_plays:
        spans = {False: range(1, size - 1), True: range(size - 1, size)}
    row, first = np.empty((rules.sides, size)), first_there(rules, policy, seed, step, size - 1)
    for (apart, pair), we, they in product(enumerate(chances, 1), spans, spans):
        kinds = _kinds(rules, step, apart, first[apart - 1], partial(rounds_of, (we, they)))
        for we_need in spans[we]:  # a row at a time, so that Ctrl-C is heard
            fill_row(*kinds, we_need, spans[they].start, spans[they].stop, row, pair)


def _built(rules: Rules, learned: bool) -> WinTable:
    step, policy = _step_of(rules), policy_for(rules, NETWORK if learned else HEURISTIC)
    size = -(-rules.target // step) + 1
    chances = np.zeros((rules.sides // 2, rules.sides, size, size))
    if rules.target:
        (fill_exact if _is_exact(rules) else _fill)(rules, policy, _SEED, step, chances)
    return WinTable(chances, step)


@lru_cache(maxsize=16)
def _kept(rules: Rules, learned: bool) -> WinTable:
    made_by = engine_version(learned, rules), source_digest(Path(__file__).parent)
    return kept("match", partial(_built, rules, learned), (rules.kernel, rules.settings, made_by))


def win_table(rules: Rules, learned: bool) -> WinTable:
    """From the network's play or the heuristic's. It is built once, however many threads ask."""
    with _building:
        return _kept(rules, learned)


def chance_between_rounds(
    rules: Rules, learned: bool, score: tuple[int, ...], leader: Seat | None, seat: Seat
) -> float:
    """The chance that `seat`'s side wins the match from this score, before the next deal."""
    leading, own = (
        side_of(rules.kernel, rules.seats.index(s)) if s else NOBODY for s in (leader, seat)
    )
    table = win_table(rules, learned)
    return win_chance(rules.kernel, table, rules.kernel_score(score), leading, own)
