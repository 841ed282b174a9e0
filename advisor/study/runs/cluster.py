"""Running batches on a Dask cluster, and saying why when that fails."""

import logging
import pickle
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from advisor.analysis.models import engine_version
from advisor.errors import AdvisorError
from advisor.study.runs.faults import described
from advisor.study.runs.fingerprint import fingerprint

R = TypeVar("R")

# How to start a batch, and how many can be under way at this moment.
Workers = tuple[Callable[[Any], Future[R]], Callable[[], int]]

_CONNECT_SECONDS = 10

_log = logging.getLogger(__name__)


def _packed(name: str, value: object) -> bytes:
    """Pickled here, since Dask logs a traceback for a failure and does not say what failed."""
    import cloudpickle

    # The user's modules go too if they can: a worker may lack them, or have imported older ones.
    with suppress(Exception), ExitStack() as stack:
        for module in fingerprint(value).modules:
            if module.__name__ not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        return bytes(cloudpickle.dumps(value))
    try:
        return bytes(cloudpickle.dumps(value))
    except Exception as error:
        raise AdvisorError(
            f"{name} cannot be sent to the cluster, as pickling it raised {described(error)}",
            remedy="have it create that object when it is called, or run without a scheduler",
        ) from None


def _unpacked(name: str, data: bytes) -> object:
    try:
        return pickle.loads(data)
    except (Exception, SystemExit) as error:
        raise AdvisorError(
            f"{name} cannot be loaded on a worker, where it raised {described(error)}",
            remedy="give every worker the same Python and all that it needs, "
            "or run without a scheduler",
        ) from None


def _on_worker(version: str, job: Callable[..., R], batch: object, *inputs: tuple[str, bytes]) -> R:
    if engine_version() != version:
        raise AdvisorError(
            f"A worker runs engine {engine_version()}, not {version}",
            remedy="install the same release on every machine",
        )
    return job(batch, *(_unpacked(name, data) for name, data in inputs))


@contextmanager
def _without_logged_tracebacks() -> Iterator[None]:
    """Dask's client logs one when its scheduler goes, and then the run fails with a message."""

    def is_plain(record: logging.LogRecord) -> bool:
        return not record.exc_info

    log = logging.getLogger("distributed.client")
    log.addFilter(is_plain)
    try:
        yield
    finally:
        log.removeFilter(is_plain)


@contextmanager
def on_cluster(
    address: str, job: Callable[..., R], inputs: Mapping[str, object]
) -> Iterator[Workers[R]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise AdvisorError(
            "A cluster needs Dask", remedy="install this package with the extra 'cluster'"
        ) from None
    packed = [(name, _packed(name, value)) for name, value in inputs.items()]
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError):
        raise AdvisorError(
            f"No Dask scheduler answers at {address!r}",
            remedy="start `dask scheduler` and use the address that it prints",
        ) from None
    executor, waiting = client.get_executor(pure=False), False

    def submit(batch: object) -> Future[R]:
        return executor.submit(_on_worker, engine_version(), job, batch, *packed)

    def slots() -> int:
        nonlocal waiting
        threads = int(sum(client.nthreads().values()))
        if not threads and not waiting:
            _log.warning(
                f"The scheduler at {address} has no workers, so the run is waiting; "
                f"start one with `dask worker {address}`, or press Ctrl-C."
            )
        waiting = not threads
        return threads

    try:
        with _without_logged_tracebacks(), client:
            yield submit, slots
    except KilledWorker as error:
        raise AdvisorError(
            f"Each worker that tried one batch died, the last at {error.last_worker.address}",
            remedy="see its log for a crash or a lack of memory, then start the same run again",
        ) from error
    except (CancelledError, ImportError, AttributeError, OSError, RuntimeError) as error:
        raise AdvisorError(
            f"The cluster at {address!r} failed with {described(error)}",
            remedy="check that it is up and has this release on every machine, "
            "then start the same run again",
        ) from error
