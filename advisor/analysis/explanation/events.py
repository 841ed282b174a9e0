"""A claim, and how it is measured: how often its event happens, and what the move gains by it."""

from functools import reduce
from operator import or_
from typing import Literal, NamedTuple

import numpy as np

from advisor.analysis import next_seat
from advisor.analysis.explanation.traces import Pair, Traces
from advisor.game import SET, Position, Seat, Tile, mask_of

Kind = Literal[
    "score", "deny", "feed", "suit", "control", "force", "shed", "block", "race", "match",
    "partner", "cover", "repeat", "square", "dead", "hand", "bonus",
]  # fmt: skip
Event = Literal[
    "wins at once",
    "scores now",
    "scores next turn",  # with one of the claim's tiles
    "plays on",  # the claim's number, next turn
    "stuck next turn",
    "stuck",
    "pass bonus",  # next turn
    "left with",
    "goes out",
    "goes out with",  # the claim's tile, for a bonus
    "counts",  # a block is won, where one of the two moves closes the board
    "wins block",
    "wins round",
    "wins match",  # in this round
]
CERTAIN: tuple[Event, ...] = ("wins at once", "scores now", "counts")


class Claim(NamedTuple):
    """That a move makes an event more likely, or a bad one less, because of a fact at the table."""

    kind: Kind
    idea: str  # the id of its fact
    event: Event
    seats: tuple[Seat, ...]  # to whom the event happens
    tiles: tuple[Tile, ...] = ()
    number: int | None = None  # that the fact is about
    worth: float = 0  # how much such a fact usually counts
    detail: str = ""  # the id of a further fact, without which the first would be one-sided
    promise: float | None = None  # if it promises its event: how likely that must be measured to be
    mirror: float = 0  # the share of its worth that the other move's like claim has

    def is_like(self, other: "Claim") -> bool:
        """Whether it is the same aim, perhaps of another move."""
        is_same = (self.idea, self.number, self.seats) == (other.idea, other.number, other.seats)
        return is_same and (self.tiles == other.tiles or self.kind in ("shed", "score"))


def is_good(position: Position, claim: Claim) -> bool:
    """Whether the event is good for the mover, so that the move should make it likelier."""
    hurts_them = claim.event in ("stuck next turn", "stuck", "left with")
    side_of = position.rules.side_of
    return (side_of(claim.seats[0]) == side_of(position.seat)) != hurts_them


def _happens_to(traces: Traces, event: Event, seat: Seat, tiles: tuple[Tile, ...]) -> np.ndarray:
    rules = traces.position.rules
    number = rules.seats.index(seat)
    if event == "goes out with":
        return _happens_to(traces, "goes out", seat, ()) & (traces.own_points[tiles[0].code] > 0)
    if event == "pass bonus":
        order = rules.seats_after(traces.position.seat)
        passes = [traces.of_seat("next_move", each) < 0 for each in order[: order.index(seat)]]
        return np.all(passes, axis=0) & (traces.of_seat("next_points", seat) > 0)
    if event in ("stuck next turn", "stuck"):
        return traces.of_seat("stuck" if event == "stuck" else "next_stuck", seat) != 0
    if event == "left with":
        return (traces.of_seat("left", seat) & mask_of(tiles)) != 0
    if event == "goes out":
        return traces.ends_by("out") & (traces["last_seat"] == number)
    if event in ("counts", "wins block", "wins round"):
        wins = traces["winner"] == number % rules.sides
        return wins if event == "wins round" else wins & traces.ends_by("block")
    return (traces["match_winners"] & (1 << (number % rules.sides))) != 0


def happens(claim: Claim, traces: Traces) -> np.ndarray:
    if claim.event == "scores now":
        return np.full(traces.count, traces.move.points > 0)
    if claim.event in ("scores next turn", "plays on"):
        seat, (tiles, numbers) = claim.seats[0], traces.next_plays(claim.seats[0])
        if claim.event == "plays on":
            return (numbers == claim.number) & (traces.of_seat("next_move", seat) >= 0)
        is_named = (mask_of(claim.tiles) >> tiles) & 1 == 1
        return is_named & (traces.of_seat("next_points", seat) > 0)
    return reduce(or_, (_happens_to(traces, claim.event, s, claim.tiles) for s in claim.seats))


def chance_after(pair: Pair, claim: Claim, index: int) -> float:
    """The same figure that the analysis has, where it has one."""
    traces, seat, tiles = pair.own[index], claim.seats[0], claim.tiles
    happening = happens(claim, traces)
    if claim.event == "scores next turn":
        return traces.chance_with(happening, seat, tiles)
    if claim.event == "stuck next turn" and seat == next_seat(pair.position) and not traces.exact:
        return pair.advice.simulated(traces.move).reply.stuck
    return traces.mean(happening)


def change(pair: Pair, claim: Claim) -> np.ndarray:
    """For each shared deal: 1 where only the favoured move has the event, -1 for the other."""
    return pair.lead(lambda each: happens(claim, each))


def gains(pair: Pair, claim: Claim) -> tuple[np.ndarray, np.ndarray]:
    """For each shared deal: the points won through the event, and whether it made a difference.

    A score is netted against the seat's other scores, so a fact and its mirror image cancel. For
    any other event, it is the difference in later points where the event differs.
    """
    seat = claim.seats[0]
    if claim.event == "counts":
        points = pair.lead(lambda each: each.points - each.move.points)
    elif claim.event == "plays on":
        return _suit_gains(pair, seat, claim.number or 0), np.ones(pair.shared[0].count, bool)
    elif claim.event in CERTAIN:
        points = pair.lead(lambda each: np.full(each.count, each.move.points))
    elif claim.event == "scores next turn":
        points = pair.lead(lambda each: each.turn_points("next_points", seat))
    elif claim.event == "goes out with":
        points = pair.lead(lambda each: each.own_points[claim.tiles[0].code])
        points = min(points, pair.lead(lambda e: e.own_points.sum(axis=0)), key=pair.shared[0].mean)
    elif claim.kind == "shed" and claim.event == "left with":
        points = _shedding_gains(pair, claim)
    else:
        differs = change(pair, claim) != 0
        if claim.kind == "hand":
            differs &= change(pair, claim._replace(event="goes out")) != 0
        is_whole = claim.event in ("wins match", "pass bonus")
        return pair.lead(lambda each: each.points if is_whole else each.later) * differs, differs
    return points, points != 0


def _suit_gains(pair: Pair, seat: Seat, number: int) -> np.ndarray:
    """Their mean is what the gap would lose if the seat held none of the number: the slope of the
    gap on how many it holds, times how many it holds on average.
    """
    traces, gaps = pair.shared[0], pair.lead(lambda each: each.points)
    held = np.sum([traces.holds(seat, tile.mask) for tile in SET if number in tile], axis=0)
    excess = held - traces.mean(held)
    scale = traces.mean(held) / max(traces.mean(excess**2), 1e-9)
    return (gaps - traces.mean(gaps)) * excess * scale


def _shedding_gains(pair: Pair, claim: Claim) -> np.ndarray:
    """Being left with a tile is mostly a side effect of losing, so only getting stuck counts."""
    position, (move, other), (tile,) = pair.position, pair.moves, claim.tiles
    tiles = (other.tile, tile) if tile == move.tile else (tile, tile)  # each move keeps the other's
    first, second = (
        _happens_to(each, "left with", position.seat, (kept,))
        & _happens_to(each, "stuck", position.seat, ())
        for each, kept in zip(pair.shared, tiles, strict=True)
    )
    return pair.lead(lambda each: each.later) * (first != second)
