"""Choosing the reasons to tell: the claims that the deals support, the largest first."""

from dataclasses import dataclass, field
from typing import Any

from advisor.analysis.advice import Advice
from advisor.analysis.explanation.claims import (
    Claim,
    Event,
    Kind,
    Pair,
    claims_for,
    gains,
    is_good,
    next_scorers,
    occurrences,
)
from advisor.analysis.simulation.estimates import Gap, Rank
from advisor.display import as_words, topic
from advisor.game.moves import Move
from advisor.game.tiles import Tile

_LEAST_CHANGE = 0.05  # in the chance of an event
_LEAST_GAIN = 0.1  # in counts of five
_LEAST_SHARES = (0, 0.25, 0.45)  # of the first reason's gain, for the first, second and third
_LIKELY_BLOCK = 0.3
_MOSTLY = 0.7  # the share of a gain that lets a few tiles stand for all of it
_MOST_TILES_NAMED = 3
_STUCK = {"stuck", "stuck next turn"}
_TILTS: dict[tuple[Kind, Event], float] = {
    ("block", "wins block"): 1.3,
    ("control", "goes out"): 1.05,
    ("control", "stuck next turn"): 0.9,
    ("control", "stuck"): 0.7,
    ("deny", "scores with"): 0.8,
    ("feed", "scores with"): 0.8,
    ("race", "goes out"): 0.5,
}


@topic("reasons")
@dataclass(frozen=True)
class Reason:
    """A fact at the table with its measured consequence, which speaks for `move`."""

    advice: Advice = field(repr=False)
    move: Move
    other: Move
    claim: Claim
    tiles: tuple[Tile, ...]  # the claim's tile, or those that a seat mostly scores with
    chance: float  # of the claim's event after `move`
    other_chance: float  # and after `other`
    gain: Gap  # in points; gains can overlap, so they do not add up as the ledger does

    @property
    def kind(self) -> Kind:
        return self.claim.kind

    @property
    def text(self) -> str:
        return as_words(self)

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "text": self.text,
            "move": str(self.move),
            "event": self.claim.event,
            "seats": list(self.claim.seats),
            "tiles": [str(tile) for tile in self.tiles],
            "number": self.claim.number,
            "chance": self.chance,
            "other_chance": self.other_chance,
            "gain": self.gain.size,
            "gain_stderr": self.gain.stderr,
        }

    def __repr__(self) -> str:
        return f"<Reason for {self.move}: {self.kind}, {self.gain.size:+.2f}>"

    def __str__(self) -> str:
        return self.text


def reasons_for(pair: Pair, rank: Rank) -> list[Reason]:
    """The largest first, none repeating another. Ranked by the match, that reason comes first."""
    found = [reason for claim in claims_for(pair) if (reason := _supported(pair, claim, rank))]
    by_points = sorted((r for r in found if r.kind != "match"), key=_weight, reverse=True)
    by_points = [reason for reason in by_points if not _is_vague(reason)] or by_points[:1]
    told: list[Reason] = []
    for reason in by_points:
        least = _LEAST_SHARES[min(len(told), 2)] * by_points[0].gain.size
        if reason.gain.size >= least and not any(_repeats(reason, earlier) for earlier in told):
            told.append(reason)
    told.sort(key=lambda reason: -round(reason.gain.size, 6))
    position = pair.traces.position
    by_match = sorted(
        (reason for reason in found if reason.kind == "match"),
        key=lambda reason: -position.score[position.rules.side_of(reason.claim.seats[0])],
    )
    return by_match[:1] + told


def reasons_against(pair: Pair, told: list[Reason]) -> list[Reason]:
    """The reasons for the worse move that are worth telling after those for the better one."""
    least = _LEAST_SHARES[1] * max((reason.gain.size for reason in told), default=0)
    blocks = any(reason.kind == "block" for reason in told)
    return [
        reason
        for reason in reasons_for(pair, "points")
        if reason.claim.event == "scores now"
        or (reason.gain.size >= least and not (blocks and reason.kind == "block"))
    ]


def _is_vague(reason: Reason) -> bool:
    """Whether it gives an outcome more than a cause, and so is told only for want of another."""
    if reason.kind == "block":
        return max(reason.chance, reason.other_chance) < _LIKELY_BLOCK
    position, seat = reason.advice.position, reason.claim.seats[0]
    return reason.kind == "race" and position.tiles[seat] - (seat == position.seat) > 2


def _supported(pair: Pair, claim: Claim, rank: Rank) -> Reason | None:
    """The claim as a reason, if both its event and its gain point its way beyond doubt."""
    traces, is_certain = pair.traces, claim.event == "scores now"
    if claim.kind == "match" and (rank != "win" or not traces.position.rules.target):
        return None
    happens, way = occurrences(pair, claim), 1 if is_good(traces.position, claim) else -1
    chance, other_chance = map(traces.mean, happens)
    if not is_certain:
        least = 0.01 if claim.kind == "match" else _LEAST_CHANGE
        if way * (chance - other_chance) < least:
            return None
        if not traces.is_sure(traces.estimate(way * (happens[0] * 1.0 - happens[1]))):
            return None
    points, differs = gains(pair, claim)
    gain = traces.estimate(points)
    is_large = gain.size >= _LEAST_GAIN * traces.position.rules.kernel.unit
    if not (is_certain or claim.kind == "match" or (is_large and traces.is_sure(gain))):
        return None
    needs_to_win = rank == "win" and not is_certain
    if needs_to_win and not traces.is_sure(traces.estimate(pair.lead(traces["win"]) * differs)):
        return None
    tiles = (claim.tile,) if claim.tile else _main_scorers(pair, claim)
    return Reason(traces.advice, *pair.moves, claim, tiles, chance, other_chance, gain)


def _main_scorers(pair: Pair, claim: Claim) -> tuple[Tile, ...]:
    if claim.event != "scores next turn":
        return ()
    scorers = next_scorers(pair, claim.seats[0])
    tiles, by_tile = list(scorers), list(scorers.values())
    for count in range(1, _MOST_TILES_NAMED + 1):
        if sum(by_tile[:count]) >= _MOSTLY * sum(by_tile):
            return tuple(tiles[:count])
    return ()


def _weight(reason: Reason) -> float:
    """The gain, tilted so that of two reasons that say the same, the more concrete is kept."""
    claim = reason.claim
    if claim.event == "scores next turn" and claim.tile:
        return reason.gain.size / _MOSTLY
    return reason.gain.size * _TILTS.get((claim.kind, claim.event), 1)


def _repeats(reason: Reason, earlier: Reason) -> bool:
    """Whether a reason would say again what an earlier one has said."""
    new, old = reason.claim, earlier.claim
    if "scores now" in (new.event, old.event):
        return False
    same_seats = bool({*new.seats} & {*old.seats})
    if same_seats and {*reason.tiles} & {*earlier.tiles}:
        return True
    if same_seats and (new.event == old.event or {new.event, old.event} <= _STUCK):
        return True
    if new.event == "stuck" and old.kind == "score" and old.tile and new.number in old.tile:
        return True
    if new.kind == old.kind:
        return new.kind != "deny"
    # Who goes out, and who passes, follow from a block and from the reasons about tempo.
    if old.kind == "block":
        return new.kind in ("race", "force", "control")
    return new.kind == "race" and old.kind in ("control", "force", "shed")
