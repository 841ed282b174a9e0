"""How far a player has come, and which questions come back."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import islice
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
    next_puzzle: int  # counted from 1: the first never tried, else the first unsolved, else 1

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


def solved_in(lesson: str, answers: Answers) -> frozenset[int]:
    """The puzzles' numbers, counted from 1."""
    numbered = enumerate(puzzles_of(lesson), 1)
    return frozenset(n for n, record in numbered if record in answers and answers[record].is_solved)


def progress_in(lesson: str, answers: Answers) -> Progress:
    records, solved = puzzles_of(lesson), solved_in(lesson, answers)
    ranks = [(record in answers, n in solved, n) for n, record in enumerate(records, 1)]
    return Progress(len(solved), len(records), min(ranks)[2])


def lesson_to_take(answers: Answers) -> str | None:
    """One with a puzzle that was never tried: the one that was begun last, or else the first."""
    begun = islice(filter(None, map(lesson_of, reversed([*answers]))), 1)
    return next((n for n in (*begun, *LESSONS) if not answers.keys() >= {*puzzles_of(n)}), None)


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
