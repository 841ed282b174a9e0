"""Two moves' mean points by their source."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from advisor.analysis.explanation.traces import Traces
from advisor.game import BonusKind, Rules, Seat, json_keys

Part = Literal["now", "next turn", "later turns", "we go out", "they go out", "block"]


@json_keys("line first second")
class LedgerLine(NamedTuple):
    """The mean points from one source, for the mover's side."""

    part: Part  # the last three are end bonuses
    seat: Seat | None  # whose turns
    player: str  # that seat's name; empty for the user at Bottom
    first: float
    second: float
    rules: Rules
    bonuses: tuple[BonusKind, ...] = ()  # if it is of bonuses alone, the kinds that it may hold

    @property
    def line(self) -> str:
        """Its name, such as "Left's next turn"."""
        from advisor.views.words.lines import ledger_name

        return ledger_name(self)

    @property
    def difference(self) -> float:
        return self.first - self.second


def ledger_of(first: Traces, second: Traces) -> tuple[LedgerLine, ...]:
    from advisor.views.words.names import seat_name

    position, rules, moves = first.position, first.position.rules, (first.move, second.move)
    a, b = (float(move.points - sum(bonus.points for bonus in move.bonuses)) for move in moves)
    lines = [LedgerLine("now", None, "", a, b, rules)]
    for kind in rules.bonuses:
        a, b = (float(dict(move.bonuses).get(kind, 0)) for move in moves)
        lines.append(LedgerLine("now", None, "", a, b, rules, (kind,)))
    due = tuple(k for k in rules.bonuses if k != "lead pass" or first.move.matches is None)
    for (part, seat, _), a, b in zip(_sources(first), _means(first), _means(second), strict=True):
        name = seat_name(position, seat) if seat and not seat == position.seat == "bottom" else ""
        kinds = due if seat and not rules.scores_plays else ()
        lines.append(LedgerLine(part, seat, name, a, b, rules, kinds))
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
    blocked, bonus = traces.ends_by("block"), traces.bonus
    yield "we go out", None, bonus * (~blocked & (bonus > 0))
    yield "they go out", None, bonus * (~blocked & (bonus < 0))
    yield "block", None, bonus * blocked
