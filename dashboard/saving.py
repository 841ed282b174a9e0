"""Applying taps to a game in the database. A tap is acknowledged only after it has been saved."""

import hashlib
import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import msgspec

from advisor.editing.editor import Cursor, Editor
from advisor.editing.exercises.practice import (
    Practice,
    PracticeView,
    after_practice_tap,
    with_opponent,
)
from advisor.editing.problems import TapError
from advisor.editing.taps.dispatch import after_tap, after_undo, is_move
from advisor.editing.taps.kinds import AiTap, AnyTap, Key, OpponentTap
from advisor.errors import AdvisorError
from advisor.storage.history import History
from advisor.storage.library import Library
from dashboard.state import Visit

V = TypeVar("V")
# Given a game's history, what is in view and a tap: the new view, and taps that waited for it.
Apply = Callable[[History, V, AnyTap], tuple[V, Sequence[AnyTap]]]


def apply_in_order(
    apply: Callable[[V, AnyTap], tuple[V, Sequence[AnyTap]]], view: V, taps: Sequence[AnyTap]
) -> tuple[V, str, bool]:
    """The view afterwards, the last refusal, and whether later taps may follow.

    After a move that is refused they may not, as they would be made for the wrong seats.
    """
    queue, notice = list(taps), ""
    while queue:
        tap = queue.pop(0)
        try:
            view, waited = apply(view, tap)
            queue[:0] = waited
        except TapError as error:
            notice = error.message
            if is_move(tap) and isinstance(view, Cursor) and not view.step:
                dropped = " The taps after it were not made." if any(map(is_move, queue)) else ""
                return view, notice + dropped, False
    return view, notice, True


def save_taps(
    library: Library,
    visit: Visit[V],
    apply: Apply[V],
    taps: Sequence[AnyTap],
    message_id: str = "",
    revision_seen: int | None = None,
) -> bool:
    """Apply taps once, however often they are sent. Returns whether later taps may follow."""
    saved, view, notice, goes_on = visit.saved, visit.view, "", True
    assert saved
    message_id = message_id or secrets.token_hex(8)
    seen = saved.revision if revision_seen is None else revision_seen
    new_id = hashlib.sha256(message_id.encode()).hexdigest()[:10]  # the same if it is sent again
    # Somebody's match that is tried out here must not count as one more of the user's own.
    game = replace(saved.game, kind="position", seed=None) if saved.origin else saved.game
    with library.editing(saved._replace(id=saved.id or new_id, game=game), message_id) as history:
        before = history.saved.revision
        if history.saved.tap == message_id:
            view = msgspec.json.decode(history.saved.view, type=type(view))
        elif visit.own_revisions.issuperset(range(seen + 1, before + 1)):
            view, notice, goes_on = apply_in_order(partial(apply, history), view, taps)
        else:
            cause = "This game was changed in another tab or on another device"
            raise AdvisorError(f"{cause}, and now stands as shown", remedy="tap again")
        if history.saved.revision > before:
            history.keep_view(view)
    visit.view, visit.notice, visit.has_failed = view, notice, False
    visit.own_revisions.update(range(before + 1, history.saved.revision + 1))
    is_saved = history.saved.revision
    visit.saved = history.saved if is_saved else saved._replace(warnings=history.saved.warnings)
    return goes_on


def apply_in_analyse(
    history: History, cursor: Cursor, tap: AnyTap
) -> tuple[Cursor, Sequence[AnyTap]]:
    editor = Editor(history.saved.game, cursor)
    if tap == Key.NOTED:
        history.drop_warnings()
        return cursor, ()
    if tap in (Key.UNDO, Key.REDO):
        return _undone(history, editor, tap == Key.UNDO).cursor, ()
    after, waited = after_tap(editor, tap)
    if after.game != editor.game:
        history.push(after.game)
    if after.cursor.step != cursor.step:
        history.keep_view(after.cursor)
    return after.cursor, waited


def _undone(history: History, editor: Editor, is_undo: bool) -> Editor:
    if editor.cursor.waiting:
        return editor.looking(waiting=None, queued=())
    step, step_back = (history.undo, history.redo) if is_undo else (history.redo, history.undo)
    step()
    game = history.saved.game
    if game.is_practice and game.as_played != editor.game.as_played:
        step_back()
        raise TapError("A practice match changes only in Play", remedy="take its moves back there")
    return editor if game == editor.game else after_undo(editor, game)


def apply_in_play(
    history: History, view: PracticeView, tap: AnyTap
) -> tuple[PracticeView, Sequence[AnyTap]]:
    game = history.saved.game
    if isinstance(tap, OpponentTap):
        history.revise(with_opponent(game, tap.level, tap.warns))
        return view, ()
    if tap in (Key.UNDO, Key.REDO):
        if not (view.waiting or view.intended):
            _take_back(history, tap == Key.UNDO)
        return PracticeView(), ()
    after = after_practice_tap(Practice(game, view), tap)
    if after.game != game:
        history.amend(after.game) if isinstance(tap, AiTap) else history.push(after.game)
    return after.view, ()


def _take_back(history: History, is_undo: bool) -> None:
    """One move, past any versions that only add a variation."""
    before = history.saved.game.as_played
    while history.saved.game.as_played == before:
        if not (history.saved.can_undo if is_undo else history.saved.can_redo):
            return
        history.undo() if is_undo else history.redo()
