"""Which hands a study has, and how they fall into batches. A hand is a mask of tiles."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, pairwise
from math import comb
from typing import Any, NamedTuple

from advisor.analysis.checks import whole_number
from advisor.errors import AdvisorError
from advisor.game.tiles import SET, Tile, mask_of, tiles_in
from advisor.records import read_tiles
from advisor.study.openings.situation import Situation

_SUIT_FOR_SHORTCUT = 5
_BATCHES = 40  # unless that makes them larger than this:
_LARGEST_BATCH = 500


class Hands(NamedTuple):
    total: int
    at: Callable[[int], int]  # the hand with this index


def hands_in(settings: Mapping[str, Any], situation: Situation) -> Hands:
    """The hands that a study's settings name. A larger sample begins with those of a smaller."""
    hands, size, free = settings["hands"], situation.rules.hand_size, sorted(situation.free)
    if hands == "own":
        return _listed([mask_of(read_tiles(text)) for text in settings["own hands"]])
    if hands == "shortcut":
        if situation.plays or size < 5:
            raise AdvisorError(
                "The shortcut is a lead from five tiles or more", remedy="study other hands"
            )
        return _listed(shortcut_hands(size))
    total, number = all_hands(size, len(free)), partial(hand_number, size=size)
    if hands != "all":
        total = whole_number("Hands", hands, 1, total)
        number = partial(sampled_hand, settings["seed"], size=size, tiles=len(free))
    return Hands(total, lambda index: mask_of(free[tile.code] for tile in tiles_in(number(index))))


def _listed(hands: list[int]) -> Hands:
    return Hands(len(hands), hands.__getitem__)


def batches_of(hands: Hands, sizes: Sequence[int | str]) -> list[range]:
    """The indices of each batch's hands, in a study that has had each of `sizes`."""
    batches = []
    for start, stop in pairwise([0, *(hands.total if isinstance(s, str) else s for s in sizes)]):
        step = min(-(-stop // _BATCHES), _LARGEST_BATCH)
        batches += [range(first, min(first + step, stop)) for first in range(start, stop, step)]
    return batches


def hand_text(hand: int) -> str:
    """A hand as the results store it."""
    return " ".join(map(str, tiles_in(hand)))


def all_hands(size: int, tiles: int = len(SET)) -> int:
    return comb(tiles, size)


def hand_number(number: int, size: int) -> int:
    """The hand at this place in the combinatorial number system."""
    hand = 0
    for tile in reversed(range(len(SET))):
        if size and number >= comb(tile, size):
            hand, number, size = hand | (1 << tile), number - comb(tile, size), size - 1
    return hand


def digest(*parts: object) -> int:
    """63 bits that depend on the parts alone, in any process and any version of Python."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest()) >> 1


def sampled_hand(seed: int, index: int, size: int, tiles: int = len(SET)) -> int:
    """Hand `index` of a shuffle of all hands of the first `tiles`, so that none comes twice.

    The shuffle is a Feistel cipher on a few more bits than the hands need, repeated until it
    lands on a hand's number.
    """
    span = 1 << ((all_hands(size, tiles).bit_length() + 3) // 2)
    while True:
        left, right = divmod(index, span)
        for turn in range(4):
            left, right = right, left ^ (digest(seed, turn, right) % span)
        index = left * span + right
        if index < all_hands(size, tiles):
            return hand_number(index, size)


def _long_suits(number: int, size: int) -> Iterator[int]:
    double = Tile(number, number)
    suit = [tile for tile in SET if number in tile and tile != double]
    rest = [tile for tile in SET if number not in tile]
    for length in range(_SUIT_FOR_SHORTCUT, min(size, 7) + 1):
        for behind in combinations(suit, length - 1):
            for others in combinations(rest, size - length):
                yield mask_of((double, *behind, *others))


def shortcut_hands(size: int) -> list[int]:
    """Every hand with a double and at least four more of its suit, 6-6 included."""
    return sorted({hand for number in range(7) for hand in _long_suits(number, size)})
