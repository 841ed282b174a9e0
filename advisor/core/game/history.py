"""What a seat's plays have shown, which is what partners signal with.

A seat's `signs` are laid out as the board's bag is, with a field of bits for each number.
"""

import numpy as np

from advisor.core.bits import lowest
from advisor.core.game import board as boards
from advisor.core.game.board import EACH_NUMBER, FIELD, OPENING, Board, end_in, tile_in
from advisor.core.game.tiles import DOUBLES, HIGH, PIPS, TILES, is_double
from advisor.core.jit import inline

# The seat opened the number with its first play, with its last, at all, or again; it covered the
# number while another was open; it played on another once, or again. A double opens its number
# only for LED and LAST, and covers nothing.
SIGNS = 7
LED, LAST, OPENED, REPEATED, COVERED, DECLINED, DECLINED_AGAIN = range(SIGNS)

# [count modulo 5, mode, end]: the tiles that make a multiple of five there
_MAKES_FIVE = np.stack([(boards.COUNT_CHANGE + count) % 5 == 0 for count in range(5)])
_FIVES = boards.FITS & (_MAKES_FIVE @ (1 << np.arange(TILES, dtype=np.int64)))


@inline
def numbers_of(move: int) -> tuple[int, int]:
    """The number that a move covers, and the one that it opens."""
    tile, end = tile_in(move), end_in(move)
    covered = int(HIGH[tile]) if end == OPENING else boards.number_of(end)
    return covered, int(PIPS[tile]) - covered


@inline
def open_numbers(board: Board) -> int:
    """The first bit of each open number's field."""
    low = EACH_NUMBER * 255  # adding it carries into the last bit of each field that has another
    return ((((board.ends & low) + low) | board.ends) >> (FIELD - 1)) & EACH_NUMBER


@inline
def signs_after(signs: int, board: Board, move: int) -> int:
    covered, opened = numbers_of(move)
    old, new = 1 << (covered * FIELD), 1 << (opened * FIELD)
    declined = open_numbers(board) & ~old
    if end_in(move) == OPENING:
        new, declined = old | new, 0
    signs = signs & ~(EACH_NUMBER << LAST) | (0 if signs else new << LED) | new << LAST
    signs |= declined << DECLINED | (signs & (declined << DECLINED)) << 1
    changed = new << OPENED | (signs & (new << OPENED)) << 1 | (old << COVERED if declined else 0)
    return signs if covered == opened else signs | changed


@inline
def spurned_by(board: Board, move: int) -> int:
    """The tempting tiles that fitted when a move made no five: doubles, and those that make one."""
    tiles, ends = 0 if is_double(tile_in(move)) else board.fits & DOUBLES, board.ends
    while ends and board.total:
        tiles |= int(_FIVES[board.total % 5, board.mode, lowest(ends)])
        ends &= ends - 1
    scores = (board.total > 0) & (boards.count_after(board, move) % 5 == 0)
    return 0 if scores | (end_in(move) == OPENING) else tiles
