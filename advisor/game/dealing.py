"""Dealing the hidden tiles of a position, of which some may lie on the table without being entered.

The kernels' dealer lets each tile go to a place whatever the others do, and tiles on the table must
join up. So `TableDealer` picks one of the sets that do, weighed by the ways to deal the rest,
and then deals the rest. That is as exact as the kernels' dealer, and never retries either.

A board is a tree of tiles. Each tile has places: a half, or a side of a double. A place is an open
end or is joined to another of the same number, so the ends tell how many joints each number has.
A tree with those joints exists exactly when it has one joint fewer than tiles in all, and fewer
joints than tiles for every choice of numbers (Rado's theorem on independent transversals).
"""

from functools import cached_property, lru_cache

import numpy as np

from advisor.core.game import board as kernel
from advisor.core.game.tiles import TILES
from advisor.core.search import dealing as core
from advisor.core.search.dealing import OWNERS, Dealer, Places
from advisor.game.layout import DOUBLE, EMPTY, LONE, PLAIN, Layout, Tip
from advisor.game.tiles import SET, Tile, mask_of, suits_of, tiles_in

BONEYARD, TABLE = core.BONEYARD, core.TABLE  # owners of tiles, after the seats

_MOST_PARTS = 64
_BOARDS_AT_ONCE = 2048

_NUMBERS = range(7)
_DOUBLES = mask_of(tile for tile in SET if tile.is_double)
# [choice]: the tiles that have any of some numbers, which are the bits of the index.
_SUITS = np.array([suits_of(n for n in _NUMBERS if bits >> n & 1) for bits in range(128)], np.int32)


class TableDealer:
    """The last group of `places` is the table's, and takes one of the masks `sets`.

    Tiles that may go to the same groups are alike. Sets that take as many of each kind have one
    shape, and share a dealer for the rest.
    """

    def __init__(self, places: Places, sets: np.ndarray, by_owner: bool = False) -> None:
        table = 1 << (len(places.sizes) - 1)
        order = np.argsort(np.where(places.allowed & table, places.allowed, 0), kind="stable")
        self.places = places._replace(tiles=places.tiles[order], allowed=places.allowed[order])
        self._by_owner, self._allowed = by_owner, self.places.allowed & ~table
        free = [kind for kind in np.unique(places.allowed) if kind & table]
        kinds = [int((1 << places.tiles[places.allowed == kind]).sum()) for kind in free]
        self.sets = sets[sets & ~sum(kinds) == 0]
        shapes = np.zeros(len(self.sets), np.int64)
        for kind in kinds:
            shapes = shapes * (kind.bit_count() + 1) + np.bitwise_count(self.sets & kind)
        _, firsts, self._shapes = np.unique(shapes, return_index=True, return_inverse=True)
        self._dealers = [self._dealer_of_rest(tiles) for tiles in self.sets[firsts]]
        self._ways = np.array([each.total for each in self._dealers], np.int64)[self._shapes]
        self.total = int(self._ways.sum())

    def _dealer_of_rest(self, table: int) -> Dealer:
        sizes, owners, tiles, _ = self.places
        is_left = (table >> tiles) & 1 == 0
        rest = Places(sizes[:-1], owners[:-1], tiles[is_left], self._allowed[is_left])
        return core.dealer_for(rest, self._by_owner)

    @cached_property
    def on_table(self) -> int:
        """The mask of the tiles that are there in every deal."""
        return int(np.bitwise_and.reduce(self.sets[self._ways > 0])) if self.total else 0

    @cached_property
    def chances(self) -> np.ndarray:
        shapes = [shape for shape, dealer in enumerate(self._dealers) if dealer.total]
        by_shape = np.array([core.holding_chances(self._dealers[shape]) for shape in shapes])
        chances, tiles = np.zeros((TILES, OWNERS)), self.places.tiles
        for tile, kind in zip(tiles, self._allowed, strict=True):
            ways = np.where((self.sets >> tile) & 1, 0, self._ways)  # with the tile off the table
            alike = by_shape[:, tiles[self._allowed == kind]].sum(axis=1)
            alike /= np.maximum(alike.sum(axis=1, keepdims=True), 1)
            shares = np.bincount(self._shapes, ways)[shapes] / self.total
            chances[tile] = np.einsum("s,so->o", shares, alike)
            chances[tile, TABLE] = (self.total - int(ways.sum())) / self.total
        return chances.clip(0, 1)

    @cached_property
    def _tables(self) -> tuple[np.ndarray, np.ndarray, Dealer]:
        """Each set's last deal, the shapes' starts, and a dealer of nothing, which gives seeds."""
        nothing = core.dealer_for(Places(*[np.zeros(0, np.int64)] * 4))
        return self._ways.cumsum(), np.stack([each.starts for each in self._dealers]), nothing

    def draw(self, seed: int, first: int, count: int, in_order: bool) -> np.ndarray:
        """The kernels' way of turning a number into a deal, for all rows at once."""
        (lasts, starts, nothing), strides = self._tables, self._dealers[0].strides
        deals = np.zeros((count, len(strides) + 2), np.int64)
        rows = np.arange(count, dtype=np.int64)
        deals[:, -1] = core.draw_deals(nothing, seed, first, count)[:, -1]
        numbers = first + rows if in_order else deals[:, -1] % self.total
        chosen = np.searchsorted(lasts, numbers, side="right")
        numbers -= lasts[chosen] - self._ways[chosen]
        table = deals[:, -2] = self.sets[chosen]
        shapes, states = self._shapes[chosen], np.zeros(count, np.int64)
        for tile in self.places.tiles:
            is_dealt, edges = ~(table >> tile) & 1, starts[shapes, states]
            groups = (numbers[:, None] >= edges[:, 1:-1]).sum(axis=1)
            numbers -= edges[rows, groups] * is_dealt
            states += strides[groups] * is_dealt
            deals[rows, groups] |= is_dealt << tile
        return deals

    def parts(self) -> list[Dealer]:
        """Kernel dealers that between them make every deal: one for each set, if those are few.

        Otherwise it is one, which knows where each tile can be and makes other deals too.
        """
        if len(sets := self.sets[self._ways > 0]) <= _MOST_PARTS:
            return [self._dealer_of_rest(tiles) for tiles in sets]
        is_possible = self.chances[self.places.tiles][:, self.places.owners] > 0
        groups = (is_possible << np.arange(is_possible.shape[1], dtype=np.int64)).sum(axis=1)
        return [core.dealer_for(self.places._replace(allowed=self.places.allowed & groups))]


