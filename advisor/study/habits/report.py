"""Many reviews summed up as a coach would: the rate of loss, behaviours and mistakes."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

import numpy as np

from advisor.analysis.simulation.estimates import Z95
from advisor.display import Displayed, as_notes, as_plot, topic
from advisor.errors import AdvisorError
from advisor.game.position import FORMAT
from advisor.study.habits.behaviours import lesson_for
from advisor.study.habits.evidence import Tally, behaviours_shown
from advisor.study.habits.findings import (
    EXAMPLES,
    Behaviour,
    Habit,
    MatchMistake,
    ReviewedMatch,
    described_mistakes,
    mistakes_in,
)
from advisor.study.habits.matches import ReviewedChoice, RoundStage

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

LEVELS_FILE = Path(__file__).parent / "levels.json"

_MOST_PERIODS = 8
_FEWEST_CHOICES = 30  # in a period, unless there is only one
_HABITS = 3


class Rate(NamedTuple):
    """What is lost at a choice, on average. Each `_ci` is half of a 95% interval."""

    choices: int
    points: float
    points_ci: float | None  # None for a single choice
    win: float
    win_ci: float | None


class Period(NamedTuple):
    first: str  # dates
    last: str
    matches: int
    rate: Rate


def rate_of(losses: Iterable[tuple[float, float]]) -> Rate:
    values = np.array(list(losses))
    points, win = values.mean(axis=0).tolist()
    if len(values) == 1:
        return Rate(1, points, None, win, None)
    points_ci, win_ci = (Z95 * values.std(axis=0, ddof=1) / len(values) ** 0.5).tolist()
    return Rate(len(values), points, points_ci, win, win_ci)


def _rate(choices: Iterable[ReviewedChoice]) -> Rate:
    return rate_of((choice.points_lost, choice.win_lost) for choice in choices)


@cache
def level_rates(family: str) -> dict[str, Rate]:
    """What the built-in players lose when champion judges them, from `benchmarks/levels.py`."""
    stored = json.loads(LEVELS_FILE.read_text(encoding="utf-8"))[family]
    return {player: Rate(*rate) for player, rate in stored.items()}


@topic("habits")
@dataclass(frozen=True)
class Habits(Displayed):
    """The own seat's choices in many matches of one family of games. Get one from `habits`."""

    family: str
    level: str  # that judged them
    matches: tuple[ReviewedMatch, ...]  # the oldest first
    left_out: int  # matches of other families

    @cached_property
    def choices(self) -> list[ReviewedChoice]:
        return [choice for match in self.matches for choice in match.review.choices]

    @property
    def rate(self) -> Rate:
        return _rate(self.choices)

    @property
    def levels(self) -> dict[str, Rate]:
        return level_rates(self.family)

    @property
    def periods(self) -> list[Period]:
        """Runs of matches, long enough for each rate to mean something."""
        count = len(self.matches)
        parts = max(min(_MOST_PERIODS, count, len(self.choices) // _FEWEST_CHOICES), 1)
        runs = (
            self.matches[a:b] for a, b in pairwise(count * i // parts for i in range(parts + 1))
        )
        return [
            Period(
                run[0].date, run[-1].date, len(run), _rate(c for m in run for c in m.review.choices)
            )
            for run in runs
        ]

    @property
    def by_stage(self) -> dict[RoundStage, Rate]:
        stages = {
            stage: [c for c in self.choices if c.stage == stage] for stage in get_args(RoundStage)
        }
        return {stage: _rate(choices) for stage, choices in stages.items() if choices}

    @cached_property
    def mistakes(self) -> list[MatchMistake]:
        return mistakes_in(self.matches)

    @property
    def worst(self) -> list[MatchMistake]:
        return self.mistakes[:EXAMPLES]

    @property
    def rounds(self) -> int:
        return sum(match.review.rounds for match in self.matches)

    @cached_property
    def behaviours(self) -> list[Behaviour]:
        """The costliest in points first; none with too little evidence."""
        found = (self._behaviour(*each) for each in behaviours_shown(self.choices).items())
        return sorted(found, key=lambda behaviour: -behaviour.points)

    def _behaviour(self, name: str, counts: Tally) -> Behaviour:
        followed = set(counts.followed)
        mistakes = tuple(each for each in self.mistakes if each.choice in followed)
        points = sum(choice.points_lost for choice in counts.followed)
        return Behaviour(
            behaviour=name,
            choices=counts.choices,
            followed=len(counts.followed),
            network=counts.network,
            cost=points / self.rounds,
            points=points,
            win=sum(choice.win_lost for choice in counts.followed),
            lesson=lesson_for(name, (each.mistake.cause for each in mistakes)),
            mistakes=mistakes,
        )

    @property
    def notes(self) -> tuple[str, ...]:
        """What is to be said beside `behaviours`, such as that the evidence is too little."""
        return as_notes(self)

    @cached_property
    def by_cause(self) -> list[Habit]:
        """The costliest first. Losses too small to be graded have no cause."""
        total, found = sum(choice.points_lost for choice in self.choices), []
        for cause in dict.fromkeys(each.mistake.cause for each in self.mistakes):
            mistakes = tuple(each for each in self.mistakes if each.mistake.cause == cause)
            points = sum(each.choice.points_lost for each in mistakes)
            found.append(Habit(cause, points, points / total if total else 0.0, mistakes))
        return sorted(found, key=lambda habit: -habit.points)

    @property
    def costliest(self) -> list[Habit]:
        return [habit for habit in self.by_cause if habit.cause != "spread"][:_HABITS]

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `znif habits`."""
        return {
            "format": FORMAT,
            "family": self.family,
            "level": self.level,
            "left_out": self.left_out,
            "rate": self.rate._asdict(),
            "levels": {name: rate._asdict() for name, rate in self.levels.items()},
            "periods": [p._asdict() | {"rate": p.rate._asdict()} for p in self.periods],
            "by_stage": {stage: rate._asdict() for stage, rate in self.by_stage.items()},
            "by_cause": [habit.to_dict() for habit in self.by_cause],
            "rounds": self.rounds,
            "behaviours": [behaviour.to_dict() for behaviour in self.behaviours],
            "notes": list(self.notes),
            "worst": described_mistakes(self.worst),
            "habits": [
                {"cause": h.cause, "text": h.text, "examples": described_mistakes(h.examples)}
                for h in self.costliest
            ],
            "matches": [_described(match) for match in self.matches],
        }

    def table(self) -> "DataFrame":
        """A row for each match."""
        import pandas as pd

        return pd.json_normalize([_described(match) for match in self.matches], sep="_")

    def plot(self) -> "Figure":
        """The points lost a choice over time, beside the built-in players'."""
        return as_plot(self)

    def __repr__(self) -> str:
        return f"<Habits in {len(self.matches)} matches: {self.rate.points:.2f} points a choice>"


def _described(match: ReviewedMatch) -> dict[str, Any]:
    luck = match.review.luck
    rate = _rate(match.review.choices)._asdict()
    return {"name": match.name, "date": match.date, **rate, "luck": luck and luck.to_dict()}


def habits_in(matches: Sequence[ReviewedMatch], level: str, family: str | None = None) -> Habits:
    """Points differ between games, so it takes one family: by default the most played."""
    matches = sorted((match for match in matches if match.review.choices), key=lambda m: m.date)
    counts = Counter(match.review.family for match in matches)
    family = family or next(iter(counts.most_common(1)), ("",))[0]
    if counts and not counts[family]:
        raise AdvisorError(
            "None of the matches is of that game",
            remedy="name another, or leave it out",
        )
    if not counts:
        raise AdvisorError(
            "No match has a choice to judge",
            remedy="follow or play one, or name play-by-play records",
        )
    kept = tuple(match for match in matches if match.review.family == family)
    return Habits(family, level, kept, len(matches) - len(kept))
