"""One browser tab: each request from the page is answered with a drawing.

Nothing here knows of JavaScript, so the tests drive it as plain Python.
"""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from advisor.errors import AdvisorError, StorageError
from advisor.messages import say, speaking
from advisor.pages import address
from advisor.pages.address import LEARNING, Redirect
from advisor.pages.controls import Board
from advisor.pages.request import MOST_RESULTS, Job, Request, Session
from advisor.pages.sections import PAGE_OF, title_of
from advisor.storage.database import Database
from advisor.storage.library import Library
from advisor.table.controls import banner
from advisor.table.saving import Visit
from advisor.views.blocks import Link
from advisor.views.html.render import to_html
from advisor.views.markup import Markup, tag
from phone.forms import Form, Screen, href

_ICONS = {  # of the sections, as paths in a square of 24
    "analyse": "M7 2h10v20H7zM7 12h10M12 7v.1M10 15v.1M14 19v.1",
    "games": "M4 6h16M4 12h16M4 18h16",
    "review": "M3 3v18h18M7 15l4-6 4 3 5-6",
    "play": "M7 4l13 8-13 8z",
    "learn": "M2 9l10-5 10 5-10 5zM6 12v5q6 5 12 0v-5",
}


@dataclass
class Asked:
    """What `app.js` sends."""

    page: str = ""
    given: dict[str, str] = field(default_factory=dict)
    message: object = None  # taps
    form: Form = field(default_factory=Form)
    opened: list[str] | None = None  # folds
    key: int = 0  # of the job whose pickled `result` this brings
    result: bytes = b""
    base: str = ""  # the app's address
    language: str = "en"
    offset: int = 0  # of the local time, in minutes
    is_kept: bool = True  # the browser has promised not to clear its storage
    refusal: str = ""  # the name of the error with which it refuses to write


class _Device(Database):
    refusal = ""

    @contextmanager
    def writing(self, is_limited: bool = True) -> Iterator[sqlite3.Connection]:
        if self.refusal == "QuotaExceededError":
            raise StorageError("controls.device-full")
        if self.refusal:
            raise StorageError("controls.storage-refused", code=self.refusal)
        with super().writing(is_limited) as db:
            yield db


class Tab:
    def __init__(self, path: Path) -> None:
        self._path, self._keys, self._sent = path, count(1), dict[Job, int]()
        self.session = self._before = Session()

    @cached_property
    def database(self) -> _Device:
        return _Device(self._path)

    def answer(self, asked: Asked, is_retry: bool = False) -> dict[str, object]:
        """A retry follows a change that could not be stored, and starts from where that did."""
        tab = self.session = self._before if is_retry else self.session
        self._before = replace(
            tab,
            visit=tab.visit and replace(tab.visit, own_revisions={*tab.visit.own_revisions}),
            channel=replace(tab.channel, answered=copy(tab.channel.answered)),
            notes=copy(tab.notes),
        )
        for job in [job for job, key in self._sent.items() if key == asked.key]:
            tab.keep_result(job, pickle.loads(asked.result))
            del self._sent[job]
        link = None if asked.page else address.released_link(asked.given)
        with speaking(asked.language):
            answer = self._opened(asked, link or Link(asked.page or "analyse", asked.given))
            page = title_of(tab.page if tab.page in PAGE_OF else "openings")
            return answer | {"title": say("controls.title", page=page), "language": asked.language}

    def _opened(self, asked: Asked, link: Link) -> dict[str, object]:
        tab, after = self.session, replace(asked, message=None, form=Form())
        tab.turn_to(link.page)
        try:
            if link.page not in PAGE_OF:
                raise AdvisorError("controls.no-openings")
            self.database.refusal = asked.refusal
            mine = Library(self.database, self.database.owner_key)
            base = f"{asked.base}#"
            request = Request(link.parameters, mine, tab, asked.message, base, asked.offset)
            request.is_phone, request.is_kept = True, asked.is_kept
            screen = Screen(request, asked.form, asked.opened)
            screen.place(PAGE_OF[link.page](request), "page")
            if screen.used:
                request.use(*screen.used)
                return self._opened(after, Link(link.page, request.given)) | {"file": screen.shared}
        except Redirect as other:
            tab.visit = None
            return {"is_new_entry": other.is_onward} | self._opened(after, other.link)
        except AdvisorError as error:
            tab.visit = None
            tab.leave(link.parameters, has_opened=False)
            problem = banner(say("controls.cannot-open"), str(error), "problem")
            onward = to_html([Link("games", {}, say("controls.to-games"))])
            drawn = self._drawn(asked, Board({"banner": problem, "on": onward}), [])
            return drawn | {"link": href(link.page, link.parameters)}
        tab.leave(request.given, has_opened=True)
        drawn = self._drawn(asked, replace(screen.board, regions=screen.regions), request.pending)
        return drawn | {"link": href(link.page, request.given)}

    def _drawn(self, asked: Asked, board: Board, pending: list[Job]) -> dict[str, object]:
        """With what stands around every page, and the first job that it waits for."""
        tab, job = self.session, None
        visit: Visit[Any] = tab.visit or Visit(tab.page, "", None)
        if tab.channel.unanswered(asked.message):  # its table has gone, and so it is refused
            tab.channel.take_taps(asked.message, visit, lambda view, _: view)
        parts = self._links(LEARNING, tab.page, "parts") if tab.page in LEARNING else None
        bar = self._links(_ICONS, "learn" if parts else tab.page, "sections")
        regions = ({"parts": parts} if parts else {}) | board.regions | {"sections": bar}
        if pending:
            self._sent = dict([*self._sent.items()][-MOST_RESULTS:])
            key = self._sent.setdefault(pending[0], next(self._keys))
            job = {"key": key, "call": pickle.dumps(pending[0])}
        is_match = visit.saved and visit.saved.id and visit.saved.game.kind == "match"
        return {
            "drawing": tab.channel.drawing(visit, regions, board.keys, board.then, bool(pending)),
            "job": job,
            "stays_awake": bool(is_match) and tab.page in ("analyse", "play"),
        }

    def _links(self, pages: Iterable[str], current: str, look: str) -> Markup:
        def link(page: str) -> Markup:
            there = href(page, self.session.carried_to(page))
            path = None if look == "parts" else tag("path", d=_ICONS[page])
            icon = path and tag("svg", path, viewBox="0 0 24 24", aria_hidden="true")
            label = icon, title_of(page, is_part=not icon)
            return tag("a", label, href=there, aria_current=page == current and "page")

        return tag(f"nav.{look}", map(link, pages))
