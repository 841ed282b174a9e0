"""The marks on what is compiled, and the one bridge through which it is called.

A function marked `inline` or `routine` is ordinary Python when Python calls it, and is compiled
into any `kernel` that calls it. So records and rollouts share one implementation of the rules.

A kernel's annotations are its signature. The bridge checks the arguments against them and packs
them into words of eight bytes, whatever the width of a pointer: a number is one word, a tuple its
items in order, and an array its address and then its shape. `compiler.py` unpacks them.
"""

import ctypes
import os
import struct
from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_origin

import numpy as np

from advisor.core import native

F = TypeVar("F", bound=Callable[..., Any])


class Array(NamedTuple):
    """In an annotation: a C-ordered array with this type of item and so many dimensions."""

    dtype: np.dtype[Any] | type
    ndim: int


Ints = Annotated[np.ndarray, Array(np.int64, 1)]
Ints2 = Annotated[np.ndarray, Array(np.int64, 2)]
Floats = Annotated[np.ndarray, Array(np.float64, 1)]
Floats2 = Annotated[np.ndarray, Array(np.float64, 2)]
Floats3 = Annotated[np.ndarray, Array(np.float64, 3)]
Floats4 = Annotated[np.ndarray, Array(np.float64, 4)]

_WORDS = {int: "q", float: "d", bool: "?7x"}

INLINE: list[Callable[..., Any]] = []
ROUTINES: list[Callable[..., Any]] = []
KERNELS: list["Kernel"] = []


def inline(function: F) -> F:
    """Mark a small function, to be merged into its callers."""
    INLINE.append(function)
    return function


def routine(function: F) -> F:
    """Mark a large function, to be compiled once and called."""
    ROUTINES.append(function)
    return function


def kernel(function: F) -> F:
    """Mark an entry point. It runs without the GIL, allocates nothing, and may return an int."""
    if os.environ.get("NUMBA_DISABLE_JIT") == "1":
        return function
    KERNELS.append(Kernel(function))
    return cast(F, KERNELS[-1])


def array_in(kind: object) -> Array | None:
    return get_args(kind)[1] if get_origin(kind) is Annotated else None


def parts_of(kind: object) -> dict[str, object]:
    """The kinds of a tuple's items or of a function's arguments, by name."""
    if get_origin(kind) is tuple:
        return {str(index): part for index, part in enumerate(get_args(kind))}
    return {name: part for name, part in kind.__annotations__.items() if name != "return"}


Pack = Callable[[Any, list[object]], None]  # checks a value, and adds its words to the list


def _packer(kind: object, where: str) -> tuple[str, Pack]:
    """The `struct` format of the words for a kind of value, and what gives them."""
    if isinstance(kind, type) and kind in _WORDS:
        return _WORDS[kind], lambda value, words: words.append(value)
    if array := array_in(kind):
        return "q" * (1 + array.ndim), _array_packer(np.dtype(array.dtype), array.ndim, where)
    parts = parts_of(kind)
    formats, packers = zip(
        *(_packer(parts[name], f"{where}.{name}") for name in parts), strict=True
    )
    named = kind if isinstance(kind, type) and not get_origin(kind) else tuple
    is_flat = all(part in _WORDS for part in parts.values())

    def pack(value: tuple[object, ...], words: list[object]) -> None:
        if not isinstance(value, named) or len(value) != len(parts):
            raise TypeError(f"{where} must be a {named.__name__} of {len(parts)} items")
        if is_flat:
            words += value
        else:
            for packer, item in zip(packers, value, strict=True):
                packer(item, words)

    return "".join(formats), pack


def _array_packer(dtype: np.dtype[Any], ndim: int, where: str) -> Pack:
    def pack(value: object, words: list[object]) -> None:
        if not (
            isinstance(value, np.ndarray)
            and (value.dtype, value.ndim) == (dtype, ndim)
            and value.flags.c_contiguous
            and value.flags.aligned
        ):
            raise TypeError(f"{where} must be a C-ordered array of {dtype} in {ndim} dimensions")
        words += value.ctypes.data, *value.shape

    return pack


class Kernel:
    """A function that is called as compiled code."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self.name = function, function.__name__

    @cached_property
    def _packing(self) -> tuple[struct.Struct, Pack]:
        words, pack = _packer(self.function, self.name)
        return struct.Struct("=" + words), pack

    def __call__(self, *arguments: object) -> int | None:
        (layout, pack), words, result = self._packing, list[object](), (ctypes.c_int64 * 2)()
        pack(arguments, words)
        try:
            packed = layout.pack(*words)
        except struct.error as error:
            raise TypeError(f"{self.name} was given a wrong number: {error}") from None
        if native.entry(self.name)(result, ctypes.byref(result, 8), packed) not in native.RETURNED:
            raise RuntimeError(f"{self.name} raised an exception")
        return result[0] if self.function.__annotations__["return"] else None
