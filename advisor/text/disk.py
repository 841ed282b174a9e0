"""Writing a file whole or not at all, so that a full disk or a crash spoils no earlier one."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from advisor.errors import AdvisorError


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


@contextmanager
def refusing(id: str, path: object = None) -> Iterator[None]:
    """What the disk does not allow in this block raises the error `id`, with its `reason`."""
    try:
        yield
    except OSError as error:
        raise AdvisorError(id, path=path or error.filename, reason=error.strerror) from None
