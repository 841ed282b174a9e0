"""Against far longer runs: how often intervals cover, and what two parts of champion save.

python -m benchmarks.accuracy [POSITIONS]
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

import advisor
from advisor.analysis.levels import LEVELS, Level
from advisor.analysis.simulation.estimates import Z95, Estimates
from advisor.analysis.simulation.opposition import Opposition
from advisor.analysis.simulation.valuation import Simulator, evaluate
from advisor.core.search.tally import POINTS, WIN
from advisor.game.position import Position
from benchmarks.positions import random_choices

LONG_RUN = 40_000
SEEDS = 3
CHAMPION = LEVELS["champion"]


def estimates(position: Position, level: Level, seed: int) -> Estimates:
    return evaluate(
        Simulator(Opposition(position, level, seed, 1), position.legal_moves())
    ).estimates


def long_run(position: Position, level: Level) -> Estimates:
    exact = level.adaptive and position.dealer.total <= LONG_RUN
    return estimates(position, replace(level, rollouts=LONG_RUN, adaptive=exact), 10**9)


def covered(short: Estimates, long: Estimates, measure: int) -> Iterator[bool]:
    """The long run's own small error is allowed for."""
    for move in range(len(short.rollouts)):
        if short.stderr(measure, move) > 1e-6:
            error = np.hypot(short.stderr(measure, move), long.stderr(measure, move))
            yield abs(short.means[move, measure] - long.means[move, measure]) <= Z95 * error


def choice(position: Position, level: Level, measure: int, seed: int) -> tuple[int, int]:
    """The move played, and the rollouts that it took."""
    spent = [0]
    moves = position.legal_moves()
    run = Simulator(Opposition(position, level, seed, 1), moves, lambda done, _: spent.append(done))
    return evaluate(run, to_choose=True).estimates.ranking(measure, position.rules.target)[
        0
    ], spent[-1]


def measure_one(position: Position, first_seed: int) -> dict[str, list[float]]:
    found: dict[str, list[float]] = defaultdict(list)
    seeds = range(first_seed, first_seed + SEEDS)
    for level in (LEVELS["legend"], CHAMPION):
        long = long_run(position, level)
        for seed in seeds:
            short = estimates(position, level, seed)
            found[f"{level.name} covers points"] += covered(short, long, POINTS)
            found[f"{level.name} covers win"] += covered(short, long, WIN)
    chances = 100 * long.means[:, WIN]
    variants = {
        "champion": (CHAMPION, WIN),
        "no-match": (CHAMPION, POINTS),
        "no-adaptive": (replace(CHAMPION, adaptive=False), WIN),
    }
    for seed in seeds:
        played = {name: choice(position, *variant, seed) for name, variant in variants.items()}
        for name, (move, spent) in played.items():
            found[f"{name} rollouts"].append(spent)
            found[f"{name} % of a match lost"].append(chances.max() - chances[move])
    return found


def main(positions: str = "100") -> None:
    found = defaultdict(list)
    chosen = islice(random_choices(advisor.Rules.preset(), "accuracy"), int(positions))
    for number, position in enumerate(chosen):
        for name, values in measure_one(position, number * SEEDS).items():
            found[name].append((sum(values), len(values)))
    for name, pairs in found.items():
        sums, counts = np.array(pairs, float).T
        mean = sums.sum() / counts.sum()
        error = Z95 * np.sqrt(((sums - mean * counts) ** 2).sum()) / counts.sum()
        print(f"{name}: {mean:.4f} ±{error:.4f} over {counts.sum():.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
