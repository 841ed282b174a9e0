"""Games as record files, one by one or in a zip archive."""

import io
import re
import time
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from pathlib import Path, PurePath, PureWindowsPath
from typing import BinaryIO, NamedTuple

from charset_normalizer import from_bytes

from advisor.errors import AdvisorError
from advisor.records import Game
from advisor.records.files import MAX_BYTES
from advisor.storage.database import MOST_BYTES
from advisor.storage.history import Saved
from advisor.storage.library import VISITOR_GAMES, Library

# Files, and their size unpacked: more than the largest library has.
_FOR_OWNER, _FOR_VISITOR = (1_000_000, MOST_BYTES), (1000, VISITOR_GAMES * MAX_BYTES)
_HAS_UTF8_NAME = 0x800
_WINDOWS_NAMES = ["cp850", "cp862", "cp866", "cp720"]  # Western, Hebrew, Cyrillic and Arabic
_YEAR_1981 = 347_155_200  # a zip has no earlier dates


class File(NamedTuple):
    name: str
    data: bytes | AdvisorError  # or why it cannot be unpacked
    changed: float | None = None  # seconds since 1970


def file_name(saved: Saved) -> str:
    """One that is safe on any system, and differs for each game."""
    words = re.findall(r"\w+", saved.game.label[:50].lower())
    return "-".join([*words, saved.id][-9:]).strip("-") + ".txt"


def id_in_name(name: str, game: Game) -> str | None:
    """A download without a stamp still has its game's id here, unless the file was renamed."""
    found = re.fullmatch(r"(.*-([0-9a-f]{10}))(?: ?\(\d+\))?\.txt", PurePath(name).name)
    return found[2] if found and file_name(Saved(found[2], game)) == f"{found[1]}.txt" else None


def archive_of(library: Library) -> bytes:
    """All of its games, in their order."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for saved in library.readable(library.games()):
            version = library.version(saved.id)
            date = time.localtime(max(version.stamp.changed, _YEAR_1981))[:6]
            member = zipfile.ZipInfo(file_name(saved), date)
            archive.writestr(member, version.text, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def files_in(source: Path | BinaryIO, is_for_owner: bool) -> Iterator[File]:
    """The `.txt` files of a zip archive, from the last to the first, which is then the latest."""
    try:
        archive = zipfile.ZipFile(source)
    except Exception:  # zipfile passes on whatever its parts raise
        raise _damaged("This zip file") from None
    with archive:
        yield from _records_in(archive, *(_FOR_OWNER if is_for_owner else _FOR_VISITOR))


def _records_in(archive: zipfile.ZipFile, most_files: int, most_bytes: int) -> Iterator[File]:
    members = [m for m in archive.infolist() if PureWindowsPath(m.filename).match("[!.]*.txt")]
    if not members:
        raise AdvisorError("It holds no .txt file", remedy="zip the records themselves")
    if len(members) > most_files or sum(m.file_size for m in members) > most_bytes:
        most = f"{most_files:,} records or {most_bytes // 10**6} MB"
        raise AdvisorError(f"It holds more than {most}", remedy="split it")
    for member in reversed(members):
        try:
            with archive.open(member) as opened:
                content = opened.read(MAX_BYTES + 1)
            yield File(_name_of(member), content, time.mktime((*member.date_time, 0, 0, -1)))
        except Exception:
            yield File(_name_of(member), _damaged("This file in the zip"))


def _damaged(what: str) -> AdvisorError:
    remedy = "download it again, or unpack it and add its records"
    return AdvisorError(f"{what} is damaged or locked", remedy=remedy)


def _name_of(member: zipfile.ZipInfo) -> str:
    """Many programs pack a name in UTF-8 or in a code page without saying so."""
    name = member.filename
    with suppress(UnicodeEncodeError):  # zipfile has found the true name elsewhere
        packed = b"" if member.flag_bits & _HAS_UTF8_NAME else name.encode("cp437")
        try:
            name = packed.decode() or name
        except UnicodeDecodeError:
            is_latin = re.search(rb"(?i)[a-z][\x80-\xff]|[\x80-\xff][a-z]", packed)
            pages = _WINDOWS_NAMES[:1] if is_latin else _WINDOWS_NAMES
            name = str(from_bytes(packed, cp_isolation=pages, threshold=inf).best())
    return unicodedata.normalize("NFC", PureWindowsPath(name).name)
