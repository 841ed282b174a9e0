"""Taking records into a library. However often a game comes, and in whatever order, it is one."""

import io
import secrets
import sqlite3
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path, PurePath
from typing import Literal, NamedTuple

from advisor.editing.exchange import STAMP, imported
from advisor.errors import AdvisorError, StorageError
from advisor.messages import in_english, say, unmarked
from advisor.records import Game, bytes_of, decode, match_of, read, write
from advisor.storage import history
from advisor.storage.history import Saved, Stamp, Version, continues, descends
from advisor.storage.library import Library
from advisor.storage.transfer import File, files_in, id_in_name, is_archive, seed_in, stamp_in
from advisor.text.grammar import cleaned

Result = Literal[
    "added",
    "updated",  # it was here in an earlier version
    "both",  # it has changed here and there, so both versions are kept
    "restored",  # it was among the deleted games
    "same",
    "older",  # it is here in a later version
    "deleted",  # it has been deleted since, and an archive does not undo that
]
_RESTORE = "UPDATE games SET deleted = NULL WHERE id = ?"
_AT_A_TIME = 200  # of the owner's games in one transaction, as each waits for the disk


class Taken(NamedTuple):
    result: Result
    id: str  # of the game in the library
    game: Game  # as the record had it


class Refused(NamedTuple):
    name: str  # of the file
    error: AdvisorError


class _Arrival(NamedTuple):
    file: File
    version: Version
    warnings: tuple[str, ...]


def import_text(library: Library, text: str) -> Taken | Refused:
    file = File(say("games.name.pasted"), text.encode(errors="replace"))
    return _import(library, [file], False)[0]


def import_file(
    library: Library, name: str, data: bytes, path: Path | None = None
) -> list[Taken | Refused]:
    """A record, or a zip of them. One that cannot be used does not stop the others."""
    if not is_archive(data):
        return _import(library, [File(name, data, path.stat().st_mtime if path else None)], False)
    try:
        return _import(library, files_in(path or io.BytesIO(data), library), True)
    except AdvisorError as error:
        return [Refused(name, error)]


def import_path(library: Library, path: Path) -> list[Taken | Refused]:
    try:
        return import_file(library, str(path), bytes_of(path), path)  # a zip is read on from there
    except AdvisorError as error:
        return [Refused(str(path), error)]


def _import(library: Library, files: Iterable[File], is_zipped: bool) -> list[Taken | Refused]:
    outcomes, added, files = list[Taken | Refused](), set[str](), iter(files)
    while some := list(islice(files, _AT_A_TIME if library.is_owner else 1)):
        arrivals = []
        for file in some:
            try:
                arrivals.append(_arrival(file))
            except AdvisorError as error:
                outcomes.append(Refused(file.name, error))
        if not arrivals:
            continue
        try:
            with library.writing() as db:
                taken = [_take(db, library, each, added, is_zipped) for each in arrivals]
            outcomes += taken
        except StorageError as error:
            outcomes += [Refused(each.file.name, error) for each in arrivals]
    return outcomes


def _arrival(file: File) -> _Arrival:
    if isinstance(file.data, AdvisorError):
        raise file.data
    text, warnings, now = decode(file.data), tuple[str, ...](), time.time()
    stamp, record = stamp_in(text), STAMP.sub("", text)
    name = cleaned(PurePath(in_english(file.name)).stem) or say("games.name.game")
    if not stamp:
        game, warnings = imported(record)
        mark = history.fingerprint(write(game))
        stamp = Stamp(id_in_name(file.name, game) or mark, {mark: 0}, file.changed or now, now)
        return _Arrival(file, Version(game.named(name), stamp), warnings)
    game = read(record)  # as it was saved, whether or not it fits
    if stamp.check not in (history.digest(record), history.digest(write(game))):
        game, warnings = imported(record, is_saved=True)
        stamp = Stamp(stamp.id, history.edited(stamp.lineage, game), now, now, deal=stamp.deal)
    if stamp.deal:
        game = replace(game, seed=seed_in(stamp))
    try:
        if game.is_practice:
            match_of(game)
    except AdvisorError:
        raise AdvisorError("games.edited-practice") from None
    return _Arrival(file, Version(game.named(name), stamp), warnings)