AnyDealer = Dealer | TableDealer


def holdings_dealer(dealer: AnyDealer) -> AnyDealer:
    """One deal for each way that the tiles can be held now, whenever they were drawn."""
    if isinstance(dealer, TableDealer):
        return TableDealer(dealer.places, dealer.sets, by_owner=True)
    return core.dealer_for(dealer.places, by_owner=True)


def holding_chances(dealer: AnyDealer) -> np.ndarray:
    """[tile, owner]: the exact chance that the owner has the tile."""
    return dealer.chances if isinstance(dealer, TableDealer) else core.holding_chances(dealer)


def draw_deals(
    dealer: AnyDealer, seed: int, first: int, count: int, in_order: bool = False
) -> np.ndarray:
    """[row, group]: masks, and then the deal's own seed. A row depends on `first + row` alone."""
    if isinstance(dealer, TableDealer):
        return dealer.draw(seed, first, count, in_order)
    return core.draw_deals(dealer, seed, first, count, in_order)


def some_deals(dealer: AnyDealer, seed: int, most: int) -> np.ndarray:
    """Every deal if there are no more than `most`, or else a sample of that size."""
    return draw_deals(dealer, seed, 0, min(dealer.total, most), in_order=dealer.total <= most)


def joining_sets(layout: Layout, entered: int, unseen: int, guessed: int) -> np.ndarray:
    """Each mask of `guessed` tiles of `unseen` that, with those `entered`, can leave these ends."""
    tips = [Tip(PLAIN, n) for n in layout.bag] if layout.is_branching else layout.tips.values()
    return _joining_sets(layout.board.mode, tuple(tips), layout.spinner, entered, unseen, guessed)


