"""How kernels are compiled and cached.

A function marked `inline` or `routine` is ordinary Python when Python calls it, and is compiled
into any `kernel` that calls it. So records and rollouts share one implementation of the rules.
"""

import hashlib
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event
from numba.core.caching import FunctionCache
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so reference counting, which would dominate the inner loop, is off.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}


def source_digest(package: Path) -> str:
    """A digest of all the code in a folder."""
    digest = hashlib.sha256()
    for source in sorted(package.rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _cache_folder() -> Path:
    """A cache folder named after all of `core`, as Numba watches only a kernel's own file."""
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("znif-advisor")
    return Path(root) / source_digest(Path(__file__).parent)


CACHE = _cache_folder()


class _Notice(event.Listener):
    """Tells the log `advisor.compiling`, once, that the wait is for the compiler."""

    told = False

    def on_start(self, started: event.Event) -> None:
        if not self.told and started.data["dispatcher"].py_func.__module__.startswith("advisor."):
            self.told = True
            notice = "Compiling the engine. This takes up to half a minute, once."
            logging.getLogger("advisor.compiling").info(notice)

    def on_end(self, _ended: event.Event) -> None:
        pass


event.register("numba:compile", _Notice())


class _QuickCache(FunctionCache):
    """Loads a kernel without first importing all that Numba can compile, a fifth of a short run.

    A cache only saves time, so one that is damaged or cannot be written just means compiling.
    """

    def load_overload(self, sig: object, target_context: object) -> object:
        try:
            return self._load_overload(sig, target_context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()  # so that the kernel can be saved again
            return None

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(Exception):
            self._save_overload(sig, data)


def inline(function: F) -> F:
    """Mark a small function, to be merged into its callers."""
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))


def routine(function: F) -> F:
    """Mark a large function, to be compiled once and called."""
    return cast(F, register_jitable(**_OPTIONS)(function))


def kernel(function: F) -> F:
    """Compile an entry point that runs without the GIL, cached on disk where that is possible."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    if numba.config.DISABLE_JIT:
        return function
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(CACHE)
    try:
        with suppress(OSError, RuntimeError):  # no writable folder: compile in every process
            CACHE.mkdir(parents=True, exist_ok=True)
            if os.access(CACHE, os.W_OK):
                compiled._cache = _QuickCache(function)
    finally:
        numba.config.CACHE_DIR = usual
    return cast(F, compiled)
