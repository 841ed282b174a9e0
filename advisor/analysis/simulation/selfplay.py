"""Whole rounds from fresh deals, all inside the kernels."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from advisor.analysis.workers import run_sliced
from advisor.core.bits import ZEROS, Quad
from advisor.core.game.board import NO_MOVE
from advisor.core.game.settlement import NOBODY
from advisor.core.game.table import View
from advisor.core.game.tiles import TILES
from advisor.core.policy.choice import Policy
from advisor.core.search.dealing import BONEYARD, Dealer, Places, dealer_for, draw_deals
from advisor.core.search.rollout import OUTCOME, play_out
from advisor.game.round import Round
from advisor.game.rules import Rules


class FreshRound(NamedTuple):
    opening: View  # with no hand: the dealer deals the leader's too
    dealer: Dealer


@lru_cache(maxsize=32)
def fresh_round(rules: Rules, leader: int = 0) -> FreshRound:
    """A round with a free lead, in a match whose end is still far off."""
    sizes = [rules.hand_size] * rules.players + ([rules.boneyard] if rules.boneyard else [])
    owners = [*range(rules.players), BONEYARD][: len(sizes)]
    anywhere = [(1 << len(sizes)) - 1] * TILES
    places = Places._make(
        np.array(each, np.int64) for each in (sizes, owners, range(TILES), anywhere)
    )
    return FreshRound(View(Round.begin(rules, rules.seats[leader]).table, 0), dealer_for(places))


def play_rounds(
    rules: Rules,
    policy: Policy,
    seed: int,
    count: int,
    threads: int,
    leader: int = 0,
    score: Quad = ZEROS,
    may_end: bool = False,
) -> np.ndarray:
    """The OUTCOME of each of `count` rounds, which stop at the target only if they `may_end`."""
    opening, dealer = fresh_round(rules, leader)
    opening = View(opening.table._replace(score=score), 0)
    kernel_rules = rules.kernel if may_end else rules.kernel._replace(at_once=False, exact=False)
    outcomes, free = np.empty((count, 1), OUTCOME), np.array([NO_MOVE], np.int64)

    def play(rows: slice) -> None:
        deals = draw_deals(dealer, seed, rows.start, rows.stop - rows.start)
        play_out(kernel_rules, policy, opening, dealer.places.owners, deals, free, outcomes[rows])

    run_sliced(play, count, threads)
    return outcomes[:, 0]


def next_leaders(rules: Rules, outcomes: np.ndarray) -> np.ndarray:
    """The side that leads after each round. Where the deal decides, they take turns."""
    seats = np.where(outcomes["leader"] == NOBODY, np.arange(len(outcomes)), outcomes["leader"])
    return seats % rules.sides


def duel(rules: Rules, policy: Policy, seed: int, count: int, threads: int) -> np.ndarray:
    """For each deal, the mean lead of `policy` over its rival when they swap sides, in points."""
    swapped = Policy(policy.rival_kind, policy.rival, policy.kind, policy.weights, policy.net)
    leads = np.zeros(count)
    for sign, players in ((1, policy), (-1, swapped)):
        outcomes = play_rounds(rules, players, seed, count, threads, leader=seed % rules.players)
        points = (outcomes["gains"] + outcomes["bonus"])[:, : rules.sides]
        leads += sign * (points[:, 0] - points[:, 1:].mean(axis=1)) / 2
    return leads
