"""The players as the subjects of sentences: "you hold", "Left holds", "the opponents hold"."""

from typing import NamedTuple

from advisor.game.position import Position
from advisor.game.rules import Seat
from advisor.text.grammar import listed

_SINGULARS = {"are": "is", "have": "has", "go": "goes", "do": "does"}


class Subject(NamedTuple):
    name: str
    is_plural: bool  # as a verb sees it, so "you" is

    def verb(self, plural: str) -> str:
        return plural if self.is_plural else _SINGULARS.get(plural, f"{plural}s")

    def does(self, plural: str) -> str:
        """The subject and the verb, as in "Left holds"."""
        return f"{self.name} {self.verb(plural)}"

    @property
    def whose(self) -> str:
        if self.name == "you":
            return "your"
        return f"{self.name}'" if self.name.endswith("s") else f"{self.name}'s"

    def __str__(self) -> str:
        return self.name


def subject(position: Position, *seats: Seat) -> Subject:
    """One seat or a group. Only Bottom is addressed as "you", and only on its own turn."""
    rules = position.rules
    if position.seat != "bottom":
        return Subject(listed(map(str.title, seats)), len(seats) > 1)
    if len(seats) > 1:
        return Subject("your side", False) if "bottom" in seats else Subject("the opponents", True)
    if seats[0] == "bottom":
        return Subject("you", True)
    return Subject("your partner" if rules.side_of(seats[0]) == 0 else seats[0].title(), False)


def own_side(position: Position) -> Subject:
    """The seat to move, with its partner if it has one."""
    rules, side = position.rules, position.rules.side_of(position.seat)
    return subject(position, *(seat for seat in rules.clockwise if rules.side_of(seat) == side))
