"""What the server remembers of one browser tab. No game depends on it: those are in the database.

Each page keeps what it has in view as one frozen value, in a `Visit`. A page is drawn without the
slow work that it asks for, which is then done last of all. Only a full rerun can stop a running
script, so this is what lets a tap overtake an analysis.
"""

import os
import sys
import threading
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from advisor.errors import AdvisorError
from advisor.game.rules import Rules
from advisor.pages import work
from advisor.pages.address import Parameters, identity, rewritten
from advisor.pages.request import Request, unsaved_game
from advisor.storage.database import Database, usual_path
from advisor.storage.history import Saved
from advisor.storage.library import Library
from advisor.table import saving
from advisor.table.saving import Channel
from dashboard import address

T = TypeVar("T")
V = TypeVar("V")
Job = tuple[Callable[..., Any], tuple[Hashable, ...]]
_MOST_RESULTS = 12  # for one browser tab
pending: ContextVar[list[Job]] = ContextVar("pending")  # of the script that runs on this thread


@dataclass
class Visit(saving.Visit[V]):
    # The house rules of each game that was chosen here, for when it is chosen again.
    house_rules: dict[str, Rules] = field(default_factory=dict)

    def show_in_address(self, parameters: Parameters) -> None:
        """What `arrive` needs to come back to this very view."""
        address.write(rewritten(address.parameters(), parameters))
        self.former.add(self.address)
        self.address = identity(address.parameters())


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
    reviews: dict[Any, Any] = field(default_factory=dict)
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


def visit(arrive: Callable[[Request], tuple[V, Saved | None]]) -> Visit[V]:
    """The page's visit. An address that it has not had begins a new one, read by `arrive`."""
    tab, now = session(), identity(address.parameters())
    if not tab.visit or now not in (tab.visit.address, *tab.visit.former):
        tab.visit = None
        tab.visit = Visit(tab.page, now, *arrive(request()))
    return tab.visit


@st.cache_resource(show_spinner="Opening your games. After an update this can take some minutes.")
def _database(path: Path) -> Database:
    return Database(path)


def database() -> Database:
    return _database(usual_path())


def library() -> Library:
    return Library(database(), session().key)


@st.cache_resource(show_spinner=False)
def served_file() -> Saved | None:
    """The record that the server was started on, which `znif` gives it as standard input."""
    if not os.environ.get("ZNIF_HAS_RECORD"):
        return None
    sys.stdin.buffer.seek(0)
    return unsaved_game(sys.stdin.buffer.read().decode(), "Game from a file", ("file", "yes"))


def request() -> Request:
    tab, given = session(), address.parameters()
    return Request(given, library(), later, served_file(), tab.is_first_page, tab.reviews)


def later(function: Callable[..., T], *arguments: Hashable) -> T | None:
    """`function(*arguments)` if it is ready. If not, the page is drawn again when it is."""
    job, ready = (function, arguments), session().results
    if job not in ready:
        pending.get().append(job)
        return None
    result = ready[job] = ready.pop(job)  # now the newest
    if isinstance(result, AdvisorError):
        raise result
    return result


def work_on(job: Job, bar: DeltaGenerator) -> NoReturn:
    def show_progress(done: int, total: int) -> None:
        bar.progress(done / max(total, 1))

    work.progress.set(show_progress)
    ready, (function, arguments) = session().results, job
    try:
        ready[job] = function(*arguments)
    except AdvisorError as error:
        ready[job] = error
    for oldest in list(ready)[:-_MOST_RESULTS]:
        ready.pop(oldest, None)
    st.rerun()
