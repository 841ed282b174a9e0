"""The compiled rollouts against the plain reference, and that nobody in them peeks."""

import random
from dataclasses import replace

import numpy as np
import pytest

import advisor
from advisor.analysis.models import policy_for
from advisor.core.game.board import NO_MOVE
from advisor.core.game.table import View
from advisor.core.policy.choice import CLUB, HEURISTIC, NETWORK, RANDOM, choose
from advisor.core.search.dealing import BONEYARD, draw_deals
from advisor.core.search.rollout import OUTCOME, Deal, play_out, when_stuck
from advisor.game.match import Match
from advisor.game.tiles import mask_of, tiles_in
from tests.random_play import KINDS, rules_for, states_of
from tests.reference.game import ReferenceRound

pytestmark = pytest.mark.filterwarnings("ignore:overflow")  # the random numbers wrap on purpose


def compiled(match, policy, rng, move=NO_MOVE):
    rules, outcomes = match.rules, np.empty((1, 1), OUTCOME)
    owners = np.array([*range(rules.players), BONEYARD])
    deals = np.array([[*map(match.held, rules.seats), mask_of(match.boneyard), rng]])
    play_out(
        rules.kernel, policy, View(match.round.table, 0), owners, deals, np.array([move]), outcomes
    )
    return outcomes[0, 0]


def order_of_draws(match, rng):
    rules = match.rules.kernel._replace(keep=0)
    table, deal = match.round.table, Deal((0, 0, 0, 0), mask_of(match.boneyard), rng)
    while deal.boneyard:
        before = deal.boneyard
        table, deal = when_stuck(rules, table, deal)
        yield from tiles_in(before & ~deal.boneyard)


def by_reference(match, policy, rng):
    """The same round with the plain reference, and the policy run by the interpreter."""
    match = replace(match, boneyard=tuple(order_of_draws(match, rng)))
    hands = {seat: tiles_in(match.held(seat)) for seat in match.rules.seats}
    start = match.round
    reference = ReferenceRound(
        match.rules.settings, hands, match.boneyard, start.leader, start.score
    )
    while not reference.ending:
        if reference.moves():
            view = View(
                match.round.table,
                mask_of(advisor.Tile(*t) for t in reference.hands[reference.turn]),
            )
            code = choose(match.rules.kernel, policy, view, rng)
            move = next(move for move in match.round.moves(view.hand) if move.code == code)
            reference.play(move.tile, move.arms[0] if move.arms else move.matches)
            match = match.play_unchecked(move.action)
        else:
            reference.draw_or_pass()
            match = match.play_unchecked(match.when_stuck)
    return reference


def agrees(kind, policy_kind, seed):
    rules = replace(rules_for(kind, random.Random(seed)), first_lead="any")
    match, policy = Match.begin(rules, seed), policy_for(rules, policy_kind)
    outcome, reference = compiled(match, policy, seed), by_reference(match, policy, seed)
    end = reference.settle()
    return (
        rules.score_from(outcome["gains"]) == tuple(reference.score)
        and rules.score_from(outcome["bonus"]) == end.bonuses
        and (None, "out", "block", "target")[outcome["ending"]] == reference.ending
        and dict(enumerate(rules.seats)).get(outcome["leader"]) == end.next_leader
    )


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_random_rollouts_match_the_reference(kind):
    rounds = 1000 if kind == "mixed" else 250
    assert [seed for seed in range(rounds) if not agrees(kind, RANDOM, seed)] == []


@pytest.mark.parametrize("kind", ["znif", "mixed"])
def test_the_compiled_heuristic_plays_as_the_factors_shown(kind):
    assert [seed for seed in range(100) if not agrees(kind, HEURISTIC, seed)] == []


@pytest.mark.parametrize("policy", [NETWORK, CLUB])
def test_the_compiled_network_and_club_player_play_as_the_interpreter_does(policy):
    assert [s for s in range(30) if not agrees("mixed" if s % 2 else "znif", policy, s)] == []


@pytest.mark.parametrize("kind", [HEURISTIC, NETWORK, CLUB])
def test_a_reply_never_depends_on_who_holds_the_hidden_tiles(kind):
    """Left replies alike when Top and Right swap hands, though the round goes on differently."""
    position = advisor.sample("opening-lead")
    rules, dealer = position.rules, position.dealer
    deals = draw_deals(dealer, 1, 0, 1500)
    codes = np.array([move.code for move in position.legal_moves()])
    found = []
    for dealt in (deals, np.ascontiguousarray(deals[:, [0, 2, 1, 3]])):
        found.append(np.empty((len(deals), len(codes)), OUTCOME))
        view, owners = View(position.round.table, position.held), dealer.places.owners
        play_out(rules.kernel, policy_for(rules, kind), view, owners, dealt, codes, found[-1])
    assert (found[0]["reply"] == found[1]["reply"]).all()
    assert found[0]["reply"].any()
    assert (found[0]["gains"] != found[1]["gains"]).any()


@pytest.mark.parametrize("level", ["novice", "beginner", "champion"])
def test_advice_is_the_same_whoever_holds_the_hidden_tiles(level):
    match = list(states_of(advisor.Rules.preset(), 3))[6]
    seat, dealt = match.round.turn, list(match.dealt)
    one, other = [n for n, name in enumerate(match.rules.seats) if name != seat][:2]
    exchange = sum(tiles_in(match.held(match.rules.seats[n]))[0].mask for n in (one, other))
    dealt[one] ^= exchange
    dealt[other] ^= exchange
    answers = [
        advisor.analyse(
            g.position(seat), level, rollouts=None if level == "novice" else 50
        ).to_dict()
        for g in (match, replace(match, dealt=tuple(dealt)))
    ]
    assert answers[0] == answers[1]
    assert answers[0]["moves"]
