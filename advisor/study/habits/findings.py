"""A player's mistakes in their matches, singly and gathered by behaviour or by cause."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from advisor.analysis.review.grading import worst_first
from advisor.display import as_words, topic
from advisor.study.habits.behaviours import Lesson
from advisor.study.habits.matches import Cause, Mistake, Reviewed, ReviewedChoice

EXAMPLES = 3


class ReviewedMatch(NamedTuple):
    key: str
    name: str
    date: str
    review: Reviewed


class MatchMistake(NamedTuple):
    match: ReviewedMatch
    choice: ReviewedChoice
    mistake: Mistake

    def to_dict(self) -> dict[str, Any]:
        place = {"match": self.match.name, "round": self.choice.round, "play": self.choice.play}
        return place | {"points_lost": self.choice.points_lost} | vars(self.mistake)


@topic("habits")
class Behaviour(NamedTuple):
    """Something that the player does even where it is clearly worse than another move."""

    behaviour: str
    choices: int  # in which it was clearly worse
    followed: int  # of those, by the player
    network: int  # and by the network alone
    cost: float  # points a round
    points: float  # lost in all
    win: float  # winning chance lost in all
    lesson: Lesson
    mistakes: tuple[MatchMistake, ...]  # the worst first

    @property
    def examples(self) -> tuple[MatchMistake, ...]:
        return self.mistakes[:EXAMPLES]

    @property
    def text(self) -> str:
        return as_words(self)

    def to_dict(self) -> dict[str, Any]:
        figures = {key: value for key, value in self._asdict().items() if key != "mistakes"}
        return figures | {"text": self.text, "examples": described_mistakes(self.examples)}

    def __repr__(self) -> str:
        times = f"{self.followed} of {self.choices} times"
        return f"<Behaviour {self.behaviour}: {times}, {self.cost:.2f} points a round>"


@topic("habits")
class Habit(NamedTuple):
    """The mistakes whose better moves share a kind of reason. It is not what the player does."""

    cause: Cause
    points: float  # lost in all
    share: float  # of all points lost
    mistakes: tuple[MatchMistake, ...]  # the worst first

    @property
    def examples(self) -> tuple[MatchMistake, ...]:
        return self.mistakes[:EXAMPLES]

    @property
    def text(self) -> str:
        return as_words(self)

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"mistakes": len(self.mistakes)}


def mistakes_in(matches: Iterable[ReviewedMatch]) -> list[MatchMistake]:
    """The worst first, as in a review."""
    found = (MatchMistake(m, c, c.mistake) for m in matches for c in m.review.choices if c.mistake)
    return sorted(found, key=_rank)


def _rank(each: MatchMistake) -> tuple[float, ...]:
    return worst_first(each.mistake.grade, each.choice.win_lost, each.choice.points_lost)


def described_mistakes(mistakes: Iterable[MatchMistake]) -> list[dict[str, Any]]:
    return [each.to_dict() | {"win_lost": each.choice.win_lost} for each in mistakes]
