"""Fitting the network to the results of its own play, by gradient descent.

Values and results are both taken relative to their mean over a choice, so a good or bad deal
cancels. The descent is in floating point, and the rounds are played by the rounded weights.
"""

from functools import partial

import numpy as np

from advisor.analysis import Progress, run_all
from advisor.analysis.simulation.self_play import fresh_round
from advisor.core.learning import Examples, find_examples
from advisor.core.policy.network import OUTPUT, PHASES, SHAPE
from advisor.core.policy.simd import ONE, aligned
from advisor.core.search.dealing import draw_deals
from advisor.game import Rules

# A step's work is split the same way on any number of threads, so one seed gives one network.
_PARTS = 2
_ROWS_A_PART = 2048
_ROUNDS_A_PART = 128  # at most

_RATE = 0.003  # Adam's step size at the start; it falls to nothing in a straight line
_MOMENTUM = 0.9
_SMOOTHING = 0.995


def examples_for(rules: Rules, net: np.ndarray, seed: int, part: int) -> Examples:
    opening, dealer = fresh_round(rules)
    deals = draw_deals(dealer, seed, part * _ROUNDS_A_PART, _ROUNDS_A_PART)
    kernel = rules.kernel._replace(at_once=rules.kernel.exact)
    if kernel.exact:  # from any score, to learn that a count is worth only what it scores
        score = np.random.default_rng([seed, part]).integers(rules.target, size=rules.sides)
        table = opening.table._replace(score=rules.kernel_score(tuple(score.tolist())))
        opening = opening._replace(table=table)
    inputs, results = np.zeros((_ROWS_A_PART, OUTPUT), np.int16), np.zeros(_ROWS_A_PART)
    room = Examples(inputs, results, *np.zeros((2, _ROWS_A_PART), np.int64))
    rows = find_examples(kernel, net, opening, dealer.places.owners, deals, room)
    return Examples._make(each[:rows] for each in room)


def gradient_of(net: np.ndarray, found: Examples) -> np.ndarray:
    """Of half the squared error, for weights of the network's SHAPE in which ONE is 1."""
    gradient = np.zeros_like(net)
    for phase, (weights, slope) in enumerate(zip(net, gradient, strict=True)):
        rows, (linear, square) = found.phases == phase, weights[OUTPUT:]
        inputs, choices = found.inputs[rows].astype(net.dtype), found.choices[rows]
        active = np.maximum(inputs @ weights[:OUTPUT], 0)
        squares = active**2
        errors = active @ linear + squares @ square - found.results[rows]
        errors -= np.bincount(choices, errors)[choices] / np.bincount(choices)[choices]
        errors = errors.astype(net.dtype)
        slope[OUTPUT:] = errors @ active, errors @ squares
        by_unit = errors[:, None] * (active > 0) * (linear + 2 * square * active)
        slope[:OUTPUT] = inputs.T @ by_unit
    return gradient


def _part(rules: Rules, net: np.ndarray, seed: int, part: int) -> np.ndarray:
    found = examples_for(rules, aligned(net), seed, part)
    return gradient_of(net / ONE, found)


def train(
    rules: Rules, steps: int, seed: int, threads: int, progress: Progress, first: np.ndarray | None
) -> np.ndarray:
    """A network of that SHAPE, from nothing or from the `first`. Each step plays new rounds."""
    # Steps are taken as if every input had a mean of 0 and a spread of about 1.
    inputs = examples_for(rules, aligned(np.zeros(SHAPE)), seed, 0).inputs
    scale = np.append(1 / inputs.std(axis=0).clip(0.5), (1, 0.5)).astype(np.float32)[:, None]
    centre = np.append(inputs.mean(axis=0) * (np.arange(OUTPUT) > 0), (0, 0)).astype(np.float32)

    def in_weights(change: np.ndarray) -> np.ndarray:
        change = ONE * scale * change
        change[:, 0] -= centre @ change
        return change

    noise = np.random.default_rng(seed).normal(0, 0.05, SHAPE[1:]).astype(np.float32)
    noise[:OUTPUT] *= inputs.max(axis=0)[:, None] > 0
    net = in_weights(np.stack([noise] * PHASES)) if first is None else first.astype(np.float32)
    net, rate = net.reshape(SHAPE), _RATE if first is None else _RATE / 2
    mean, square = np.zeros((2, PHASES + 1, *SHAPE[1:]), np.float32)
    for step in range(steps):
        parts = range(step * _PARTS, (step + 1) * _PARTS)
        gradient = np.add(*run_all(partial(_part, rules, net.round(), seed), parts, threads))
        gradient = scale * (gradient - centre[:, None] * gradient[:, :1])
        # The phases also take a step together, so that each learns from the others' examples.
        gradient = np.concatenate((gradient, gradient.sum(axis=0, keepdims=True)))
        mean += (1 - _MOMENTUM) * (gradient - mean)
        square += (1 - _SMOOTHING) * (gradient**2 - square)
        unbiased = (1 - _SMOOTHING ** (step + 1)) ** 0.5 / (1 - _MOMENTUM ** (step + 1))
        # The 1 keeps inputs that are hardly ever on from taking full steps on a few samples.
        change = rate * (1 - step / steps) * unbiased * mean / (np.sqrt(square) + 1)
        net -= in_weights(change[:PHASES] / 2 + change[PHASES])
        progress(step + 1, steps)
    return net.round().astype(np.int16)
