"""What the server remembers of one browser tab. No game depends on it: those are in the database.

Each page keeps what it has in view as one frozen value, in a `Visit`.
"""

import threading
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from advisor.game.rules import Rules
from advisor.storage.history import Saved
from advisor.table import saving
from advisor.table.saving import Channel
from dashboard import address

V = TypeVar("V")


@dataclass(frozen=True)
class ReviewView:
    """The other pages' views are in `advisor.editing`, with the taps that change them."""

    choice: str  # a round and a play, as in "2.7"; empty for the worst
    everyone: bool = False  # the other seats were asked for


@dataclass
class Visit(saving.Visit[V]):
    # The house rules of each game that was chosen here, for when it is chosen again.
    house_rules: dict[str, Rules] = field(default_factory=dict)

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
    channel: Channel = field(default_factory=Channel)
    has_table: bool = False  # on the page that is being drawn
    results: dict[Hashable, Any] = field(default_factory=dict)
    unsaved_reviews: dict[Hashable, Any] = field(default_factory=dict)
    uploads: dict[str, Any] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)  # on `uploads`
    study: tuple[str, bytes] | None = None  # the file uploaded in Openings, with its name

    def note_page(self, page: str) -> None:
        self.has_table = False
        if page != self.page:
            self.is_first_page, self.page, self.visit = not self.page, page, None


def session() -> Session:
    found: Session = st.session_state.setdefault("session", Session())
    return found


def visit(arrive: Callable[[], tuple[V, Saved | None]]) -> Visit[V]:
    """The page's visit. An address that it has not had begins a new one, read by `arrive`."""
    tab, now = session(), address.identity()
    if not tab.visit or now not in (tab.visit.address, *tab.visit.former):
        tab.visit = None
        tab.visit = Visit(tab.page, now, *arrive())
    return tab.visit
