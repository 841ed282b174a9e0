"""The levels of the AI, and checks on the other settings that callers pass in."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Literal

from advisor.analysis.workers import all_cores
from advisor.errors import AdvisorError
from advisor.game import Rules
from advisor.messages import say
from advisor.records import read_rules
from advisor.text.grammar import unknown

MAX_ROLLOUTS = 10_000_000
MAX_THREADS = 1024

WeightChanges = tuple[tuple[str, float], ...]  # by a factor's name


@dataclass(frozen=True)
class Level:
    name: str
    rollouts: int  # for each move; 0 ranks by the heuristic alone
    # The arena can switch each of champion's parts off by itself.
    learned: bool = False  # the simulated players are the network, not the heuristic
    reads_plays: bool = False
    adaptive: bool = False  # drops hopeless moves early, and weighs every deal when few remain
    plays_for_match: bool = False  # when it plays; an analysis is told how to rank
    learns_styles: bool = False  # from the plays that it reads, through the match
    takes_shortcut: bool = True
    weights: WeightChanges = ()


LEVELS: dict[str, Level] = {
    level.name: level
    for level in (
        Level("novice", 0),
        Level("beginner", 200),
        Level("casual", 350),
        Level("average", 500),
        Level("skilled", 650),
        Level("sharp", 800),
        Level("expert", 950),
        Level("master", 1100),
        Level("legend", 1250),
        Level(
            "champion",
            4000,
            learned=True,
            reads_plays=True,
            adaptive=True,
            plays_for_match=True,
            learns_styles=True,
            takes_shortcut=False,
        ),
    )
}

DEFAULT_LEVEL = "champion"  # of the dashboard and the terminal


def usual_rank(rules: Rules) -> Literal["points", "win"]:
    """What leads unless the user chooses. Under an exact finish, more points can be worse."""
    return "win" if rules.kernel.exact else "points"


def level_for(name: str, rollouts: int | None = None, read_plays: bool = True) -> Level:
    key = str(name).strip().lower()
    if not (level := LEVELS.get(key)):
        raise unknown("analysis.unknown-level", key, LEVELS)
    if rollouts is not None:
        level = replace(level, rollouts=checked_rollouts(rollouts))
    return replace(level, reads_plays=level.reads_plays and read_plays)


def whole_number(id: str, value: object, lowest: int, highest: int) -> int:
    """Any other value raises the error `id`."""
    if isinstance(value, Integral) and type(value) is not bool and lowest <= int(value) <= highest:
        return int(value)
    remedy = say("analysis.whole-number", lowest=lowest, highest=highest)
    raise AdvisorError(id, remedy=remedy, value=repr(value))


def checked_seed(seed: int | None) -> int:
    return 0 if seed is None else whole_number("analysis.wrong.seed", seed, 0, 2**63 - 1)


def checked_threads(threads: int | None) -> int:
    if threads is None:
        return all_cores()
    return whole_number("analysis.wrong.threads", threads, 1, MAX_THREADS)


def checked_rollouts(rollouts: int) -> int:
    """0 ranks by the heuristic alone."""
    if whole_number("analysis.wrong.rollouts", rollouts, 0, MAX_ROLLOUTS) == 1:
        raise AdvisorError("analysis.one-rollout")
    return int(rollouts)


def checked_rules(rules: str | Rules) -> Rules:
    """From a preset's name with any changes, such as "muggins, players: 3"."""
    return rules if isinstance(rules, Rules) else read_rules(str(rules))
