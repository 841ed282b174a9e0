"""A round played out to its end, as a record to step through."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import numpy as np

from advisor.analysis.explanation.traces import Traces
from advisor.analysis.simulation.deals import Steps
from advisor.core.search.trace import DREW, PASSED
from advisor.game.moves import PASS, Action
from advisor.game.notation import write_action
from advisor.game.position import Position
from advisor.game.round import Step
from advisor.game.rules import Seat
from advisor.game.tiles import SET, Tile, mask_of, tiles_in

ExampleName = Literal["typical", "good", "bad", "proof"]

# The share of rollouts that go worse than each example.
EXAMPLES: dict[ExampleName, float] = {"typical": 0.5, "good": 0.9, "bad": 0.1}


class Example(NamedTuple):
    """One rollout, as a position at the end of the round with all hands shown."""

    name: ExampleName
    position: Position
    start: int  # `position.at(start)` is where the move was chosen
    points: float  # the score difference from there on

    @property
    def steps(self) -> tuple[Step, ...]:
        """From the move on."""
        return self.position.round.steps[self.start - 1 :]

    @property
    def plays(self) -> list[str]:
        return [write_action(step.action, step.before.layout.is_empty) for step in self.steps]

    def hands_after(self, count: int) -> dict[Seat, tuple[Tile, ...]]:
        """The other seats' tiles after so many of the steps; none while a draw is to come."""
        later = self.steps[count:]
        if any(step.action.kind == "draw" for step in later):
            return {}
        return {
            seat: tiles_in(
                self.position.shown.get(seat, 0)
                | mask_of(s.action.tile for s in later if s.seat == seat and s.action.tile)
            )
            for seat in self.position.lacks
        }

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "points": self.points,
            "start": self.start,
            "plays": self.plays,
            "record": self.position.to_text(),
        }


def played_out(position: Position, steps: Steps) -> Position:
    for step in steps:
        if step <= DREW:
            action = Action("draw", SET[DREW - step] if position.turn == position.seat else None)
        else:
            action = PASS if step == PASSED else position.round.move_of(step).action
        position = position.play_unchecked(action)
    return position


def example_of(name: ExampleName, traces: Traces, deal: int) -> Example:
    position, (steps,) = traces.position, traces.logs(slice(deal, deal + 1))
    left: Mapping[Seat, int] = {s: int(traces.of_seat("left", s)[deal]) for s in position.lacks}
    end = played_out(position, steps).with_shown(left)
    return Example(name, end, len(position.round.steps) + 1, float(traces.points[deal]))


def example_named(name: ExampleName, traces: Traces) -> Example:
    """One of EXAMPLES."""
    order = np.argsort(traces.points, kind="stable")
    place = np.searchsorted(traces.weights[order].cumsum(), EXAMPLES[name])
    return example_of(name, traces, int(order[place]))
