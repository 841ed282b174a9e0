"""Whole rounds from fresh deals, with a policy at every seat."""

from functools import lru_cache

import numpy as np

from advisor.analysis.workers import run_sliced
from advisor.core.bits import ZEROS, Quad
from advisor.core.game.board import NO_MOVE
from advisor.core.game.table import View
from advisor.core.policy.choice import Policy
from advisor.core.search.dealing import BONEYARD, Dealer, Places, dealer_for, draw_deals
from advisor.core.search.rollout import OUTCOME, play_out
from advisor.game import Round, Rules


@lru_cache(maxsize=32)
def fresh_round(rules: Rules, leader: int = 0) -> tuple[View, Dealer]:
    """A free lead at the start of a match. The view has no hand, as the dealer deals them all."""
    sizes = [rules.hand_size] * rules.players + ([rules.boneyard] if rules.boneyard else [])
    owners = [*range(rules.players), BONEYARD][: len(sizes)]
    tiles = sorted(tile.code for tile in rules.tiles)
    anywhere = [(1 << len(sizes)) - 1] * len(tiles)
    places = Places._make(np.array(each, np.int64) for each in (sizes, owners, tiles, anywhere))
    return View(Round.begin(rules, rules.seats[leader]).table, 0), dealer_for(places)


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


def duel(rules: Rules, policy: Policy, seed: int, count: int, threads: int) -> np.ndarray:
    """For each deal, the mean lead of `policy` over its rival when they swap sides, in points."""
    swapped = Policy(policy.rival_kind, policy.rival, policy.kind, policy.weights, policy.net)
    leads = np.zeros(count)
    for sign, players in ((1, policy), (-1, swapped)):
        outcomes = play_rounds(rules, players, seed, count, threads, leader=seed % rules.players)
        points = (outcomes["gains"] + outcomes["bonus"])[:, : rules.sides]
        leads += sign * (points[:, 0] - points[:, 1:].mean(axis=1)) / 2
    return leads
