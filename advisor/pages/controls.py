"""The kinds of block that only a page has: its controls, and the way that it is laid out.

The dashboard draws a control as one of Streamlit's widgets, and the phone app as a form. When one
is used, the front end calls `Request.use`, and draws the page again.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from advisor.editing.taps.kinds import AnyTap
from advisor.messages import in_english
from advisor.photo.photographs import Read
from advisor.table.controls import Regions
from advisor.table.saving import Then
from advisor.views.blocks import Blocks, Fold


@dataclass(frozen=True)
class Control:
    label: str
    act: Callable[[Any], object]  # with the new value. It may return a `Link` to open, or raise.
    value: Any = None
    _: KW_ONLY
    key: str = ""  # tells it from others with its label
    refusal: str = ""  # the headline over an error that `act` raises, if not the usual one

    @property
    def name(self) -> str:
        """The same in every language, so that a change of language loses nothing."""
        return f"{self.key}-{in_english(self.label)}" if self.key else in_english(self.label)


@dataclass(frozen=True, kw_only=True)
class Button(Control):
    is_primary: bool = False
    confirm: tuple[str, str, str] | None = None  # a warning, and the words for no and for yes


@dataclass(frozen=True, kw_only=True)
class Menu(Control):
    """With no value, its label stands in it. With `several`, the value is a list."""

    options: Mapping[Any, str]  # the name of each value
    look: Literal["", "short", "pills", "radio", "several"] = ""


@dataclass(frozen=True, kw_only=True)
class Number(Control):
    ends: tuple[int, int]
    is_slider: bool = False


@dataclass(frozen=True, kw_only=True)
class Field(Control):
    """For text. With a `button`, it is sent only by that."""

    placeholder: str = ""
    button: str = ""
    longest: int | None = None
    has_lines: bool = False


class Switch(Control):
    """On or off."""


@dataclass(frozen=True, kw_only=True)
class Upload(Control):
    """Its value is a list of names and contents."""

    megabytes: int | None = None  # the most for one file, if that is less than the server takes


@dataclass(frozen=True, kw_only=True)
class Camera(Control):
    """Its label is "table", "hand" or "tiles", and its value is what `read` finds there."""

    read: Read
    is_next: bool  # the next thing to use
    whose: str = ""  # tiles they are


@dataclass(frozen=True)
class Download:
    what: Literal["record", "game", "all", "review", "club", "member"]
    file: str
    content: Callable[[], str | bytes]
    kind: str = "text/plain"


@dataclass(frozen=True)
class Copy:
    what: Literal["link", "record"]
    text: str


@dataclass(frozen=True)
class Board:
    """The table, which sends taps. `keys` has the tap that each key stands for."""

    regions: Regions
    keys: Mapping[str, AnyTap] = field(default_factory=dict)
    then: Then | None = None


@dataclass(frozen=True)
class Group:
    """Blocks that a style sheet knows by `name`. In an even row, each is as wide as the others."""

    name: str
    blocks: Blocks
    key: str = ""  # tells it from others of its name
    look: Literal["", "row", "even"] = ""


@dataclass(frozen=True)
class Columns:
    """Side by side where there is room."""

    first: Blocks
    second: Blocks
    widths: tuple[int, int] = (1, 1)


@dataclass(frozen=True)
class Tabs:
    parameter: str  # of the address, which names the open one
    titles: Mapping[str, str]
    content: Callable[[str], Blocks]
    changes_page: bool = False  # so that all of it is drawn again
    default: str | None = None  # with one, the address always names the open tab


class Panel(Fold):
    """A fold that is drawn even while it is closed, so that its fields keep what they hold."""
