"""One person's games, with their reviews and quiz answers. It belongs to whoever has its key."""

import hashlib
import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date, timedelta
from typing import Literal, NamedTuple

from advisor.errors import AdvisorError, StorageError
from advisor.messages import say
from advisor.records import Game
from advisor.storage import history
from advisor.storage.database import Database, value_of
from advisor.storage.history import DamagedGameError, History, Saved, Version, read_saved
from advisor.storage.tables import Tables
from advisor.text.grammar import cleaned
from advisor.text.samples import shown_name

# The days to wait after 0, 1, 2… right answers in a row. One more, and the question is learned.
INTERVALS = (0, 1, 3, 7, 21)


class Answer(NamedTuple):
    is_right: bool  # at the first try
    is_missed: bool  # at any try
    streak: int  # right answers since the last miss, each given when it was due
    day: date  # of the last answer that counted

    @property
    def is_solved(self) -> bool:
        """Whether the latest try was right."""
        return self.streak > 0

    @property
    def due(self) -> date | None:
        """When to ask again, for a question that was missed here or in a game. None if learned."""
        if self.streak >= len(INTERVALS):
            return None
        return self.day + timedelta(INTERVALS[self.streak])

    def is_due(self, today: date) -> bool:
        return not self.is_solved or (self.due is not None and self.due <= today)


def after_answer(before: Answer | None, is_right: bool, today: date) -> Answer:
    """A miss starts the intervals again. A right answer before its day changes nothing."""
    if before is None:
        return Answer(is_right, not is_right, int(is_right), today)
    if not is_right:
        return before._replace(is_missed=True, streak=0, day=today)
    return before._replace(streak=before.streak + 1, day=today) if before.is_due(today) else before


DAYS_TO_RESTORE = 30
MOST_ANSWERS = 2000
# For a visitor, who is anyone but the owner. The last leaves room in the file for the owner.
VISITOR_GAMES, VISITOR_BYTES, ALL_VISITORS_BYTES = 100, 10_000_000, 400_000_000

_COUNT = "SELECT count(*) FROM games WHERE library = ?"
_BYTES = "SELECT total(length(text)) FROM games JOIN versions ON game = id WHERE library = ?"
_ANSWERS = "SELECT record, is_right, is_missed, streak, day FROM answers WHERE library = ?"


class Listed(NamedTuple):
    id: str
    name: str
    kind: Literal["followed", "practice"]
    changed: float  # seconds since 1970
    identity: str  # the same on every device, and in two versions that were both kept
    namesake: int  # from 1, among the games of this name in the order in which they came
    version: int  # from 1, among the `versions` with this identity
    versions: int

    @property
    def label(self) -> str:
        """Its name, told apart from the others."""
        name = shown_name(self.name)
        name = name if self.namesake == 1 else f"{name} #{self.namesake}"
        if self.versions == 1:
            return name
        return say("games.version.label", name=name, version=self.version, versions=self.versions)


class NoSuchGameError(AdvisorError):
    def __init__(self, id: str = "games.not-yours") -> None:
        super().__init__(id)


