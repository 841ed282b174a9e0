"""Each lesson's rule of thumb, and when to break it, and how it does in self-play."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec

from advisor.analysis.facts import Facts, groups_of
from advisor.analysis.simulation.estimates import Rank
from advisor.game.position import Position
from advisor.game.rules import Seat
from advisor.study.openings.answers import Way

FIGURES_FILE = Path(__file__).parent / "figures.json"  # from `benchmarks/lessons.py`

ONE_IN = 3  # the next seat holds about one in so many of the unseen tiles
MUCH_MORE = 3  # in `Option.danger`
NEARLY_CLOSED = 2  # unseen tiles that fit
LAST_TILES = 3
NEAR_THE_END = 45  # points
DEAR = 2  # points given up

# The rules of thumb that Openings finds in the study of leads, which takes pandas to read.
LEADS = (
    Way("heaviest_double", 3),
    Way("scoring_tile", tile="6-4 or 5-5"),
    Way("heaviest_double", 2),
    Way("scoring_tile", tile="3-2"),
    Way("heaviest_double", 1),
    Way("scoring_tile", tile="4-1"),
    Way("heaviest_double"),
    Way("scoring_tile", tile="5-0"),
    Way("most_behind"),
)


class Option(Facts):
    """A legal move in Znif, with what the lessons tell a player to look at."""

    @property
    def count_terms(self) -> tuple[int, ...]:
        return tuple(self.round.layout.terms)

    @cached_property
    def danger(self) -> int:
        """The points of all the tiles that would score for the next seat, added up."""
        return sum(self.scorers.values())

    @property
    def net(self) -> int:
        """Its points less the likely reply, times ONE_IN."""
        return ONE_IN * self.move.points - self.danger

    @property
    def is_heavier(self) -> bool:
        """Whether the mover's side would lose a block, if all unseen tiles were equally heavy."""
        (partner,), unseen = groups_of(self.position)[1], sum(tile.pips for tile in self.unseen)
        partners = unseen * self.position.tiles[partner] / len(self.unseen)
        return self.pips + partners > unseen - partners

    def _ends(self, is_wanted: Callable[[int], bool]) -> list[int]:
        return [n for n in self.numbers if is_wanted(n) for _ in range(self.ends_showing(n))]

    @property
    def lacked_ends(self) -> dict[Seat, list[int]]:
        """For each opponent."""
        seats = groups_of(self.position)[2]
        return {seat: self._ends(self.lacks[seat].__contains__) for seat in seats}

    @property
    def own_ends(self) -> list[int]:
        """Those of a number that the mover holds more of than all the others together."""
        return self._ends(lambda number: self.held_with(number) > self.unseen_with(number))

    @property
    def partners_ends(self) -> list[int]:
        """Those of a number that one of the partner's tiles left open."""
        partner = groups_of(self.position)[1]
        plays = (step.action for step in self.position.round.steps if step.seat in partner)
        opened = {play.tile.other(play.number) for play in plays if play.tile}
        return self._ends(opened.__contains__)


class Split(NamedTuple):
    """The moves that a rule of thumb chooses, and those that it prefers them to."""

    chosen: list[Option]
    others: list[Option]


class Lesson(NamedTuple):
    measure: Callable[[Option], int]  # the rule chooses the moves with the most
    is_exception: Callable[[Split], bool]
    breaks_ties: bool = True  # it chooses only among the moves that score the most
    applies: Callable[[Position], bool] = lambda _: True
    rank: Rank = "points"  # what it is measured in

    def split(self, position: Position) -> Split | None:
        """None where the rule has nothing to say, as on a lead, which `LEADS` decides."""
        moves = position.legal_moves() if position.played and self.applies(position) else []
        most = max((move.points for move in moves), default=0) if self.breaks_ties else 0
        options = [Option(position, move) for move in moves if move.points >= most]
        values = [self.measure(option) for option in options]
        others = [each for each, value in zip(options, values, strict=True) if value < max(values)]
        return Split([each for each in options if each not in others], others) if others else None


def _extra_danger(split: Split) -> int:
    chosen, other = (min(each.danger for each in options) for options in split)
    return chosen - other


def _is_dangerous(split: Split) -> bool:
    return _extra_danger(split) >= MUCH_MORE


def _is_paid_back(split: Split) -> bool:
    chosen, other = (max(each.net for each in options) for options in split)
    return chosen <= other


def _is_riskier(split: Split) -> bool:
    return _extra_danger(split) > 0


def _has_close_rival(split: Split) -> bool:
    """One that is less than a point behind, and plays a double or opens the mover's own number."""

    def has_merit(option: Option) -> bool:
        return option.move.tile.is_double or bool(option.own_ends)

    close = (each for each in split.others if split.chosen[0].net - each.net < ONE_IN)
    return any(map(has_merit, close)) and not any(map(has_merit, split.chosen))


def _risks_a_lost_block(split: Split) -> bool:
    return all(each.is_heavier and not each.fitting(each.hand) for each in split.chosen)


def _is_dear(split: Split) -> bool:
    chosen, other = (max(each.move.points for each in options) for options in split)
    return other - chosen >= DEAR


def _are_they_close(position: Position) -> bool:
    theirs = position.score[1 - position.rules.side_of(position.seat)]
    return NEAR_THE_END <= theirs < position.rules.target


LESSONS: Mapping[str, Lesson] = {
    "counting": Lesson(lambda each: each.move.points, _is_paid_back, breaks_ties=False),
    "scoring": Lesson(lambda each: each.net, _has_close_rival, breaks_ties=False),
    "passes": Lesson(lambda each: sum(map(len, each.lacked_ends.values())), _is_riskier),
    "control": Lesson(lambda each: len(each.own_ends), _is_dangerous),
    "doubles": Lesson(lambda each: each.move.tile.is_double, _is_dangerous),
    "partner": Lesson(lambda each: len(each.partners_ends), _is_riskier),
    "blocking": Lesson(
        lambda each: len(each.fitting(each.unseen)) <= NEARLY_CLOSED, _risks_a_lost_block
    ),
    "last-tiles": Lesson(
        lambda each: len(each.fitting(each.hand)),
        _is_riskier,
        applies=lambda position: len(position.hand) <= LAST_TILES,
    ),
    "match": Lesson(
        lambda each: -each.danger,
        _is_dear,
        breaks_ties=False,
        applies=_are_they_close,
        rank="win",
    ),
}


class Measured(msgspec.Struct, frozen=True):
    """Choices in which a rule has something to say. Each `_ci` is half of a 95% interval."""

    share: float  # of all choices
    choices: int  # that were analysed
    right: float  # how often the best of the moves that it compares is one that it chooses
    right_ci: float
    by_chance: float  # the same for as many moves picked at random
    gain: float  # the mean of its moves less the mean of the others, in the lesson's measure
    gain_ci: float


class Figures(msgspec.Struct, frozen=True):
    usual: Measured
    exception: Measured


@cache
def figures() -> dict[str, Figures]:
    return msgspec.json.decode(FIGURES_FILE.read_bytes(), type=dict[str, Figures])
