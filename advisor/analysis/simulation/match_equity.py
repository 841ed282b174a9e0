"""The table of match-winning chances, made from self-play."""

import threading
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import product
from math import gcd
from pathlib import Path
from zlib import crc32

import numpy as np

from advisor.analysis.models import policy_for
from advisor.analysis.simulation.self_play import play_rounds
from advisor.analysis.workers import all_cores
from advisor.core.game.rules import side_of
from advisor.core.game.settlement import NOBODY
from advisor.core.game.table import TARGET
from advisor.core.game.tiles import TILES
from advisor.core.policy.choice import HEURISTIC, NETWORK, Policy
from advisor.core.search import match_equity
from advisor.core.search.exact_equity import Races, fill_exact_row
from advisor.core.search.match_equity import RoundKinds, WinTable, fill_row, win_chance
from advisor.disk import kept, source_digest
from advisor.game import Rules, Seat

_ROUNDS = 20_000
_SEED = 51
_RARE = 1e-9  # the share of a point for either side, where self-play shows no round that scores

_RoundsOfPair = Callable[[int, int], np.ndarray]
_building = threading.Lock()

_EXACT_ROUNDS = 60_000  # for each kind of lead, shared among the needs
_ROUNDS_FOR_ORDER = 15_000
_TRIAL_ROUNDS = 2000
_FAR_BEHIND = -10_000

_FEW_HANDS = 10  # up to this target, every score has a place in the table
_STATE_BITS = 18
_SETTLED = 1e-10


def _next_leaders(rules: Rules, outcomes: np.ndarray) -> np.ndarray:
    """The side that leads after each round. Where the deal decides, they take turns."""
    seats = np.where(outcomes["leader"] == NOBODY, np.arange(len(outcomes)), outcomes["leader"])
    return seats % rules.sides


def _scores_in_play(rules: Rules) -> bool:
    return rules.scores_plays or bool(rules.bonuses)


def _is_exact(rules: Rules) -> bool:
    return rules.kernel.exact and _scores_in_play(rules)


def _step_of(rules: Rules) -> int:
    """Exact pips are rounded, unless a single point can matter, as it does to a `first score`."""
    kernel = rules.kernel
    if kernel.exact_bonus and (_is_exact(rules) or not rules.scores_plays or rules.first_score > 5):
        return 1
    usual = (gcd if _is_exact(rules) else min)(kernel.unit, kernel.bonus_unit)
    return gcd(usual, *rules.bonuses.values())


def _summed(rows: np.ndarray, shares: np.ndarray, first: np.ndarray) -> RoundKinds:
    """Each distinct row once. The columns are those of `RoundKinds`."""
    distinct, which = np.unique(rows, axis=0, return_inverse=True)
    order = np.argsort(distinct[:, RoundKinds._fields.index("ours")], kind="stable")
    columns = distinct[order].T.astype(np.int64, order="C")
    return RoundKinds._make((*columns, np.bincount(which.ravel(), shares)[order], first))


def _kinds(
    rules: Rules, step: int, apart: int, first: np.ndarray, rounds_of: _RoundsOfPair
) -> tuple[RoundKinds, RoundKinds, np.ndarray]:
    """The first three arguments of `fill_row`. Side 0 leads, so each pair shows another lead."""
    sides, seen = rules.sides, []
    for us in range(sides):
        pair = [us, (us + apart) % sides]
        rounds = rounds_of(*pair)
        leads = np.full(len(rounds), -us % sides), (_next_leaders(rules, rounds) - us) % sides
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


def _fill(rules: Rules, policy: Policy, step: int, chances: np.ndarray) -> None:
    """Under a `first score`, the last row and column have rounds of their own: they are at 0."""

    @cache
    def played(at_zero: frozenset[int]) -> np.ndarray:
        first, second, third, fourth = (int(side not in at_zero) for side in range(4))
        score = first, second, third, fourth
        return play_rounds(rules, policy, _SEED, _ROUNDS, all_cores(), score=score)

    def rounds_of(are_at_zero: tuple[bool, bool], *pair: int) -> np.ndarray:
        return played(frozenset(side for side, is_ in zip(pair, are_at_zero, strict=True) if is_))

    size = chances.shape[2]
    spans = {False: range(1, size)}
    if rules.first_score > 5 and rules.scores_plays:
        spans = {False: range(1, size - 1), True: range(size - 1, size)}
    row, first = np.empty((rules.sides, size)), _first_there(rules, policy, step, size - 1)
    for (apart, pair), we, they in product(enumerate(chances, 1), spans, spans):
        kinds = _kinds(rules, step, apart, first[apart - 1], partial(rounds_of, (we, they)))
        for we_need in spans[we]:  # a row at a time, so that Ctrl-C is heard
            fill_row(*kinds, we_need, spans[they].start, spans[they].stop, row, pair)


