"""The learned policy: one hidden layer that values each move of a turn against the others.

Each phase of a round has its own weights, in one matrix of 16-bit integers: a row for each input,
and two for the output, which weigh the rectified hidden units and their squares.
"""

import numpy as np

from advisor.core.bits import lowest, popcount
from advisor.core.game.board import tile_in
from advisor.core.game.rules import KernelRules
from advisor.core.game.table import View, finishes_exactly, unseen
from advisor.core.jit import inline
from advisor.core.policy import features
from advisor.core.policy.factors import earns_all_pass
from advisor.core.policy.features import Others
from advisor.core.policy.simd import ONE, WIDTH, Vector, add_rows, output_of, row

PHASES = 3
OUTPUT = features.INPUTS
_ROWS = OUTPUT + 2
SHAPE = (PHASES, _ROWS, WIDTH)
_FINISH = 50.0  # for reaching an exact target, which no input shows


@inline
def phase_of(kept: int) -> int:
    """For a move that keeps these tiles: five or more, three or four, or fewer."""
    return int(popcount(kept) < 5) + int(popcount(kept) < 3)


@inline
def _add_flags(hidden: Vector, net: np.ndarray, first: int, flags: int) -> Vector:
    while flags:
        hidden = add_rows(hidden, net, first + lowest(flags), (1,))
        flags &= flags - 1
    return hidden


@inline
def turn_layer(rules: KernelRules, net: np.ndarray, view: View, others: Others) -> Vector:
    """The part of the hidden layer that all moves of a turn share."""
    kept = view.hand & (view.hand - 1)
    base, measures = _ROWS * phase_of(kept), features.turn_measures(rules, view, others)
    hidden = row(net, base + features.HAND + lowest(view.hand))
    hidden = _add_flags(hidden, net, base + features.HAND, kept)
    hidden = _add_flags(hidden, net, base + features.UNSEEN, unseen(view))
    return add_rows(hidden, net, base + features.TURN_MEASURES, measures)


@inline
def move_value(
    rules: KernelRules, net: np.ndarray, view: View, others: Others, hidden: Vector, move: int
) -> float:
    """In counts of five, up to a constant that is the same for all moves of the turn."""
    kept = view.hand & ~(1 << tile_in(move))
    base, (board, measures) = _ROWS * phase_of(kept), features.move_measures(view, others, move)
    hidden = add_rows(hidden, net, base + features.MOVE_MEASURES, measures)
    if rules.scores_plays:
        scoring = features.score_measures(rules, view, others, board, move)
        hidden = add_rows(hidden, net, base + features.SCORE_MEASURES, scoring)
    for flag in (
        features.TILE + tile_in(move),
        features.COUNT + min(board.total, features.COUNTS - 1),
    ):
        hidden = add_rows(hidden, net, base + flag, (1,))
    hidden = _add_flags(hidden, net, base + features.OPEN_ENDS, board.ends)
    signs = features.sign_flags(others, board, move)
    hidden = _add_flags(hidden, net, base + features.HISTORY, signs)
    value = output_of(hidden, row(net, base + OUTPUT), row(net, base + OUTPUT + 1)) / ONE**2
    if earns_all_pass(rules, view, board, kept):
        value += rules.all_pass_bonus / rules.unit  # no input shows a table's bonuses
    return value + _FINISH if finishes_exactly(rules, view.table, move) else value
