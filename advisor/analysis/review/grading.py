"""What a move cost against the best one, the grade for that loss, and what was left to luck."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from advisor.analysis import FAMILIES, Advice, RankedMove, family_of, point_scale, usual_rank
from advisor.analysis.explanation.comparison import Comparison, explain
from advisor.analysis.explanation.reasons import Reason
from advisor.analysis.simulation import MEASURES, Gap, Rank
from advisor.game import Move, Position, Rules, Seat, json_keys, json_of

GRADES = ("inaccuracy", "mistake", "blunder")


@json_keys("start end own partner opponents play deal play_share")
class Luck(NamedTuple):
    """In winning chance. The play and the deal add up to the change from `start` to `end`."""

    start: float
    end: float
    own: float  # lost by the own seat's choices, so never above zero
    partner: float | None  # None where the other seats were not judged
    opponents: float | None  # gained through their losses

    @property
    def play(self) -> float:
        return self.own + (self.partner or 0.0) + (self.opponents or 0.0)

    @property
    def deal(self) -> float:
        """All that no judged choice explains."""
        return self.end - self.start - self.play

    @property
    def play_share(self) -> float:
        """The play's part of all that moved the chance, up or down. The deal has the rest."""
        return abs(self.play) / (abs(self.play) + abs(self.deal) or 1)


class Thresholds(NamedTuple):
    """The least loss for each of GRADES."""

    points: tuple[float, ...]
    win: tuple[float, ...]


# From `benchmarks/grades.py`; docs/review.md has the method. Points are in each family's own unit.
_THRESHOLDS = json.loads(Path(__file__).with_name("thresholds.json").read_text(encoding="utf-8"))


def worst_first(grade: str | None, win_lost: float, points_lost: float) -> tuple[float, ...]:
    """The sort key of every list of mistakes: by grade, then winning chance, then points."""
    return -(None, *GRADES).index(grade), -win_lost, -points_lost


def unit_of(rules: Rules) -> float:
    """How many points under these rules make one point of their family's."""
    return point_scale(rules) / point_scale(FAMILIES[family_of(rules)])


def thresholds_for(rules: Rules) -> Thresholds:
    usual, scale = _THRESHOLDS[family_of(rules)], unit_of(rules)
    return Thresholds(tuple(points * scale for points in usual["points"]), tuple(usual["win"]))


@dataclass(frozen=True)
class Judgement:
    """One choice, judged on what its player knew then."""

    advice: Advice = field(repr=False)
    played: RankedMove
    best: RankedMove  # by the usual rank, unless the winning chance gives the harsher grade
    points_lost: Gap  # both are against `best`
    win_lost: Gap
    grade: str | None
    round: int = 1  # counted from the record's first round

    @property
    def position(self) -> Position:
        return self.advice.position

    @property
    def play(self) -> int:
        """Its place in the round's `plays`, counted from 1 as `Position.at` does."""
        return len(self.position.round.steps) + 1

    @property
    def win(self) -> float:
        """The chance of winning the match after the move that was played."""
        return self.advice.simulated(self.played).win

    @property
    def severity(self) -> int:
        return GRADES.index(self.grade) + 1 if self.grade else 0

    @property
    def match_move(self) -> RankedMove | None:
        """A move that wins the match clearly more often than `best`, if there is one."""
        return self.advice.wins_more_than(self.best)

    @cached_property
    def reason(self) -> Reason | None:
        """The main reason against a graded move; None if no single one stands out."""
        return self.compared().main_reason if self.grade else None

    def compared(self) -> Comparison:
        """The best move against the one played, by the measure that made it the best."""
        is_first_in_points = self.best == self.advice.best_by("points")
        rank: Rank = usual_rank(self.position.rules) if is_first_in_points else "win"
        if self.played == self.best:
            return replace(explain(self.advice, self.best), rank=rank)
        if rank == "points" and self.points_lost.is_close and not self.win_lost.is_close:
            rank = "win"
        return Comparison(self.advice, (self.best, self.played), rank)

    def to_dict(self) -> dict[str, Any]:
        from advisor.views.words.review import reason_line

        moves = {"move": self.played, "best": self.best, "match_move": self.match_move}
        figures = self.points_lost.named("points_lost") | {"win": self.win}
        figures |= self.win_lost.named("win_lost")
        return json_of(self, "round play", seat=self.position.seat, **moves, **figures) | {
            "grade": self.grade,
            "reason": reason_line(self) if self.grade else None,
            "reason_kind": self.reason and self.reason.kind,
        }


def _severity(loss: Gap, thresholds: tuple[float, ...]) -> int:
    return 0 if loss.is_close else sum(loss.size >= threshold for threshold in thresholds)


def judge(advice: Advice, move: Move) -> Judgement:
    """Judge a move by advice that was simulated."""
    played, limits = advice.find(move), thresholds_for(advice.position.rules)
    by_win = advice.better_of(advice.moves, "win")
    usual = by_win if usual_rank(advice.position.rules) == "win" else advice.best_by("points")
    # Points given up for a better chance of the match do not count as a loss.
    for_the_match = advice.gap(played, usual, "win").size > 0
    in_points = 0 if for_the_match else _severity(advice.gap(usual, played), limits.points)
    in_chance = _severity(advice.gap(by_win, played, "win"), limits.win)
    best = by_win if for_the_match or in_chance > in_points else usual
    points_lost, win_lost = (_loss(advice.gap(best, played, rank)) for rank in MEASURES)
    grade = (None, *GRADES)[max(in_points, in_chance)]
    return Judgement(advice, played, best, points_lost, win_lost, grade)


def _loss(gap: Gap) -> Gap:
    """A move that is behind by one measure may be ahead by the other, which is no loss."""
    return gap._replace(size=max(gap.size, 0.0))


def luck_of(
    rules: Rules, seat: Seat, start: float, end: float, choices: Sequence[Judgement]
) -> Luck:
    lost = dict.fromkeys(rules.seats, 0.0)
    for choice in choices:
        lost[choice.position.seat] += choice.win_lost.size
    own = lost.pop(seat)
    if all(choice.position.seat == seat for choice in choices):
        return Luck(start, end, -own, None, None)
    partner = sum(lost.pop(s) for s in [*lost] if rules.side_of(s) == rules.side_of(seat))
    opponents = sum(lost.values()) / (rules.sides - 1)  # what one side loses, the others share
    return Luck(start, end, -own, -partner if rules.teams else None, opponents)
