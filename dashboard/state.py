"""What the server remembers of one browser tab. No game depends on it: those are in the database.

Each page keeps what it has in view as one frozen value, in a `Visit`.
"""

import threading
from collections import deque
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from advisor.errors import AdvisorError
from advisor.storage.history import Saved
from dashboard import address

V = TypeVar("V")


@dataclass(frozen=True)
class ReviewView:
    """The other pages' views are in `advisor.editing`, with the taps that change them."""

    choice: str  # a round and a play, as in "2.7"; empty for the worst
    everyone: bool = False  # the other seats were asked for


@dataclass
class Visit(Generic[V]):
    """A stay on one page, from an arrival at an address."""

    page: str
    address: str  # as it is now
    view: V
    saved: Saved | None = None
    notice: str = ""  # why the last tap did nothing
    has_failed: bool = False  # the last tap could not be saved, so none follows by itself
    own_revisions: set[int] = field(default_factory=set)  # those of `saved` that this tab made
    former: set[str] = field(default_factory=set)  # addresses, which the browser may still send

    @property
    def subject(self) -> str:
        """What is shown, for the table to name with its taps."""
        return f"{self.page} {(self.saved and self.saved.id) or self.address}"

    def is_about(self, subject: str) -> bool:
        return subject in (self.subject, *(f"{self.page} {name}" for name in self.former))

    def show_in_address(self, parameters: Mapping[str, str]) -> None:
        """What `arrive` needs to come back to this very view."""
        address.write(parameters)
        self.former.add(self.address)
        self.address = address.identity()


@dataclass
class Session:
    """Changed in place, as a tap can stop a script at any use of `st.session_state`."""

    key: str = ""  # of the visitor's library
    page: str = ""
    is_first_page: bool = True
    visit: Visit[Any] | None = None
    answered: deque[str] = field(default_factory=lambda: deque(maxlen=20))  # ids of messages
    refused: str = ""  # the id of a message whose followers must be dropped too
    results: dict[Hashable, Any] = field(default_factory=dict)
    unsaved_reviews: dict[Hashable, Any] = field(default_factory=dict)
    uploads: dict[str, list[tuple[str, str | AdvisorError]]] = field(default_factory=dict)
    study: tuple[str, bytes] | None = None  # the file uploaded in Openings, with its name
    lock: threading.Lock = field(default_factory=threading.Lock)

    def note_page(self, page: str) -> None:
        if page != self.page:
            self.is_first_page, self.page, self.visit = not self.page, page, None


def session() -> Session:
    found: Session = st.session_state.setdefault("session", Session())
    return found


def table_key() -> str:
    return f"table-{session().page}"


def visit(arrive: Callable[[], tuple[V, Saved | None]]) -> Visit[V]:
    """The page's visit. An address that it has not had begins a new one, read by `arrive`."""
    tab, now = session(), address.identity()
    if not tab.visit or now not in (tab.visit.address, *tab.visit.former):
        tab.visit = None
        tab.visit = Visit(tab.page, now, *arrive())
    return tab.visit
