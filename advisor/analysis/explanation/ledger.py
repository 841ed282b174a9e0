"""Where each move's points come from, line by line. The lines add up to its value."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from advisor.analysis.explanation.traces import Traces
from advisor.core.game.table import BLOCK
from advisor.game.rules import Seat

Part = Literal["now", "next turn", "later turns", "we go out", "they go out", "block"]


class LedgerLine(NamedTuple):
    """The mean points from one source, for the mover's side."""

    part: Part  # the last three are end bonuses
    seat: Seat | None  # whose turns
    is_own: bool  # the turns of the user at Bottom
    first: float
    second: float

    @property
    def line(self) -> str:
        """Its name, such as "Left's next turn"."""
        from advisor.views.words.lines import ledger_name

        return ledger_name(self)

    @property
    def difference(self) -> float:
        return self.first - self.second


def ledger_of(first: Traces, second: Traces) -> tuple[LedgerLine, ...]:
    lines = [LedgerLine("now", None, False, float(first.move.points), float(second.move.points))]
    for (part, seat, _), *means in zip(_sources(first), _means(first), _means(second), strict=True):
        is_own = seat == first.position.seat == "bottom"
        lines.append(LedgerLine(part, seat, is_own, *means))
    return tuple(lines)


def _means(traces: Traces) -> list[float]:
    """The lines after the move itself, which make up the rest of its value.

    A dropped move's value is corrected for the luck of its few deals. Each line takes a share of
    that correction by its size.
    """
    means = np.array([traces.mean(points) for _, _, points in _sources(traces)])
    missing = traces.advice.simulated(traces.move).expected - traces.move.points - means.sum()
    if abs(missing) > 1e-9:
        sizes = np.abs(means) if means.any() else np.arange(len(means)) == 0
        means += missing * sizes / sizes.sum()
    return (means + 0.0).tolist()


def _sources(traces: Traces) -> Iterator[tuple[Part, Seat | None, np.ndarray]]:
    position = traces.position
    seats = position.rules.seats_after(position.seat)
    for seat in seats:
        yield "next turn", seat, traces.turn_points("next_points", seat)
    for seat in seats:
        yield "later turns", seat, traces.turn_points("later_points", seat)
    blocked, bonus = traces["ending"] == BLOCK, traces.bonus
    yield "we go out", None, bonus * (~blocked & (bonus > 0))
    yield "they go out", None, bonus * (~blocked & (bonus < 0))
    yield "block", None, bonus * blocked