class Library:
    def __init__(self, database: Database, key: str) -> None:
        self.database = database
        self.is_owner = secrets.compare_digest(key.encode(), database.owner_key.encode())
        self.id = hashlib.sha256(key.encode()).hexdigest()
        self.tables = Tables(database, f"tables of {self.id}", self.writing)

    def games(self, deleted: bool = False) -> list[Listed]:
        """The most recently used first."""
        with self.database.reading() as db:
            rows = db.execute(
                """SELECT id, name, kind, changed, identity, namesake, version, versions FROM (
                    SELECT *, dense_rank() OVER (PARTITION BY name ORDER BY first) AS namesake
                    FROM (SELECT id, name, kind, changed, identity, deleted, used,
                        min(rowid) OVER kin AS first, count(*) OVER kin AS versions,
                        row_number() OVER (kin ORDER BY rowid) AS version
                        FROM games WHERE library = ?
                        WINDOW kin AS (PARTITION BY identity, deleted))
                ) WHERE (deleted IS NOT NULL) = ? ORDER BY deleted DESC, used DESC""",
                [self.id, deleted],
            )
            return [Listed(*row) for row in rows]

    def game(self, game_id: str, deleted: bool = False) -> Saved:
        with self.database.reading() as db:
            if saved := read_saved(db, self.id, game_id, deleted):
                return saved
        raise NoSuchGameError

    def version(self, game_id: str) -> Version:
        """The game with what it takes along to another device."""

        def read(db: sqlite3.Connection, sitting: str | None) -> Version:
            if saved := read_saved(db, self.id, game_id):
                return Version(saved.game, history.read_stamp(db, game_id, sitting))
            raise NoSuchGameError

        with suppress(StorageError), self.database.reading() as db:  # it writes only after a change
            return read(db, self.database.sitting)
        with self.database.reading() as db:  # a backup must work on a full or busy disk too
            return read(db, None)

    def readable(self, listed: Iterable[Listed], deleted: bool = False) -> Iterator[Saved]:
        """These games, without any that are damaged or gone."""
        for each in listed:
            with suppress(DamagedGameError, NoSuchGameError):
                yield self.game(each.id, deleted)

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is refused if it takes a visitor past a limit."""
        with self.database.writing() as db:
            yield db
            if db.total_changes and not self.is_owner:
                self._check_limits(db)

    @contextmanager
    def editing(self, saved: Saved, tap: str = "") -> Iterator[History]:
        """The game as it is stored now. What the block changes is saved whole, or not at all."""
        with self.writing() as db:
            stored = read_saved(db, self.id, saved.id)
            if not stored and value_of(db, "SELECT 1 FROM games WHERE id = ?", saved.id):
                raise NoSuchGameError
            yield History(db, self.id, stored or saved._replace(revision=0), tap)

    def add(self, game: Game, warnings: tuple[str, ...] = ()) -> Saved:
        game = game.named(say("games.name.game"))
        with self.editing(Saved(secrets.token_hex(5), game, warnings)) as edit:
            edit.save()
        return edit.saved

    def mark_used(self, game_id: str) -> None:
        """Make it the game to resume. A game can still be looked at when the disk is full."""
        with suppress(StorageError):
            self._set(game_id, "used", time.time())

    def rename(self, game_id: str, name: str) -> None:
        if not (name := cleaned(name)):
            raise AdvisorError("games.nameless")
        with self.editing(self.game(game_id)) as edit:
            game = edit.saved.game
            edit.revise(replace(game, name="" if name == game.heading.title else name))

    def delete(self, game_id: str) -> None:
        """It can be restored for some days, unless its room is needed sooner."""
        self._set(game_id, "deleted", now := time.time())
        with self.database.writing(is_limited=False) as db:
            db.execute("DELETE FROM games WHERE deleted < ?", [now - 86400 * DAYS_TO_RESTORE])

    def restore(self, game_id: str) -> None:
        self._set(game_id, "deleted", None)

    def erase_deleted(self) -> None:
        with self.database.writing(is_limited=False) as db:
            db.execute("DELETE FROM games WHERE library = ? AND deleted IS NOT NULL", [self.id])

    def take_over(self, other: "Library") -> None:
        """Move another library's games and answers into this one, which also gets its tables."""
        self.tables.add(other.tables.text)
        with self.database.writing() as db:
            query = "SELECT identity FROM games WHERE library = ? AND library != ?"
            moved = db.execute(query, [other.id, self.id]).fetchall()
            for table in ("games", "answers"):
                move = f"UPDATE OR IGNORE {table} SET library = ? WHERE library = ?"
                db.execute(move, [self.id, other.id])
            for (identity,) in moved:
                history.delete_outdated(db, self.id, identity)

    def answers(self) -> dict[str, Answer]:
        """By the question's record, in the order in which they were first answered."""
        with self.database.reading() as db:
            return dict(map(_answer, db.execute(f"{_ANSWERS} ORDER BY rowid", [self.id])))

    def add_answer(self, record: str, is_right: bool, today: date, is_kept: bool = False) -> None:
        """The oldest answers make room for it, except those that are kept."""
        with self.database.writing() as db:
            row = db.execute(f"{_ANSWERS} AND record = ?", [self.id, record]).fetchone()
            new = after_answer(row and _answer(row)[1], is_right, today)
            db.execute(
                """INSERT INTO answers (library, record, is_right, is_missed, streak, day, is_kept)
                VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (library, record) DO UPDATE SET
                is_missed = excluded.is_missed, streak = excluded.streak, day = excluded.day""",
                [self.id, record, *new[:3], new.day.isoformat(), is_kept],
            )
            db.execute(
                """DELETE FROM answers WHERE rowid IN (SELECT rowid FROM answers
                WHERE library = ? AND NOT is_kept ORDER BY rowid DESC LIMIT -1 OFFSET ?)""",
                [self.id, MOST_ANSWERS],
            )
            self._check_shared_room(db)

    def review(self, key: str, stamp: str) -> bytes | None:
        """What was kept for the game with the id `key`, if it has this stamp."""
        with self.database.reading() as db:
            query = """SELECT review FROM reviews JOIN games ON game = id
                WHERE game = ? AND stamp = ? AND library = ?"""
            return value_of(db, query, key, stamp, self.id)

    def keep_review(self, key: str, stamp: str, review: bytes) -> None:
        """A review can be made again, so one that finds no room is simply not kept."""
        with suppress(StorageError), self.database.writing() as db:
            db.execute(
                """INSERT OR REPLACE INTO reviews
                SELECT id, ?, ? FROM games WHERE id = ? AND library = ?""",
                [stamp, review, key, self.id],
            )
            self._check_shared_room(db)

    def _set(self, game_id: str, column: str, value: str | float | None) -> None:
        with self.database.writing(is_limited=False) as db:
            change = f"UPDATE games SET {column} = ? WHERE id = ? AND library = ?"
            db.execute(change, [value, game_id, self.id])

    def _check_limits(self, db: sqlite3.Connection) -> None:
        """Deleted games make room, the oldest first."""
        while (
            value_of(db, _COUNT, self.id) > VISITOR_GAMES
            or value_of(db, _BYTES, self.id) > VISITOR_BYTES
        ):
            oldest = """DELETE FROM games WHERE id = (SELECT id FROM games
                WHERE library = ? AND deleted IS NOT NULL ORDER BY deleted LIMIT 1)"""
            if not db.execute(oldest, [self.id]).rowcount:
                size = VISITOR_BYTES // 10**6
                raise StorageError("games.file.visitor-limit", games=VISITOR_GAMES, megabytes=size)
        self._check_shared_room(db)

    def _check_shared_room(self, db: sqlite3.Connection) -> None:
        used = """SELECT (page_count - freelist_count) * page_size
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
        if not self.is_owner and value_of(db, used) > ALL_VISITORS_BYTES:
            raise StorageError("games.file.server-full")


def _answer(row: tuple[str, int, int, int, str]) -> tuple[str, Answer]:
    record, is_right, is_missed, streak, day = row
    return record, Answer(bool(is_right), bool(is_missed), streak, date.fromisoformat(day))
