"""A move advisor and coach for Znif, All Fives and other domino games."""

# The names in `advisor/api.py` are loaded on first use. Python runs this file before `znif` can
# take charge of Ctrl-C, so it must import nothing slow, not even `typing`.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from advisor.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module, util

        if name.isidentifier() and util.find_spec(f"advisor.{name}"):
            return import_module(f"advisor.{name}")
        api = import_module("advisor.api")
        if name != "__all__" and name not in api.__all__:
            raise AttributeError(f"module 'advisor' has no attribute {name!r}")
        return globals().setdefault(name, getattr(api, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__getattr__("__all__")} - {"TYPE_CHECKING"})
