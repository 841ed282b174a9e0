"""Self-play that yields examples for the network: at every choice, each move is played out."""

from typing import NamedTuple

import numpy as np

from advisor.core.bits import ZEROS, Quad, add, lowest, pick
from advisor.core.game.board import NO_MOVE, first_move, next_move, tile_in
from advisor.core.game.rules import KernelRules, side_of
from advisor.core.game.settlement import settle
from advisor.core.game.table import PLAYING, Table, View, after_play, unseen
from advisor.core.jit import Floats, Ints, Ints2, inline, kernel, routine
from advisor.core.policy import features
from advisor.core.policy.choice import by_network
from advisor.core.policy.network import phase_of
from advisor.core.policy.simd import Matrix
from advisor.core.rng import scramble
from advisor.core.search.rollout import Deal, dealt, pips_left, view_of, when_stuck

MOST_MOVES = 64
HAND = 5  # in counts of five: a hand won weighs like the 25 pips that a round brings
_EXPLORE = 8  # one choice in so many is made at random, so that the net meets odd positions too


class Examples(NamedTuple):
    """A row for each move of many choices."""

    inputs: Matrix  # all zeros at first
    results: Floats  # the mover's lead at the round's end, in counts of five
    choices: Ints  # the first row of the move's choice
    phases: Ints


@inline
def _set_flags(inputs: np.ndarray, first: int, flags: int) -> None:
    while flags:
        inputs[first + lowest(flags)] = 1
        flags &= flags - 1


@inline
def _set_measures(inputs: np.ndarray, first: int, measures: features.Values) -> None:
    for offset, measure in enumerate(measures):
        inputs[first + offset] = measure


@routine
def write_inputs(rules: KernelRules, view: View, move: int, inputs: np.ndarray) -> None:
    """The network's inputs for a move, as a dense vector."""
    others = features.others_of(rules, view)
    board, measures = features.move_measures(view, others, move)
    _set_measures(inputs, features.TURN_MEASURES, features.turn_measures(rules, view, others))
    _set_measures(inputs, features.MOVE_MEASURES, measures)
    if rules.scores_plays:
        scoring = features.score_measures(rules, view, others, board, move)
        _set_measures(inputs, features.SCORE_MEASURES, scoring)
    _set_flags(inputs, features.HAND, view.hand)
    _set_flags(inputs, features.UNSEEN, unseen(view))
    _set_flags(inputs, features.OPEN_ENDS, board.ends)
    _set_flags(inputs, features.HISTORY, features.sign_flags(others, board, move))
    inputs[features.TILE + tile_in(move)] = 1
    inputs[features.COUNT + min(board.total, features.COUNTS - 1)] = 1


@inline
def in_fives(rules: KernelRules, points: float) -> float:
    """On the scale of a network's values, which is about the same in every game."""
    if rules.one_point and not rules.scores_plays:
        return points * HAND
    return points * 2 / (rules.unit + rules.bonus_unit)


@routine
def _score_at_end(rules: KernelRules, net: np.ndarray, table: Table, deal: Deal) -> Quad:
    """When the network has played the round out."""
    while table.ending == PLAYING:
        view = view_of(table, deal)
        if view.hand & table.board.fits:
            table = after_play(rules, table, by_network(rules, net, view))
        else:
            table, deal = when_stuck(rules, table, deal)
    score, bonus = ZEROS, settle(rules, table, pips_left(table, deal)).bonus
    for side in range(rules.sides):
        score = add(score, side, pick(table.score, side) + pick(bonus, side))
    return score


@kernel
def find_examples(
    rules: KernelRules, net: Matrix, opening: View, owners: Ints, deals: Ints2, found: Examples
) -> int:
    """Play the deals from the opening while there is room. Gives the number of rows filled."""
    rows = 0
    for index in range(len(deals)):
        table, deal = dealt(opening, owners, deals, index)
        ahead, is_first = ZEROS, True  # where the network's own moves lead from here
        while table.ending == PLAYING and rows + MOST_MOVES < len(found.results):
            view = view_of(table, deal)
            move = first_move(table.board, view.hand)
            if move == NO_MOVE:
                table, deal = when_stuck(rules, table, deal)
                continue
            usual, known, first = by_network(rules, net, view), ahead, rows
            chosen, bits = usual, scramble(deal.seed, table.played)
            if next_move(table.board, view.hand, move) == NO_MOVE:
                move = NO_MOVE
            while move != NO_MOVE:
                score = known
                if move != usual or is_first:
                    score = _score_at_end(rules, net, after_play(rules, table, move), deal)
                own = pick(score, side_of(rules, table.turn))
                write_inputs(rules, view, move, found.inputs[rows])
                found.results[rows] = in_fives(rules, own - (sum(score) - own) / (rules.sides - 1))
                found.choices[rows] = first
                found.phases[rows], rows = phase_of(view.hand & (view.hand - 1)), rows + 1
                if move == usual if bits % _EXPLORE else scramble(bits, move) % (rows - first) == 0:
                    chosen, ahead = move, score
                move = next_move(table.board, view.hand, move)
            table, is_first = after_play(rules, table, chosen), is_first and rows == first
    return rows
