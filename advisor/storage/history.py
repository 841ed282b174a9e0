"""One game's versions, each its text: moving between them, and which of two is the later.

A lineage counts the changes that led to a version. They are counted as the game leaves, so an edit
that was undone before that is none. Each sitting, which is the time that one program has the games
file open, counts under a random mark of its own. So no mark is used on two devices, or again after
a backup is put back, and no clock decides anything.
"""

import hashlib
import json
import re
import secrets
import sqlite3
import time
import zlib
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, NamedTuple

import msgspec

from advisor.errors import AdvisorError, StorageError
from advisor.messages import in_english, unmarked
from advisor.records import Game, read_written, write
from advisor.text.grammar import quoted

_Mark = Annotated[str, msgspec.Meta(pattern="^[0-9a-z-]{1,20}$")]
_Time = Annotated[float, msgspec.Meta(ge=0)]  # seconds since 1970
# A count of 0 is for a text whose past is unknown, and its mark is that text's fingerprint.
Lineage = dict[_Mark, Annotated[int, msgspec.Meta(ge=0, le=10**9)]]

_BY_HAND = "edit-"  # begins the mark of a change that was made in a downloaded file
_SETTINGS = re.compile("(?m)^(name|kind|against|warn|advice|seed): .*\n")

MOST_UNDOS = 1000
CURRENT_TEXT = "(SELECT text FROM versions WHERE game = id AND number = version)"  # of a game's row


class Stamp(msgspec.Struct, frozen=True, omit_defaults=True):
    """The last line of a download. To the reader of records it is a comment."""

    id: _Mark
    lineage: Annotated[Lineage, msgspec.Meta(min_length=1)]
    changed: _Time
    used: _Time
    check: str = ""  # a digest of the record, which shows whether it has been edited
    deal: bytes = b""  # the seed of a practice match in progress, scrambled


class Version(NamedTuple):
    game: Game
    stamp: Stamp

    @property
    def has_past(self) -> bool:
        return any(self.stamp.lineage.values())


def digest(record: str) -> str:
    """The same however the record is spaced."""
    return hashlib.sha256("".join(record.split()).encode(errors="replace")).hexdigest()[:12]


def fingerprint(written: str) -> str:
    """What a game without a stamp is known by: its text, whatever its name and settings."""
    return digest(_SETTINGS.sub("", written))


def edited(lineage: Lineage, game: Game) -> Lineage:
    """After a change by hand, which is the same change wherever the file is imported."""
    return lineage | {_BY_HAND + digest(write(game)): 1}


def joined(one: Lineage, other: Lineage) -> Lineage:
    return {mark: max(one.get(mark, 0), other.get(mark, 0)) for mark in one | other}


def covers(one: Lineage, other: Lineage) -> bool:
    return joined(one, other) == one


def descends(later: Version, earlier: Version) -> bool:
    """Whether it has every change of the other. A match that can be played on never gives way."""
    loses_seed = earlier.game.is_practice and not later.game.is_practice
    return covers(later.stamp.lineage, earlier.stamp.lineage) and not loses_seed


def continues(later: Version, earlier: Version) -> bool:
    """Whether it only adds plays to a text whose past is unknown, or to one file edited twice."""
    ours, theirs, old, new = later.stamp.lineage, earlier.stamp.lineage, earlier.game, later.game
    if not earlier.has_past:
        old = replace(old, name=new.name, seed=old.seed or new.seed)
    elif not all(mark.startswith(_BY_HAND) for mark, _ in ours.items() ^ theirs.items()):
        return False
    *before, last = old.rounds
    if len(new.rounds) <= len(before):
        return False
    same = new.rounds[len(before)]
    begun = replace(same, plays=same.plays[: len(last.plays)]).with_end(
        shown=last.end.shown and same.end.shown,
        pips=last.end.pips and same.end.pips,
        score=last.end.score and same.end.score,
    )
    return replace(new, rounds=(*new.rounds[: len(before)], begun)) == old


