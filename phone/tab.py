"""One browser tab: each request from the page is answered with a drawing.

Nothing here knows of JavaScript, so the tests drive it as plain Python.
"""

import pickle
import sqlite3
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any, NoReturn, TypeVar
from urllib.parse import urlencode

from advisor.editing.taps.kinds import AnyTap
from advisor.errors import AdvisorError, StorageError
from advisor.pages import address
from advisor.pages.address import Parameters, Redirect
from advisor.pages.photos import Photos
from advisor.pages.request import Request
from advisor.storage.database import Database
from advisor.storage.history import Saved
from advisor.storage.library import Library
from advisor.table.saving import Apply, Channel, Then, Visit
from advisor.views.blocks import Link

V = TypeVar("V")
Job = tuple[Callable[..., Any], tuple[Hashable, ...]]
MOST_BYTES = 25 * 2**20  # of a file; `host.py` reads no more than one byte beyond
_MOST_KEPT = 12  # results
_HOLD_A_GAME = {"record", "draft", "snapshot", "moves"}  # parameters


@dataclass
class Asked:
    """What `app.js` sends."""

    page: str = ""
    given: dict[str, str] = field(default_factory=dict)
    message: object = None  # taps
    form: dict[str, str] = field(default_factory=dict)
    files: list[tuple[str, bytes]] = field(default_factory=list)
    key: int = 0  # of the job whose pickled `result` this brings
    result: bytes = b""
    base: str = ""  # the app's address
    offset: int = 0  # of the local time, in minutes
    is_kept: bool = True  # the browser has promised not to clear its storage
    refusal: str = ""  # the name of the error with which it refuses to write


class _Device(Database):
    refusal = ""

    @contextmanager
    def writing(self, is_limited: bool = True) -> Iterator[sqlite3.Connection]:
        if self.refusal == "QuotaExceededError":
            raise StorageError(
                "This was not saved, as the device is full", remedy="free some space"
            )
        if self.refusal:
            cause = f"This was not saved, as the browser refuses to store it ({self.refusal})"
            raise StorageError(cause, remedy="let this site store data, outside private browsing")
        with super().writing(is_limited) as db:
            yield db


def href(page: str, given: Parameters) -> str:
    """What follows `#` never reaches the host, so an address that holds a game goes there."""
    mark = "#" if given.keys() & _HOLD_A_GAME else "?"
    return f"./{page if page != 'analyse' else ''}{mark if given else ''}{urlencode(given)}"


class Tab:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._database: _Device | None = None
        self.channel = Channel()
        self.current: Visit[Any] | None = None
        self._results, self._keys = dict[Job, Any](), count(1)
        self._sent: dict[Job, int] = {}
        self._reviews: dict[Any, Any] = {}
        self._before: tuple[Channel, Visit[Any] | None] = self.channel, None
        self.left: dict[str, dict[str, str]] = {}  # the address at which each page was left
        self.notes: dict[str, Any] = {}  # what a page remembers while it is in view
        self.photos = Photos()
        self.page, self.is_first_page = "", True
        self.begin(Asked())

    def begin(self, asked: Asked, is_retry: bool = False) -> None:
        """A retry follows a change that could not be stored, and starts from where that did."""
        if is_retry:
            self.channel, self.current = self._before
        visit = self.current and replace(self.current, own_revisions={*self.current.own_revisions})
        self._before = replace(self.channel, answered=copy(self.channel.answered)), visit
        self.asked, self.given = asked, asked.given
        self.pending: list[Job] = []
        self.then: Then | None = None
        self.keys: dict[str, AnyTap] = {}
        self.extras: dict[str, object] = {}  # of the answer
        for job in [job for job, key in self._sent.items() if key == asked.key]:
            self._results[job] = pickle.loads(asked.result)
            del self._sent[job]
        for oldest in list(self._results)[:-_MOST_KEPT]:
            del self._results[oldest]

    def turn_to(self, page: str, given: Parameters) -> None:
        if page != self.page:
            self.is_first_page, self.page, self.current, self.notes = not self.page, page, None, {}
        self.given, self.pending = dict(given), []

    @property
    def request(self) -> Request:
        self._database = database = self._database or _Device(self._path)
        database.refusal = self.asked.refusal
        library = Library(database, database.owner_key)
        return Request(self.given, library, self.later, None, self.is_first_page, self._reviews)

    def is_ready(self, function: Callable[..., Any], *arguments: Hashable) -> bool:
        return (function, arguments) in self._results

    def later(self, function: Callable[..., V], /, *arguments: Hashable) -> V | None:
        if (job := (function, arguments)) not in self._results:
            self.pending.append(job)
            return None
        result = self._results[job] = self._results.pop(job)  # now the newest
        if isinstance(result, AdvisorError):
            raise result
        return result

    def next_job(self) -> dict[str, object] | None:
        if not self.pending:
            return None
        job = self.pending[0]
        self._sent = dict([*self._sent.items()][-_MOST_KEPT:])
        return {"key": self._sent.setdefault(job, next(self._keys)), "call": pickle.dumps(job)}

    def visit(self, arrive: Callable[[Request], tuple[V, Saved | None]]) -> Visit[V]:
        """The page's visit. An address that it has not had begins a new one, read by `arrive`."""
        now = address.identity(self.given)
        if not self.current or now not in (self.current.address, *self.current.former):
            self.current = None
            self.current = Visit(self.page, now, *arrive(self.request))
        return self.current

    def show_in_address(self, visit: Visit[V], parameters: Parameters) -> None:
        self.given = address.rewritten(self.given, parameters)
        visit.former.add(visit.address)
        visit.address = address.identity(self.given)

    def tap(self, visit: Visit[V], apply: Apply[V], tap: AnyTap) -> None:
        self.channel.tap(self.request.library, visit, apply, tap)

    def does(self, action: str) -> bool:
        """Whether the form that was sent asks for this."""
        return self.asked.form.get("do") == action

    def go(self, link: Link) -> NoReturn:
        """Open another address, as a new entry in the browser's history."""
        self.extras["is_new_entry"] = True
        raise Redirect(link)

    def offer(self, name: str, data: str | bytes, kind: str = "text/plain") -> None:
        """A file, for the phone's share sheet or its downloads."""
        self.extras["file"] = {"name": name, "data": data, "type": kind}
