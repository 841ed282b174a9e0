"""How the round goes on after a move: the likely replies, and whole rounds as examples."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from advisor.analysis import Holdings, Steps, next_seat
from advisor.analysis.explanation.traces import Traces
from advisor.core.game.board import NO_MOVE
from advisor.core.search.trace import DREW, PASSED
from advisor.game import PASS, Action, Move, Position, Round, Step, json_keys, json_of, write_action
from advisor.game.rules import Seat
from advisor.game.tiles import SET, Tile, mask_of, tiles_in

ExampleName = Literal["typical", "good", "bad", "proof"]

# The share of rollouts that go worse than each example.
EXAMPLES: dict[ExampleName, float] = {"typical": 0.5, "good": 0.9, "bad": 0.1}

_REPLIES_LISTED = 3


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
        return json_of(self, "name points start plays", record=self.position.to_text())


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
    left = {s: int(traces.of_seat("left", s)[deal]) for s in position.lacks}
    end = played_out(position, steps).with_shown(left)
    return Example(name, end, len(position.round.steps) + 1, float(traces.points[deal]))


def example_named(name: ExampleName, traces: Traces) -> Example:
    """One of EXAMPLES."""
    order = np.argsort(traces.points, kind="stable")
    place = np.searchsorted(traces.weights[order].cumsum(), EXAMPLES[name])
    return example_of(name, traces, int(order[place]))


@json_keys("play points chance")
class LikelyReply(NamedTuple):
    play: Move | Literal["pass", "draw"]
    chance: float

    @property
    def points(self) -> int:
        return self.play.points if isinstance(self.play, Move) else 0


class Turn(NamedTuple):
    """One seat's next turn."""

    seat: Seat
    replies: tuple[LikelyReply, ...]  # the likeliest first, given the likeliest turns before it
    scores: float  # the chance that it scores, whatever is played before it
    stuck: float  # the same for having to pass or draw


@dataclass(frozen=True)
@json_keys("move turns examples")
class Line:
    """What follows one move."""

    move: Move
    _traces: Traces = field(repr=False, compare=False)

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        """Each other seat's turn before the mover's next, unless the round is always over."""
        return tuple(_turns(self._traces))

    @cached_property
    def examples(self) -> tuple[Example, ...]:
        return tuple(example_named(name, self._traces) for name in EXAMPLES)

    @property
    def likely(self) -> Position:
        """After the move and each seat's likeliest reply, as far as the first draw."""
        position = self._traces.position.play_unchecked(self.move.action)
        for turn in self.turns:
            if not turn.replies or (play := turn.replies[0].play) == "draw":
                break
            position = position.play_unchecked(play.action if isinstance(play, Move) else PASS)
        return position


def _turns(traces: Traces) -> Iterator[Turn]:
    position = traces.position
    round_ = position.round.play_unchecked(traces.move.action)
    on_line = np.ones(traces.count, bool)  # the deals in which the likeliest turns were played
    for seat in position.rules.seats_after(position.seat)[:-1]:
        is_stuck = traces.of_seat("next_stuck", seat) != 0
        codes = np.where(is_stuck, PASSED, traces.of_seat("next_move", seat))
        if (codes == NO_MOVE).all():
            return
        scores, stuck = traces.mean(traces.of_seat("next_points", seat) > 0), traces.mean(is_stuck)
        replies: tuple[LikelyReply, ...] = ()
        if round_.turn == seat and traces.is_enough(on_line.sum()):
            replies = _replies(round_, codes[on_line], traces.weights[on_line])
            if seat == next_seat(position) and not traces.exact:
                scores, _, stuck = traces.advice.simulated(traces.move).reply
                replies = _within_holdings(replies, traces.advice.holdings, seat, stuck)
            play = replies[0].play
            on_line &= codes == (play.code if isinstance(play, Move) else PASSED)
            if play != "draw":  # after a draw, the board is not known
                round_ = round_.play_unchecked(play.action if isinstance(play, Move) else PASS)
        yield Turn(seat, replies[:_REPLIES_LISTED], scores, stuck)


def _replies(round_: Round, codes: np.ndarray, weights: np.ndarray) -> tuple[LikelyReply, ...]:
    """The likeliest first."""
    chances = np.bincount(codes - PASSED, weights) / weights.sum()
    stuck: Literal["pass", "draw"] = "draw" if round_.can_draw else "pass"
    return tuple(
        LikelyReply(round_.move_of(place + PASSED) if place else stuck, float(chances[place]))
        for place in np.argsort(-chances, kind="stable")[: np.count_nonzero(chances)].tolist()
    )


def _within_holdings(
    replies: tuple[LikelyReply, ...], holdings: Holdings, seat: Seat, stuck: float
) -> tuple[LikelyReply, ...]:
    """So that no tile is played more often than it is held."""
    played: dict[Tile, float] = defaultdict(float)
    for play, chance in replies:
        if isinstance(play, Move):
            played[play.tile] += chance
    found = [
        LikelyReply(play, chance * min(holdings[play.tile][seat] / played[play.tile], 1))
        if isinstance(play, Move)
        else LikelyReply(play, stuck)
        for play, chance in replies
    ]
    return tuple(sorted(found, key=lambda reply: -reply.chance))