class DamagedGameError(StorageError):
    """One game cannot be read, though the others can."""


class Saved(NamedTuple):
    """A game with its place in the database. One that has not been saved yet has revision 0."""

    id: str
    game: Game
    warnings: tuple[str, ...] = ()  # from reading its record, until the user has seen them
    revision: int = 0
    tap: str = ""  # the id of the message that made the last change
    view: str = ""  # JSON of what was in view after that change; it may be dropped at any time
    can_undo: bool = False
    can_redo: bool = False
    origin: tuple[str, str] | None = None  # of an unsaved copy: its parameter in an address


def packed(game: Game) -> tuple[bytes, str]:
    """Its text and its fingerprint, as a version is stored."""
    text = write(game)
    return zlib.compress(text.encode()), fingerprint(text)


@lru_cache(maxsize=256)
def _unpacked(data: bytes) -> Game:
    return read_written(zlib.decompress(data).decode())


def read_saved(
    db: sqlite3.Connection, library: str, game_id: str, is_deleted: bool = False
) -> Saved | None:
    row = db.execute(
        """SELECT name, text, warnings, revision, tap, view,
            EXISTS (SELECT 1 FROM versions WHERE game = id AND number < version),
            EXISTS (SELECT 1 FROM versions WHERE game = id AND number > version)
        FROM games LEFT JOIN versions ON game = id AND number = version
        WHERE id = ? AND library = ? AND (deleted IS NOT NULL) = ?""",
        [game_id, library, is_deleted],
    ).fetchone()
    if row is None:
        return None
    name, data, warnings, revision, tap, view, can_undo, can_redo = row
    try:
        game, warned = _unpacked(data), tuple(warnings.splitlines())
    except (zlib.error, AdvisorError, UnicodeError, TypeError):
        raise DamagedGameError("games.damaged", name=quoted(name, 80), code=game_id) from None
    return Saved(game_id, game, warned, revision, tap, view, bool(can_undo), bool(can_redo))


def read_stamp(db: sqlite3.Connection, game_id: str, sitting: str | None = None) -> Stamp:
    """A text that is not the one last counted is one more change, however many edits made it.

    With `sitting`, it is counted for good: under the last mark if that sitting made it.
    """
    query = f"""SELECT identity, lineage, changed, used, sitting, counted IS NOT {CURRENT_TEXT}
        FROM games WHERE id = ?"""
    identity, text, changed, used, last_sitting, is_new = db.execute(query, [game_id]).fetchone()
    try:
        lineage = msgspec.json.decode(text, type=Lineage)
    except msgspec.MsgspecError:  # damaged, so it follows no other version and none follows it
        lineage = {game_id: 1}
    if is_new:
        mark = [*lineage][-1] if sitting == last_sitting else secrets.token_hex(4)
        lineage[mark] = lineage.get(mark, 0) + 1
    if is_new and sitting:
        keep_lineage(db, game_id, lineage, sitting)
    return Stamp(identity, lineage, changed, used)


def keep_lineage(db: sqlite3.Connection, game_id: str, lineage: Lineage, sitting: str = "") -> None:
    """As the one of the game's text now."""
    change = f"UPDATE games SET lineage = ?, sitting = ?, counted = {CURRENT_TEXT} WHERE id = ?"
    db.execute(change, [json.dumps(lineage), sitting, game_id])


def delete_outdated(db: sqlite3.Connection, library: str, identity: str) -> None:
    """Those versions of a game that another one here has every change of."""
    query = """SELECT id FROM games WHERE library = ? AND identity = ? AND deleted IS NULL
        ORDER BY kind, rowid DESC"""
    rows = db.execute(query, [library, identity])
    kept = {game_id: read_stamp(db, game_id).lineage for (game_id,) in rows}
    for game_id, lineage in list(kept.items()):
        if any(covers(kept[other], lineage) for other in kept.keys() - {game_id}):
            del kept[game_id]
            db.execute("UPDATE games SET deleted = ? WHERE id = ?", [time.time(), game_id])


