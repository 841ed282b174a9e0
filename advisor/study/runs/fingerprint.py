"""A digest of a user's callable: its code, and all the code and values that it can reach.

It is the same in any process on one version of Python. Pickles are not: they hold paths, the
order of sets and which values happen to be shared, and they name an imported function without
its code. Libraries, and this package, count by name and version.
"""

import copyreg
import dis
import hashlib
import importlib
import importlib.util
import inspect
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from types import (
    BuiltinFunctionType,
    CellType,
    CodeType,
    FunctionType,
    MappingProxyType,
    MethodType,
    ModuleType,
)
from typing import Any, NamedTuple

from numba.extending import is_jitted

from advisor.game.rules import Rules

_THIS_PACKAGE = __name__.partition(".")[0]
_STANDARD_LIBRARY = Path(dis.__file__).parent
_ATOMS = (type(None), bool, int, float, complex, str, range, type(...))
_WRAPPERS = (staticmethod, classmethod, type(cache(abs)))
_LATER_SETTINGS = ("scoring", "bonus_from", "block_winner")

# Code that uses one of these names can reach what it does not name.
_ANY_GLOBAL = {"eval", "exec", "globals", "__import__"}
_ANY_ATTRIBUTE = {"getattr", "vars", "attrgetter", "methodcaller", "__dict__"}
_OUTSIDE = {
    *("open", "input", "read", "readline", "read_text", "read_bytes", "read_csv", "read_json"),
    *("read_parquet", "load", "loadtxt", "execute", "environ", "getenv", "argv", "import_module"),
}


class Fingerprint(NamedTuple):
    digest: str | None  # None if there is an obstacle
    obstacle: str | None  # something that it uses and that cannot be compared
    reads_outside: bool  # whether it seems to read files or the environment, which are not covered
    self_contained: bool  # a function that uses nothing but its arguments and library modules
    modules: tuple[ModuleType, ...]  # the user's own that it reaches


def fingerprint(value: object) -> Fingerprint:
    return _Walk().fingerprint(value)


def _hash(parts: Iterable[str]) -> str:
    return hashlib.sha256(ascii(list(parts)).encode()).hexdigest()


def _package(module: object) -> str:
    return str(module).partition(".")[0]


def _is_standard(module: str, file: str | None) -> bool:
    """A user's file may have the name of a standard module."""
    return _package(module) == _THIS_PACKAGE or (
        _package(module) in sys.stdlib_module_names
        and (file is None or Path(file).is_relative_to(_STANDARD_LIBRARY))
    )


def _namespace(module: object) -> Mapping[str, Any]:
    return getattr(sys.modules.get(str(module)), "__dict__", {})


def _by_name(module: object, name: str = "") -> tuple[str, ...]:
    return str(module), name, str(_namespace(_package(module)).get("__version__"))


def _fields(value: Any) -> list[str]:  # noqa: ANN401
    """Folders hold digests of rules without the later settings, so those count only if changed."""
    later = _LATER_SETTINGS if isinstance(value, Rules) else ()
    unchanged = [name for name in later if getattr(value, name) == getattr(Rules, name)]
    return [name for name in value.__match_args__ if name not in unchanged]


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


