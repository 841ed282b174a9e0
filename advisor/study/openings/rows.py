"""A study's hands in their batches, and its rows: in a folder or a file, and described.

A hand is a mask of tiles.
"""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import combinations, pairwise, product
from math import comb
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from advisor.analysis.levels import whole_number
from advisor.disk import replacing
from advisor.display import DataFrame
from advisor.errors import AdvisorError, refusing
from advisor.game import SET, Tile, mask_of, tiles_in
from advisor.records import read_tiles
from advisor.study.openings.situation import Situation
from advisor.study.runs.folder import FORMAT, Folder
from advisor.text.grammar import quoted

_SUIT_FOR_SHORTCUT = 5
_BATCHES = 40  # unless that makes them larger than this:
_LARGEST_BATCH = 500

MOST_ROWS = 9_000_000  # in a file; all hands have fewer

_STORED = ("hand", "lead", "points", "suit_behind", "heuristic", "expected", "half_a", "best")
_DERIVED = ["tile", "is_double", "tile_pips", "doubles", "longest_suit", "hand_pips"]
_SETTINGS = b"znif"  # the key in a file's metadata


class Hands(NamedTuple):
    total: int
    at: Callable[[int], int]  # the hand with this index


def hands_in(settings: Mapping[str, Any], situation: Situation) -> Hands:
    """The hands that a study's settings name. A larger sample begins with those of a smaller."""
    hands, size, free = settings["hands"], situation.rules.hand_size, sorted(situation.free)
    if hands == "own":
        own = [mask_of(read_tiles(text)) for text in settings["own hands"]]
        return Hands(len(own), own.__getitem__)
    if hands == "shortcut":
        if situation.plays or not 5 <= size <= 9:  # larger hands have tens of millions
            raise AdvisorError("commands.study.shortcut")
        long = [hand for hand in shortcut_hands(size) if not hand & situation.rules.kernel.removed]
        return Hands(len(long), long.__getitem__)
    total, number = comb(len(free), size), partial(hand_number, size=size)
    if hands != "all":
        total = whole_number("commands.wrong.hands", hands, 1, total)
        number = partial(sampled_hand, settings["seed"], size=size, tiles=len(free))
    return Hands(total, lambda index: mask_of(free[tile.code] for tile in tiles_in(number(index))))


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
    span = 1 << ((comb(tiles, size).bit_length() + 3) // 2)
    while True:
        left, right = divmod(index, span)
        for turn in range(4):
            left, right = right, left ^ (digest(seed, turn, right) % span)
        index = left * span + right
        if index < comb(tiles, size):
            return hand_number(index, size)


def shortcut_hands(size: int) -> list[int]:
    """Every hand with a double and at least four more of its suit, 6-6 included."""
    hands = set()
    for number, length in product(range(7), range(_SUIT_FOR_SHORTCUT, min(size, 7) + 1)):
        suit = [tile for tile in SET if number in tile and not tile.is_double]
        rest = combinations([tile for tile in SET if number not in tile], size - length)
        for behind, others in product(combinations(suit, length - 1), rest):
            hands.add(mask_of((Tile(number, number), *behind, *others)))
    return sorted(hands)


def described(rows: DataFrame) -> DataFrame:
    """With the columns that follow from a row's hand and move."""
    import pandas as pd

    codes, hands = pd.factorize(rows["hand"])
    letters = np.array(list(hands), "S").view(np.uint8).reshape(len(hands), -1) - ord("0")
    high, low = letters[:, 0::4], letters[:, 2::4]
    suits = [((high == number) | (low == number)).sum(axis=1) for number in range(7)]
    tile = rows["lead"].str.extract("^([0-6]-[0-6]|.*)")[0]
    return rows.assign(
        tile=tile,
        is_double=tile.isin([str(each) for each in SET if each.is_double]),
        tile_pips=tile.map({str(each): each.pips for each in SET}).fillna(0).astype("int8"),
        doubles=(high == low).sum(axis=1).astype("int8")[codes],
        longest_suit=np.max(suits, axis=0).astype("int8")[codes],
        hand_pips=(high + low).sum(axis=1).astype("int8")[codes],
    )


def rows_in_folder(path: Path, hands: Hands) -> DataFrame:
    """Those of the batches that are finished."""
    import pandas as pd

    folder = Folder(path)
    batches = batches_of(hands, folder.sizes)
    folder.report_strays(len(batches))

    def fits(batch: range, rows: DataFrame) -> bool:
        first = hand_text(hands.at(batch.start))
        return rows["hand"].nunique() == len(batch) and rows["hand"].iloc[0] == first

    frames = [
        rows[pd.factorize(rows["hand"])[0] < hands.total - batch.start]
        for number, batch in enumerate(batches)
        if batch.start < hands.total and folder.has(number)
        for rows in [folder.read(number, partial(fits, batch))]
    ]
    if not frames:
        raise AdvisorError("analysis.study.empty", path=path)
    return described(pd.concat(frames, ignore_index=True))


def write_file(path: Path, rows: DataFrame, settings: Mapping[str, Any]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    table = pa.Table.from_pandas(rows.drop(columns=_DERIVED), preserve_index=False)
    table = table.replace_schema_metadata({_SETTINGS: json.dumps(dict(settings))})
    with refusing("analysis.unwritable.file", path), replacing(path) as file:
        pq.write_table(table, file, compression="zstd", compression_level=19)


def read_file(file: Path | IO[bytes], name: object) -> tuple[dict[str, Any], DataFrame]:
    """The settings and the rows of what `write_file` wrote."""
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(file) as stored:
            settings = json.loads(stored.metadata.metadata[_SETTINGS])
            if settings["format"] > FORMAT:
                raise AdvisorError("analysis.study.later-release", path=name)
            if {*_STORED} - {*stored.schema.names}:
                raise ValueError(name)
            if (rows := stored.metadata.num_rows) > MOST_ROWS:
                id = "analysis.study.too-many-rows"
                raise AdvisorError(id, path=name, rows=rows, most=MOST_ROWS)
            return settings, described(stored.read().to_pandas())
    except AdvisorError:
        raise
    except (OSError, ValueError, LookupError, TypeError):
        raise AdvisorError("analysis.study.unreadable", path=quoted(name, 200)) from None
