"""Running kernels on several threads. The kernels release the GIL."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_all(job: Callable[[T], R], items: Iterable[T], threads: int) -> list[R]:
    """The results in order. Each call has threads of its own, so none waits behind another."""
    if threads == 1:
        return [job(item) for item in items]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(job, items))


def run_sliced(job: Callable[[slice], object], count: int, threads: int) -> None:
    """Cover `range(count)` with slices, a few for each thread so that they finish together."""
    parts = 1 if threads == 1 else max(1, min(4 * threads, count // 64))
    edges = [count * part // parts for part in range(parts + 1)]
    run_all(job, [slice(*pair) for pair in pairwise(edges)], min(threads, parts))
