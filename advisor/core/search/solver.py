"""Best play with all hands face up. Only a review's hindsight uses it, never a player.

For two sides, with no tile left to draw.
"""

import numpy as np

from advisor.core.bits import Quad, pick, popcount
from advisor.core.game.board import NO_MOVE, count_after, first_move, next_move
from advisor.core.game.rules import KernelRules, side_of
from advisor.core.game.scoring import USUAL, points_for
from advisor.core.game.settlement import settle
from advisor.core.game.table import PLAYING, Table, after_pass, after_play
from advisor.core.jit import inline, kernel
from advisor.core.rng import scramble
from advisor.core.search.rollout import Deal, pips_left

_UNBOUNDED = 10_000
_MEMO = np.dtype([("key", np.int64), ("low", np.int16), ("high", np.int16)], align=True)
_MEMO_SLOTS = 1 << 18
_FEWEST_TO_MEMO = 9  # tiles in the hands; with fewer, searching again is quicker


@inline
def _key(rules: KernelRules, table: Table) -> int:
    """The score matters to the rest of the round only under some rules."""
    score = (table.score[0] << 12) | table.score[1] if rules.at_once or rules.first_score > 5 else 0
    return scramble(
        table.board.bag, (((((score << 28) | table.played) << 2) | table.turn) << 2) | table.passes
    )


@kernel
def _reaches(rules: KernelRules, table: Table, hands: Quad, goal: int, memo: np.ndarray) -> bool:
    """Whether side 0 can make sure of leading by `goal` when the round ends."""
    while (
        table.ending == PLAYING and not pick(hands, table.turn) & ~table.played & table.board.fits
    ):
        table = after_pass(rules, table)
    needed = goal - (table.score[0] - table.score[1])
    if table.ending != PLAYING:
        bonus = settle(rules, table, pips_left(table, Deal(hands, 0, 0))).bonus
        return bonus[0] - bonus[1] >= needed
    key = _key(rules, table)
    kept = popcount((hands[0] | hands[1] | hands[2] | hands[3]) & ~table.played) >= _FEWEST_TO_MEMO
    known = memo[key & (_MEMO_SLOTS - 1)]
    if kept and known["key"] == key and not known["low"] < needed <= known["high"]:
        return bool(needed <= known["low"])
    hand, wants = pick(hands, table.turn) & ~table.played, side_of(rules, table.turn) == 0
    reached = not wants
    for scoring in (True, False):  # scoring moves first: they end the search soonest
        move = first_move(table.board, hand)
        while move != NO_MOVE and reached != wants:
            if (points_for(USUAL, count_after(table.board, move)) > 0) == scoring:
                reached = _reaches(rules, after_play(rules, table, move), hands, goal, memo)
            move = next_move(table.board, hand, move)
    if kept:
        if known["key"] != key:
            known["key"], known["low"], known["high"] = key, -_UNBOUNDED, _UNBOUNDED
        known["low"] = needed if reached else known["low"]
        known["high"] = known["high"] if reached else needed - 1
    return reached


def final_leads(rules: KernelRules, tables: list[Table], hands: Quad) -> list[int]:
    """Side 0's lead at the end of the round from each table, with best play on both sides."""
    memo, leads = np.zeros(_MEMO_SLOTS, _MEMO), []
    for table in tables:
        low, high, goal, stride = -_UNBOUNDED, _UNBOUNDED, table.score[0] - table.score[1], 4
        while low < high:  # double the step until the value is bracketed, then bisect
            if _reaches(rules, table, hands, goal, memo):
                low, goal = goal, min(goal + stride, (goal + high + 1) // 2)
            else:
                high, goal = goal - 1, max(goal - stride, (low + goal) // 2)
            stride *= 2
        leads.append(low)
    return leads
