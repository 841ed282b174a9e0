"""Weighted sums over rollouts. They are added in the order of the deals, whatever the threads."""

from typing import NamedTuple

import numpy as np

from advisor.core.bits import ZEROS, pick, put
from advisor.core.game.rules import KernelRules, side_of
from advisor.core.game.settlement import NOBODY
from advisor.core.game.table import BLOCK, Table
from advisor.core.jit import Floats, Floats2, Floats3, Ints, inline, kernel
from advisor.core.search.match_equity import WinTable, win_chance
from advisor.core.search.rollout import Outcomes

# Columns of `sums`. The first two are the measures that rank moves.
POINTS, WIN = range(2)
OURS, THEIRS, BONUS, REPLY_POINTS, REPLY_SCORES, REPLY_STUCK = range(2, 8)
WE_GO_OUT, THEY_GO_OUT, WE_BLOCK, THEY_BLOCK, TIED_BLOCK = range(8, 13)
WEIGHT = 13
WIDEST = 400  # of the spread, in points either way


class Tally(NamedTuple):
    sums: Floats2  # [move, column]
    spread: Floats2  # [move, WIDEST + points]
    # [measure, move, move]: sums of weight² × value × value, for the paired errors. The last
    # "move" has the value 1 on every deal.
    products: Floats3

    def room_for(self, deals: int) -> np.ndarray:
        """[deal, measure, move], for `add_outcomes` to fill."""
        return np.ones((deals, *self.products.shape[:2]))


def new_tally(moves: int) -> Tally:
    return Tally(
        sums=np.zeros((moves, WEIGHT + 1)),
        spread=np.zeros((moves, 2 * WIDEST + 1)),
        products=np.zeros((2, moves + 1, moves + 1)),
    )


@inline
def _ending_column(outcome: np.void, side: int) -> int:
    if outcome["ending"] != BLOCK:
        return WE_GO_OUT if outcome["winner"] == side else THEY_GO_OUT
    if outcome["winner"] == NOBODY:
        return TIED_BLOCK
    return WE_BLOCK if outcome["winner"] == side else THEY_BLOCK


@inline
def _add(
    rules: KernelRules,
    wins: WinTable,
    start: Table,
    outcome: np.void,
    weight: float,
    tally: Tally,
    move: int,
) -> tuple[float, float]:
    side, score = side_of(rules, start.turn), ZEROS
    their_plays = their_bonus = 0
    for other in range(rules.sides):
        plays, bonus = outcome["gains"][other], outcome["bonus"][other]
        score = put(score, other, pick(start.score, other) + plays + bonus)
        their_plays += plays if other != side else 0
        their_bonus += bonus if other != side else 0
    ours, theirs = outcome["gains"][side], -their_plays / (rules.sides - 1)
    net_bonus = outcome["bonus"][side] - their_bonus / (rules.sides - 1)
    points = ours + theirs + net_bonus
    win = win_chance(rules, wins, score, side_of(rules, outcome["leader"]), side)
    tally.spread[move, WIDEST + min(max(round(points), -WIDEST), WIDEST)] += weight
    sums = tally.sums[move]
    sums[WEIGHT] += weight
    sums[POINTS] += weight * points
    sums[WIN] += weight * win
    sums[OURS] += weight * ours
    sums[THEIRS] += weight * theirs
    sums[BONUS] += weight * net_bonus
    sums[REPLY_POINTS] += weight * outcome["reply"]
    sums[REPLY_SCORES] += weight * (outcome["reply"] > 0)
    sums[REPLY_STUCK] += weight * outcome["stuck"]
    sums[_ending_column(outcome, side)] += weight
    return points, win


@kernel
def add_outcomes(
    rules: KernelRules,
    wins: WinTable,
    start: Table,
    moves: Ints,
    outcomes: Outcomes,
    weights: Floats,
    tally: Tally,
    values: Floats3,
) -> None:
    """Add `outcomes[deal, column]` to the tally's move `moves[column]`, for the seat to move."""
    size = values.shape[2]
    for deal in range(len(weights)):
        for column in range(len(moves)):
            move, outcome = moves[column], outcomes[deal, column]
            points, win = _add(rules, wins, start, outcome, weights[deal], tally, move)
            values[deal, POINTS, move], values[deal, WIN, move] = points, win
        for measure in range(2):
            for one in range(size):
                scaled = weights[deal] ** 2 * values[deal, measure, one]
                for other in range(size):
                    tally.products[measure, one, other] += scaled * values[deal, measure, other]
