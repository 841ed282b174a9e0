"""Slow work, done beside the page so that a tap is redrawn at once. It never returns None."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import lru_cache, partial
from math import inf
from time import monotonic
from typing import Any, TypeVar

T = TypeVar("T")

PATIENCE = 15.0  # seconds for which work goes on after a page last asked for it
_GLANCE = 0.02  # seconds: a result that comes this fast is drawn with the tap that asked for it
# Far more threads than cores, so that short work is not queued behind somebody's long review.
_THREADS = ThreadPoolExecutor(max_workers=32, thread_name_prefix="dashboard")
_running = threading.local()


class _AbandonedError(Exception):
    """Nobody waits for this work any more."""


class _Job:
    def __init__(self, work: Callable[..., Any], *arguments: Hashable) -> None:
        self._work = partial(work, *arguments)
        self.progress: float | None = None
        self.wanted_until = inf
        self.future: Future[Any] = _THREADS.submit(self._run)

    def _run(self) -> Any:
        _running.job = self
        return self._work()

    def wanted_for(self, seconds: float) -> Future[Any]:
        self.wanted_until = monotonic() + seconds
        if self.future.done() and isinstance(self.future.exception(), _AbandonedError):
            self.progress, self.future = None, _THREADS.submit(self._run)
        return self.future


# Visitors share a job only by giving the same arguments, and its result is immutable.
_job = lru_cache(maxsize=256)(_Job)


def report(done: int, total: int) -> None:
    """For long work to say how far it has come. It ends here once every page has moved on."""
    if monotonic() > _running.job.wanted_until:
        raise _AbandonedError
    _running.job.progress = done / max(total, 1)


def _outcome(job: _Job, timeout: float) -> Any:
    """The result, or None if there is none yet."""
    with suppress(TimeoutError, _AbandonedError):
        return job.wanted_for(PATIENCE).result(timeout)
    return None


def result_of(work: Callable[..., T], *arguments: Hashable) -> T:
    """For a tap on something that the page has drawn, so that the work is usually done."""
    job = _job(work, *arguments)
    while (result := _outcome(job, PATIENCE / 2)) is None:
        pass
    return result


class Jobs:
    """The work that one drawing of a page has asked for."""

    def __init__(self) -> None:
        self.pending: list[_Job] = []

    def ask(self, work: Callable[..., T], *arguments: Hashable) -> T | None:
        """The result of a pure function, or None if the page must be drawn again to have it."""
        job = _job(work, *arguments)
        result = _outcome(job, _GLANCE)
        if result is None:
            self.pending.append(job)
        return result

    @property
    def progress(self) -> float | None:
        """The share done of the work asked for last, if it reports that."""
        return self.pending[-1].progress if self.pending else None

    def wait(self, seconds: float) -> None:
        wait([job.future for job in self.pending], timeout=seconds, return_when=FIRST_COMPLETED)
