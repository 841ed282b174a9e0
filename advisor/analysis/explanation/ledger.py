"""Where each move's points come from, line by line. The lines add up to its value."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from advisor.analysis.explanation.traces import Traces
from advisor.core.game.table import BLOCK
from advisor.display import as_words, topic
from advisor.game.rules import Seat

Part = Literal["now", "next turn", "later turns", "we go out", "they go out", "block"]


@topic("lines")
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
        return as_words(self)

    @property
    def difference(self) -> float:
        return self.first - self.second


def ledger_of(traces: Traces) -> tuple[LedgerLine, ...]:
    first, second = (float(move.points) for move in traces.moves)
    lines = [LedgerLine("now", None, False, first, second)]
    for part, seat, points in _sources(traces):
        is_own = seat == traces.position.seat == "bottom"
        lines.append(LedgerLine(part, seat, is_own, *(traces.mean(row) + 0.0 for row in points)))
    return tuple(lines)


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
