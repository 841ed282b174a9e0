"""What the server remembers of one browser tab. No game depends on it: those are in the database.

Each page keeps what it has in view as one frozen value, in a `Visit`.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from advisor.errors import AdvisorError
from advisor.storage.history import Saved
from dashboard import address

V = TypeVar("V")

# After a game's first save changes the address, the browser may still send the old one: for a
# moment, and with its taps for as long as the server is slow. Later, the old one means Back.
_SECONDS_FOR_NEW_ADDRESS = 1.0


@dataclass(frozen=True)
class ReviewView:
    """The other pages' views are in `advisor.editing`, with the taps that change them."""

    choice: str  # a round and a play, as in "2.7"; empty for the worst
    tab: str
    everyone: bool = False  # the other seats were asked for


@dataclass
class Visit(Generic[V]):
    """A stay on one page at one address."""

    page: str
    address: str
    view: V
    saved: Saved | None = None
    notice: str = ""  # why the last tap did nothing
    has_failed: bool = False  # the last tap could not be saved, so none follows by itself
    own_revisions: set[int] = field(default_factory=set)  # those of `saved` that this tab made
    is_saved: bool = False  # the game is in the database, and the address leads to it
    former_address: str | None = None  # before the game was first saved
    saved_at: float = 0.0

    @property
    def subjects(self) -> list[str]:
        """What a tap must have been made on to count. The first is what is shown now."""
        former = [] if self.former_address is None else [self.former_address]
        names = [(self.saved and self.saved.id) or self.address, *former]
        return [f"{self.page} {name}" for name in names]

    def move_to_saved_game(self, saved: Saved) -> None:
        self.former_address, self.saved_at = self.address, time.monotonic()
        self.is_saved = True
        address.point_to(saved.id)
        self.address = address.identity()


@dataclass
class Session:
    """Changed in place, as a tap can stop a script at any use of `st.session_state`."""

    key: str = ""  # of the visitor's library
    page: str = ""
    is_arriving: bool = True  # the page has not begun its visit yet
    is_first_page: bool = True
    visits: dict[str, Visit[Any]] = field(default_factory=dict)
    answered: deque[str] = field(default_factory=lambda: deque(maxlen=20))  # ids of messages
    last_sent: object = None  # by the table; a message that is sent again differs
    refused: str = ""  # the id of a message whose followers must be dropped too
    results: dict[Hashable, Any] = field(default_factory=dict)
    unsaved_reviews: dict[Hashable, Any] = field(default_factory=dict)
    uploads: dict[str, list[tuple[str, str | AdvisorError]]] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def note_page(self, page: str) -> None:
        if page != self.page:
            self.is_first_page, self.page, self.is_arriving = not self.page, page, True


def session() -> Session:
    found: Session = st.session_state.setdefault("session", Session())
    return found


def table_key() -> str:
    return f"table-{session().page}"


def visit(arrive: Callable[[], tuple[V, Saved | None]], resumes: bool = False) -> Visit[V]:
    """The page's visit. A new address begins a new one, with what `arrive` reads from it.

    With `resumes`, coming back to the same address from another page carries the old one on.
    """
    tab, now = session(), address.identity()
    known = tab.visits.get(tab.page)
    is_just_saved = known and time.monotonic() - known.saved_at < _SECONDS_FOR_NEW_ADDRESS
    sent = st.session_state.get(table_key(), {}).get("sent")
    is_tap, tab.last_sent = sent not in (None, tab.last_sent), sent
    if known and known.saved and (is_just_saved or is_tap) and now == known.former_address:
        address.point_to(known.saved.id)
        return known
    if not known or known.address != now or (tab.is_arriving and not resumes):
        tab.visits.pop(tab.page, None)
        view, saved = arrive()
        known = Visit(tab.page, now, view, saved, is_saved=bool(saved and saved.id))
        tab.visits[tab.page] = known
    tab.is_arriving = False
    return known
