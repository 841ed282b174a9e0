"""Races to a target that ends the match on a play, from self-play at each distance to it."""

from typing import NamedTuple

import numpy as np

from advisor.analysis.simulation.selfplay import next_leaders, play_rounds
from advisor.analysis.workers import all_cores
from advisor.core.game.table import TARGET
from advisor.core.game.tiles import TILES
from advisor.core.policy.choice import Policy
from advisor.core.search.exact_equity import Races, fill_exact_row
from advisor.game.rules import Rules

_ROUNDS = 60_000  # for each kind of lead, shared among the needs
_ROUNDS_FOR_ORDER = 15_000
_TRIAL_ROUNDS = 2000
_FAR_BEHIND = -10_000


class _Shares(NamedTuple):
    """[lead, case, ...]: the shares of rounds by how they went for a side with each need."""

    times: np.ndarray  # by the tiles on the board when it reached the target
    gains: np.ndarray  # by what it gained if it did not
    turns: np.ndarray  # by how many places the lead moved on


def _played(
    rules: Rules, policy: Policy, seed: int, step: int, needs: list[int], rounds: int
) -> _Shares:
    count, sizes = rounds // len(needs), (TILES + 1, len(needs), rules.sides)
    shares = _Shares(*(np.zeros((rules.sides, len(needs), size)) for size in sizes))
    for lead, case in np.ndindex(rules.sides, len(needs)):
        score = max(rules.target - needs[case] * step, 0), _FAR_BEHIND, _FAR_BEHIND, _FAR_BEHIND
        ends = play_rounds(rules, policy, seed, count, all_cores(), lead, score, may_end=True)
        gains = (ends["gains"] + ends["bonus"])[:, 0] // step
        is_there = gains == needs[case] if rules.kernel.exact else ends["ending"] == TARGET
        turns = (next_leaders(rules, ends) - lead) % rules.sides
        found = ends["played"][is_there], gains[~is_there].clip(0, len(needs) - 1), turns
        for table, values, size in zip(shares, found, sizes, strict=True):
            table[lead, case] = np.bincount(values, minlength=size) / count
    return shares


def _first(times: np.ndarray, apart: int) -> np.ndarray:
    """[lead, our case, their case]: the chance that we get there in the round, and before them."""
    theirs = np.roll(times, apart, axis=0)
    return np.einsum("lut,lvt->luv", times, 1 - theirs.cumsum(axis=2) + theirs / 2).copy()


def _longest(rules: Rules, policy: Policy, seed: int, step: int, with_bonus: bool) -> int:
    """The most steps that a side gains in a round."""
    trial = play_rounds(rules, policy, seed, _TRIAL_ROUNDS, all_cores(), score=(1, 1, 1, 1))
    return int((trial["gains"] + trial["bonus"] * with_bonus).max()) // step


def first_there(rules: Rules, policy: Policy, seed: int, step: int, last: int) -> np.ndarray:
    """[apart - 1, lead, we need - 1, they need - 1]: our chance, if plays take both there."""
    if not (rules.kernel.at_once and rules.scores_plays):
        return np.zeros((rules.sides // 2, rules.sides, 1, 1))
    needs = [*range(1, min(_longest(rules, policy, seed, step, False) + 1, last) + 1)]
    times = _played(rules, policy, seed, step, needs, _ROUNDS_FOR_ORDER).times
    times[..., -1] += 1e-9  # a need that was never met is met last
    times /= times.sum(axis=2, keepdims=True)
    return np.array([_first(times, apart + 1) for apart in range(rules.sides // 2)])


def fill_exact(rules: Rules, policy: Policy, seed: int, step: int, chances: np.ndarray) -> None:
    """Fill a `WinTable`'s chances. Needs that no round gains are one case, but for a score of 0."""
    sides, last = rules.sides, chances.shape[2] - 1
    needs = [*range(1, min(_longest(rules, policy, seed, step, True) + 2, last)), last]
    cases = np.append((np.arange(last) - 1).clip(0, max(len(needs) - 2, 0)), len(needs) - 1)
    times, gains, turns = _played(rules, policy, seed, step, needs, _ROUNDS)
    next_lead = np.array([np.roll(turns[:, -1].mean(axis=0), lead) for lead in range(sides)])
    for apart, pair in enumerate(chances, 1):
        theirs = np.roll(gains, apart, axis=0)
        scoreless = np.einsum("lu,lv,ln->uvln", gains[..., 0], theirs[..., 0], next_lead)
        waits = np.linalg.inv(np.eye(sides) - scoreless * (1 - 1e-12)).copy()
        races = Races(cases.astype(np.int64), gains, theirs, _first(times, apart), next_lead, waits)
        row, before_deal = np.empty(pair.shape[::2]), np.zeros_like(pair)
        for we_need in range(1, last + 1):  # a row at a time, so that Ctrl-C is heard
            fill_exact_row(races, we_need, row, before_deal, pair)
