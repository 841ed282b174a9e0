"""Which hands a study has, and how they fall into batches."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from advisor.analysis.checks import whole_number
from advisor.errors import AdvisorError
from advisor.game.tiles import SET, mask_of, tiles_in
from advisor.records import read_tiles
from advisor.study.openings.hands import all_hands, hand_number, sampled_hand, shortcut_hands
from advisor.study.openings.situation import Situation

_BATCHES = 40  # unless that makes them larger than this:
_LARGEST_BATCH = 500


class Hands(NamedTuple):
    total: int
    at: Callable[[int], int]  # the hand with this index


def hands_in(settings: Mapping[str, Any], situation: Situation) -> Hands:
    """The hands that a study's settings name. A larger sample begins with those of a smaller."""
    hands, size, free = (
        settings["hands"],
        situation.rules.hand_size,
        sorted(situation.free, key=SET.index),
    )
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
