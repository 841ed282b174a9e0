"""The doors through which a result shows itself: one for each kind of output.

A `Position` draws itself, but drawing needs the views, which import `Position`. So its class only
names its topic, with `@topic("position")`, and calls a door. The door imports the module of that
name in its own package, where a function is marked `@as_html.register(Position)`.

A door loads only the view that is asked for, and does so however the result was made, even when
it is unpickled in a process that has imported nothing else.
"""

from collections.abc import Callable
from functools import singledispatch
from importlib import import_module
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Shown = TypeVar("Shown")
Output = TypeVar("Output")
Options = ParamSpec("Options")


def topic(name: str) -> Callable[[type[Shown]], type[Shown]]:
    """Name the modules that hold the views of a class."""

    def mark(kind: type[Shown]) -> type[Shown]:
        setattr(kind, "_topic", name)  # noqa: B010
        return kind

    return mark


def _no_view(result: object) -> Any:  # noqa: ANN401
    raise TypeError(f"No view of this kind is registered for {type(result).__name__}")


class Door(Generic[Output]):
    """A single-dispatch function that first imports `module`, in which {} is the result's topic."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._view = singledispatch(_no_view)

    def register(
        self, kind: type[Shown]
    ) -> Callable[
        [Callable[Concatenate[Shown, Options], Output]],
        Callable[Concatenate[Shown, Options], Output],
    ]:
        return self._view.register(kind)

    def __call__(self, result: Any, **options: object) -> Output:  # noqa: ANN401
        import_module(self._module.format(result._topic))
        return self._view(result, **options)


as_text: Door[str] = Door("advisor.views.terminal.{}")
as_html: Door[str] = Door("advisor.views.html.{}")
as_plot: Door["Figure"] = Door("advisor.views.charts.{}")
as_words: Door[str] = Door("advisor.views.words.{}")
as_sentences: Door[tuple[str, ...]] = Door("advisor.views.words.{}")
as_notes: Door[tuple[str, ...]] = Door("advisor.views.words.{}")
as_page: Door[str] = Door("advisor.views.html.report")
as_record: Door[str] = Door("advisor.records.writer")


class Displayed:
    """A result that prints as it does in the terminal, and draws itself in a notebook."""

    def __str__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return str(as_html(self))
