"""The chances that a hidden hand can play or score on a board."""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from advisor.core.bits import lowest, pick, popcount, replaced
from advisor.core.game.board import COUNT_CHANGE, FITS, Board
from advisor.core.game.scoring import POINTS, UNLIMITED, Scale, points_for, usual_row
from advisor.core.game.table import View, unseen
from advisor.core.game.tiles import ALL, TILES
from advisor.core.jit import inline, routine
from advisor.disk import kept

_REACH = 12  # the most that one tile moves the count, on any board that can arise

# Rows before this one are inverted beforehand. With threes, far too many different scores are in
# reach for that, so the tiles that fit are looked up one by one, as they are near an exact target.
_INVERTED = usual_row("threes")


def _scorers(points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The table of points, inverted: which tiles score how much from each count.

    The points in reach of a count are steps above its base. Counts with the same steps at the same
    distances share a pattern. This gives the bases and the patterns by [row, count], and by
    [pattern, mode, end, step] the tiles that score at least that step.
    """
    padded = np.pad(points.astype(int), ((0, 0), (_REACH, _REACH)))
    in_reach = sliding_window_view(padded, 2 * _REACH + 1, axis=1)  # [row, count, change]
    highest = in_reach.max(axis=2, keepdims=True)
    top_step = int((highest - in_reach)[in_reach > 0].max())
    top_step += top_step % 2  # `expected_reply` adds the steps above the base in pairs
    bases = highest - top_step
    steps = np.where(in_reach > 0, in_reach - bases, -1).reshape(-1, 2 * _REACH + 1)
    distinct, patterns = np.unique(steps, axis=0, return_inverse=True)
    reached = distinct[:, COUNT_CHANGE.clip(-_REACH, _REACH) + _REACH]  # [pattern, mode, end, tile]
    fitting = FITS[:, None] & (1 << np.arange(TILES, dtype=np.int64))
    masks = [((reached >= step) * fitting).sum(axis=3) for step in range(top_step + 1)]
    return (
        bases.reshape(points.shape),
        patterns.reshape(points.shape).astype(np.int16),
        np.ascontiguousarray(np.stack(masks, axis=3), np.int32),
    )


def _misses() -> np.ndarray:
    """[pool, held, wanted]: the chance that a hand drawn from the pool has no wanted tile."""
    choose = np.array([[comb(n, k) for k in range(TILES + 1)] for n in range(TILES + 1)], float)
    pool, held, wanted = np.indices((TILES + 1,) * 3)
    held = np.minimum(held, pool)
    return choose[np.maximum(pool - wanted, 0), held] / choose[pool, held]


_BASES, _PATTERNS, _SCORERS = kept("scorers", lambda: _scorers(POINTS[:_INVERTED]))
_STEPS = _SCORERS.shape[-1]
_NO_TILES = (0,) * _STEPS
MISSES = kept("misses", _misses)


class Hidden(NamedTuple):
    """Another seat's hand: `held` tiles, any of those in `pool`."""

    pool: int
    pool_size: int
    held: int


class Targets(NamedTuple):
    """Some ends of a board, and how a play on them scores."""

    ends: int
    mode: int
    total: int
    scale: Scale


class Scorers(NamedTuple):
    """`tiles[step]` are those that can score at least `base + step`.

    Where the table is not inverted, only the first is filled: all tiles that can score.
    """

    base: int
    tiles: tuple[int, ...]
    targets: Targets


@inline
def hidden_hand(view: View, seat: int) -> Hidden:
    pool = unseen(view) & ~pick(view.table.lacks, seat)
    return Hidden(pool, popcount(pool), pick(view.table.sizes, seat))


@inline
def chance_of_none(hand: Hidden, tiles: int) -> float:
    return float(MISSES[hand.pool_size, hand.held, popcount(hand.pool & tiles)])


@inline
def _is_inverted(scale: Scale) -> bool:
    return (scale.row < _INVERTED) & (scale.most == UNLIMITED)


@routine
def _scoring_more(targets: Targets, tiles: int, than: int) -> tuple[int, int]:
    """Those of `tiles` that can score more than so much, and the least such score."""
    ends, found, least = targets.ends, 0, UNLIMITED
    while ends:
        end = lowest(ends)
        ends, fitting = ends & (ends - 1), tiles & int(FITS[end])
        while fitting:
            tile = lowest(fitting)
            fitting &= fitting - 1
            count = targets.total + int(COUNT_CHANGE[targets.mode, end, tile])
            points = points_for(targets.scale, count)
            found |= (points > than) << tile
            least = min(least, points if points > than else UNLIMITED)
    return found, least


@routine
def _best_and_expected(hand: Hidden, targets: Targets) -> tuple[int, int, float]:
    """The most that a tile of the pool scores, those that do, and the hand's expected best."""
    most, best, expected = 0, 0, 0.0
    tiles, points = _scoring_more(targets, hand.pool, 0)
    while tiles:
        expected += (points - most) * (1 - chance_of_none(hand, tiles))
        most, best = points, tiles
        tiles, points = _scoring_more(targets, tiles, most)
    return most, best, expected


@inline
def scorers_on(board: Board, ends: int, scale: Scale) -> Scorers:
    """The tiles that score on any of `ends`, by one scale of points."""
    targets, tiles = Targets(ends, board.mode, board.total, scale), _NO_TILES
    if not _is_inverted(scale):
        return Scorers(1, replaced(tiles, 0, _scoring_more(targets, ALL, 0)[0]), targets)
    pattern = _PATTERNS[scale.row, board.total]
    while ends:
        end = lowest(ends)
        ends &= ends - 1
        for step in range(_STEPS):
            more = int(_SCORERS[pattern, board.mode, end, step])
            tiles = replaced(tiles, step, tiles[step] | more)
    return Scorers(int(_BASES[scale.row, board.total]), tiles, targets)


@inline
def any_scorer(scorers: Scorers) -> int:
    return scorers.tiles[0]


@inline
def best_scorers(scorers: Scorers, tiles: int) -> tuple[int, int]:
    """The most that any of `tiles` scores, and those that do."""
    if not _is_inverted(scorers.targets.scale):
        most, best, _ = _best_and_expected(
            Hidden(tiles & any_scorer(scorers), 0, 0), scorers.targets
        )
        return most, best
    most, best, step = 0, 0, scorers.base
    for mask in scorers.tiles:
        most, best = (step, mask & tiles) if mask & tiles else (most, best)
        step += 1
    return most, best


@inline
def expected_reply(hand: Hidden, scorers: Scorers) -> float:
    """The expected score of the hand's best reply, in the table's points."""
    if not _is_inverted(scorers.targets.scale):
        scoring = Hidden(hand.pool & any_scorer(scorers), hand.pool_size, hand.held)
        return _best_and_expected(scoring, scorers.targets)[2]
    tiles, missed = scorers.tiles, 0.0
    for step in range(1, _STEPS, 2):
        missed += chance_of_none(hand, tiles[step]) + chance_of_none(hand, tiles[step + 1])
    return scorers.base * (1 - chance_of_none(hand, tiles[0])) + (_STEPS - 1 - missed)
