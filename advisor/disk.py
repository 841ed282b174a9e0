"""Writing a file whole or not at all, and keeping what is slow to make in the user's cache folder.

A cache only saves time, so one that is damaged or cannot be written means making the thing again.
"""

import errno
import hashlib
import os
import pickle
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import platformdirs

T = TypeVar("T")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path`, with its permissions, when the block ends well."""
    if path.exists() and not path.is_file():  # such as /dev/stdout, which holds nothing to lose
        with path.open("wb") as file:
            yield file
        return
    path = Path(os.path.realpath(path))  # a link stays one
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode & 0o7777)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def source_digest(package: Path) -> str:
    """A digest of all the code in a folder, which in the phone app is bytecode."""
    digest = hashlib.sha256()
    for source in sorted(package.rglob("*.py")) or sorted(package.rglob("*.pyc")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


# Named after all of `core`, so that a change to it finds nothing stale.
CACHE = Path(
    os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("znif-advisor"),
    source_digest(Path(__file__).with_name("core")),
)


def _place(name: str, depends_on: object) -> Path:
    return CACHE / f"{name}-{hashlib.sha256(repr(depends_on).encode()).hexdigest()[:16]}"


def recalled(name: str, depends_on: object) -> Any:  # noqa: ANN401
    """What was kept for this `repr` of `depends_on`, or None."""
    with suppress(Exception):  # another release of NumPy may not read it, and raise anything
        return pickle.loads(zlib.decompress(_place(name, depends_on).read_bytes()))


def keep(name: str, value: object, depends_on: object) -> None:
    with suppress(OSError):
        CACHE.mkdir(parents=True, exist_ok=True)
        with replacing(_place(name, depends_on)) as file:
            file.write(zlib.compress(pickle.dumps(value), level=0))  # for its checksum


def kept(name: str, make: Callable[[], T], depends_on: object = "") -> T:
    if (value := recalled(name, depends_on)) is None:
        keep(name, value := make(), depends_on)
    return value
