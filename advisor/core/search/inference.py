"""How likely a play was, for each hand that its player might have held."""

from typing import Annotated, NamedTuple

import numpy as np

from advisor.core.bits import lowest
from advisor.core.game.board import NO_MOVE, first_move, next_move
from advisor.core.game.rules import KernelRules
from advisor.core.game.table import Table, View, scale_of
from advisor.core.jit import Array, Floats, Floats2, Ints, Ints2, inline, kernel
from advisor.core.policy.choice import KINDS, RANDOM, Policy, greed
from advisor.core.policy.club import club_value
from advisor.core.policy.factors import factors_of, heuristic, outlook_of
from advisor.core.policy.features import others_of
from advisor.core.policy.network import move_value, turn_layer
from advisor.core.rng import scramble

TEMPERATURE = 0.4  # in counts of five: a move that is this much worse is made 1/e as often
SLIP = 0.02  # any style plays at random this often, so no possible deal has weight zero
_FIVE = 100.0  # on the heuristic's scale


class Memo(NamedTuple):
    """A cache of the chances by hand. Late in a round, nearly every hand is found in it."""

    hands: Annotated[np.ndarray, Array(np.int32, 1)]
    chances: Floats2


def new_memo(slots: int) -> Memo:
    return Memo(np.zeros(slots, np.int32), np.empty((slots, KINDS)))


@inline
def _appeal(value: float, temperature: float) -> float:
    return float(np.exp(min(max(value / temperature, -600.0), 600.0)))


@inline
def _chances_of(
    rules: KernelRules, policy: Policy, temperature: float, view: View, played: int
) -> tuple[float, float, float, float, float]:
    """The chance of the move `played`, for each kind of play. `temperature` is the network's."""
    board, scale = view.table.board, scale_of(rules, view.table, view.table.turn)
    move = first_move(board, view.hand)
    if next_move(board, view.hand, move) == NO_MOVE:
        return 1.0, 1.0, 1.0, 1.0, 1.0
    others, outlook = others_of(rules, view), outlook_of(rules, view)
    shared = turn_layer(rules, policy.net, view, others)
    scored = greed(rules, scale, board, played)
    moves = as_good = better = 0
    own = total = (0.0, 0.0, 0.0)
    while move != NO_MOVE:
        by_rule = heuristic(factors_of(rules, policy.weights, view, outlook, move)) / _FIVE
        appeals = (
            _appeal(by_rule, TEMPERATURE),
            _appeal(move_value(rules, policy.net, view, others, shared, move), temperature),
            _appeal(club_value(rules, view, move), TEMPERATURE),
        )
        own = appeals if move == played else own
        total = total[0] + appeals[0], total[1] + appeals[1], total[2] + appeals[2]
        points = greed(rules, scale, board, move)
        moves, as_good, better = moves + 1, as_good + (points == scored), better + (points > scored)
        move = next_move(board, view.hand, move)
    greedy = 0.0 if better else 1 / as_good
    return 1 / moves, own[0] / total[0], own[1] / total[1], greedy, own[2] / total[2]


@kernel
def weigh_play(
    rules: KernelRules,
    policy: Policy,
    temperature: float,
    table: Table,
    played: int,
    groups: int,
    deals: Ints2,
    memo: Memo,
    slots: tuple[int, int],
    chances: Floats2,
) -> None:
    """Fill `chances[style, deal]` for the move `played`, from a hand made of these groups.

    Only for hands in this range of the memo's slots, so that threads can share the memo.
    """
    for index in range(len(deals)):
        hand = 0
        for group in range(deals.shape[1] - 1):
            hand |= deals[index, group] & ~table.played if (groups >> group) & 1 else 0
        slot = scramble(hand, 0) & (len(memo.hands) - 1)
        if not slots[0] <= slot < slots[1]:
            continue
        if memo.hands[slot] != hand:
            memo.hands[slot] = hand
            found = _chances_of(rules, policy, temperature, View(table, hand), played)
            for style in range(KINDS):
                memo.chances[slot, style] = (1 - SLIP) * found[style] + SLIP * found[RANDOM]
        for style in range(KINDS):
            chances[style, index] = memo.chances[slot, style]


@kernel
def add_holdings(owners: Ints, deals: Ints2, weights: Floats, sums: Floats2) -> None:
    """Add each deal's weight to `sums[tile, owner]`."""
    for index in range(len(deals)):
        for group in range(len(owners)):
            tiles = deals[index, group]
            while tiles:
                sums[lowest(tiles), owners[group]] += weights[index]
                tiles &= tiles - 1
