"""Running kernels on several threads. The kernels release the GIL."""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
Progress = Callable[[int, int], object]  # told how much is done, and of how much

_callers = threading.local()


def no_progress(done: int, total: int) -> None:
    """For callers that show none."""


def all_cores() -> int:
    if sys.platform == "emscripten":  # Python in a browser cannot start a thread
        return 1
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _pool(threads: int) -> ThreadPoolExecutor:
    """One for each calling thread, so that no caller waits behind another.

    It is kept, as new threads share a core for their first milliseconds. A fork needs its own.
    """
    key = threads, os.getpid()
    if getattr(_callers, "key", None) != key:
        _callers.key, _callers.pool = key, ThreadPoolExecutor(threads)
    return _callers.pool


def results_of(job: Callable[[T], R], items: Iterable[T], threads: int) -> Iterator[R]:
    """The results in order, each as soon as it is ready. If it is closed, the rest is dropped."""
    items = list(items)
    return map(job, items) if min(threads, len(items)) < 2 else _pool(threads).map(job, items)


def run_all(job: Callable[[T], R], items: Iterable[T], threads: int) -> list[R]:
    return list(results_of(job, items, threads))


def slices_of(count: int, threads: int) -> list[slice]:
    """Slices that cover `range(count)`, several for each thread so that they finish together.

    One thread has several too where there is much to do, so that it can be stopped between them.
    """
    parts = max(1, count // 500 if threads == 1 else min(16 * threads, count // 64))
    edges = [count * part // parts for part in range(parts + 1)]
    return [slice(*pair) for pair in pairwise(edges)]


def run_sliced(job: Callable[[slice], object], count: int, threads: int) -> None:
    run_all(job, slices_of(count, threads), threads)
