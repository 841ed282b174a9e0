"""Checks on the numbers that callers pass in."""

from numbers import Integral

from advisor.analysis.levels import MAX_ROLLOUTS
from advisor.analysis.workers import all_cores
from advisor.errors import AdvisorError
from advisor.game.rules import Rules
from advisor.records import read_rules

MAX_THREADS = 1024


def whole_number(name: str, value: object, lowest: int, highest: int) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not lowest <= int(value) <= highest
    ):
        raise AdvisorError(
            f"{name} cannot be {value!r}",
            remedy=f"use a whole number from {lowest:,} to {highest:,}",
        )
    return int(value)


def checked_seed(seed: int | None) -> int:
    return 0 if seed is None else whole_number("The seed", seed, 0, 2**63 - 1)


def checked_threads(threads: int | None) -> int:
    return all_cores() if threads is None else whole_number("Threads", threads, 1, MAX_THREADS)


def checked_rollouts(rollouts: int) -> int:
    """0 ranks by the heuristic alone."""
    if whole_number("Rollouts", rollouts, 0, MAX_ROLLOUTS) == 1:
        raise AdvisorError(
            "One rollout has no standard error", remedy="use 2 or more, or 0 for none"
        )
    return int(rollouts)


def checked_rules(rules: str | Rules) -> Rules:
    """From a preset's name with any changes, such as "muggins, players: 3"."""
    return rules if isinstance(rules, Rules) else read_rules(str(rules))
