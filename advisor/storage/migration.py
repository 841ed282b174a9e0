"""Upgrading the database.

Format 1 held games as JSON, 2 had undated answers, and 3 no identities for games and puzzles.
"""

import hashlib
import sqlite3
import zlib
from contextlib import suppress
from datetime import date

import msgspec

from advisor.errors import AdvisorError
from advisor.storage.format_1 import converted
from advisor.storage.history import keep_lineage, packed
from advisor.storage.identity import fingerprint


def migrate(db: sqlite3.Connection, found: int) -> None:
    """From the format `found` to the present one, within the caller's transaction."""
    if found < 2:
        _games_as_text(db)
    if found < 3:
        _dated_answers(db)
    if found < 4:
        _identities(db)
        _puzzle_ids(db)


def _identities(db: sqlite3.Connection) -> None:
    """A game's id becomes its identity, as that is what the names of its downloads have."""
    db.create_function("fingerprint_of", 1, _fingerprint_of)
    for statement in (
        "ALTER TABLE versions ADD COLUMN fingerprint TEXT NOT NULL DEFAULT ''",
        "UPDATE versions SET fingerprint = fingerprint_of(CAST(text AS BLOB))",
        "CREATE INDEX versions_by_fingerprint ON versions (fingerprint)",
        "ALTER TABLE games ADD COLUMN identity TEXT NOT NULL DEFAULT ''",
        "UPDATE games SET identity = id",
        "ALTER TABLE games ADD COLUMN lineage TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN sitting TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN counted BLOB",
        "CREATE INDEX games_by_identity ON games (library, identity)",
    ):
        db.execute(statement)
    query = "SELECT id, fingerprint FROM games LEFT JOIN versions ON game = id AND number = version"
    for game_id, mark in db.execute(query).fetchall():
        keep_lineage(db, game_id, {mark or "damaged": 0})


def _fingerprint_of(data: bytes) -> str:
    try:
        return fingerprint(zlib.decompress(data).decode())
    except (zlib.error, UnicodeError):
        return "damaged"


def _puzzle_ids(db: sqlite3.Connection) -> None:
    """A puzzle's answers were kept under its record. Its id is made from that text."""
    for row, record in db.execute("SELECT rowid, record FROM answers WHERE is_kept").fetchall():
        key = f"puzzle {hashlib.sha256(record.encode()).hexdigest()[:8]}"
        db.execute("UPDATE answers SET record = ? WHERE rowid = ?", [key, row])


def _dated_answers(db: sqlite3.Connection) -> None:
    """Each counts as given today, so a miss that has been solved since comes back tomorrow."""
    db.execute("ALTER TABLE answers RENAME COLUMN is_learned TO streak")
    db.execute("ALTER TABLE answers ADD COLUMN is_missed INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE answers ADD COLUMN day TEXT NOT NULL DEFAULT ''")
    db.execute("ALTER TABLE answers ADD COLUMN is_kept INTEGER NOT NULL DEFAULT 0")
    change = "UPDATE answers SET is_missed = NOT (is_right AND streak), day = ?"
    db.execute(change, [date.today().isoformat()])


def _games_as_text(db: sqlite3.Connection) -> None:
    """Quiz answers stay, as positions are written as before."""
    db.execute("ALTER TABLE versions RENAME COLUMN log TO text")
    db.execute("ALTER TABLE games ADD COLUMN warnings TEXT NOT NULL DEFAULT ''")
    for game_id, kind, name, current in db.execute(
        "SELECT id, kind, name, version FROM games"
    ).fetchall():
        query = "SELECT number, text FROM versions WHERE game = ? ORDER BY number"
        for number, data in db.execute(query, [game_id]).fetchall():
            # A damaged version stays as it is, and so is still reported as damaged.
            with suppress(zlib.error, msgspec.MsgspecError, AdvisorError, TypeError):
                game, warnings = converted(zlib.decompress(data), kind, name)
                change = "UPDATE versions SET text = ? WHERE game = ? AND number = ?"
                db.execute(change, [packed(game)[0], game_id, number])
                if number == current:
                    change = "UPDATE games SET warnings = ? WHERE id = ?"
                    db.execute(change, ["\n".join(warnings), game_id])
