"""Long runs as independent batches, on threads or on a Dask cluster."""

import logging
import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import Any, TypeVar

from advisor.errors import AdvisorError
from advisor.messages import say
from advisor.study.runs.folder import engine_stamp

T = TypeVar("T")
R = TypeVar("R")

# How to start a batch, and how many can be under way at this moment.
Workers = tuple[Callable[[Any], Future[R]], Callable[[], int]]

_POLL_SECONDS = 1  # how soon it is noticed that workers have come or gone
_CONNECT_SECONDS = 10

_log = logging.getLogger(__name__)


def run_batches(
    job: Callable[..., R],
    batches: Iterable[T],
    threads: int,
    scheduler: str | None,
    inputs: Mapping[str, object] = {},
) -> Iterator[tuple[T, R]]:
    """Each batch with its result, as they finish. Few are under way at once, so memory is flat.

    `job` is called with a batch and the values of `inputs`. All that comes from the user belongs
    in those, under the name by which a message should call it if it cannot be sent to a cluster.
    """
    waiting, running = iter(batches), dict[Future[R], T]()
    with ExitStack() as stack:
        if scheduler is None:
            pool = ThreadPoolExecutor(threads)
            stack.callback(pool.shutdown, wait=False, cancel_futures=True)
            submit, slots = lambda batch: pool.submit(job, batch, *inputs.values()), lambda: threads
        else:
            submit, slots = stack.enter_context(_on_cluster(scheduler, job, inputs))
        upcoming = list(islice(waiting, 1))  # so a finished run does not ask for workers
        while upcoming or running:
            room = max(2 * max(slots(), 1) - len(running), 0)
            upcoming += islice(waiting, room)
            running |= {submit(batch): batch for batch in upcoming[:room]}
            del upcoming[:room]
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                yield running.pop(future), future.result()


def described(error: BaseException) -> str:
    """An exception from a user's code, or from Dask, for a message."""
    text = " ".join(str(error).split())[:200]
    return f"{type(error).__name__} ({text})" if text else type(error).__name__


def _packed(name: str, value: object) -> bytes:
    """Pickled here, since Dask logs a traceback for a failure and does not say what failed."""
    from advisor.study.runs.pickling import packed

    try:
        return packed(value)
    except Exception as error:
        raise AdvisorError("commands.cluster.not-sent", name=name, error=described(error)) from None


def _unpacked(name: str, data: bytes) -> object:
    try:
        return pickle.loads(data)
    except (Exception, SystemExit) as error:
        why = described(error)
        raise AdvisorError("commands.cluster.not-loaded", name=name, error=why) from None


def _on_worker(version: str, job: Callable[..., R], batch: object, *inputs: tuple[str, bytes]) -> R:
    if engine_stamp() != version:
        raise AdvisorError("commands.cluster.other-engine", found=engine_stamp(), wanted=version)
    return job(batch, *(_unpacked(name, data) for name, data in inputs))


@contextmanager
def _on_cluster(
    address: str, job: Callable[..., R], inputs: Mapping[str, object]
) -> Iterator[Workers[R]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise AdvisorError("commands.cluster.no-dask") from None
    packed = [(name, _packed(name, value)) for name, value in inputs.items()]
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError):
        raise AdvisorError("commands.cluster.no-answer", address=repr(address)) from None
    executor, waiting = client.get_executor(pure=False), False

    def submit(batch: object) -> Future[R]:
        return executor.submit(_on_worker, engine_stamp(), job, batch, *packed)

    def slots() -> int:
        nonlocal waiting
        threads = int(sum(client.nthreads().values()))
        if not threads and not waiting:
            _log.warning(say("commands.notice.no-workers", address=address))
        waiting = not threads
        return threads

    def is_plain(record: logging.LogRecord) -> bool:
        return not record.exc_info

    log = logging.getLogger("distributed.client")
    log.addFilter(is_plain)  # it logs a traceback when the scheduler goes, and we have a message
    try:
        with client:
            yield submit, slots
    except KilledWorker as error:
        raise AdvisorError("commands.cluster.died", address=error.last_worker.address) from error
    except (CancelledError, ImportError, AttributeError, OSError, RuntimeError) as error:
        why = described(error)
        raise AdvisorError("commands.cluster.failed", address=repr(address), error=why) from error
    finally:
        log.removeFilter(is_plain)
