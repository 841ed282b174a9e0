"""Pickling a user's strategy with the modules of their own that it uses: to send, or to compare."""

import hashlib
import importlib.util
import inspect
import io
import random
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import cloudpickle
import numpy as np

_THIS_PACKAGE = __name__.partition(".")[0]
_SPEEDUPS = ("_lru_cache_wrapper", "CPUDispatcher")  # what `cache` and `njit` put round a function


def packed(value: object) -> bytes:
    """With the user's modules if they can go: a worker may lack them, or have older ones."""
    with suppress(Exception):
        return _WithModules().dumps(value)
    return bytes(cloudpickle.dumps(value))


def fingerprint(value: object) -> str:
    """A digest of its code and the values that it uses, the same in any process of this Python."""
    return hashlib.sha256(_Comparable().dumps(value)).hexdigest()[:16]


def _is_users(module: str, file: str | None) -> bool:
    if not file or module.partition(".")[0] == _THIS_PACKAGE:
        return False
    is_installed = {"site-packages", "dist-packages"} & {*Path(file).parts}
    return not (is_installed or Path(file).is_relative_to(sysconfig.get_path("stdlib")))


class _WithModules(cloudpickle.Pickler):
    """Takes what the user's modules define by value, and libraries by name."""

    def __init__(self) -> None:
        self._file, self._registered = io.BytesIO(), ExitStack()
        super().__init__(self._file)

    def dumps(self, value: object) -> bytes:
        with self._registered:
            self.dump(value)
        return self._file.getvalue()

    def persistent_id(self, value: Any) -> object:  # noqa: ANN401
        """It sees each value before that is pickled."""
        is_code = isinstance(value, ModuleType | FunctionType | type)
        module = inspect.getmodule(value) if is_code else None
        is_new = module and module.__name__ not in cloudpickle.list_registry_pickle_by_value()
        if module and is_new and _is_users(module.__name__, vars(module).get("__file__")):
            cloudpickle.register_pickle_by_value(module)
            self._registered.callback(cloudpickle.unregister_pickle_by_value, module)
        return None


class _Comparable(_WithModules):
    """Leaves out what varies between processes: paths, line numbers, ids, orders and caches."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: set[object] = set()
        self._paths: set[object] = set()

    def persistent_id(self, value: Any) -> object:  # noqa: ANN401
        super().persistent_id(value)
        match value:
            case str() if type(value) is str:  # equal strings may or may not be one object
                return b"" if value in self._paths else ascii(value).encode()
            case set() | frozenset():
                return sorted(map(fingerprint, value))
            case [ModuleType(), *_] | [] if type(value) is list:  # submodules loaded so far
                return [each for each in value if "." not in getattr(each, "__name__", "")]
            case FunctionType():
                self._paths.add(value.__globals__.get("__file__"))
            case CodeType():
                names = value.co_names, value.co_varnames, value.co_freevars
                imported = [code for name in value.co_names for code in self._imported(name)]
                return value.co_code, value.co_exceptiontable, value.co_consts, names, imported
            case ModuleType() if _is_users(value.__name__, vars(value).get("__file__")):
                return self._members(value)
            case type() if _is_defined_by_user(value):
                return self._members(value), value.__bases__
            case MethodType() | BuiltinMethodType() if _is_shared_generator(value.__self__):
                return (value.__name__,)
            case cached_property():
                return (value.func,)
            case _ if type(value).__name__ in _SPEEDUPS:
                return (value.__wrapped__,)
            case _ if type(value).__module__.startswith(f"{_THIS_PACKAGE}."):
                fields = getattr(value, "__match_args__", ())
                return [type(value), *(getattr(value, name) for name in fields)] if fields else None
        return None

    def _members(self, owner: type | ModuleType) -> tuple[str, dict[str, object]]:
        members = {} if owner in self._seen else vars(owner)
        self._seen.add(owner)
        return owner.__name__, {
            name: member
            for name, member in members.items()
            if not name.startswith(("__", "_abc_"))
            or (callable(member) and not name.startswith("__annotate"))
        }

    def _imported(self, name: str) -> Iterator[CodeType]:
        """The code of the user's module or package of this name, which a function may import."""
        if name in self._seen:
            return
        self._seen.add(name)
        with suppress(ImportError, ValueError, OSError, SyntaxError):
            spec = importlib.util.find_spec(name.partition(".")[0])
            if spec and spec.has_location and _is_users(name, spec.origin):
                file = Path(str(spec.origin))
                files = file.parent.rglob("*.py") if file.stem == "__init__" else [file]
                yield from (compile(each.read_bytes(), "", "exec") for each in sorted(files))


def _is_defined_by_user(kind: type) -> bool:
    module = sys.modules.get(kind.__module__)
    if module is None or kind.__module__ == "__main__":
        return True
    return _is_users(kind.__module__, vars(module).get("__file__"))


def _is_shared_generator(owner: object) -> bool:
    """The one behind `from random import choice`, which each process seeds anew."""
    return any(owner is each.__self__ for each in (random.random, np.random.random))  # type: ignore[attr-defined]
