"""Games as record files, one by one or in a zip archive."""

import hashlib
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

import msgspec
from charset_normalizer import from_bytes

from advisor.editing.exchange import STAMP, shared_text
from advisor.errors import AdvisorError, StorageError
from advisor.messages import in_english
from advisor.records import MAX_BYTES, Game, write
from advisor.storage.database import MOST_BYTES
from advisor.storage.history import DamagedGameError, Saved, Stamp, Version, digest
from advisor.storage.library import VISITOR_GAMES, Library, NoSuchGameError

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
    words = re.findall(r"\w+", in_english(saved.game.label)[:50].lower())
    return "-".join([*words, saved.id][-9:]).strip("-") + ".txt"


def id_in_name(name: str, game: Game) -> str | None:
    """A download without a stamp still has its game's id here, unless the file was renamed."""
    found = re.fullmatch(r"(.*-([0-9a-f]{10}))(?: ?\(\d+\))?\.txt", PurePath(name).name)
    return found[2] if found and file_name(Saved(found[2], game)) == f"{found[1]}.txt" else None


def stamped_text(version: Version) -> str:
    """What is downloaded: the record, and its stamp."""
    game, stamp, record = *version, shared_text(version.game)
    deal = b"" if game.seed is None or record == write(game) else f"={game.seed}".encode()
    stamp = msgspec.structs.replace(stamp, check=digest(record), deal=_scrambled(deal, stamp.id))
    return f"{record}# znif {msgspec.json.encode(stamp).decode()}\n"


def stamp_in(text: str) -> Stamp | None:
    """Without a whole one, the text is a record like any other."""
    try:
        return msgspec.json.decode(STAMP.findall(text)[-1], type=Stamp)
    except (IndexError, msgspec.MsgspecError, RecursionError):
        return None


def seed_in(stamp: Stamp) -> str:
    return _scrambled(stamp.deal, stamp.id)[1:].decode(errors="replace")


def _scrambled(data: bytes, key: str) -> bytes:
    """Its own inverse. It guards against a glance: any copy of the program must be able to deal."""
    pad = hashlib.shake_128(key.encode()).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, pad, strict=True))


def archive_of(library: Library) -> bytes:
    """All of its games that can be read, in their order. Its tables are the archive's comment."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.comment = library.tables.text.encode()
        for listed in library.games():
            with suppress(DamagedGameError, NoSuchGameError):
                version = library.version(listed.id)
                date = time.localtime(max(version.stamp.changed, _YEAR_1981))[:6]
                member = zipfile.ZipInfo(file_name(Saved(listed.id, version.game)), date)
                archive.writestr(member, stamped_text(version), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def files_in(source: Path | BinaryIO, library: Library) -> Iterator[File]:
    """The `.txt` files of a zip archive, from the last to the first, which is then the latest."""
    try:
        archive = zipfile.ZipFile(source)
    except Exception:  # zipfile passes on whatever its parts raise
        raise AdvisorError("games.zip.damaged") from None
    with archive:
        yield from _records_in(archive, *(_FOR_OWNER if library.is_owner else _FOR_VISITOR))
        with suppress(StorageError):  # with no room for its tables, the games have said so
            library.tables.add(archive.comment)


def _records_in(archive: zipfile.ZipFile, most_files: int, most_bytes: int) -> Iterator[File]:
    members = [m for m in archive.infolist() if PureWindowsPath(m.filename).match("[!.]*.txt")]
    if not members:
        raise AdvisorError("games.zip.empty")
    if len(members) > most_files or sum(m.file_size for m in members) > most_bytes:
        raise AdvisorError("games.zip.too-large", records=most_files, megabytes=most_bytes // 10**6)
    for member in reversed(members):
        try:
            with archive.open(member) as opened:
                content = opened.read(MAX_BYTES + 1)
            yield File(_name_of(member), content, time.mktime((*member.date_time, 0, 0, -1)))
        except Exception:
            yield File(_name_of(member), AdvisorError("games.zip.damaged-member"))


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
