"""Exact counting and uniform dealing of tiles into groups of places.

Tiles are dealt in a fixed order. A state is how full each group is, as a mixed-radix number; it
also tells which tile comes next. Counting the completions of every state gives each deal an index.
A random index is then a uniformly random deal, and no deal is ever rejected.
"""

from typing import NamedTuple

import numpy as np

from advisor.core.jit import Ints, Ints2, inline, kernel
from advisor.core.rng import below, scramble

# Owners of groups, after the four seats.
BONEYARD = 4
TABLE = 5  # on the board, but not entered by the user
OWNERS = 6


class Places(NamedTuple):
    """Where the hidden tiles can be. The groups' sizes add up to the number of tiles."""

    sizes: Ints  # by group
    owners: Ints  # by group; one owner's groups are in the order they were drawn
    tiles: Ints  # those played since, in the order played; then the unseen ones
    allowed: Ints  # for each of `tiles`, a bit for each group that may have it


class Dealer(NamedTuple):
    places: Places
    strides: Ints  # by group: what one more tile adds to the state
    starts: Ints2  # [state, group]: the deals that give the next tile to an earlier group
    total: int


@inline
def _filled(places: Places, strides: np.ndarray, state: int, group: int) -> int:
    return state // int(strides[group]) % (int(places.sizes[group]) + 1)


@inline
def _tiles_dealt(places: Places, strides: np.ndarray, state: int) -> int:
    dealt = 0
    for group in range(len(strides)):
        dealt += _filled(places, strides, state, group)
    return dealt


@kernel
def _count(places: Places, strides: Ints, starts: Ints2, by_owner: bool) -> None:
    groups, full = len(strides), len(starts) - 1
    starts[full, groups] = 1
    for state in range(full - 1, -1, -1):
        allowed = places.allowed[_tiles_dealt(places, strides, state)]
        count = served = 0
        for group in range(groups):
            has_room = _filled(places, strides, state, group) < places.sizes[group]
            if (allowed >> group) & 1 and has_room and not (served >> places.owners[group]) & 1:
                count += starts[state + strides[group], groups]
                if by_owner:
                    served |= 1 << places.owners[group]
            starts[state, group + 1] = count


def dealer_for(places: Places, by_owner: bool = False) -> Dealer:
    """A dealer whose `total` is 0 when nothing fits.

    With `by_owner`, deals differ in who holds what now, and not in when a tile was drawn. An
    owner's older groups allow fewer tiles, so always taking the oldest one with room finds each
    holding exactly once.
    """
    spans = np.concatenate(([1], np.cumprod(places.sizes + 1)))
    starts = np.zeros((spans[-1], len(spans)), np.int64)
    _count(places, spans[:-1], starts, by_owner)
    return Dealer(places, spans[:-1], starts, int(starts[0, -1]))


@kernel
def _spread(dealer: Dealer, reached: Ints, chances: Ints2) -> None:
    places, groups = dealer.places, len(dealer.strides)
    reached[0] = 1
    for state in range(len(reached) - 1):
        tile = places.tiles[_tiles_dealt(places, dealer.strides, state)]
        for group in range(groups):
            count = dealer.starts[state, group + 1] - dealer.starts[state, group]
            if count:
                reached[state + dealer.strides[group]] += reached[state]
                chances[tile, places.owners[group]] += reached[state] * count


def holding_chances(dealer: Dealer) -> np.ndarray:
    """[tile, owner]: the exact chance that the owner has the tile."""
    count = np.zeros((28, OWNERS), np.int64)
    _spread(dealer, np.zeros(len(dealer.starts), np.int64), count)
    return count / dealer.total


@kernel
def deal(dealer: Dealer, seed: int, first: int, in_order: bool, deals: Ints2) -> None:
    """Fill `deals[row, group]` with tile masks, and the last column with the deal's own seed.

    A row depends only on the seed and on `first + row`. `in_order` lists the deals by number
    instead of drawing them.
    """
    groups = len(dealer.strides)
    for row in range(len(deals)):
        deal_seed = scramble(seed, first + row)
        number = first + row if in_order else below(deal_seed, dealer.total)
        for group in range(groups):
            deals[row, group] = 0
        deals[row, groups] = deal_seed
        state = 0
        for tile in dealer.places.tiles:
            group = 0
            for later in range(1, groups):
                group += number >= dealer.starts[state, later]
            number -= dealer.starts[state, group]
            state += dealer.strides[group]
            deals[row, group] |= 1 << tile


def draw_deals(
    dealer: Dealer, seed: int, first: int, count: int, in_order: bool = False
) -> np.ndarray:
    deals = np.empty((count, len(dealer.strides) + 1), np.int64)
    deal(dealer, seed, first, in_order, deals)
    return deals
