"""Applying taps to a game in the database. A tap is acknowledged only after it has been saved."""

import hashlib
import secrets
from collections.abc import Callable, Sequence
from typing import TypeVar

import msgspec

from advisor.editing.exercises.practice import (
    Practice,
    PracticeLog,
    PracticeView,
    after_practice_tap,
)
from advisor.editing.followed import Followed, View
from advisor.editing.log import GameLog
from advisor.editing.problems import TapError
from advisor.editing.taps.dispatch import after_tap, after_undo
from advisor.errors import AdvisorError
from advisor.storage.history import History
from advisor.storage.library import Library
from dashboard.state import Visit

V = TypeVar("V")
# Given a game's history, what is in view and a tap: the new view, and taps that waited for it.
Apply = Callable[[History, V, str], tuple[V, Sequence[str]]]


def save_taps(
    library: Library,
    visit: Visit[V],
    apply: Apply[V],
    taps: Sequence[str],
    message_id: str = "",
    revision_seen: int | None = None,
) -> None:
    """Apply taps once, however often they are sent. Raises if none of them could be applied."""
    game, view, notice = visit.game, visit.view, ""
    assert game
    message_id = message_id or secrets.token_hex(8)
    seen = game.revision if revision_seen is None else revision_seen
    new_id = hashlib.sha256(message_id.encode()).hexdigest()[:10]  # the same if it is sent again
    with library.editing(game._replace(id=game.id or new_id), message_id) as history:
        before, queue = history.game.revision, list(taps)
        if history.game.tap == message_id:
            view, queue = msgspec.json.decode(history.game.view, type=type(view)), []
        elif not visit.own_revisions.issuperset(range(seen + 1, before + 1)):
            raise AdvisorError("This game was changed in another tab or on another device, "
"and now stands as shown", remedy="tap again")  # fmt: skip
        while queue:
            try:
                view, waited = apply(history, view, queue.pop(0))
                queue[:0] = waited
            except TapError as error:
                notice = error.message
        if history.game.revision > before:
            history.keep_view(view)
    visit.view, visit.notice, visit.has_failed = view, notice, False
    visit.own_revisions.update(range(before + 1, history.game.revision + 1))
    if history.game.revision:
        visit.game = history.game


def _undo_or_redo(history: History, tap: str) -> None:
    history.undo() if tap == "undo" else history.redo()


def apply_to_followed(history: History, view: View, tap: str) -> tuple[View, Sequence[str]]:
    assert isinstance(history.game.log, GameLog)
    game = Followed(history.game.log, view)
    if tap in ("undo", "redo") and not view.waiting:
        _undo_or_redo(history, tap)
        log = history.game.log
        return (view if log == game.log else after_undo(game, log).view), ()
    after, waited = after_tap(game, tap)
    if after.log != game.log:
        history.push(after.log)
    if after.view.step != view.step:
        history.keep_view(after.view)
    return after.view, waited


def apply_to_practice(
    history: History, view: PracticeView, tap: str
) -> tuple[PracticeView, Sequence[str]]:
    log = history.game.log
    assert isinstance(log, PracticeLog)
    if tap in ("undo", "redo"):
        if not (view.waiting or view.intended):
            _undo_or_redo(history, tap)
        return PracticeView(), ()
    after = after_practice_tap(Practice(log, view), tap)
    if after.log != log:
        history.amend(after.log) if tap.startswith("ai:") else history.push(after.log)
    return after.view, ()
