"""One game's versions, and the changes that move between them."""

import sqlite3
import time
import zlib
from typing import Literal, NamedTuple

import msgspec

from advisor.editing.exercises.practice import PracticeLog
from advisor.editing.log import GameLog
from advisor.errors import StorageError

Log = GameLog | PracticeLog
Kind = Literal["followed", "practice"]

MOST_UNDOS = 1000
_TYPES: dict[Kind, type[Log]] = {"followed": GameLog, "practice": PracticeLog}


class Game(NamedTuple):
    """A game as it stands. One that has not been saved yet has revision 0."""

    id: str
    name: str
    log: Log
    revision: int = 0
    tap: str = ""  # the id of the message that made the last change
    view: str = ""  # JSON of what was in view after that change, or on another entry step
    can_undo: bool = False
    can_redo: bool = False
    sample: str | None = None  # the name of the sample that it began as


def read_game(db: sqlite3.Connection, library: str, game_id: str) -> Game | None:
    row = db.execute(
        """SELECT name, kind, log, revision, tap, view,
            EXISTS (SELECT 1 FROM versions WHERE game = id AND number < version),
            EXISTS (SELECT 1 FROM versions WHERE game = id AND number > version)
        FROM games JOIN versions ON game = id AND number = version
        WHERE id = ? AND library = ? AND deleted IS NULL""",
        [game_id, library],
    ).fetchone()
    if row is None:
        return None
    name, kind, packed, revision, tap, view, can_undo, can_redo = row
    try:
        log = msgspec.json.decode(zlib.decompress(packed), type=_TYPES[kind])
    except (zlib.error, msgspec.DecodeError):
        raise StorageError(
            "This game is damaged", remedy="delete it, or restore a backup"
        ) from None
    return Game(game_id, name, log, revision, tap, view, bool(can_undo), bool(can_redo))


class History:
    """Changes to a game within one transaction. The first one saves a game that is new."""

    def __init__(self, db: sqlite3.Connection, library: str, game: Game, tap: str) -> None:
        self._db, self._library, self._tap = db, library, tap
        self.game = game

    def save(self) -> None:
        if not self.game.revision:
            game, now = self.game, time.time()
            kind = "practice" if isinstance(game.log, PracticeLog) else "followed"
            row = [game.id, self._library, kind, game.name, now, now]
            insert = "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, NULL, 0, 0, '', '')"
            self._db.execute(insert, row)
            self._write(game.log, 0)

    def push(self, log: Log) -> None:
        """A change that Undo takes back."""
        self.save()
        self._write(log, self._version + 1)

    def amend(self, log: Log) -> None:
        """A change that Undo takes back together with the one before, such as the AI's reply."""
        self.save()
        self._write(log, self._version)

    def undo(self) -> None:
        if self.game.can_undo:
            self._move_to(self._version - 1)

    def redo(self) -> None:
        if self.game.can_redo:
            self._move_to(self._version + 1)

    def keep_view(self, view: object) -> None:
        text = msgspec.json.encode(view).decode()
        self._db.execute("UPDATE games SET view = ? WHERE id = ?", [text, self.game.id])

    @property
    def _version(self) -> int:
        found = self._db.execute("SELECT version FROM games WHERE id = ?", [self.game.id])
        return int(found.fetchone()[0])

    def _write(self, log: Log, version: int) -> None:
        self._db.execute(
            "DELETE FROM versions WHERE game = ? AND (number >= ? OR number < ?)",
            [self.game.id, version, version - MOST_UNDOS],
        )
        packed = zlib.compress(msgspec.json.encode(log))
        self._db.execute("INSERT INTO versions VALUES (?, ?, ?)", [self.game.id, version, packed])
        self._move_to(version)

    def _move_to(self, version: int) -> None:
        self._db.execute(
            """UPDATE games SET version = :version, revision = revision + 1, tap = :tap,
            used = :now, changed = :now WHERE id = :id""",
            {"version": version, "tap": self._tap, "now": time.time(), "id": self.game.id},
        )
        game = read_game(self._db, self._library, self.game.id)
        assert game
        self.game = game
