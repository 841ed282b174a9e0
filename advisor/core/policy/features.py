"""The network's inputs for a turn and a move: small whole numbers, all from the seat's view."""

from typing import NamedTuple

import numpy as np

from advisor.core.bits import pick, popcount
from advisor.core.game import board as boards
from advisor.core.game.board import ENDS, FIELD, Board, end_in, is_open, kind_of, place, tile_in
from advisor.core.game.history import SIGNS, numbers_of, open_numbers
from advisor.core.game.rules import KernelRules, seat_after
from advisor.core.game.scoring import points_for
from advisor.core.game.table import View, scale_of, unseen
from advisor.core.game.tiles import DOUBLES, PIPS, SUIT, TILES, is_double, pips_of
from advisor.core.jit import inline
from advisor.core.policy import replies
from advisor.core.policy.factors import dominant_is_open, numbers_owned
from advisor.core.policy.replies import Hidden, Scorers, any_scorer, scorers_on

Values = tuple[int, ...]
COUNTS = 40  # higher counts share the last input
_MISSES = (32 * replies.MISSES).round().astype(np.int8)

# The first input of each block. Measures are numbers; the other blocks have a flag for each item.
TURN_MEASURES = 0
HAND = TURN_MEASURES + 28
UNSEEN = HAND + TILES
MOVE_MEASURES = UNSEEN + TILES
SCORE_MEASURES = MOVE_MEASURES + 56
TILE = SCORE_MEASURES + 16
COUNT = TILE + TILES
OPEN_ENDS = COUNT + COUNTS
HISTORY = OPEN_ENDS + ENDS
INPUTS = HISTORY + 3 * 3 * SIGNS


class OtherSeat(NamedTuple):
    hand: Hidden
    laid: int
    signs: int
    spurned: int


Others = tuple[OtherSeat, OtherSeat, OtherSeat]


@inline
def _flag(condition: bool) -> int:
    return 1 if condition else 0


@inline
def _lacks(hand: Hidden, tiles: int) -> int:
    """The chance of holding none of the tiles, in 32nds."""
    return int(np.int64(_MISSES[hand.pool_size, hand.held, popcount(hand.pool & tiles)]))


@inline
def _other_seat(view: View, seat: int) -> OtherSeat:
    table, hand = view.table, replies.hidden_hand(view, seat)
    spurned = pick(table.spurned, seat) & hand.pool
    return OtherSeat(hand, pick(table.laid, seat), pick(table.signs, seat), spurned)


@inline
def others_of(rules: KernelRules, view: View) -> Others:
    """The other seats in turn order. With fewer than four players, some appear twice."""
    turn = view.table.turn
    first, last = seat_after(rules, turn), (turn if turn else rules.players) - 1
    second = seat_after(rules, first) if rules.players > 2 else first
    return _other_seat(view, first), _other_seat(view, second), _other_seat(view, last)


@inline
def _size_measures(other: OtherSeat, hidden: int, own: int) -> Values:
    pool, size, held = other.hand
    pips = int(held * pips_of(pool) / max(size, 1))
    few = _flag(held == 1), _flag(held == 2), _flag(own <= held)
    return (held, hidden - size, popcount(other.spurned), pips) + few  # noqa: RUF005


@inline
def turn_measures(rules: KernelRules, view: View, others: Others) -> Values:
    (first, second, last), held, hidden = others, popcount(view.hand), popcount(unseen(view))
    own: Values = (
        1,  # the bias
        held,
        _flag(held == 2),
        max(view.table.boneyard_size - rules.keep, 0),
        int(4 * pips_of(unseen(view)) / max(hidden, 1) + 0.5) - 24,  # about 0 at the start
        _flag(second.hand.held < first.hand.held),
        _flag(second.hand.held <= last.hand.held),
    )
    own_and_next = own + _size_measures(first, hidden, held)
    return own_and_next + _size_measures(second, hidden, held) + _size_measures(last, hidden, held)


@inline
def _seat_measures(other: OtherSeat, board: Board, old: int, new: int) -> Values:
    """`old` and `new` are the suits that the move covers and leaves open."""
    return (
        _lacks(other.hand, board.fits),
        _lacks(other.hand, board.fits & ~other.spurned),
        _lacks(other.hand, old),
        _lacks(other.hand, new),
        popcount(other.laid & old),
        popcount(other.laid & new),
        popcount(other.spurned & new),
    )


