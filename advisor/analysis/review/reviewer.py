"""Reviewing a played round or match, choice by choice."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from advisor.analysis import Advice, Progress, analyse, as_position, no_progress
from advisor.analysis.levels import DEFAULT_LEVEL, Level, checked_seed, checked_threads, level_for
from advisor.analysis.review import grading
from advisor.analysis.review.grading import GRADES, Judgement, Luck, judge
from advisor.analysis.review.hindsight import FaceUp, hindsights_of, judge_face_up
from advisor.analysis.simulation.match_equity import chance_between_rounds
from advisor.display import Charted, DataFrame, frame
from advisor.errors import AdvisorError
from advisor.game import GivenStyles, Position, Seat, json_keys, json_of
from advisor.messages import say
from advisor.text.grammar import counted


@json_keys("round play win")
class Moment(NamedTuple):
    """A point on the graph of the winning chance, as the record's own seat could judge it."""

    round: int
    play: int  # 0 before the deal; one past the last play for the end of the round
    win: float
    choice: Judgement | None


@json_keys("seat choices points_lost win_lost mean_win_lost grades")
class Summary(NamedTuple):
    seat: Seat
    choices: int
    points_lost: float
    win_lost: float  # a sum over the choices, which can pass 1
    grades: Mapping[str, int]

    @property
    def mean_win_lost(self) -> float:
        return self.win_lost / max(self.choices, 1)


@dataclass(frozen=True)
class Review(Charted, view="review:review_blocks", chart="review_figure"):
    """Every real choice of a record, in order. Get one from `review`."""

    position: Position
    level: str
    seed: int
    choices: tuple[Judgement, ...]  # of the record's own seat
    others: tuple[Judgement, ...]  # of the other seats, where hands are known
    face_up: Mapping[tuple[int, int], FaceUp] = field(hash=False)  # `choices` by round and play
    timeline: tuple[Moment, ...]
    hands_known: bool  # in at least one round

    @property
    def mistakes(self) -> list[Judgement]:
        """The own seat's graded choices, the worst first."""
        graded = [choice for choice in self.choices if choice.grade]
        return sorted(
            graded, key=lambda c: grading.worst_first(c.grade, c.win_lost.size, c.points_lost.size)
        )

    @property
    def in_order(self) -> list[Judgement]:
        """The choices of every seat that was reviewed, as they were made."""
        return sorted((*self.choices, *self.others), key=lambda c: (c.round, c.play))

    @property
    def summaries(self) -> list[Summary]:
        """One for each seat that was reviewed, the own seat first."""
        judged, found = (*self.choices, *self.others), []
        for seat in dict.fromkeys([self.position.seat, *(c.position.seat for c in self.others)]):
            own = [choice for choice in judged if choice.position.seat == seat]
            points, win = sum(c.points_lost.size for c in own), sum(c.win_lost.size for c in own)
            grades = {grade: sum(choice.grade == grade for choice in own) for grade in GRADES}
            found.append(Summary(seat, len(own), points, win, grades))
        return found

    @property
    def luck(self) -> Luck | None:
        """None unless the record has a round from its deal, and something after that."""
        moments, position = self.timeline, self.position
        if len(moments) < 2 or moments[0].play:
            return None
        start, end = moments[0].win, moments[-1].win
        return grading.luck_of(position.rules, position.seat, start, end, self.in_order)

    def to_html(self) -> str:
        """One self-contained page, with the graph and each mistake's board and reasons."""
        from advisor.views.results.review import report_page

        return report_page([(say("review.untitled"), self)])

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `znif review`."""
        limits = grading.thresholds_for(self.position.rules)._asdict()
        views = self.face_up.items()
        return self.position.json_heading | json_of(
            self,
            "level seed choices others luck timeline",
            seat=self.position.seat,
            thresholds={key: dict(zip(GRADES, v, strict=True)) for key, v in limits.items()},
            summary=self.summaries,
            face_up=[{"round": at[0], "play": at[1]} | view.to_dict() for at, view in views],
        )

    def table(self) -> DataFrame:
        """A row for each choice of every seat reviewed, in the order of play."""
        rows = [choice.to_dict() for choice in self.in_order]
        return frame(rows, None if rows else ["round", "play"])

    def __repr__(self) -> str:
        choices = counted(len(self.choices), "choice")
        return f"<Review by {self.level}: {choices}, {len(self.mistakes)} graded>"


def review(
    position: Position | str,
    level: str = DEFAULT_LEVEL,
    seed: int | None = 0,
    *,
    rollouts: int | None = None,
    threads: int | None = None,
    others: bool = True,
    face_up: bool = True,
    styles: GivenStyles | None = None,
    progress: Progress = no_progress,
) -> Review:
    """Judge each choice in a play-by-play record by what its player knew at the time.

    In rounds where all hands are known, `others` judges the other seats too, and `face_up` adds
    a separate view of the own seat's choices with all hands face up. `styles` is as in `analyse`.
    """
    position, chosen = as_position(position).with_styles(styles), level_for(level, rollouts)
    seed, threads = checked_seed(seed), checked_threads(threads)
    if not chosen.rollouts:
        raise AdvisorError("analysis.no-rollouts.review")
    advise = partial(analyse, level=chosen.name, seed=seed, rollouts=rollouts, threads=threads)
    return review_by(advise, position, chosen, seed, threads, others, face_up, progress)


def review_by(
    advise: Callable[[Position], Advice],
    position: Position,
    level: Level,
    seed: int,
    threads: int,
    others: bool,
    face_up: bool,
    progress: Progress,
) -> Review:
    """`review`, for a caller that keeps its own analyses of the choices."""
    ends = (*position.earlier, position)
    if not any(end.round.steps for end in ends):
        raise AdvisorError("analysis.no-plays")
    hindsights, alone = hindsights_of(position), [position.seat]
    found = [
        (number, each, then, move)
        for number, each in enumerate(hindsights, 1)
        for then, move in each.turns(position.rules.seats if others and each.all_known else alone)
        if len(then.legal_moves()) > 1
    ]
    judged, views = [], {}
    for done, (number, hindsight, then, move) in enumerate(found):
        progress(done, len(found))
        judged.append(replace(judge(advise(then), move), round=number))
        in_hindsight = face_up and then.seat == position.seat and hindsight.all_known
        if in_hindsight and (shown := hindsight.face_up(then)):
            views[number, judged[-1].play] = judge_face_up(shown, move, level, seed, threads)
    progress(len(found), len(found))
    own = tuple(choice for choice in judged if choice.position.seat == position.seat)
    return Review(
        position=position,
        level=level.name,
        seed=seed,
        choices=own,
        others=tuple(choice for choice in judged if choice.position.seat != position.seat),
        face_up=views,
        timeline=tuple(_timeline(ends, own, level.learned)),
        hands_known=any(hindsight.all_known for hindsight in hindsights),
    )


def _timeline(
    ends: tuple[Position, ...], choices: tuple[Judgement, ...], learned: bool
) -> Iterator[Moment]:
    for number, end in enumerate(ends, 1):
        start, rules, result = end.round.start, end.rules, end.result
        if start.layout.is_empty:
            win = chance_between_rounds(rules, learned, start.score, start.leader, end.seat)
            yield Moment(number, 0, win if rules.target else 1 / rules.sides, None)
        for choice in choices:
            if choice.round == number:
                yield Moment(number, choice.play, choice.win, choice)
        if number == len(ends) and result and result.score:
            win = chance_between_rounds(rules, learned, result.score, result.next_leader, end.seat)
            yield Moment(number, len(end.round.steps) + 1, win, None)
