"""Games as record files, one by one or in a zip archive."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from advisor.editing.exchange import shared_text
from advisor.errors import AdvisorError
from advisor.records.files import MAX_BYTES
from advisor.storage.history import Saved

MOST_IN_ARCHIVE, MOST_ARCHIVE_BYTES = 1000, 20_000_000  # files, and their size unpacked


def file_name(saved: Saved) -> str:
    """One that is safe on any system, and differs for each game."""
    words = re.findall(r"\w+", saved.game.label[:50].lower())
    return "-".join([*words, saved.id][-9:]).strip("-") + ".txt"


def record_files(games: Iterable[Saved]) -> dict[str, str]:
    """Each game's record by its file's name."""
    return {file_name(saved): shared_text(saved.game) for saved in games}


def archive_of(games: Iterable[Saved]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in record_files(games).items():
            archive.writestr(name, text)
    return packed.getvalue()


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def files_in(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The `.txt` files of a zip archive, each with no more of it than a record can be."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [
                f
                for f in archive.infolist()
                if PurePosixPath(f.filename.lower()).match("[!.]*.txt")
            ]
            if not files:
                raise AdvisorError("It holds no .txt file", remedy="zip the records themselves")
            if len(files) > MOST_IN_ARCHIVE or sum(f.file_size for f in files) > MOST_ARCHIVE_BYTES:
                most = f"{MOST_IN_ARCHIVE:,} records or {MOST_ARCHIVE_BYTES // 10**6} MB"
                raise AdvisorError(f"It holds more than {most}", remedy="split it")
            for file in files:
                with archive.open(file) as opened:
                    yield PurePosixPath(file.filename).name, opened.read(MAX_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError):
        remedy = "unpack it, and add the records in it"
        raise AdvisorError("This zip file is damaged or locked", remedy=remedy) from None
