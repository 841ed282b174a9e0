"""Habits of made-up players, who all choose in the same positions, so that each is judged once."""

from collections.abc import Iterable
from typing import NamedTuple

from advisor.analysis.advice import Advice
from advisor.analysis.models import family_of
from advisor.analysis.review.grading import judge
from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.study.habits.matches import Option, Reviewed, ReviewedChoice, ReviewedMatch, options_of
from advisor.study.habits.report import Habits, habits_in

ROUNDS, FOLLOWED = 40, 0.8


class Judged(NamedTuple):
    position: Position
    options: dict[Move, Option]


def judged(advice: Advice) -> Judged:
    options = options_of(judge(advice, advice.best))
    return Judged(advice.position, dict(zip(advice.position.legal_moves(), options, strict=True)))


def habits_after(plays: Iterable[tuple[Judged, Move]]) -> Habits:
    choices = []
    for number, ((position, options), move) in enumerate(plays):
        offered = tuple(each._replace(is_played=m == move) for m, each in options.items())
        lost = options[move].points_lost
        choices.append(ReviewedChoice(1, number, "middle", lost, 0.0, None, offered))
        family = family_of(position.rules)
    review = Reviewed(family, tuple(choices), None, ROUNDS)
    return habits_in([ReviewedMatch("", "", "", review)], "champion")
