"""The board as a bag (a multiset) of open ends, and the moves on it.

An end has a kind and a number. The bag is one integer with nine bits for each number, which count
that number's ends of each kind. An end is identified by the offset of its counter, so laying a
tile adds a precomputed amount to the bag. There are no arms here, so placements that leave
equivalent boards are automatically one move.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from advisor.core.bits import lowest
from advisor.core.game.tiles import ALL, DOUBLES, HALVES, SUIT, TILES, is_double
from advisor.core.jit import inline
from advisor.disk import kept

# Kinds of end. Each value is the kind's offset in its number's nine bits.
PLAIN = 0  # four bits: a branching board can show a number nine times
EMPTY = 4  # two bits: the spinner's Up or Down arm with no tile yet
DOUBLE = 6  # a crosswise double
SPINNER = 7  # the spinner with one side covered
LONE = 8  # a double that is the only tile, with both sides free
FIELD = 9
ENDS = 7 * FIELD
HALVES_COUNTED = {PLAIN: 1, EMPTY: 0, DOUBLE: 2, SPINNER: 2, LONE: 2}

# The one "end" of a board with no tile. It borrows the place of a crosswise double blank, which
# `end_of` never uses.
OPENING = DOUBLE

# What a double does when it is laid. With a spinner, the first double turns AWAITING into SPUN.
# UNCOUNTED is CROSSWISE where no play scores: the count stays 0, and a double is an end like any.
MODES = 5
AWAITING, SPUN, CROSSWISE, BRANCHING, UNCOUNTED = range(MODES)

NO_MOVE = -1


class Board(NamedTuple):
    bag: int
    mode: int
    total: int  # the count
    ends: int  # a bit for each distinct end in the bag
    fits: int  # the tiles that can be played


def end_of(mode: int, kind: int, number: int) -> int:
    """The offset that identifies an end. Kinds that differ only in what they count are merged
    where they count nothing, as blanks never do.
    """
    is_plain = kind in (EMPTY, DOUBLE) and (number == 0 or mode == UNCOUNTED)
    return number * FIELD + (PLAIN if is_plain else kind)


def ends_led(mode: int, left: int, right: int) -> list[tuple[int, int]]:
    """The ends, as (kind, number), that a first tile makes."""
    if left != right or mode == BRANCHING or (mode == CROSSWISE and left == 0):
        return [(PLAIN, left), (PLAIN, right)]
    return [(LONE, left)]


def ends_made(mode: int, kind: int, number: int, other: int) -> list[tuple[int, int]]:
    """The ends that replace one end when `number`-`other` is laid on it, the new tip first."""
    if other == number and mode == BRANCHING:
        return [(PLAIN, number)] * 3
    if other == number:
        return [(SPINNER if mode == AWAITING else DOUBLE, number)]
    if kind == LONE:
        return [(PLAIN, other), (SPINNER if mode == SPUN else DOUBLE, number)]
    if kind == SPINNER:
        return [(PLAIN, other), (EMPTY, number), (EMPTY, number)]
    return [(PLAIN, other)]


def _contribution(mode: int, ends: Iterable[tuple[int, int]]) -> np.ndarray:
    """What these ends add to the bag and to the count."""
    parts = [(1 << end_of(mode, kind, n), HALVES_COUNTED[kind] * n) for kind, n in ends]
    return np.array(parts, np.int64).reshape(-1, 2).sum(axis=0) * [1, mode != UNCOUNTED]


def _changes() -> tuple[np.ndarray, np.ndarray]:
    """[mode, end, tile]: what laying the tile on the end adds to the bag and to the count."""
    changes = np.zeros((MODES, ENDS, TILES, 2), np.int64)
    for mode in range(MODES):
        for tile, (high, low) in enumerate(HALVES):
            for number, other in ((high, low), (low, high)):
                for kind in HALVES_COUNTED:
                    made = _contribution(mode, ends_made(mode, kind, number, other))
                    covered = _contribution(mode, [(kind, number)])
                    changes[mode, end_of(mode, kind, number), tile] = made - covered
            changes[mode, OPENING, tile] = _contribution(mode, ends_led(mode, high, low))
            changes[mode, OPENING, tile, 0] -= 1 << OPENING
    return changes[..., 0].copy(), changes[..., 1].copy()


BAG_CHANGE, COUNT_CHANGE = kept("changes", _changes)
FITS = np.array([ALL if end == OPENING else SUIT[end // FIELD] for end in range(ENDS)], np.int64)
_ENDS_FOR = np.array(
    [sum(1 << end for end in range(ENDS) if (FITS[end] >> tile) & 1) for tile in range(TILES)]
    + [0] * (65 - TILES),  # a compiled `lowest(0)` is 64
    np.int64,
)
EACH_NUMBER = sum(1 << (number * FIELD) for number in range(7))
_SINGLE_ENDS = EACH_NUMBER * ((1 << DOUBLE) | (1 << SPINNER) | (1 << LONE))


@inline
def number_of(end: int) -> int:
    return end // FIELD


@inline
def kind_of(end: int) -> int:
    return end % FIELD


@inline
def is_open(board: Board, number: int) -> bool:
    """Whether a tile can be played on `number`, which is so exactly when its double fits."""
    return (board.fits & DOUBLES & int(SUIT[number])) != 0


@inline
def plain_ends(board: Board, number: int) -> int:
    """How many plain ends show `number`."""
    return (board.bag >> (number * FIELD)) & 15


@inline
def _with_bag(bag: int, mode: int, total: int) -> Board:
    pairs = bag | (bag >> 1)
    ends = (
        (bag & _SINGLE_ENDS)
        | (pairs & (EACH_NUMBER << EMPTY))
        | ((pairs | (pairs >> 2)) & EACH_NUMBER)
    )
    fits = 0
    for number in range(7):
        fits |= int(SUIT[number]) if bag & (((1 << FIELD) - 1) << (number * FIELD)) else 0
    return Board(bag, mode, total, ends, fits)


def empty_board(mode: int) -> Board:
    return Board(1 << OPENING, mode, 0, 1 << OPENING, ALL)


def board_of(mode: int, ends: Iterable[tuple[int, int]]) -> Board:
    """The board with these ends, each a (kind, number)."""
    bag, total = _contribution(mode, ends)
    return _with_bag(int(bag), mode, int(total))


@inline
def move_of(tile: int, end: int) -> int:
    return (tile << 6) | end


@inline
def tile_in(move: int) -> int:
    return move >> 6


@inline
def end_in(move: int) -> int:
    return move & 63


@inline
def count_after(board: Board, move: int) -> int:
    return board.total + int(COUNT_CHANGE[board.mode, end_in(move), tile_in(move)])


@inline
def place(board: Board, move: int) -> Board:
    tile = tile_in(move)
    bag = board.bag + int(BAG_CHANGE[board.mode, end_in(move), tile])
    mode = SPUN if (board.mode == AWAITING) & is_double(tile) else board.mode
    return _with_bag(bag, mode, count_after(board, move))


@inline
def first_move(board: Board, hand: int) -> int:
    """The first legal move of a hand, or NO_MOVE."""
    playable = hand & board.fits
    tile = lowest(playable)
    move = move_of(tile, lowest(board.ends & int(_ENDS_FOR[tile])))
    return move if playable else NO_MOVE


@inline
def next_move(board: Board, hand: int, move: int) -> int:
    """The legal move that follows `move`, or NO_MOVE."""
    tile = tile_in(move)
    ends = board.ends & int(_ENDS_FOR[tile]) & (-2 << end_in(move))
    other_tile = first_move(board, hand & (-2 << tile))
    return move_of(tile, lowest(ends)) if ends else other_tile
