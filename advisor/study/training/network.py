"""Training the rollout network by self-play."""

from functools import partial

import numpy as np

from advisor.analysis.simulation.selfplay import fresh_round
from advisor.analysis.simulation.simulator import Progress
from advisor.analysis.workers import run_all
from advisor.core.learning import learn, new_workspace
from advisor.core.policy.network import OUTPUT, SHAPE
from advisor.core.policy.simd import aligned
from advisor.core.search.dealing import draw_deals
from advisor.game.rules import Rules

# A step's rounds are split the same way on any number of threads, so one seed gives one network.
_PARTS = 2
_ROUNDS_A_PART = 64

_RATE = 0.005  # Adam's step size at the start; it falls to nothing in a straight line
_MOMENTUM = 0.9
_SMOOTHING = 0.995


def _gradient(rules: Rules, net: np.ndarray, seed: int, part: int) -> np.ndarray:
    opening, dealer = fresh_round(rules)
    deals = draw_deals(dealer, seed, part * _ROUNDS_A_PART, _ROUNDS_A_PART)
    work, kernel = new_workspace(), rules.kernel
    if kernel.exact:  # from any score, to learn that a count is worth only what it scores
        score = np.random.default_rng([seed, part]).integers(rules.target, size=rules.sides)
        table = opening.table._replace(score=rules.kernel_score(tuple(score.tolist())))
        opening = opening._replace(table=table)
    learn(kernel._replace(at_once=kernel.exact), net, opening, dealer.places.owners, deals, work)
    return work.gradient


def train(rules: Rules, steps: int, seed: int, threads: int, progress: Progress) -> np.ndarray:
    """A network trained from nothing. Each step learns from new rounds of its own play."""
    net = aligned(np.random.default_rng(seed).normal(0, 0.08, SHAPE))
    net[OUTPUT] *= 2
    mean, square = np.zeros_like(net), np.zeros_like(net)
    for step in range(steps):
        parts = range(step * _PARTS, (step + 1) * _PARTS)
        gradient = np.sum(run_all(partial(_gradient, rules, net, seed), parts, threads), axis=0)
        mean += (1 - _MOMENTUM) * (gradient - mean)
        square += (1 - _SMOOTHING) * (gradient**2 - square)
        unbiased = (1 - _SMOOTHING ** (step + 1)) ** 0.5 / (1 - _MOMENTUM ** (step + 1))
        # The 1 keeps inputs that are hardly ever on from taking full steps on a few samples.
        net -= _RATE * (1 - step / steps) * unbiased * mean / (np.sqrt(square) + 1)
        progress(step + 1, steps)
    return net
