"""The table as a Streamlit component."""

import json
from collections.abc import Callable, Mapping
from importlib import resources
from typing import TypeVar

import streamlit as st

from advisor.editing.taps.kinds import AnyTap
from advisor.table.saving import Apply, Then, Visit
from advisor.views.markup import Markup
from dashboard.state import library, pending, session

V = TypeVar("V")
_FILES = (
    resources.files("advisor.table") / "table.js",
    resources.files("dashboard") / "component.js",
)
_SCRIPT = "".join(file.read_text(encoding="utf-8") for file in _FILES)


def _key() -> str:
    return f"table-{session().page}"


def _sent() -> object:
    return (st.session_state.get(_key()) or {}).get("sent")


def take_taps(visit: Visit[V], after_tap: Callable[[V, AnyTap], V]) -> list[AnyTap]:
    return session().channel.take_taps(_sent(), visit, after_tap)


def take_game_taps(visit: Visit[V], apply: Apply[V]) -> list[AnyTap]:
    return session().channel.take_game_taps(_sent(), library(), visit, apply)


def tap_for_widget(visit: Visit[V], apply: Apply[V], tap: AnyTap) -> None:
    session().channel.tap(library(), visit, apply, tap)


def draw_table(
    visit: Visit[V],
    regions: Mapping[str, Markup | None],
    keys: Mapping[str, AnyTap],
    then: Then | None = None,
) -> None:
    tab = session()
    data = tab.channel.drawing(visit, regions, keys, then, bool(pending.get()))
    table = st.components.v2.component("znif_table", js=_SCRIPT, isolate_styles=False)
    state = table(key=_key(), data=data, on_sent_change=lambda: None)
    tab.has_table = True
    if tab.channel.unanswered(state.get("sent")):  # a new session learns of a message only here
        st.rerun()


def close_table() -> None:
    """After a page that drew none, so that no tap waits for an answer from it."""
    tab = session()
    if not tab.has_table:
        receipt = json.dumps(tab.channel.receipt()).replace("<", "\\u003c")
        script = f"<script>window.znifTable?.close({receipt})</script>"
        st.html(script, unsafe_allow_javascript=True)
