"""How much of a match's result was the play, and how much the deal."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from advisor.analysis.review.grading import Judgement
from advisor.game.rules import Rules, Seat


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

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"play": self.play, "deal": self.deal}


def luck_of(
    rules: Rules, seat: Seat, start: float, end: float, choices: Sequence[Judgement]
) -> Luck:
    lost = dict.fromkeys(rules.seats, 0.0)
    for choice in choices:
        lost[choice.position.seat] += max(choice.win_lost.size, 0.0)
    own = lost.pop(seat)
    if all(choice.position.seat == seat for choice in choices):
        return Luck(start, end, -own, None, None)
    partner = sum(lost.pop(s) for s in [*lost] if rules.side_of(s) == rules.side_of(seat))
    opponents = sum(lost.values()) / (rules.sides - 1)  # what one side loses, the others share
    return Luck(start, end, -own, -partner if rules.teams else None, opponents)
