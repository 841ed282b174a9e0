"""What the hands laid down at the end reveal about the turns before."""

from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from operator import itemgetter, or_
from typing import Any

import numpy as np

from advisor.analysis import LEAST_GAPS, UNBOUNDED, Level, analyse, solve
from advisor.analysis.explanation.lines import Example, example_named, played_out
from advisor.analysis.explanation.traces import Traces
from advisor.game import BONEYARD, Move, Position, Seat, as_json, json_of, some_deals, tiles_in

_MOST_HISTORIES = 20_000
_SURE_TO_SOLVE = 9  # tiles dealt; larger hands with a spinner can take many minutes
_MOST_NODES = 2_000_000
_MOST_MATCH_NODES = 500_000  # solving for the match takes five times as long as for points


class Hindsight:
    """Each seat's view of a round. A hand counts as known at a turn if every deal agrees on it.

    After a draw that can fail even with all hands shown: which tiles came first is not recorded.
    """

    def __init__(self, end: Position) -> None:
        self._end = end
        dealer = end.dealer
        self._deals = some_deals(dealer, 0, _MOST_HISTORIES)
        self._owners = dealer.places.owners.tolist()

    def _groups(self, seat: Seat, step: int) -> dict[int, range]:
        """The seat's groups of places that had begun to arrive before that step; the deal first."""
        number, arrivals = self._end.rules.seats.index(seat), self._end.constraints.arrivals
        return {
            group: arrival
            for group, (owner, arrival) in enumerate(zip(self._owners, arrivals, strict=True))
            if owner == number and (not arrival or arrival.start < step)
        }

    def hand(self, seat: Seat, step: int) -> int | None:
        """The seat's tiles before that step, if they are known."""
        then = self._end.before(step)
        if seat == then.seat:
            return then.held
        groups = self._groups(seat, step)
        if any(arrival.stop > step for arrival in groups.values()):
            return None
        table, action = then.round.table, self._end.round.steps[step].action
        about_to_play = action.tile.mask if action.tile and then.turn == seat else 0
        hands = np.unique(reduce(or_, (self._deals[:, g] for g in groups)) & ~table.played)
        return int(hands[0]) | about_to_play if len(hands) == 1 else None

    def position(self, seat: Seat, step: int) -> Position | None:
        """What the seat knew before a step at which it played, if its hand then is known."""
        then = self._end.before(step)
        if seat == then.seat:
            return then
        if self.hand(seat, step) is None:
            return None
        (first, _), *later = self._groups(seat, step).items()
        dealt = int(self._deals[0, first])
        drawn = [(at.start, tile) for g, at in later for tile in tiles_in(int(self._deals[0, g]))]
        if then.rules.drawing != "at will":  # a tile that is drawn and played has no group
            for index, (before, action) in enumerate(self._end.round.steps[: step + 1]):
                if before.turn == seat and before.table.drawn and action.tile:
                    drawn.append((index, action.tile))
        in_order = tuple(tile for _, tile in sorted(drawn, key=itemgetter(0)))
        return Position(then.round, seat, dealt, in_order, seated=then.seated, heading=then.heading)

    def turns(self, seats: Container[Seat]) -> Iterator[tuple[Position, Move]]:
        """Each play of these seats with what its player knew, where the hand is known."""
        for step, play in enumerate(self._end.plays):
            if play.move and play.seat in seats and (then := self.position(play.seat, step)):
                yield then, play.move

    def face_up(self, position: Position) -> Position | None:
        """The same position with every other hand shown, if they are all known."""
        shown = {seat: self.hand(seat, len(position.round.steps)) for seat in position.lacks}
        known = {seat: hand for seat, hand in shown.items() if hand is not None}
        return replace(position, shown=known) if known == shown else None

    @property
    def all_known(self) -> bool:
        """Whether it is known what everybody holds at the end."""
        held = self._deals[:, :-1] & ~self._end.round.table.played
        owners = np.array(self._owners)
        hands = (held[:, owners == owner].sum(axis=1) for owner in set(owners[owners < BONEYARD]))
        return all(len(np.unique(hand)) == 1 for hand in hands)


def hindsights_of(record: Position) -> list[Hindsight]:
    """One for each round, with the record's styles and names."""
    rounds = (*record.earlier, record)
    return [Hindsight(replace(end, seated=record.seated, heading=record.heading)) for end in rounds]


@dataclass(frozen=True)
class FaceUp:
    """A choice seen with all hands face up. This is hindsight, and never graded."""

    values: Mapping[str, float]  # each move's score difference to the end of the round, best first
    played: str
    solved: bool  # by best play on all sides; else simulated, with the hands known
    lines: tuple[Example, ...]  # after the best move, and after the played one if it is worse
    match_move: str | None = None  # one that wins the match clearly more often than `best`

    @property
    def best(self) -> str:
        return self.played if not self.points_lost else next(iter(self.values))

    @property
    def points_lost(self) -> float:
        return max(self.values.values()) - self.values[self.played]

    def to_dict(self) -> dict[str, Any]:
        keys, line = "best match_move points_lost solved values", self.lines[0].plays
        return json_of(self, keys, move=self.played, line=line)


def judge_face_up(
    position: Position, played: Move, level: Level, seed: int, threads: int
) -> FaceUp:
    """Judge a move in a position where every hand is shown."""
    can_solve = position.rules.sides == 2 and not position.round.draws_remain
    if can_solve and (view := _solved(position, played, level)):
        return view
    name, rollouts = level.name, level.rollouts
    advice = analyse(position, name, seed, rollouts=rollouts, threads=threads, read_plays=False)
    values: dict[Move, float] = {move: advice.simulated(move).expected for move in advice.moves}
    view = _face_up(values, played, False, lambda m: example_named("typical", Traces(advice, m)))
    return replace(view, match_move=as_json(advice.wins_more_than(advice.find(view.best))))


def _solved(position: Position, played: Move, level: Level) -> FaceUp | None:
    moves, start = position.legal_moves(), len(position.round.steps) + 1
    codes = [move.code for move in moves]
    nodes = UNBOUNDED if position.rules.hand_size <= _SURE_TO_SOLVE else _MOST_NODES
    solution = solve(position, codes, "points", level.learned, nodes)
    if not solution:
        return None
    values = dict(zip(moves, solution.values, strict=True))

    def line(move: Move) -> Example:
        return Example("proof", played_out(position, solution.line(move.code)), start, values[move])

    view = _face_up(values, played, True, line)
    if for_match := solve(position, codes, "win", level.learned, _MOST_MATCH_NODES):
        chances = dict(zip(map(str, moves), for_match.values, strict=True))
        likeliest = max(view.values, key=chances.__getitem__)
        if chances[likeliest] - chances[view.best] >= LEAST_GAPS["win"]:
            return replace(view, match_move=likeliest)
    return view


def _face_up(
    values: dict[Move, float], played: Move, solved: bool, line: Callable[[Move], Example]
) -> FaceUp:
    ranked = sorted(values, key=lambda move: -values[move])
    shown = [ranked[0], played] if values[ranked[0]] > values[played] else [played]
    return FaceUp({str(m): values[m] for m in ranked}, str(played), solved, (*map(line, shown),))
