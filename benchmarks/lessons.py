"""Measures the lessons' rules of thumb and the sayings in self-play. Writes the file that ships.

python -m benchmarks.lessons [COURSE or RULE ...]

All rules of a course go through one shuffled pool of choices, so most positions are valued once for
several. The rules were shaped on matches with other seeds.
"""

import random
import sys
from functools import cache

import msgspec
import numpy as np

import advisor
from advisor.analysis.simulation.estimates import Z95
from advisor.game.match import Match
from advisor.game.position import Position
from advisor.study.course.lessons import COURSES, FIGURES_FILE, LESSONS, Figures, Measured, figures
from benchmarks.positions import choices_in, match_states
from benchmarks.rules_of_thumb import RULES, SAYINGS, Rule, Split

USUAL, EXCEPTIONS = 400, 150  # choices for each rule, or as many as the pool has
MATCHES = 400
CLOSE = {"blocking": 3, "respecting": 3}  # times as many choices, to tell a rule from its exception
RARE = {"blocking": 1100}  # matches
ROLLOUTS = 1000


def choices_and_leads(rules: advisor.Rules, seed: str) -> list[Match]:
    """The game before each choice of a match, with the leads of later rounds, which are free."""
    states = match_states(rules, seed)
    leads = [each.next_round() for each in states if each.round.is_over and not each.winners]
    return [*leads, *(match for match, _ in choices_in(states))]


@cache
def pool_of(course: str, size: int) -> list[Position]:
    rules = advisor.Rules.preset(course)
    matches = (m for number in range(size) for m in choices_and_leads(rules, f"lessons/{number}"))
    pool = [match.position(match.round.turn) for match in matches]
    random.Random("lessons").shuffle(pool)
    return pool


@cache
def values_in(position: Position) -> dict[str, dict[str, float]]:
    """Of each move, by each rank."""
    advice = advisor.analyse(position, "champion", rollouts=ROLLOUTS, threads=1)
    return {str(move): {"points": move.expected, "win": move.win} for move in advice.moves}


def sampled(
    rule: Rule, pool: list[Position], is_saying: bool, times: int
) -> list[tuple[float, list]]:
    """For usual choices and for exceptions: their share of all choices, and a sample of them."""
    usual, exceptions, looked_at = [], [], 0
    for position in pool:
        looked_at += 1
        if split := rule.split(position):
            is_exception = rule.is_exception(split)
            exceptions += [split] * is_exception
            usual += [split] * (is_saying or not is_exception)
        if len(usual) >= times * USUAL and len(exceptions) >= times * EXCEPTIONS:
            break
    found = (usual, USUAL), (exceptions, EXCEPTIONS)
    return [(len(splits) / looked_at, splits[: times * wanted]) for splits, wanted in found]


def tried(split: Split, rank: str) -> tuple[bool, float, float]:
    """Whether the rule is right, the chance of that at random, and its gain."""
    values = values_in(split.chosen[0].position)
    chosen, others = ([values[str(option.move)][rank] for option in options] for options in split)
    by_chance = len(chosen) / (len(chosen) + len(others))
    return max(chosen) > max(others), by_chance, np.mean(chosen) - np.mean(others)


def measured(rank: str, share: float, splits: list[Split]) -> Measured:
    rows = np.array([tried(split, rank) for split in splits])
    right, by_chance, gain = rows.mean(axis=0).round(4).tolist()
    right_ci, _, gain_ci = (Z95 * rows.std(axis=0, ddof=1) / len(rows) ** 0.5).round(4).tolist()
    return Measured(round(share, 4), len(rows), right, right_ci, by_chance, gain, gain_ci)


def main(*wanted: str) -> None:
    found = figures()
    for course in COURSES:
        rules = {name: RULES[name] for name in COURSES[course]}
        for name, rule in (rules | SAYINGS if course == "block" else rules).items():
            if wanted and not {name, course} & {*wanted}:
                continue
            pool = pool_of(course, RARE.get(name, MATCHES))
            samples = sampled(rule, pool, name in SAYINGS, CLOSE.get(name, 1))
            found[name] = Figures(*(measured(LESSONS.get(name, "points"), *s) for s in samples))
            print(name, found[name], flush=True)
    FIGURES_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(found)) + b"\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