@lru_cache(maxsize=16)  # every position of a round asks the same
def _joining_sets(
    mode: int, tips: tuple[Tip, ...], spinner: Tile | None, entered: int, unseen: int, guessed: int
) -> np.ndarray:
    ends = np.array([tips.count(Tip(PLAIN, number)) for number in _NUMBERS], np.int8)
    sides = np.full(7, 4 if mode == kernel.BRANCHING else 2, np.int8)  # of each double, as places
    # A plain number stands for a double at the end too, wherever the two count the same.
    may_end = [
        mode == kernel.BRANCHING or kernel.end_of(mode, DOUBLE, n) == kernel.end_of(mode, PLAIN, n)
        for n in _NUMBERS
    ]
    for kind, number in tips:
        if kind not in (PLAIN, EMPTY):
            sides[number], may_end[number] = kind != LONE, False
    if spinner and len(tips) > 2:
        sides[spinner.high], may_end[spinner.high] = sum(tip.kind != EMPTY for tip in tips), False
    unseen &= ~_DOUBLES if mode == kernel.AWAITING else -1  # the first double would be the spinner
    boards = _with_parities(entered, unseen, guessed, (ends + sides) % 2)
    halves = np.array([_among(boards, suits_of([n]) & ~_DOUBLES) for n in _NUMBERS])
    doubles = np.array([_among(boards, Tile(n, n).mask) for n in _NUMBERS])
    joined = halves + doubles * sides[:, None] - ends[:, None]
    is_covered = (doubles == 0) | (halves >= (sides + ends)[:, None]) | np.c_[may_end]
    fits = _is_tree(boards, joined // 2, is_covered.all(axis=0))
    for number in _NUMBERS if mode == kernel.BRANCHING else ():  # a led double has only two sides
        joints = joined // 2 - np.c_[[n == number for n in _NUMBERS]]
        fits |= _is_tree(boards, joints, ~fits & (doubles[number] == 1))
    return boards[fits].astype(np.int64) & ~entered


def _among(boards: np.ndarray, tiles: int | np.ndarray) -> np.ndarray:
    return np.bitwise_count(boards & tiles).view(np.int8)


def _with_parities(entered: int, unseen: int, guessed: int, is_odd: np.ndarray) -> np.ndarray:
    """Every board of the right size on which just these numbers are on an odd count of halves.

    Any two differ by loops of tiles, so all follow from one of them. A double is a loop by itself.
    """
    odd = sum(1 << number for number in _NUMBERS if is_odd[number])
    for high, low in tiles_in(entered):
        odd ^= (1 << high) ^ (1 << low)
    making_odd, loops = {0: 0}, []  # by the bits of some numbers, tiles that make just those odd
    for tile in (*tiles_in(unseen & ~_DOUBLES), *tiles_in(unseen & _DOUBLES)):
        if (own := (1 << tile.high) ^ (1 << tile.low)) in making_odd:
            loops.append(tile.mask | making_odd[own])
        else:
            making_odd |= {bits ^ own: tiles | tile.mask for bits, tiles in making_odd.items()}
    boards = np.array([entered | making_odd[odd]] if odd in making_odd else [], np.int32)
    for loop in loops:
        boards = np.concatenate([boards, boards ^ loop])
    return boards[_among(boards, unseen) == guessed]


def _is_tree(boards: np.ndarray, joints: np.ndarray, is_tried: np.ndarray) -> np.ndarray:
    """[board]: whether its tiles can be one tree that has `joints[number, board]`."""
    fits = is_tried & (joints >= 0).all(axis=0) & (joints.sum(axis=0) == _among(boards, -1) - 1)
    for some in np.array_split(np.flatnonzero(fits), fits.sum() // _BOARDS_AT_ONCE + 1):
        sums = np.zeros((1, len(some)), np.int8)  # [choice, board]
        for of_number in joints[:, some]:
            sums = np.concatenate([sums, sums + of_number])
        fits[some] = ((sums < _among(boards[some], _SUITS[:, None])) | (sums == 0)).all(axis=0)
    return fits