@inline
def _suit_measures(suit: int, hand: int, hidden: int) -> Values:
    return (
        popcount(hand & suit),
        _flag((hand & suit) == 0),
        popcount(hidden & suit),
        _flag((hidden & suit) == 0),
        _flag((hand & suit & DOUBLES) != 0),
        _flag((hidden & suit & DOUBLES) != 0),
    )


@inline
def _hand_measures(board: Board, hand: int, hidden: int, new: int) -> Values:
    suits = lasts = dead = reserved = kept = followed = 0
    for number in range(7):
        suit, fits = int(SUIT[number]), is_open(board, number)
        is_held, is_gone = (hand & suit) != 0, (hidden & suit) == 0
        suits, lasts = suits + is_held, lasts + (is_held & is_gone)
        dead += is_held & is_gone & ((hand & suit & ~DOUBLES) == 0)
        reserved |= suit if fits & is_gone else 0
        kept |= suit if fits & (suit != new) else 0
        followed |= suit if is_held & (not fits) else 0
    return (
        popcount(hand & board.fits),
        _flag((hand & board.fits) == 0),
        popcount(hand & reserved),  # tiles with an end that nobody else can cover
        popcount(hand & board.fits & DOUBLES),
        suits,
        pips_of(hand),
        _flag(dominant_is_open(board, hand)),
        numbers_owned(board, hand, hidden),
        popcount(hand & DOUBLES),
        dead,  # doubles with no other tile of their number left
        lasts,
        popcount(hand & new & kept),  # tiles that fit two ends
        popcount(hidden & new & kept),
        popcount(hidden & board.fits & followed),  # replies that open a number in hand
        _flag((hand & kept) == 0),
    )


@inline
def move_measures(view: View, others: Others, move: int) -> tuple[Board, Values]:
    """The board after the move, and the move's measures."""
    tile, (covered, opened) = tile_in(move), numbers_of(move)
    board, hand, hidden = place(view.table.board, move), view.hand & ~(1 << tile), unseen(view)
    old, new = int(SUIT[covered]), int(SUIT[opened])
    play: Values = (
        int(PIPS[tile]),
        _flag(is_double(tile)),
        _flag(kind_of(end_in(move)) == boards.SPINNER),
        _flag(is_open(board, covered)),
        popcount(board.fits & DOUBLES),
        popcount(hidden & board.fits),
        _flag((hidden & board.fits) == 0),
        popcount(hidden & board.fits & DOUBLES),
    )
    return board, (
        play
        + _hand_measures(board, hand, hidden, new)
        + _suit_measures(old, hand, hidden)
        + _suit_measures(new, hand, hidden)
        + _seat_measures(others[0], board, old, new)
        + _seat_measures(others[1], board, old, new)
        + _seat_measures(others[2], board, old, new)
    )


@inline
def _reply_measures(other: OtherSeat, scorers: Scorers) -> Values:
    hand, tiles = other.hand, any_scorer(scorers)
    expected = int(16 * replies.expected_reply(hand, scorers) + 0.5)
    return _lacks(hand, tiles), _lacks(hand, tiles & ~other.spurned), expected


@inline
def score_measures(
    rules: KernelRules, view: View, others: Others, board: Board, move: int
) -> Values:
    """For games in which plays score. `board` is the one after the move."""
    table, hand = view.table, view.hand & ~(1 << tile_in(move))
    scorers = scorers_on(board, board.ends, scale_of(rules, table, seat_after(rules, table.turn)))
    own: Values = (
        points_for(scale_of(rules, table, table.turn), board.total),
        _flag(board.mode == boards.AWAITING),
        _flag(board.mode != table.board.mode),
        popcount(hand & any_scorer(scorers)),
        replies.best_scorers(scorers, hand)[0],
        popcount(unseen(view) & any_scorer(scorers)),
        popcount(others[0].spurned & any_scorer(scorers)),
    )
    own_and_next = own + _reply_measures(others[0], scorers)
    return own_and_next + _reply_measures(others[1], scorers) + _reply_measures(others[2], scorers)


@inline
def sign_flags(others: Others, board: Board, move: int) -> int:
    """What each seat has shown of the number covered, the one opened, and the others open."""
    (covered, opened), flags, field = numbers_of(move), 0, (1 << SIGNS) - 1
    kept = (open_numbers(board) & ~(1 << opened * FIELD)) * field
    for signs in (others[0].signs, others[1].signs, others[2].signs):
        rest = signs & kept
        for fields in (4, 2, 1):
            rest |= rest >> fields * FIELD
        for shown in (signs >> covered * FIELD, signs >> opened * FIELD, rest):
            flags = flags << SIGNS | shown & field
    return flags
