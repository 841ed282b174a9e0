"""A conventional club player, who goes by a few customs and counts nothing."""

from advisor.core.bits import pick, popcount
from advisor.core.game.board import OPENING, end_in, place, tile_in
from advisor.core.game.history import LED, numbers_of, open_numbers
from advisor.core.game.rules import KernelRules, side_of
from advisor.core.game.scoring import points_for
from advisor.core.game.table import View, scale_of
from advisor.core.game.tiles import PIPS, SUIT, is_double
from advisor.core.jit import routine

# What each custom is worth, in counts of five.
_SCORING = 2.0
_PARTNERS_LEAD = 2.0  # left open
_OPPONENTS_LEAD = -1.0
_DOUBLE = 1.0  # and as much again for 6-6
_LONG_SUIT = 0.5  # for each tile in hand of the number opened; twice that for a lead
_PIP = 0.04


@routine
def club_value(rules: KernelRules, view: View, move: int) -> float:
    """A seat's lead is the number that it opened with its first play."""
    table, tile, (covered, opened) = view.table, tile_in(move), numbers_of(move)
    board, hand, pips = place(table.board, move), view.hand & ~(1 << tile), int(PIPS[tile])
    behind = popcount(hand & int(SUIT[opened]))
    if end_in(move) == OPENING:
        behind = 2 * max(behind, popcount(hand & int(SUIT[covered])))
    value = _LONG_SUIT * behind + _PIP * pips + _DOUBLE * is_double(tile) * (1 + pips / 12)
    for seat in range(rules.players):
        if seat != table.turn and (pick(table.signs, seat) >> LED) & open_numbers(board):
            is_partner = side_of(rules, seat) == side_of(rules, table.turn)
            value += _PARTNERS_LEAD if is_partner else _OPPONENTS_LEAD
    return value + _SCORING * points_for(scale_of(rules, table, table.turn), board.total)
