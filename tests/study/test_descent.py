"""Training: its examples, its gradient, and that it learns."""

import random

import numpy as np
import pytest

import advisor
from advisor.analysis.models import FAMILIES, network_for, policy_for
from advisor.analysis.simulation.self_play import duel, fresh_round
from advisor.core.game.board import NO_MOVE
from advisor.core.learning import write_inputs
from advisor.core.policy import features
from advisor.core.policy.choice import HEURISTIC, NETWORK
from advisor.core.policy.network import OUTPUT, SHAPE, move_value, phase_of, turn_layer
from advisor.core.policy.simd import ONE, aligned
from advisor.core.search.dealing import draw_deals
from advisor.core.search.rollout import OUTCOME, play_out
from advisor.study.descent import examples_for, gradient_of, train
from tests.random_play import rules_for, states_of

ZNIF = advisor.Rules.preset()


def quiet(done, total):
    pass


def plain_values(net, inputs, phases):
    """In floating point, for weights in which ONE is 1."""
    hidden = np.stack([inputs @ weights[:OUTPUT] for weights in net])[phases, range(len(phases))]
    active = np.maximum(hidden, 0)
    return (active * net[phases, OUTPUT] + active**2 * net[phases, OUTPUT + 1]).sum(axis=1), hidden


def test_each_block_of_measures_fills_its_rows():
    position, kernel = advisor.sample("tempting-score"), ZNIF.kernel
    view, move = position.view, position.legal_moves()[2].code
    others = features.others_of(kernel, view)
    board, measures = features.move_measures(view, others, move)
    scoring = features.score_measures(kernel, view, others, board, move)
    assert len(features.turn_measures(kernel, view, others)) == features.HAND
    assert len(measures) == features.SCORE_MEASURES - features.MOVE_MEASURES
    assert len(scoring) == features.TILE - features.SCORE_MEASURES


@pytest.mark.parametrize("name", ["znif", "block", "all-fives"])
def test_play_values_a_move_as_training_does(name):
    rules = advisor.Rules.preset(name)
    net, kernel = network_for(rules), rules.kernel
    for match in list(states_of(rules, 1))[:30]:
        position = match.position(match.round.turn or "bottom")
        for move in position.legal_moves()[:2]:
            view, inputs = position.view, np.zeros((1, OUTPUT))
            others, phase = features.others_of(kernel, view), phase_of(view.hand & ~move.tile.mask)
            shared = turn_layer(kernel, net, view, others)
            write_inputs(kernel, view, move.code, inputs[0])
            (value,), _ = plain_values(net.reshape(SHAPE) / ONE, inputs, [phase])
            played = move_value(kernel, net, view, others, shared, move.code)
            assert played == pytest.approx(value, abs=0.1)


def test_no_hidden_unit_leaves_its_sixteen_bits():
    games = [*FAMILIES.values(), *(rules_for("mixed", random.Random(-n)) for n in range(1, 30))]
    for rules in games:
        net = network_for(rules)
        found = examples_for(rules, net, 77, 0)
        weights = net.reshape(SHAPE).astype(np.float32) / ONE
        _, hidden = plain_values(weights, found.inputs, found.phases)
        assert np.abs(hidden).max(initial=0) < 2**15 / ONE, rules


def test_the_gradient_is_that_of_the_error_within_each_choice():
    found = examples_for(ZNIF, network_for(ZNIF), 1, 0)
    net = network_for(ZNIF).reshape(SHAPE) / ONE + np.random.default_rng(1).normal(0, 1e-3, SHAPE)

    def error(weights):
        misses = plain_values(weights, found.inputs, found.phases)[0] - found.results
        return (
            sum(
                misses[found.choices == c].var() * (found.choices == c).sum()
                for c in {*found.choices}
            )
            / 2
        )

    nudge = np.random.default_rng(0).normal(0, 1e-8, SHAPE)
    change = error(net + nudge) - error(net)
    assert change == pytest.approx((gradient_of(net, found) * nudge).sum(), rel=1e-3)


def test_the_first_examples_are_the_leads_played_out():
    found, (opening, dealer) = examples_for(ZNIF, network_for(ZNIF), 5, 0), fresh_round(ZNIF)
    deals, outcomes = draw_deals(dealer, 5, 0, 1), np.empty((1, 1), OUTCOME)
    policy, free = policy_for(ZNIF, NETWORK), np.array([NO_MOVE])
    play_out(ZNIF.kernel, policy, opening, dealer.places.owners, deals, free, outcomes)
    points, leads = (outcomes["gains"] + outcomes["bonus"])[0, 0], found.choices == 0
    values, _ = plain_values(policy.net.reshape(SHAPE) / ONE, found.inputs, found.phases)
    assert leads.sum() == 7
    assert found.results[values[leads].argmax()] == points[0] - points[1]


@pytest.mark.slow
def test_training_learns_and_repeats_on_any_threads():
    rules = FAMILIES["all-fives"]
    assert (train(rules, 2, 1, 1, quiet, None) == train(rules, 2, 1, 2, quiet, None)).all()
    policy = policy_for(rules, HEURISTIC)._replace(kind=NETWORK)
    nets = (aligned(train(rules, steps, 1, 2, quiet, None)) for steps in (1, 50))
    early, later = (duel(rules, policy._replace(net=net), 3, 1500, 2).mean() for net in nets)
    assert later > early + 5


def test_training_can_start_from_another_games_network():
    first = network_for(FAMILIES["block"])
    net = aligned(train(advisor.Rules.preset("brazilian"), 1, 1, 1, quiet, first))
    assert 0 < np.abs(net - first).mean() < 0.005 * ONE
