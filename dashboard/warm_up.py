"""Loading the engine as the server starts. The very first time, that compiles it."""

import logging
import threading
from contextlib import suppress
from functools import cache

from advisor.errors import AdvisorError

_compiling = threading.Event()


class _Noticing(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _compiling.set()


def _use_the_engine() -> None:
    import advisor

    advisor.analyse(advisor.sample("tempting-score"), "novice")


def _load() -> None:
    with suppress(AdvisorError):  # a page meets the same error, and shows it
        _use_the_engine()


@cache
def start() -> threading.Thread:
    logger = logging.getLogger("advisor.compiling")
    logger.setLevel(logging.INFO)
    logger.addHandler(_Noticing())
    thread = threading.Thread(target=_load, name="warm-up", daemon=True)
    thread.start()
    return thread


def is_compiling() -> bool:
    """Waits only until that is known, which is at once."""
    while start().is_alive() and not _compiling.wait(0.02):
        pass
    return start().is_alive()
