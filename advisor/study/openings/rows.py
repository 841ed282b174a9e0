"""A study's rows: reading them from a folder or a file, their derived columns, and filters."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NamedTuple

import numpy as np

from advisor.errors import AdvisorError
from advisor.game.tiles import SET, Tile
from advisor.study.openings.hands import Hands, batches_of, hand_text
from advisor.study.runs.folder import FORMAT, Folder
from advisor.text.disk import replacing
from advisor.text.grammar import quoted

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_ROWS = 9_000_000  # in a file; all hands have fewer

_STORED = ("hand", "lead", "points", "suit_behind", "heuristic", "expected", "half_a", "best")
_DERIVED = ["tile", "is_double", "tile_pips", "doubles", "longest_suit", "hand_pips"]
_SETTINGS = b"znif"  # the key in a file's metadata


class Pattern(NamedTuple):
    """Which hands to keep. An empty part allows any."""

    holds: tuple[Tile, ...] = ()
    doubles: tuple[int, ...] = ()
    suit: tuple[int, ...] = ()  # lengths of the longest

    def of(self, rows: "DataFrame") -> "DataFrame":
        for tile in self.holds:
            rows = rows[rows["hand"].str.contains(str(tile), regex=False)]
        for column, allowed in (("doubles", self.doubles), ("longest_suit", self.suit)):
            rows = rows[rows[column].isin(allowed)] if allowed else rows
        return rows.reset_index(drop=True)


def described(rows: "DataFrame") -> "DataFrame":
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


def rows_in_folder(path: Path, hands: Hands) -> "DataFrame":
    """Those of the batches that are finished."""
    import pandas as pd

    folder = Folder(path)
    batches = batches_of(hands, folder.sizes)
    folder.report_strays(len(batches))

    def fits(batch: range, rows: "DataFrame") -> bool:
        first = hand_text(hands.at(batch.start))
        return rows["hand"].nunique() == len(batch) and rows["hand"].iloc[0] == first

    frames = [
        rows[pd.factorize(rows["hand"])[0] < hands.total - batch.start]
        for number, batch in enumerate(batches)
        if batch.start < hands.total and folder.has(number)
        for rows in [folder.read(number, partial(fits, batch))]
    ]
    if not frames:
        raise AdvisorError(f"{path} has no results yet", remedy="start the run that made it again")
    return described(pd.concat(frames, ignore_index=True))


def write_file(path: Path, rows: "DataFrame", settings: Mapping[str, Any]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    table = pa.Table.from_pandas(rows.drop(columns=_DERIVED), preserve_index=False)
    table = table.replace_schema_metadata({_SETTINGS: json.dumps(dict(settings))})
    try:
        with replacing(path) as file:
            pq.write_table(table, file, compression="zstd", compression_level=19)
    except OSError as error:
        raise AdvisorError(
            f"{path} cannot be written ({error.strerror})", remedy="name another"
        ) from None


def read_file(file: Path | IO[bytes], name: object) -> tuple[dict[str, Any], "DataFrame"]:
    """The settings and the rows of what `write_file` wrote."""
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(file) as stored:
            settings = json.loads(stored.metadata.metadata[_SETTINGS])
            if settings["format"] > FORMAT:
                raise AdvisorError(
                    f"{name} was written by a later release", remedy="upgrade to open it"
                )
            if {*_STORED} - {*stored.schema.names}:
                raise ValueError(name)
            if (rows := stored.metadata.num_rows) > MOST_ROWS:
                raise AdvisorError(
                    f"{name} has {rows:,} rows, and a study's file can have {MOST_ROWS:,}",
                    remedy="open the study's folder instead",
                )
            return settings, described(stored.read().to_pandas())
    except AdvisorError:
        raise
    except (OSError, ValueError, LookupError, TypeError):
        raise AdvisorError(
            f"{quoted(name, 200)} is not a study's file",
            remedy="name a study's folder, or a file made from one with --save",
        ) from None