def with_settings_of(current: Game, game: Game) -> Game:
    """These belong to a game as a whole, so Undo and Redo leave them as they are."""
    settings = ("name", "kind", "against", "warns", "hides_advice")
    return replace(game, **{name: getattr(current, name) for name in settings})


class History:
    """Changes to a game within one transaction. The first one saves a game that is new."""

    def __init__(self, db: sqlite3.Connection, library: str, saved: Saved, tap: str = "") -> None:
        self._db, self._library, self._tap, self.saved = db, library, tap, saved

    def save(self, identity: str = "") -> None:
        """A game that comes with no identity begins here."""
        if self.saved.revision:
            return
        identity = identity or secrets.token_hex(6)
        (game_id, game, warnings, *_), now = self.saved, time.time()
        row = [game_id, self._library, now, now, "\n".join(map(unmarked, warnings)), identity]
        values = "?, ?, '', '', ?, ?, NULL, 0, 0, '', '', ?, ?, '{}', '', NULL"
        self._db.execute(f"INSERT INTO games VALUES ({values})", row)
        self._write(game, 0)

    def push(self, game: Game) -> None:
        """A change that Undo takes back."""
        self.save()
        self._write(game, self._version + 1)

    def amend(self, game: Game) -> None:
        """A change that Undo takes back together with the one before, such as the AI's reply."""
        self.save()
        self._write(game, self._version)

    def revise(self, game: Game) -> None:
        """A change of the settings in `with_settings_of`, which is no step of the history."""
        self.save()
        if game != self.saved.game:
            change = "UPDATE versions SET text = ?, fingerprint = ? WHERE game = ? AND number = ?"
            self._db.execute(change, [*packed(game), self.saved.id, self._version])
            self._read()

    def step(self, by: int) -> bool:
        """Undo with -1, or redo with 1. Returns whether there was a version to go to."""
        current = self.saved
        if is_there := current.can_undo if by < 0 else current.can_redo:
            self._move_to(self._version + by)
            self.revise(with_settings_of(current.game, self.saved.game))
        return is_there

    def forget_undo(self) -> None:
        change = "DELETE FROM versions WHERE game = ? AND number != ?"
        self._db.execute(change, [self.saved.id, self._version])
        self._read()

    def keep_view(self, view: object) -> None:
        self.set_columns(view=msgspec.json.encode(view).decode())

    def drop_warnings(self) -> None:
        self.set_columns(warnings="")
        self.saved = self.saved._replace(warnings=())

    @property
    def _version(self) -> int:
        found = self._db.execute("SELECT version FROM games WHERE id = ?", [self.saved.id])
        return int(found.fetchone()[0])

    def _write(self, game: Game, version: int) -> None:
        self._db.execute(
            "DELETE FROM versions WHERE game = ? AND (number >= ? OR number < ?)",
            [self.saved.id, version, version - MOST_UNDOS],
        )
        row = [self.saved.id, version, *packed(game)]
        self._db.execute("INSERT INTO versions VALUES (?, ?, ?, ?)", row)
        self._move_to(version)

    def _move_to(self, version: int) -> None:
        before, now = self.saved.game, time.time()
        self.set_columns(version=version, revision=self.saved.revision + 1, tap=self._tap, used=now)
        self._read()
        if self.saved.game.as_played != before.as_played:  # Habits dates a match by this
            self.set_columns(changed=now)

    def _read(self) -> None:
        saved = read_saved(self._db, self._library, self.saved.id)
        assert saved
        self.saved = saved
        kind = "practice" if saved.game.is_practice else "followed"
        self.set_columns(name=in_english(saved.game.label), kind=kind)

    def set_columns(self, **values: object) -> None:
        change = f"UPDATE games SET {' = ?, '.join(values)} = ? WHERE id = ?"
        self._db.execute(change, [*values.values(), self.saved.id])
