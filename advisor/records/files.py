"""From a file, bytes or text to a position."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import inf
from os import PathLike
from pathlib import Path

from charset_normalizer import from_bytes

from advisor.errors import AdvisorError, NotationError
from advisor.game.position import Position
from advisor.records.heading import heading_of
from advisor.records.rounds import read_match
from advisor.records.sorting import sorted_record
from advisor.records.warnings import warnings_for
from advisor.text.grammar import quoted
from advisor.text.samples import sample_text

MAX_BYTES = 1_000_000

# A record is mostly digits and punctuation, which the library would reject as noise, so there is
# no threshold. cp1256 has a character for every byte, so some encoding always fits.
_ENCODINGS = [
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "utf_32_le",
    "utf_32_be",
    "cp1252",
    "cp1255",
    "cp1256",
]
_FILE_NAME = re.compile(r"(?:[a-z]:)?[^:=#\n]{1,250}\.[a-z]{2,5}", re.IGNORECASE)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise NotationError("This is over 1 MB, far more than any record", remedy="check the file")


def decode(data: bytes) -> str:
    """The text of a record saved as UTF-8, UTF-16 or in a Windows code page."""
    _check_size(len(data))
    text = str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf).best())
    if "\0" in text:
        raise NotationError("This is not a text file", remedy="save the record as plain text")
    return text


def parse(text: str | bytes) -> Position:
    """The position at the end of a record. Its `earlier` has the match's previous rounds."""
    if isinstance(text, bytes | bytearray):
        text = decode(bytes(text))
    elif isinstance(text, str):
        _check_size(len(text[: MAX_BYTES + 1].encode(errors="replace")))
        if _FILE_NAME.fullmatch(text.strip()):
            raise NotationError(
                f"{quoted(text.strip(), longest=200)} is a file's name, not a record",
                remedy="read the file with load()",
            )
    else:
        raise NotationError(
            f"A record is text, not a {type(text).__name__}", remedy="use load() on a file"
        )
    record = sorted_record(text)
    position = read_match(record.sections)
    heading, unread = heading_of(record, position.rules)
    return replace(position, heading=heading, warnings=(*warnings_for(record, position), *unread))


def load(path: str | PathLike[str]) -> Position:
    """The position in a record file."""
    name = quoted(path, longest=200)
    try:
        if Path(path).is_dir():
            raise AdvisorError(f"{name} is a folder", remedy="name a record file in it")
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except AdvisorError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "not a valid name"
        raise AdvisorError(
            f"Cannot read {name} ({cause.lower()})", remedy="check the path"
        ) from None
    return parse(data)


def record_files(paths: Iterable[str | PathLike[str]]) -> Iterator[Path]:
    """The paths, with each folder's `.txt` files in its place, in order of name."""
    for path in map(Path, paths):
        if not path.is_dir():
            yield path
        elif files := sorted(path.glob("[!.]*.[tT][xX][tT]")):
            yield from files
        else:
            raise AdvisorError(
                f"{quoted(path, 200)} has no .txt file", remedy="name one that has records"
            )


def sample(name: str) -> Position:
    """A sample position by name, such as "tempting-score"."""
    return parse(sample_text(name))
