"""Many reviews summed up as a coach would: the rate of loss, behaviours and mistakes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, get_args

import msgspec
import numpy as np

from advisor.analysis import DEFAULT_LEVEL, FAMILIES, Z95
from advisor.display import Charted, DataFrame
from advisor.errors import AdvisorError
from advisor.game import FORMAT, Rules, json_keys, json_of
from advisor.study.habits import matches as kept
from advisor.study.habits.behaviours import lesson_for
from advisor.study.habits.evidence import Tally, behaviours_shown, likeliest
from advisor.study.habits.matches import MatchMistake, ReviewedChoice, ReviewedMatch, RoundStage
from advisor.text.grammar import listed, quoted

LEVELS_FILE = Path(__file__).parent / "levels.json"
JUDGE = "champion"  # of the built-in players
UNNAMED = "-"  # the player of the matches with no name, where others have several
EXAMPLES = 3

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


@json_keys("behaviour text choices followed network cost points win lesson examples")
class Behaviour(NamedTuple):
    """Something that the player does even where it is clearly worse than another move."""

    behaviour: str
    choices: int  # in which it was clearly worse
    followed: int  # of those, by the player
    network: int  # and by the network alone
    cost: float  # points a round
    points: float  # lost in all
    win: float  # winning chance lost in all
    lesson: str
    mistakes: tuple[MatchMistake, ...]  # the worst first
    rules: Rules

    @property
    def examples(self) -> tuple[MatchMistake, ...]:
        return self.mistakes[:EXAMPLES]

    @property
    def text(self) -> str:
        from advisor.views.words.habits import behaviour_line

        return behaviour_line(self)

    def __repr__(self) -> str:
        times = f"{self.followed} of {self.choices} times"
        return f"<Behaviour {self.behaviour}: {times}, {self.cost:.2f} points a round>"


class Habit(NamedTuple):
    """The mistakes whose better moves share a kind of reason. It is not what the player does."""

    cause: kept.Cause
    points: float  # lost in all
    share: float  # of all points lost
    mistakes: tuple[MatchMistake, ...]  # the worst first


def rate_of(losses: Iterable[tuple[float, float]]) -> Rate:
    values = np.array(list(losses))
    points, win = values.mean(axis=0).tolist()
    if len(values) == 1:
        return Rate(1, points, None, win, None)
    points_ci, win_ci = (Z95 * values.std(axis=0, ddof=1) / len(values) ** 0.5).tolist()
    return Rate(len(values), points, points_ci, win, win_ci)


def _rate(choices: Iterable[ReviewedChoice]) -> Rate:
    return rate_of((choice.points_lost, choice.win_lost) for choice in choices)


@dataclass(frozen=True)
class Habits(Charted, view="habits:habits_blocks", chart="habits_figure"):
    """One player's choices in many matches of one family of games. Get one from `habits`."""

    family: str
    level: str  # that judged them
    matches: tuple[ReviewedMatch, ...]  # the oldest first
    left_out: int  # the player's matches of other families
    player: str = ""  # empty if no match names one
    other_players: tuple[tuple[str, int], ...] = ()  # each with the matches that were left out

    @cached_property
    def choices(self) -> list[ReviewedChoice]:
        return [choice for match in self.matches for choice in match.review.choices]

    @cached_property
    def rate(self) -> Rate:
        return _rate(self.choices)

    @property
    def rules(self) -> Rules:
        """The family's, in whose points the losses are."""
        return FAMILIES[self.family]

    @cached_property
    def levels(self) -> dict[str, Rate]:
        """What the built-in players lose when champion judges them, from `benchmarks/levels.py`."""
        stored = msgspec.json.decode(LEVELS_FILE.read_bytes())[self.family]
        return {player: Rate(*rate) for player, rate in stored.items()}

    @property
    def periods(self) -> list[Period]:
        """Runs of matches, long enough for each rate to mean something."""
        count = len(self.matches)
        parts = max(min(_MOST_PERIODS, count, len(self.choices) // _FEWEST_CHOICES), 1)
        cuts = pairwise(count * index // parts for index in range(parts + 1))
        runs = (replace(self, matches=self.matches[a:b]) for a, b in cuts)
        return [Period(r.matches[0].date, r.matches[-1].date, len(r.matches), r.rate) for r in runs]

    @property
    def by_stage(self) -> dict[RoundStage, Rate]:
        stages = ((s, [c for c in self.choices if c.stage == s]) for s in get_args(RoundStage))
        return {stage: _rate(choices) for stage, choices in stages if choices}

    @cached_property
    def mistakes(self) -> list[MatchMistake]:
        return kept.mistakes_in(self.matches)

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

    @cached_property
    def provisional(self) -> Behaviour | None:
        """What the counts suggest, while no behaviour has the evidence to be named."""
        found = {} if self.behaviours else likeliest(self.choices)
        return next((self._behaviour(*each) for each in found.items()), None)

    @property
    def theme(self) -> Behaviour | Habit | None:
        """What to work on: a behaviour, or else what the better moves did."""
        return next(filter(None, (*self.behaviours, self.provisional, *self.costliest)), None)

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
            lesson=lesson_for(name, (each.mistake.cause for each in mistakes), self.family),
            mistakes=mistakes,
            rules=self.rules,
        )

    @property
    def notes(self) -> tuple[str, ...]:
        """What is to be said beside `behaviours`, such as that the evidence is too little."""
        from advisor.views.words.habits import no_habit_line

        return () if self.behaviours else (no_habit_line(self),)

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
        from advisor.views.words.habits import habit_line

        return {"format": FORMAT} | json_of(
            self,
            "family level player left_out rate levels periods by_stage rounds "
            "behaviours provisional notes worst",
            other_players=dict(self.other_players),
            by_cause=[h._asdict() | {"mistakes": len(h.mistakes)} for h in self.by_cause],
            habits=[
                json_of(h, "cause", text=habit_line(h), examples=h.mistakes[:EXAMPLES])
                for h in self.costliest
            ],
            matches=[_described(match) for match in self.matches],
        )

    def table(self) -> DataFrame:
        """A row for each match."""
        import pandas as pd

        return pd.json_normalize([_described(match) for match in self.matches], sep="_")

    def __repr__(self) -> str:
        return f"<Habits in {len(self.matches)} matches: {self.rate.points:.2f} points a choice>"


def _described(match: ReviewedMatch) -> dict[str, Any]:
    rate = _rate(match.review.choices)._asdict()
    return json_of(match, "name date", **rate, luck=match.review.luck)


def by_name(matches: Iterable[ReviewedMatch]) -> dict[str, list[ReviewedMatch]]:
    """The oldest first, from the player with the most, under the commonest spelling.

    Matches with no name are the named player's, unless there are several.
    """
    matches = sorted(matches, key=lambda match: match.date)
    spellings = Counter(match.player for match in matches if match.player).most_common()
    names = {name.casefold(): name for name, _ in reversed(spellings)}
    unnamed = UNNAMED if len(names) > 1 else next(iter(names.values()), "")
    found: dict[str, list[ReviewedMatch]] = {}
    for match in matches:
        found.setdefault(names.get(match.player.casefold(), unnamed), []).append(match)
    return dict(sorted(found.items(), key=lambda pair: -len(pair[1])))


def by_player(matches: Iterable[ReviewedMatch]) -> dict[str, list[ReviewedMatch]]:
    """Those with a choice."""
    return by_name(match for match in matches if match.review.choices)


def families_in(matches: Iterable[ReviewedMatch]) -> list[str]:
    """The most played first."""
    return [family for family, _ in Counter(m.review.family for m in matches).most_common()]


def habits_in(
    matches: Iterable[ReviewedMatch],
    level: str = DEFAULT_LEVEL,
    family: str | None = None,
    player: str | None = None,
) -> Habits:
    """Of one player in one family, as points differ between games: by default the most played."""
    if not (players := by_player(matches)):
        raise AdvisorError("habits.error.no-choice")
    wanted = [name for name in players if not player or name.casefold() == player.casefold()]
    if not wanted:
        names = listed((quoted(name) for name in players if name), "or")
        id = "habits.error.other-player" if names else "habits.error.no-player"
        raise AdvisorError(id, name=quoted(player), names=names)
    counts = {n: sum(not family or m.review.family == family for m in players[n]) for n in wanted}
    player = max(wanted, key=counts.__getitem__)
    own = players.pop(player)
    family = family or families_in(own)[0]
    if not (chosen := tuple(match for match in own if match.review.family == family)):
        raise AdvisorError("habits.error.other-game")
    others = tuple((name, len(theirs)) for name, theirs in players.items())
    return Habits(family, level, chosen, len(own) - len(chosen), player, others)
