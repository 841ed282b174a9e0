"""How a command that fails ends: with one message and an exit status."""

import errno
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from advisor.errors import AdvisorError

READER_LEFT = 1
REFUSED = 2
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def reported_failures() -> Iterator[None]:
    """Report bad input and a full disk. A bug stays a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe can hold any name. A narrow terminal must not cost the answer.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        try:
            yield
        finally:
            if sys.stdout:  # None if the shell closed it
                sys.stdout.flush()  # a short answer is still in the buffer
    except AdvisorError as error:
        _exit(REFUSED, f"{error}\n")
    except BrokenPipeError:  # as after `| head`, which is not worth a word
        _exit(READER_LEFT)
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        what = error.filename or "the output"
        _exit(REFUSED, f"Cannot write {what} ({error.strerror}); free some space and try again.\n")


def _exit(status: int, message: str = "") -> NoReturn:
    with suppress(OSError):
        print(message, end="", file=sys.stderr)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()  # or Python would flush it again on the way out, and complain
    sys.exit(status)
