"""The sets of tiles that can join up into a board's ends.

A board is a tree of tiles. Each tile has places: a half, or a side of a double. A place is an open
end or is joined to another of the same number, so the ends tell how many joints each number has.
A tree with those joints exists exactly when it has one joint fewer than tiles in all, and fewer
joints than tiles for every choice of numbers (Rado's theorem on independent transversals).
"""

from functools import lru_cache
from itertools import combinations

import numpy as np

from advisor.core.game import board as core
from advisor.game.layout import DOUBLE, EMPTY, LONE, PLAIN, Layout, Tip
from advisor.game.tiles import SET, Tile, mask_of, suits_of, tiles_in

_NUMBERS = range(7)
_DOUBLES = mask_of(tile for tile in SET if tile.is_double)
_CHOICES = [list(numbers) for size in range(1, 8) for numbers in combinations(_NUMBERS, size)]


def joining_sets(layout: Layout, entered: int, unseen: int, guessed: int) -> np.ndarray:
    """Each mask of `guessed` tiles of `unseen` that, with those `entered`, can leave these ends."""
    tips = [Tip(PLAIN, n) for n in layout.bag] if layout.is_branching else layout.tips.values()
    return _joining_sets(layout.board.mode, tuple(tips), layout.spinner, entered, unseen, guessed)


@lru_cache(maxsize=16)  # every position of a round asks the same
def _joining_sets(
    mode: int, tips: tuple[Tip, ...], spinner: Tile | None, entered: int, unseen: int, guessed: int
) -> np.ndarray:
    ends = np.array([tips.count(Tip(PLAIN, number)) for number in _NUMBERS], np.int8)
    sides = np.full(7, 4 if mode == core.BRANCHING else 2, np.int8)  # of each double, as places
    # A plain number stands for a double at the end too, wherever the two count the same.
    may_end = [
        mode == core.BRANCHING or core.end_of(mode, DOUBLE, n) == core.end_of(mode, PLAIN, n)
        for n in _NUMBERS
    ]
    for kind, number in tips:
        if kind not in (PLAIN, EMPTY):
            sides[number], may_end[number] = kind != LONE, False
    if spinner and len(tips) > 2:
        sides[spinner.high], may_end[spinner.high] = sum(tip.kind != EMPTY for tip in tips), False
    unseen &= ~_DOUBLES if mode == core.AWAITING else -1  # the first double would be the spinner
    boards = _with_parities(entered, unseen, guessed, (ends + sides) % 2)
    halves = np.array([_among(boards, suits_of([n]) & ~_DOUBLES) for n in _NUMBERS])
    doubles = np.array([_among(boards, Tile(n, n).mask) for n in _NUMBERS])
    joined = halves + doubles * sides[:, None] - ends[:, None]
    is_covered = (doubles == 0) | (halves >= (sides + ends)[:, None]) | np.c_[may_end]
    fits = _is_tree(boards, joined // 2, is_covered.all(axis=0))
    for number in _NUMBERS if mode == core.BRANCHING else ():  # a led double has only two sides
        joints = joined // 2 - np.c_[[n == number for n in _NUMBERS]]
        fits |= _is_tree(boards, joints, ~fits & (doubles[number] == 1))
    return boards[fits].astype(np.int64) & ~entered


def _among(boards: np.ndarray, tiles: int) -> np.ndarray:
    return np.bitwise_count(boards & tiles).view(np.int8)


def _with_parities(entered: int, unseen: int, guessed: int, is_odd: np.ndarray) -> np.ndarray:
    """Every board of the right size on which just these numbers are on an odd count of halves."""

    def parities(tile: Tile) -> int:
        return (1 << tile.high) ^ (1 << tile.low)

    boards, odd = np.array([entered], np.int32), np.zeros(1, np.uint8)
    for tile in tiles_in(entered):
        odd ^= parities(tile)
    for tile in tiles_in(unseen & ~_DOUBLES):
        boards, odd = np.append(boards, boards | tile.mask), np.append(odd, odd ^ parities(tile))
    boards = boards[odd == sum(1 << number for number in _NUMBERS if is_odd[number])]
    for tile in tiles_in(unseen & _DOUBLES):
        boards = np.append(boards, boards | tile.mask)
    return boards[_among(boards, unseen) == guessed]


def _is_tree(boards: np.ndarray, joints: np.ndarray, is_tried: np.ndarray) -> np.ndarray:
    """[board]: whether its tiles can be one tree that has `joints[number, board]`."""
    fits = is_tried & (joints >= 0).all(axis=0) & (joints.sum(axis=0) == _among(boards, -1) - 1)
    boards, joints = boards[fits], np.ascontiguousarray(joints[:, fits])
    has_loop = np.zeros(len(boards), bool)
    for numbers in _CHOICES:
        most = np.maximum(_among(boards, suits_of(numbers)) - 1, 0)
        has_loop |= joints[numbers].sum(axis=0, dtype=np.int8) > most
    fits[fits] = ~has_loop
    return fits
