"""How far a player has come, and which questions come back."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from advisor.storage.answers import Answer
from advisor.study.course.lessons import LESSONS
from advisor.study.course.puzzles import puzzles_of
from advisor.study.habits.behaviours import BEHAVIOURS
from advisor.study.habits.evidence import tally
from advisor.study.habits.findings import MatchMistake

Answers = Mapping[str, Answer]


class Progress(NamedTuple):
    """In one lesson."""

    solved: int
    puzzles: int
    next_puzzle: int  # the first that is not solved, counted from 1; the first of all if none

    @property
    def is_done(self) -> bool:
        return self.solved == self.puzzles


class Repeated(NamedTuple):
    """A question that comes back until it is learned."""

    record: str
    mistake: MatchMistake | None  # None if it was missed in a quiz, and not in a game
    answer: Answer | None

    @property
    def is_learned(self) -> bool:
        return self.answer is not None and self.answer.due is None


def progress_in(lesson: str, answers: Answers) -> Progress:
    solved = [record in answers and answers[record].is_solved for record in puzzles_of(lesson)]
    return Progress(sum(solved), len(solved), 1 if all(solved) else solved.index(False) + 1)


def lesson_to_take(answers: Answers) -> str | None:
    """The first with a puzzle that was never tried."""
    return next((name for name in LESSONS if not answers.keys() >= {*puzzles_of(name)}), None)


def lesson_of(record: str) -> str | None:
    return next((name for name in LESSONS if record in puzzles_of(name)), None)


def repeated(mistakes: Sequence[MatchMistake], answers: Answers, habit: str = "") -> list[Repeated]:
    """The questions missed in a quiz, and then the player's own mistakes, in their order.

    A `habit`, which is a behaviour or a cause, keeps only the own mistakes that show it.
    """
    own: dict[str, MatchMistake] = {}
    for each in mistakes:
        shows = habit in BEHAVIOURS and tally(habit, [each.choice]).followed
        if shows or habit in ("", each.mistake.cause):
            own.setdefault(each.mistake.record, each)
    missed = (r for r, answer in answers.items() if answer.is_missed and not (habit or r in own))
    return [Repeated(record, own.get(record), answers.get(record)) for record in (*missed, *own)]


def due_among(questions: Sequence[Repeated], today: date) -> list[int]:
    """The places of those that are to be answered today."""
    return [i for i, each in enumerate(questions) if not each.answer or each.answer.is_due(today)]


def next_day(questions: Sequence[Repeated]) -> date | None:
    """When the first of those that were answered comes back."""
    return min(filter(None, (each.answer and each.answer.due for each in questions)), default=None)
