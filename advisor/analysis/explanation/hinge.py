"""The hidden tile on which the gap between two moves depends most."""

from typing import Any, NamedTuple

import numpy as np

from advisor.analysis.explanation.traces import Pair, Traces
from advisor.analysis.simulation.estimates import MEASURES, Gap, Rank
from advisor.game.rules import Seat
from advisor.game.tiles import Tile

_LEAST_CHANCE = 0.05  # that the seat holds the tile, and that it does not
_LEAST_SWING = {"points": 0.5, "win": 0.01}  # in counts of five, or in winning chance
_WIDEST = 0.4  # deals for each rollout of the analysis, so that two moves cost less than it did


class Split(NamedTuple):
    """How far the first move is ahead of the second, by whether the seat holds the tile."""

    held: Gap
    not_held: Gap


class Hinge(NamedTuple):
    seat: Seat
    tile: Tile
    chance: float  # that the seat holds the tile
    points: Split
    win: Split
    reverses: bool  # in one of the two cases, the other move is better beyond the error

    @property
    def gap_if(self) -> float:
        return self.points.held.size

    @property
    def gap_else(self) -> float:
        return self.points.not_held.size

    def split(self, rank: Rank) -> Split:
        return self.points if rank == "points" else self.win

    def to_dict(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "tile": str(self.tile),
            "chance": self.chance,
            "gap_if": self.gap_if,
            "gap_if_stderr": self.points.held.stderr,
            "gap_else": self.gap_else,
            "gap_else_stderr": self.points.not_held.stderr,
            "win_gap_if": self.win.held.size,
            "win_gap_else": self.win.not_held.size,
            "reverses": self.reverses,
        }


def hinge_of(pair: Pair, rank: Rank) -> Hinge | None:
    """The best of many splits is flattered by chance, so half the deals choose, half measure."""
    verdict, advice = pair.gap(rank), pair.advice
    widest = int(_WIDEST * sum(move.rollouts for move in advice.moves))
    count = max(min(max(each.count for each in pair.own), widest), pair.shared[0].count)
    traces, other = (each.on_first(count) for each in pair.own)
    gaps = {name: traces.values(name) - other.values(name) for name in MEASURES}
    choosing = (np.arange(traces.count) % 2 == 0) | traces.has_every_deal
    measuring = ~choosing | traces.has_every_deal
    chosen = _strongest_split(traces, gaps[rank], choosing)
    if chosen is None:
        return None
    seat, tile = chosen
    holds, chance = traces.holds(seat, tile.mask), advice.holdings[tile][seat]
    cases = holds & measuring, ~holds & measuring
    if not all(traces.is_enough(case.sum()) for case in cases):
        return None
    points, win = (
        _averaging_to(pair.gap(name), chance, *(traces.estimate(gaps[name], c) for c in cases))
        for name in MEASURES
    )
    held, not_held = points if rank == "points" else win
    swing = Gap(abs(held.size - not_held.size), float(np.hypot(held.stderr, not_held.stderr)))
    unit = traces.position.rules.kernel.unit if rank == "points" else 1
    if not traces.is_sure(swing) or swing.size < _LEAST_SWING[rank] * unit:
        return None
    cases_against = (gap.size * verdict.size < 0 and not gap.is_close for gap in (held, not_held))
    reverses = not verdict.is_close and any(cases_against)
    return Hinge(seat, tile, chance, points, win, reverses)


def _averaging_to(gap: Gap, chance: float, held: Gap, not_held: Gap) -> Split:
    """Measured on other deals than the gap, the two cases are shifted so that they make it up."""
    shift = round(gap.size - chance * held.size - (1 - chance) * not_held.size, 9)
    return Split(*(Gap(c.size + shift, float(np.hypot(c.stderr, shift))) for c in (held, not_held)))


def _strongest_split(
    traces: Traces, gaps: np.ndarray, among: np.ndarray
) -> tuple[Seat, Tile] | None:
    """The seat and tile that explain most of the variance of the gaps, on the deals marked."""
    holdings, weights = traces.advice.holdings, traces.weights[among] / traces.weights[among].sum()
    centred = weights * (gaps[among] - np.einsum("d,d->", weights, gaps[among]))
    explained: dict[tuple[Seat, Tile], float] = {}
    for seat in traces.position.lacks:
        tiles = [t for t in holdings if _LEAST_CHANCE <= holdings[t][seat] <= 1 - _LEAST_CHANCE]
        masks = np.array([tile.mask for tile in tiles], np.int32)[:, None]
        holds = (traces.of_seat("held", seat)[among] & masks) != 0
        shares, covariances = np.einsum("td,kd->kt", holds, np.array([weights, centred]))
        for tile, share, covariance in zip(tiles, shares, covariances, strict=True):
            if 1e-9 < share < 1 - 1e-9:
                explained[seat, tile] = round(covariance**2 / (share * (1 - share)), 12)
    return max(explained, key=explained.__getitem__, default=None)
