"""The server's half of the table: taking the browser's taps, and answering with what to draw."""

import time
from collections.abc import Callable, Mapping
from importlib import resources
from typing import Any, TypeVar

import msgspec
import streamlit as st

from advisor.editing.taps.kinds import AimTap, AnyTap, Key, read_tap
from advisor.errors import AdvisorError
from advisor.game.layout import ARMS
from advisor.views.markup import Markup, join, prose, tag
from dashboard import results
from dashboard.saving import Apply, apply_in_order, save_taps
from dashboard.state import Visit, session, table_key
from dashboard.visitor import library

V = TypeVar("V")
Regions = Mapping[str, Markup | None]  # from the top down; each is redrawn only if it has changed

ARM_KEYS: dict[str, AnyTap] = {"escape": Key.CANCEL, **{arm.lower(): AimTap(arm) for arm in ARMS}}
_LEAVING = (Key.NEW, Key.REVIEW, Key.OPEN)  # for the page itself, which opens another
_SCRIPT = (resources.files("advisor.table") / "table.js").read_text(encoding="utf-8")


class Seen(msgspec.Struct):
    """What the table showed when it was tapped."""

    subject: str
    revision: int
    view: str  # JSON


class Message(msgspec.Struct):
    id: str
    taps: list[str]
    seen: Seen


def _unanswered(state: Mapping[str, Any] | None) -> Message | None:
    sent = state and state.get("sent")
    return msgspec.convert(sent, Message) if sent and sent["id"] not in session().answered else None


def _receive(visit: Visit[V], apply: Callable[[list[AnyTap], Message], bool]) -> list[AnyTap]:
    """Apply the browser's message if it is new, and return the taps that leave the page."""
    tab, message = session(), _unanswered(st.session_state.get(table_key()))
    with tab.lock:  # a script that has been told to stop may still be here
        if not message or message.id in tab.answered:
            return []
        taps, goes_on = [], False
        try:
            if not visit.is_about(message.seen.subject):
                raise AdvisorError("The page changed before that tap arrived", remedy="tap again")
            taps = [read_tap(text) for text in message.taps]
            visit.view = msgspec.json.decode(message.seen.view, type=type(visit.view))
            goes_on = apply([tap for tap in taps if tap not in _LEAVING], message)
        except AdvisorError as error:
            visit.notice, visit.has_failed, taps = error.message, True, []
        tab.refused = "" if goes_on else message.id
        tab.answered.append(message.id)
    return [tap for tap in taps if tap in _LEAVING]


def take_taps(visit: Visit[V], after_tap: Callable[[V, AnyTap], V]) -> list[AnyTap]:
    """For a page whose taps change only what is in view."""

    def step(view: V, tap: AnyTap) -> tuple[V, list[AnyTap]]:
        return after_tap(view, tap), []

    def apply(taps: list[AnyTap], _: Message) -> bool:
        visit.view, visit.notice, goes_on = apply_in_order(step, visit.view, taps)
        return goes_on

    return _receive(visit, apply)


def take_game_taps(visit: Visit[V], apply: Apply[V]) -> list[AnyTap]:
    """For a page whose taps change a game."""
    mine = library()
    return _receive(
        visit, lambda taps, sent: save_taps(mine, visit, apply, taps, sent.id, sent.seen.revision)
    )


def tap_for_widget(visit: Visit[V], apply: Apply[V], tap: AnyTap) -> None:
    """Change the game for one of Streamlit's own widgets."""
    mine = library()
    with session().lock:
        try:
            save_taps(mine, visit, apply, [tap])
        except AdvisorError as error:
            visit.notice, visit.has_failed = error.message, True


def draw_table(
    visit: Visit[V],
    regions: Regions,
    keys: Mapping[str, AnyTap],
    then: tuple[AnyTap, float] | None = None,
) -> None:
    """`keys` has the tap that each key stands for. `then` is a tap that follows after a pause."""
    tab = session()
    answered = tab.answered[-1] if tab.answered else ""
    notice = tag("p.notice", prose(visit.notice), role="alert", data_for=answered)
    first, *rest = regions.items()
    parts = (first, ("notice", notice if visit.notice else None), *rest)
    view = msgspec.json.encode(visit.view).decode()
    seen = Seen(visit.subject, visit.saved.revision if visit.saved else 0, view)
    data = {
        "page": tab.page,
        "drawn": time.time(),
        "regions": [[name, str(join(markup))] for name, markup in parts if markup],
        "seen": msgspec.to_builtins(seen),
        "answered": answered,
        "refused": bool(answered) and tab.refused == answered,
        "keys": {key: str(tap) for key, tap in keys.items()},
        "then": then and (str(then[0]), then[1]),
        "waiting": results.is_waiting(),
    }
    table = st.components.v2.component("znif_table", js=_SCRIPT, isolate_styles=False)
    # The first run of a new session learns of a message only here.
    if _unanswered(table(key=table_key(), data=data, on_sent_change=lambda: None)):
        st.rerun()
