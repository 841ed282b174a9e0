"""Analyse: what a tap does to a stored game."""

import re
from collections.abc import Sequence
from dataclasses import replace

from advisor.editing.editor import Cursor, Editor, TapError
from advisor.editing.taps.dispatch import after_tap, after_undo
from advisor.editing.taps.kinds import AdviceTap, AnyTap, Key, NameTap
from advisor.records import Game
from advisor.storage.history import History
from advisor.table import controls
from advisor.text.grammar import cleaned

KEYS = controls.KEYS | {"arrowleft": Key.BACK, "arrowright": Key.FORWARD}


def apply_in_analyse(
    history: History, cursor: Cursor, tap: AnyTap
) -> tuple[Cursor, Sequence[AnyTap]]:
    editor = Editor(history.saved.game, cursor)
    if tap == Key.NOTED:
        history.drop_warnings()
        return cursor, ()
    if isinstance(tap, AdviceTap):
        history.revise(replace(editor.game, hides_advice=tap.is_hidden))
        return cursor, ()
    if isinstance(tap, NameTap):
        history.push(_named(editor.game, tap))
        return cursor, ()
    if tap in (Key.UNDO, Key.REDO):
        return _undone(history, editor, -1 if tap == Key.UNDO else 1).cursor, ()
    after, waited = after_tap(editor, tap)
    if after.game != editor.game:
        history.push(after.game)
    if after.cursor.step != cursor.step:
        history.keep_view(after.cursor)
    return after.cursor, waited


def _named(game: Game, tap: NameTap) -> Game:
    """Without what would end a name in a record."""
    names = dict(game.heading.names) | {tap.seat: cleaned(re.sub("[,;#\u060c]", " ", tap.text))}
    seated = tuple((seat, names[seat]) for seat in game.rules.clockwise if names.get(seat))
    return replace(game, heading=game.heading._replace(names=seated))


def _undone(history: History, editor: Editor, by: int) -> Editor:
    if editor.cursor.waiting or editor.cursor.unconfirmed:
        return editor.looking(waiting=None, queued=(), unconfirmed="", losses=())
    history.step(by)
    game = history.saved.game
    if game.is_practice and game.as_played != editor.game.as_played:
        history.step(-by)
        raise TapError("live.practice-fixed")
    return editor if game == editor.game else after_undo(editor, game)
