"""The kernels as machine code: compiled once, and then loaded from the cache without Numba."""

import ctypes
import logging
import os
import sys
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from advisor.disk import CACHE, kept
from advisor.errors import AdvisorError
from advisor.messages import say

# An entry takes room for its result, room for an exception and the packed arguments. Its status
# says whether it returned, with a value or with None. A call through ctypes releases the GIL.
_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_char_p)
RETURNED = (0, -2)

_loading = threading.Lock()


@cache
def entry(name: str) -> Callable[..., int]:
    if sys.platform == "emscripten":  # in a browser, where `znif site` has put them beside this
        return _ENTRY((symbol_of(name), ctypes.CDLL(str(Path(__file__).with_name("kernels.so")))))
    with _loading:
        return _ENTRY(_engine().get_function_address(symbol_of(name)))


def symbol_of(name: str) -> str:
    return f"znif_{name}"


def host_machine() -> Any:  # noqa: ANN401
    """LLVM's code generator for this processor, set up for code that is loaded in memory."""
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(
        *_processor(),
        opt=3,
        reloc="static" if target.name.startswith("x86") else "default",
        codemodel="jitdefault",
        jit=True,
    )


def _processor() -> tuple[str, str]:
    import llvmlite.binding as llvm

    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


@cache
def _engine() -> Any:  # noqa: ANN401
    import llvmlite.binding as llvm

    code = kept(
        "kernels", _compiled, (llvm.get_process_triple(), _processor(), llvm.llvm_version_info)
    )
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), host_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine


def _compiled() -> bytes:
    """In a process of its own, so that Numba's memory and settings never reach this one."""
    import subprocess

    logging.getLogger("advisor.compiling").info(say("analysis.compiling"))
    settings = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    paths = str(Path(__file__).parents[2]), *filter(None, sys.path)
    settings |= {"PYTHONPATH": os.pathsep.join(paths), "NUMBA_CACHE_DIR": str(CACHE.parent)}
    done = subprocess.run(
        [sys.executable, "-P", "-m", "advisor.core.compiler"],
        env=settings,
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise AdvisorError("analysis.not-compiled", reason=said or f"status {done.returncode}")
    return done.stdout