def _shares(
    rules: Rules, policy: Policy, step: int, needs: list[int], rounds: int
) -> list[np.ndarray]:
    """[lead, case, ...]: the shares of rounds by how they went for a side with each need.

    They are by the tiles on the board when it reached the target, by what it gained if it did
    not, and by how many places the lead moved on.
    """
    count, sizes = rounds // len(needs), (TILES + 1, len(needs), rules.sides)
    shares = [np.zeros((rules.sides, len(needs), size)) for size in sizes]
    for lead, case in np.ndindex(rules.sides, len(needs)):
        score = max(rules.target - needs[case] * step, 0), _FAR_BEHIND, _FAR_BEHIND, _FAR_BEHIND
        ends = play_rounds(rules, policy, _SEED, count, all_cores(), lead, score, may_end=True)
        gains = (ends["gains"] + ends["bonus"])[:, 0] // step
        is_there = gains == needs[case] if rules.kernel.exact else ends["ending"] == TARGET
        turns = (_next_leaders(rules, ends) - lead) % rules.sides
        found = ends["played"][is_there], gains[~is_there].clip(0, len(needs) - 1), turns
        for table, values, size in zip(shares, found, sizes, strict=True):
            table[lead, case] = np.bincount(values, minlength=size) / count
    return shares


def _first(times: np.ndarray, apart: int) -> np.ndarray:
    """[lead, our case, their case]: the chance that we get there in the round, and before them."""
    theirs = np.roll(times, apart, axis=0)
    return np.einsum("lut,lvt->luv", times, 1 - theirs.cumsum(axis=2) + theirs / 2).copy()


def _longest(rules: Rules, policy: Policy, step: int, with_bonus: bool) -> int:
    """The most steps that a side gains in a round."""
    trial = play_rounds(rules, policy, _SEED, _TRIAL_ROUNDS, all_cores(), score=(1, 1, 1, 1))
    return int((trial["gains"] + trial["bonus"] * with_bonus).max()) // step


def _first_there(rules: Rules, policy: Policy, step: int, last: int) -> np.ndarray:
    """[apart - 1, lead, we need - 1, they need - 1]: our chance, if plays take both there."""
    if not (rules.kernel.at_once and _scores_in_play(rules)):
        return np.zeros((rules.sides // 2, rules.sides, 1, 1))
    needs = [*range(1, min(_longest(rules, policy, step, False) + 1, last) + 1)]
    times = _shares(rules, policy, step, needs, _ROUNDS_FOR_ORDER)[0]
    times[..., -1] += 1e-9  # a need that was never met is met last
    times /= times.sum(axis=2, keepdims=True)
    return np.array([_first(times, apart + 1) for apart in range(rules.sides // 2)])


def _fill_exact(rules: Rules, policy: Policy, step: int, chances: np.ndarray) -> None:
    """Fill a `WinTable`'s chances. Needs that no round gains are one case, but for a score of 0."""
    sides, last = rules.sides, chances.shape[2] - 1
    needs = [*range(1, min(_longest(rules, policy, step, True) + 2, last)), last]
    cases = np.append((np.arange(last) - 1).clip(0, max(len(needs) - 2, 0)), len(needs) - 1)
    times, gains, turns = _shares(rules, policy, step, needs, _EXACT_ROUNDS)
    next_lead = np.array([np.roll(turns[:, -1].mean(axis=0), lead) for lead in range(sides)])
    for apart, pair in enumerate(chances, 1):
        theirs = np.roll(gains, apart, axis=0)
        scoreless = np.einsum("lu,lv,ln->uvln", gains[..., 0], theirs[..., 0], next_lead)
        waits = np.linalg.inv(np.eye(sides) - scoreless * (1 - 1e-12)).copy()
        races = Races(cases.astype(np.int64), gains, theirs, _first(times, apart), next_lead, waits)
        row, before_deal = np.empty(pair.shape[::2]), np.zeros_like(pair)
        for we_need in range(1, last + 1):  # a row at a time, so that Ctrl-C is heard
            fill_exact_row(races, we_need, row, before_deal, pair)


def _by_score(rules: Rules, policy: Policy) -> WinTable:
    """Scores can come round again, so the table is swept until it stays the same.

    A broken streak is a fresh start with equal chances, so it takes few sweeps.
    """
    rounds = play_rounds(rules, policy, _SEED, _ROUNDS, all_cores())
    rows = np.column_stack((rounds["gains"] + rounds["bonus"], _next_leaders(rules, rounds)))
    kinds, counts = np.unique(rows.astype(np.int64), axis=0, return_counts=True)
    levels = min(rules.target, 1 << (_STATE_BITS // rules.sides))
    chances = np.full((rules.sides, 1, 1, levels**rules.sides), 1 / rules.sides)
    table, before = WinTable(chances, 1, levels), np.zeros_like(chances)
    while np.abs(chances - before).max() > _SETTLED:
        before = chances.copy()
        match_equity.sweep_scores(rules.kernel, kinds, counts / _ROUNDS, table)
    return table


def _built(rules: Rules, learned: bool) -> WinTable:
    step, policy = _step_of(rules), policy_for(rules, NETWORK if learned else HEURISTIC)
    if rules.streak or (rules.counts_hands and 0 < rules.target <= _FEW_HANDS):
        return _by_score(rules, policy)
    size = -(-rules.target // step) + 1
    chances = np.zeros((rules.sides // 2, rules.sides, size, size))
    if rules.target:
        (_fill_exact if _is_exact(rules) else _fill)(rules, policy, step, chances)
    return WinTable(chances, step)


@lru_cache(maxsize=16)
def _kept(rules: Rules, learned: bool) -> WinTable:
    policy = policy_for(rules, NETWORK if learned else HEURISTIC)
    code = source_digest(Path(__file__).parent)
    made_by = policy.kind, policy.weights, crc32(policy.net.data), code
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
