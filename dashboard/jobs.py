"""Slow work, done beside the page so that a tap is redrawn at once."""

from collections.abc import Callable, Hashable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")

_GLANCE = 0.03  # seconds: a result that comes this fast is drawn with the tap that asked for it
# Far more threads than cores, so that short work is not queued behind somebody's long review.
_THREADS = ThreadPoolExecutor(max_workers=32, thread_name_prefix="dashboard")


@lru_cache(maxsize=512)
def _job(work: Callable[..., Any], *arguments: Hashable) -> Future[Any]:
    """Visitors share a job only by giving the same arguments, and its result is immutable."""
    return _THREADS.submit(work, *arguments)


class Jobs:
    """The work that one drawing of a page has asked for."""

    def __init__(self) -> None:
        self.pending: list[Future[Any]] = []

    def ask(self, work: Callable[..., T], *arguments: Hashable) -> T | None:
        """The result of a pure function, or None if the page must be drawn again to have it."""
        job = _job(work, *arguments)
        if wait([job], timeout=_GLANCE).done:
            return job.result()
        self.pending.append(job)
        return None

    def wait(self, seconds: float) -> None:
        wait(self.pending, timeout=seconds, return_when=FIRST_COMPLETED)
