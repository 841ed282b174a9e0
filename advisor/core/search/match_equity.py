"""The chance of winning the match, from the score between rounds and who leads next.

The table is for two sides: `chances[lead, ours, theirs]`, by the points that each still needs, in
units of `step`. With more sides, a side's odds against each of the others are combined.
"""

from typing import NamedTuple

import numpy as np

from advisor.core.bits import Quad, pick, popcount
from advisor.core.game.rules import KernelRules
from advisor.core.game.settlement import NOBODY, match_winners
from advisor.core.jit import inline, kernel

WE_LEAD, THEY_LEAD, OTHER_LEADS = range(3)


class WinTable(NamedTuple):
    chances: np.ndarray
    step: int  # points in one step of the table


class RoundKinds(NamedTuple):
    """The distinct ways a round goes for two sides, in order of `ours`. Points are in steps."""

    lead: np.ndarray
    next_lead: np.ndarray
    our_plays: np.ndarray  # points that can end the match before the round is over
    their_plays: np.ndarray
    ours: np.ndarray  # all points
    theirs: np.ndarray
    share: np.ndarray  # among the rounds with the same `lead`


@inline
def _chance(chances: np.ndarray, lead: int, we_need: int, they_need: int) -> float:
    if we_need > 0 and they_need > 0:
        return float(chances[lead, we_need, they_need])
    return 0.5 if we_need == they_need else 1.0 if we_need < they_need else 0.0


@inline
def _after(rounds: RoundKinds, k: int, we_need: int, they_need: int, chances: np.ndarray) -> float:
    ours, theirs = we_need - rounds.ours[k], they_need - rounds.theirs[k]
    if rounds.our_plays[k] >= we_need or rounds.their_plays[k] >= they_need:
        # The side that needs the smaller share of its points gets there first.
        ours, theirs = we_need * rounds.their_plays[k] - they_need * rounds.our_plays[k], 0
    return _chance(chances, rounds.next_lead[k], ours, theirs)


@inline
def _add_from_earlier_rows(
    rounds: RoundKinds, we_need: int, first: int, stop: int, row: np.ndarray, chances: np.ndarray
) -> None:
    """Add the rounds in which we score, for `they_need` from `first` up to `stop`."""
    for k in range(len(rounds.share)):
        ours, theirs, share = we_need - rounds.ours[k], rounds.theirs[k], rounds.share[k]
        if rounds.ours[k]:
            sums, usual = (
                row[rounds.lead[k]],
                min(max(first, theirs + 1), stop) if ours > 0 else stop,
            )
            for they_need in range(first, usual):
                sums[they_need] += share * _after(rounds, k, we_need, they_need, chances)
            later, before = sums[usual:stop], chances[rounds.next_lead[k], max(ours, 0)]
            before = before[max(usual - theirs, 0) :]
            for place in range(len(later)):  # most of the work, in a form that is vectorised
                later[place] += share * before[place]


@kernel
def fill_row(
    rounds: RoundKinds, merged: RoundKinds, we_need: int, row: np.ndarray, chances: np.ndarray
) -> None:
    """Fill `chances[:, we_need]` from the rows before it. Every round must score something.

    `merged` leaves out the points of plays. It is much shorter, and serves wherever no play can
    end the match. `row` is room for the sums.
    """
    size, near = chances.shape[2], 1
    for k in range(len(rounds.share)):
        near = max(near, size if rounds.our_plays[k] >= we_need else rounds.their_plays[k] + 1)
    near = min(near, size)
    for lead in range(3):
        for they_need in range(size):
            row[lead, they_need] = 0
    _add_from_earlier_rows(rounds, we_need, 1, near, row, chances)
    _add_from_earlier_rows(merged, we_need, near, size, row, chances)
    for they_need in range(1, size):
        kinds = rounds if they_need < near else merged
        for k in range(len(kinds.share)):
            if kinds.ours[k]:
                break
            chance = _after(kinds, k, we_need, they_need, chances)
            row[kinds.lead[k], they_need] += kinds.share[k] * chance
        for lead in range(3):
            chances[lead, we_need, they_need] = row[lead, they_need]


@inline
def _chance_when_led(
    rules: KernelRules, table: WinTable, score: Quad, leader: int, side: int
) -> float:
    # After a tie beyond the target, the target is in effect just above the tied score.
    line = max(rules.target, max(score[0], score[1], score[2], score[3]) + 1)
    longest = table.chances.shape[1] - 1
    we_need = min((line - pick(score, side) - 1) // table.step + 1, longest)
    odds_against = 0.0
    for other in range(rules.sides):
        if other != side:
            they_need = min((line - pick(score, other) - 1) // table.step + 1, longest)
            lead = WE_LEAD if leader == side else THEY_LEAD if leader == other else OTHER_LEADS
            chance = max(float(table.chances[lead, we_need, they_need]), 1e-12)
            odds_against += max(1 - chance, 0.0) / chance
    return 1 / (1 + odds_against)


@inline
def win_chance(rules: KernelRules, table: WinTable, score: Quad, leader: int, side: int) -> float:
    """The chance that `side` wins, after a round, when side `leader` leads the next one.

    With NOBODY for `leader`, each side is as likely to lead as another.
    """
    winners = match_winners(rules, score)
    if winners:
        return ((winners >> side) & 1) / popcount(winners)
    first, count = (0, rules.sides) if leader == NOBODY else (leader, 1)
    total = 0.0
    for leading in range(first, first + count):
        total += _chance_when_led(rules, table, score, leading, side)
    return total / count