class _Walk:
    def __init__(self) -> None:
        self._digests: dict[int, tuple[object, str]] = {}  # holds each value, so no id is reused
        self._names: set[str] = set()  # every global and attribute that the user's code names
        self._modules: dict[str, ModuleType] = {}
        self._module_values: list[ModuleType] = []  # the user's, used as in `config.WEIGHT`
        self._own_package: str | None = None
        self._variable = "itself"
        self._obstacle: str | None = None
        self._has_variables = False

    def fingerprint(self, value: object) -> Fingerprint:
        try:
            digest = _hash([self._digest(value), *self._module_attributes()])[:16]
        except RecursionError:
            self._obstacle = "a value that is nested too deeply"
        return Fingerprint(
            digest=None if self._obstacle else digest,
            obstacle=self._obstacle,
            reads_outside=bool(self._names & _OUTSIDE),
            self_contained=isinstance(value, FunctionType) and not self._has_variables,
            modules=tuple(self._modules.values()),
        )

    def _module_attributes(self) -> Iterator[str]:
        """Those that any code names. They may be functions, which name more."""
        done: set[tuple[int, str]] = set()
        while todo := [
            (module, name)
            for module in self._module_values
            for name in sorted(vars(module))
            if (id(module), name) not in done
            and (name in self._names or (self._names & _ANY_ATTRIBUTE and name[:2] != "__"))
        ]:
            for module, name in todo:
                done.add((id(module), name))
                yield from self._variables({f"{module.__name__}.{name}": vars(module)[name]})

    def _is_library(self, module: str, file: str | None, defines: bool = False) -> bool:
        """The package that defines the callable is the user's, even if it is installed."""
        if _is_standard(module, file):
            return True
        if defines and self._own_package is None:
            self._own_package = _package(module)
        installed = {"site-packages", "dist-packages"} & set(Path(file or "").parts)
        if installed and _package(module) != self._own_package:
            return True
        if module in sys.modules:
            self._modules[module] = sys.modules[module]
        return False

    def _digest(self, value: object) -> str:
        if type(value) in _ATOMS:
            return repr(value)
        if id(value) not in self._digests:
            self._digests[id(value)] = value, f"cycle {len(self._digests)}"
            self._digests[id(value)] = value, _hash([type(value).__name__, *self._parts(value)])
        return self._digests[id(value)][1]

    def _variables(self, variables: Mapping[str, object]) -> list[str]:
        outer, parts = self._variable, []
        for name, value in variables.items():
            self._variable = f"`{name}`"
            self._has_variables |= not isinstance(value, ModuleType)
            parts += [name, self._digest(value)]
        self._variable = outer
        return parts

    def _parts(self, value: Any) -> Iterable[str]:  # noqa: ANN401
        kind = type(value)
        if kind in (bytes, bytearray):
            return [hashlib.sha256(value).hexdigest()]
        if kind in (tuple, list):
            return map(self._digest, value)
        if kind in (set, frozenset):
            return sorted(map(self._digest, value))
        if kind in (dict, MappingProxyType):
            return [self._digest(part) for item in value.items() for part in item]
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, type):
            return self._class(value)
        if isinstance(value, ModuleType):
            return self._module(value)
        return map(self._digest, self._contents(value))

    def _contents(self, value: Any) -> tuple[object, ...]:  # noqa: ANN401
        if isinstance(value, CodeType):  # without its file and line numbers
            shape = value.co_argcount, value.co_kwonlyargcount, value.co_exceptiontable
            names = value.co_names, value.co_varnames, value.co_freevars, value.co_cellvars
            return value.co_code, value.co_consts, shape, names
        if isinstance(value, MethodType | BuiltinFunctionType):
            module, name = type(value.__self__).__module__, getattr(value, "__name__", "")
            if _namespace(module).get(name) is value:  # as `random.choice` is
                return _by_name(module, name)
            if isinstance(value, MethodType):
                return value.__func__, value.__self__
        if isinstance(value, _WRAPPERS) or is_jitted(value):
            return (value.__wrapped__,)
        if isinstance(value, property):
            return value.fget, value.fset
        if isinstance(value, cached_property):
            return (value.func,)
        if _package(type(value).__module__) == _THIS_PACKAGE and hasattr(value, "__match_args__"):
            # Its fields, without what it has cached since.
            return type(value), *(getattr(value, name) for name in _fields(value))
        return self._state(value)

    def _state(self, value: object) -> tuple[object, ...]:
        """Any other object is what pickle would keep of it."""
        try:
            reducer = copyreg.dispatch_table.get(type(value))
            reduced: Any = reducer(value) if reducer else value.__reduce_ex__(4)
        except Exception:
            self._obstacle = self._obstacle or f"a {type(value).__name__} in {self._variable}"
            return ()
        if isinstance(reduced, str):
            # The type of a compiled function, as in pandas, belongs to no installed package.
            kind = None if inspect.isroutine(value) else type(value)
            return kind, *_by_name(getattr(value, "__module__", None), reduced)
        return type(value), *reduced[:3], *(list(items or ()) for items in reduced[3:5])

    def _module(self, module: ModuleType) -> Iterable[str]:
        if self._is_library(module.__name__, vars(module).get("__file__")):
            return _by_name(module.__name__)
        self._has_variables = True
        self._module_values.append(module)
        return [module.__name__]

    def _class(self, kind: type) -> Iterable[str]:
        if self._is_library(kind.__module__, _namespace(kind.__module__).get("__file__"), True):
            return _by_name(kind.__module__, kind.__qualname__)
        members = {
            name: member
            for name, member in vars(kind).items()
            if (callable(member) or not name.startswith("__")) and name != "_abc_impl"
        }
        if "__dict__" in vars(kind):
            # From Python 3.14 its annotations are a function, which reaches that descriptor, and
            # no digest can be made of one. Other classes keep the digest that folders hold.
            members.pop("__annotate_func__", None)
        return [
            kind.__name__,
            self._digest((type(kind), kind.__bases__)),
            *self._variables(members),
        ]

    def _function(self, function: FunctionType) -> Iterator[str]:
        code, scope = function.__code__, function.__globals__
        module = str(scope.get("__name__"))
        if self._is_library(module, scope.get("__file__"), True):
            yield from _by_name(module, code.co_qualname)
            if scope.get(code.co_qualname) is function:
                return
        else:
            yield from self._variables(self._globals(function))
        yield self._digest(code)
        arguments = reversed(code.co_varnames[: code.co_argcount])
        defaults = dict(zip(arguments, reversed(function.__defaults__ or ()), strict=False))
        cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
        yield from self._variables(defaults | (function.__kwdefaults__ or {}))
        yield from self._variables({n: c.cell_contents for n, c in cells if c != CellType()})
        yield from self._variables(vars(function))

    def _globals(self, function: FunctionType) -> dict[str, object]:
        """The globals that a function uses, and the user's modules that it imports."""
        scope, found = function.__globals__, {}
        steps = [step for step in _instructions(function.__code__) if step.opname != "EXTENDED_ARG"]
        for index, step in enumerate(steps):
            name = step.argval
            if step.opcode in dis.hasname:
                self._names.add(name)
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                if name in scope:
                    found[name] = scope[name]
                elif name in _ANY_GLOBAL:
                    self._obstacle = self._obstacle or f"a call of `{name}`"
            elif step.opname == "IMPORT_NAME":
                level, listed = steps[index - 2].argval, steps[index - 1].argval
                found |= self._imported("." * level + name, listed or (), scope.get("__package__"))
        return found

    def _imported(self, name: str, listed: Iterable[str], package: str | None) -> dict[str, object]:
        try:
            name = importlib.util.resolve_name(name, package)
            spec = importlib.util.find_spec(_package(name))
            if not spec or self._is_library(name, spec.origin if spec.has_location else None):
                return {}
            __import__(name, fromlist=tuple(listed))
        except Exception:
            return {}  # the function will meet the same fault if it gets there
        return {f"import {each}": sys.modules[each] for each in (_package(name), name)}
