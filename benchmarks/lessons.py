"""Measures each lesson's rule of thumb in self-play. Writes the file that ships.

python -m benchmarks.lessons
"""

import random
from collections import Counter
from functools import cache
from itertools import count

import msgspec
import numpy as np

import advisor
from advisor.analysis.simulation.estimates import Z95
from advisor.game.position import Position
from advisor.study.course.lessons import FIGURES_FILE, LESSONS, Figures, Measured
from benchmarks.positions import choices_in, match_states
from benchmarks.rules_of_thumb import RULES

WANTED = {False: 400, True: 150}  # choices for each rule: usual ones, and exceptions
FEWEST_MATCHES = 200
ROLLOUTS = 1000


def sampled(lesson: str) -> dict[bool, tuple[float, list[Position]]]:
    """For usual choices and for exceptions: their share of all choices, and a sample of them."""
    rng, met, looked_at = random.Random("lessons"), Counter(), 0
    found: dict[bool, list[Position]] = {False: [], True: []}
    for number in count():
        for position in choices_of(number):
            looked_at += 1
            if split := RULES[lesson].split(position):
                met[kind := RULES[lesson].is_exception(split)] += 1
                found[kind].append(position)
        if number >= FEWEST_MATCHES and all(met[kind] >= WANTED[kind] for kind in WANTED):
            break
    return {k: (met[k] / looked_at, rng.sample(found[k], WANTED[k])) for k in WANTED}


@cache
def choices_of(number: int) -> list[Position]:
    choices = choices_in(match_states(advisor.Rules.preset(), f"lessons/{number}"))
    return [match.position(match.round.turn) for match, _ in choices]


def tried(lesson: str, position: Position) -> tuple[bool, float, float]:
    """Whether the rule is right, the chance of that at random, and its gain."""
    advice = advisor.analyse(position, "champion", rollouts=ROLLOUTS, threads=1)
    field = "win" if LESSONS[lesson] == "win" else "expected"
    chosen, others = (
        [getattr(advice.find(option.move), field) for option in options]
        for options in RULES[lesson].split(position)
    )
    by_chance = len(chosen) / (len(chosen) + len(others))
    return max(chosen) > max(others), by_chance, np.mean(chosen) - np.mean(others)


def measured(lesson: str, share: float, positions: list[Position]) -> Measured:
    rows = np.array([tried(lesson, position) for position in positions])
    right, by_chance, gain = rows.mean(axis=0).round(4).tolist()
    right_ci, _, gain_ci = (Z95 * rows.std(axis=0, ddof=1) / len(rows) ** 0.5).round(4).tolist()
    return Measured(round(share, 4), len(rows), right, right_ci, by_chance, gain, gain_ci)


def main() -> None:
    found = {}
    for name in LESSONS:
        found[name] = Figures(*(measured(name, *each) for each in sampled(name).values()))
        print(name, found[name], flush=True)
    FIGURES_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(found)) + b"\n")


if __name__ == "__main__":
    main()
