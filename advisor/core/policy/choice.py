"""How a simulated player chooses a move from its view."""

from typing import NamedTuple, TypeVar

import numpy as np

from advisor.core.game import board as boards
from advisor.core.game.board import NO_MOVE, Board, count_after, first_move, next_move, tile_in
from advisor.core.game.rules import KernelRules
from advisor.core.game.scoring import Scale, points_for
from advisor.core.game.table import View, scale_of
from advisor.core.game.tiles import PIPS
from advisor.core.jit import inline, routine
from advisor.core.policy.club import club_value
from advisor.core.policy.factors import Weights, factors_of, heuristic, outlook_of, shortcut_double
from advisor.core.policy.features import others_of
from advisor.core.policy.network import move_value, turn_layer
from advisor.core.policy.simd import Matrix
from advisor.core.rng import scramble

KINDS = 5
RANDOM, HEURISTIC, NETWORK, GREEDY, CLUB = range(KINDS)

Seeds = TypeVar("Seeds", int, np.ndarray)


class Policy(NamedTuple):
    """Seat 0's side plays by `kind` and `weights`, and the others by their rivals."""

    kind: int
    weights: Weights
    rival_kind: int
    rival: Weights
    net: Matrix
    styled: int = 0  # a bit for each seat that plays instead by the kind in the deal's seed


def with_kind(seed: Seeds, seat: int, kind: Seeds) -> Seeds:
    """A deal's seed, with three of its bits saying how a styled seat plays in that deal."""
    return seed & ~(7 << 3 * seat) | kind << 3 * seat


@inline
def greed(rules: KernelRules, scale: Scale, board: Board, move: int) -> int:
    """What a greedy player wants most of: points, or where no play scores, pips off the hand."""
    if rules.scores_plays:
        return points_for(scale, count_after(board, move))
    return int(PIPS[tile_in(move)])


@inline
def _by_chance(rules: KernelRules, view: View, seed: int, is_greedy: bool) -> int:
    """Any move, or any of those that a greedy player likes best."""
    board, best, highest = view.table.board, NO_MOVE, (-1, -1)
    scale = scale_of(rules, view.table, view.table.turn)
    move = first_move(board, view.hand)
    while move != NO_MOVE:
        points = greed(rules, scale, board, move) if is_greedy else 0
        rank = points, scramble(seed, (view.table.played << 11) | move)
        best, highest = (move, rank) if rank > highest else (best, highest)
        move = next_move(board, view.hand, move)
    return best


@inline
def by_heuristic(rules: KernelRules, weights: Weights, view: View) -> int:
    board, best, highest = view.table.board, NO_MOVE, -np.inf
    if board.ends == (1 << boards.OPENING) and shortcut_double(view.hand):
        return first_move(board, shortcut_double(view.hand))
    outlook = outlook_of(rules, view)
    move = first_move(board, view.hand)
    while move != NO_MOVE:
        value = heuristic(factors_of(rules, weights, view, outlook, move))
        best, highest = (move, value) if value > highest else (best, highest)
        move = next_move(board, view.hand, move)
    return best


@routine
def by_custom(rules: KernelRules, view: View) -> int:
    board, best, highest = view.table.board, NO_MOVE, -np.inf
    move = first_move(board, view.hand)
    while move != NO_MOVE:
        value = club_value(rules, view, move)
        best, highest = (move, value) if value > highest else (best, highest)
        move = next_move(board, view.hand, move)
    return best


@routine
def by_network(rules: KernelRules, net: np.ndarray, view: View) -> int:
    board, best, highest = view.table.board, NO_MOVE, -np.inf
    move = first_move(board, view.hand)
    if next_move(board, view.hand, move) == NO_MOVE:
        return move
    others = others_of(rules, view)
    shared = turn_layer(rules, net, view, others)
    while move != NO_MOVE:
        value = move_value(rules, net, view, others, shared, move)
        best, highest = (move, value) if value > highest else (best, highest)
        move = next_move(board, view.hand, move)
    return best


@inline
def choose(rules: KernelRules, policy: Policy, view: View, seed: int) -> int:
    """The move of a seat that has one."""
    is_rival = view.table.turn != 0 and view.table.turn != rules.sides
    kind = policy.rival_kind if is_rival else policy.kind
    if (policy.styled >> view.table.turn) & 1:
        kind = (seed >> 3 * view.table.turn) & 7
    if kind == RANDOM:  # apart from GREEDY, so that it is compiled without the scoring
        return _by_chance(rules, view, seed, False)
    if kind == GREEDY:
        return _by_chance(rules, view, seed, True)
    move = first_move(view.table.board, view.hand)
    if next_move(view.table.board, view.hand, move) == NO_MOVE:
        return move
    if kind == CLUB:
        return by_custom(rules, view)
    if kind == NETWORK:
        return by_network(rules, policy.net, view)
    return by_heuristic(rules, policy.rival if is_rival else policy.weights, view)