class _Kin(NamedTuple):
    saved: Saved
    version: Version
    is_deleted: bool
    has_been_it: bool  # the record that arrives is among its steps of undo


def _kin(db: sqlite3.Connection, library: Library, new: Version, added: set[str]) -> list[_Kin]:
    """The games with its identity or, failing that and a past, those that have had its text."""
    query = """SELECT id, identity, deleted IS NOT NULL, id IN having_had FROM games
        WHERE id IN (SELECT id FROM games WHERE library = :library AND identity = :identity
            UNION SELECT game FROM having_had) AND +library = :library
        ORDER BY deleted IS NOT NULL, used DESC"""
    had = "WITH having_had AS (SELECT game FROM versions WHERE fingerprint = :mark)"
    mark = "" if new.has_past else history.fingerprint(write(new.game))
    given = {"library": library.id, "identity": new.stamp.id, "mark": mark}
    rows = db.execute(f"{had} {query}", given).fetchall()
    own = [row for row in rows if row[1] == new.stamp.id]
    found = []
    # Two games of one archive are two games, however alike.
    for game_id, _, is_deleted, has_been_it in own or [row for row in rows if row[0] not in added]:
        with suppress(history.DamagedGameError):  # a damaged one has no say
            if saved := history.read_saved(db, library.id, game_id, is_deleted):
                version = Version(saved.game, history.read_stamp(db, game_id))
                found.append(_Kin(saved, version, is_deleted, has_been_it))
    return found


def _take(
    db: sqlite3.Connection, library: Library, arrival: _Arrival, added: set[str], is_zipped: bool
) -> Taken:
    new, game = arrival.version, arrival.version.game
    kin = _kin(db, library, new, added)
    later, earlier = _later_and_earlier(kin, new)
    if later:
        is_same = history.with_settings_of(game, later.saved.game) == game
        result: Result = "same" if is_same else "older"
        lineage = history.joined(later.version.stamp.lineage, new.stamp.lineage)
        is_twin = later.saved.game == game and later.version.stamp.id == new.stamp.id
        if is_twin and lineage != later.version.stamp.lineage:
            history.keep_lineage(db, later.saved.id, lineage)
        if later.is_deleted:
            result = "deleted" if is_zipped else "restored"
        if result == "restored":
            db.execute(_RESTORE, [later.saved.id])
        return Taken(result, later.saved.id, game)
    saved, old = earlier[:2] if earlier else (Saved(secrets.token_hex(5), game), new)
    edit, now = history.History(db, library.id, saved), time.time()
    if earlier:
        db.execute(_RESTORE, [saved.id])
        is_renamed = history.with_settings_of(saved.game, game) == saved.game
        edit.revise(game) if is_renamed else edit.push(game)
        if game.is_practice != saved.game.is_practice:
            edit.forget_undo()  # it would lead to a match that cannot be played
    else:
        edit.save(new.stamp.id)
        added.add(saved.id)
    history.keep_lineage(db, saved.id, history.joined(old.stamp.lineage, new.stamp.lineage))
    if earlier:
        history.delete_outdated(db, library.id, new.stamp.id)
    changed = min(new.stamp.changed, now)  # another device's clock may be ahead
    used = min(max(new.stamp.used, old.stamp.used), now)
    warnings = "\n".join(map(unmarked, arrival.warnings))
    edit.set_columns(changed=changed, used=used, warnings=warnings, view="")
    is_alone = all(each.is_deleted for each in kin)
    return Taken("updated" if earlier else "added" if is_alone else "both", saved.id, game)


def _later_and_earlier(kin: list[_Kin], new: Version) -> tuple[_Kin | None, _Kin | None]:
    """The game here that leaves the new version nothing to add, or else the one it follows."""
    for each in kin:
        if descends(each.version, new):
            return each, None
    for each in kin:
        if descends(new, each.version) and each.saved.game != new.game:
            return None, each
    for each in kin:
        has_seed = each.saved.game.is_practice or not new.game.is_practice
        is_past = not new.has_past and (each.has_been_it or continues(each.version, new))
        if each.saved.game == new.game or (is_past and has_seed):
            return each, None
    return None, next((each for each in kin if continues(new, each.version)), None)
