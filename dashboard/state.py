"""What the server remembers of one browser tab, and the request for the page that is being drawn.

Slow work is done last of all. Only a full rerun can stop a running script, so this is what lets a
tap overtake an analysis. A library belongs to a random key, which the browser keeps in a cookie.
"""

import hashlib
import os
import re
import sys
import threading
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

import streamlit as st
from babel.core import get_global
from streamlit.delta_generator import DeltaGenerator

from advisor.errors import AdvisorError
from advisor.game import Rules
from advisor.messages import language, languages, say, speaking
from advisor.pages import request, work
from advisor.pages.request import Job, Request, unsaved_game
from advisor.storage.database import Database, new_key, usual_path
from advisor.storage.history import Saved
from advisor.storage.library import Library
from dashboard import address

_COOKIE = "znif-library"  # the whole name in earlier releases, which is still read
_KEY = re.compile("[0-9a-f]{32}")
_SET_COOKIE = """document.cookie = "{name}={key}; path=/; max-age=34560000; samesite=lax"
    + (location.protocol === "https:" ? "; secure" : "");"""
_DROP_KEY = """{ const url = new URL(location); url.searchParams.delete("key");
    location.replace(url); }"""


@dataclass
class Session(request.Session):
    """Changed in place, as a tap can stop a script at any use of `st.session_state`."""

    key: str = ""  # of the visitor's library
    language: str = ""  # once the switch has been used
    uses: Counter[str] = field(default_factory=Counter)  # of each widget, by its key
    lock: threading.Lock = field(default_factory=threading.Lock)  # while a control acts
    study: tuple[str, bytes] | None = None  # the file uploaded in Openings, with its name
    studied: Rules | None = None  # the rules of the last study in view
    followed: Rules = field(default_factory=Rules.preset)  # the last that One hand took from one

    @property
    def table_key(self) -> str:
        return f"table-{self.page}"


def session() -> Session:
    found: Session = st.session_state.setdefault("session", Session())
    return found


def preferred(tags: str) -> str:
    """The first language that has a catalogue, of a list such as `iw-IL, en;q=0.8`."""
    codes, renamed = re.findall(r"(?:^|,)\s*([a-z]+)", tags.lower()), get_global("language_aliases")
    return next((c for code in codes for c in (code, renamed.get(code)) if c in languages()), "en")


def speak() -> None:
    """The language of the switch, or else the browser's. Each run's thread begins in English."""
    sent = st.context
    tags = sent.cookies.get("znif-language"), sent.locale, sent.headers.get("Accept-Language")
    language.set(session().language or preferred(",".join(map(str, tags))))


@st.cache_resource(show_spinner=False)
def _database(path: Path) -> Database:
    return Database(path)


def library() -> Library:
    return Library(_database(usual_path()), session().key)


def sign_in() -> None:
    """Take the key from the cookie or make one. The owner's key comes once, in the address."""
    # Cookies ignore the port, so two dashboards on one host need a name each.
    with st.spinner(say("controls.opening-games")):
        database = _database(usual_path())
    digest = hashlib.sha256(f"cookie {database.owner_key}".encode()).hexdigest()
    tab, name = session(), f"{_COOKIE}-{digest[:8]}"
    if not tab.key:
        cookies = (str(st.context.cookies.get(each)) for each in (name, _COOKIE))
        tab.key = next(filter(_KEY.fullmatch, cookies), None) or new_key()
    offered = st.query_params.get("key")
    if offered is not None:
        owners = Library(database, offered)
        if not owners.is_owner:
            raise AdvisorError("controls.wrong-key")
        owners.take_over(library())  # what this browser saved as a visitor
        tab.key = offered
    script = _SET_COOKIE.format(name=name, key=tab.key) + (_DROP_KEY if offered else "")
    script += tab.language and _SET_COOKIE.format(name="znif-language", key=tab.language)
    with st.container(key="cookie"):
        st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
    if offered:
        st.stop()


@st.cache_resource(show_spinner=False)
def served_file() -> Saved | None:
    """The record that the server was started on, which `znif` gives it as standard input."""
    if not os.environ.get("ZNIF_HAS_RECORD"):
        return None
    sys.stdin.buffer.seek(0)
    name = say("controls.from-file")
    return unsaved_game(sys.stdin.buffer.read().decode(), name, ("file", "yes"))


def new_request() -> Request:
    with (tab := session()).lock:  # a script that has been told to stop may still be importing
        sent = (st.session_state.get(tab.table_key) or {}).get("sent")
    base = f"{(st.context.url or 'http://localhost').rstrip('/')}/?"
    about = base, -(st.context.timezone_offset or 0), served_file()
    return Request(address.parameters(), library(), tab, sent, *about, on_address=address.write)


def work_on(job: Job, bar: DeltaGenerator) -> NoReturn:
    work.progress.set(lambda done, total: bar.progress(done / max(total, 1)))
    tab, (function, arguments) = session(), job
    try:
        with speaking("en"):  # as other visitors share what it caches
            tab.keep_result(job, function(*arguments))
    except AdvisorError as error:
        tab.keep_result(job, error)
    bar.empty()  # lets in a Back that came meanwhile, which the rerun would overwrite
    st.rerun()
