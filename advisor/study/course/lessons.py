"""The lessons, what they tell a player to look at, and how their rules do in self-play."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from pathlib import Path

import msgspec

from advisor.analysis import Facts, Rank, groups_of
from advisor.game import Seat
from advisor.study.openings.answers import Way

FIGURES_FILE = Path(__file__).parent / "figures.json"  # from `benchmarks/lessons.py`

MUCH_MORE = 3  # in `Option.danger`
NEARLY_CLOSED = 2  # unseen tiles that fit
LAST_TILES = 3
NEAR_THE_END = 45  # points
DEAR = 2  # points given up

# In order, with the measure that each is about. `benchmarks/rules_of_thumb.py` has their rules.
LESSONS: Mapping[str, Rank] = {
    "counting": "points",
    "scoring": "points",
    "passes": "points",
    "control": "points",
    "doubles": "points",
    "partner": "points",
    "blocking": "points",
    "last-tiles": "points",
    "match": "win",
}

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
