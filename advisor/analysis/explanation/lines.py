"""How the round goes on after a move: the likely replies, and whole rounds as examples."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from advisor.analysis.explanation.examples import EXAMPLES, Example, example_named
from advisor.analysis.explanation.traces import Traces
from advisor.analysis.ranked_move import as_json
from advisor.analysis.replies import Holdings, next_seat
from advisor.core.game.board import NO_MOVE
from advisor.core.search.trace import PASSED
from advisor.game.moves import PASS, Move
from advisor.game.position import Position
from advisor.game.round import Round
from advisor.game.rules import Seat
from advisor.game.tiles import Tile

_REPLIES_LISTED = 3


class LikelyReply(NamedTuple):
    play: Move | Literal["pass", "draw"]
    chance: float

    @property
    def points(self) -> int:
        return self.play.points if isinstance(self.play, Move) else 0

    def to_dict(self) -> dict[str, Any]:
        return {"play": str(self.play), "points": self.points, "chance": self.chance}


class Turn(NamedTuple):
    """One seat's next turn."""

    seat: Seat
    replies: tuple[LikelyReply, ...]  # the likeliest first, given the likeliest turns before it
    scores: float  # the chance that it scores, whatever is played before it
    stuck: float  # the same for having to pass or draw


@dataclass(frozen=True)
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

    def to_dict(self) -> dict[str, Any]:
        return as_json({"move": self.move, "turns": self.turns, "examples": self.examples})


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
