"""A games database of format 3 opens whole, and knows its downloads. Never edit its fixtures."""

import json
import sqlite3
import subprocess
import sys
import zipfile
from collections import Counter
from contextlib import closing

import pytest

from advisor.records import write
from advisor.storage.database import Database
from advisor.storage.importing import import_file, import_text
from advisor.storage.library import Library
from advisor.storage.transfer import archive_of
from tests.released.test_games_database import FIXTURES, old_file, owners, versions_of

RELEASED = json.loads((FIXTURES / "games-3.json").read_text(encoding="utf-8"))
# Downloaded before two of its games were played on, one was renamed and one was deleted.
ZIP = (FIXTURES / "games-3.zip").read_bytes()


def results(library, data):
    return Counter(each.result for each in import_file(library, "znif-games.zip", data))


@pytest.mark.parametrize("who", RELEASED)
def test_games_with_their_dates_and_order_are_as_they_were(who):
    database, old = Database(old_file("games-3.sqlite")), RELEASED[who]
    mine = Library(database, database.owner_key if who == "owner" else "1" * 32)
    found = [(each, mine.game(each.id)) for each in mine.games()]
    assert [
        (each.id, {"record": write(game), "changed": each.changed, "warnings": [*warnings]})
        for each, (_, game, warnings, *_) in found
    ] == [*old["games"].items()]
    assert [each.id for each in mine.games(deleted=True)] == old["deleted"]
    answers = [[*each[:3], each.day.isoformat()] for each in mine.answers().values()]
    assert answers == [*old["answers"].values()]


def test_undo_and_reviews_stay_and_the_file_is_like_a_new_one(tmp_path):
    def layout(path):
        with closing(sqlite3.connect(path)) as db:
            query = (
                "SELECT m.name, c.name FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c"
            )
            return db.execute(f"{query} ORDER BY m.name, cid").fetchall()

    mine = owners(old_file("games-3.sqlite"))
    saved, versions = versions_of(mine, "Club night")
    assert [len(game.rounds) for game in (saved.game, *versions)] == [3, 1, 2, 3, 4]
    assert mine.review(saved.id, "stamp") == b"review"
    assert layout(mine.database.path) == layout(Database(tmp_path / "new.sqlite").path)


def test_its_downloads_double_nothing_whether_zipped_or_pasted():
    mine = owners(old_file("games-3.sqlite"))
    before = mine.games(), mine.games(deleted=True)
    assert results(mine, ZIP) == {"same": 5, "older": 2, "deleted": 1}
    assert (mine.games(), mine.games(deleted=True)) == before
    with zipfile.ZipFile(FIXTURES / "games-3.zip") as archive:
        pasted = [import_text(mine, archive.read(name).decode()) for name in archive.namelist()]
    assert Counter(each.result for each in pasted) == {"same": 5, "older": 2, "restored": 1}


def test_its_downloads_on_another_device_are_still_the_same_games(tmp_path):
    mine, phone = owners(old_file("games-3.sqlite")), owners(tmp_path / "phone.sqlite")
    assert (results(phone, ZIP), results(phone, ZIP)) == ({"added": 8}, {"same": 8})
    with zipfile.ZipFile(FIXTURES / "games-3.zip") as archive:
        assert [e.identity for e in phone.games()] == [n[-14:-4] for n in archive.namelist()]
    assert results(mine, archive_of(phone)) == {"same": 5, "older": 2, "deleted": 1}
    assert results(phone, archive_of(mine)) == {"same": 5, "updated": 2}
    assert Counter(each.kind for each in phone.games()) == {"followed": 7, "practice": 1}


KILLED = """
import os
from advisor.storage import database, migration
migration.migrate = lambda *_: os._exit(9)
database.Database(database.usual_path())
"""


def test_a_killed_upgrade_gave_notice_and_leaves_nothing_like_a_backup():
    path = old_file("games-3.sqlite")
    done = subprocess.run(
        [sys.executable, "-c", KILLED], capture_output=True, cwd=FIXTURES.parents[2]
    )
    assert (done.returncode, b"Upgrading" in done.stderr) == (9, True)
    assert [*path.parent.glob("games-*")] == []
    database = Database(path)
    assert sorted(path.parent.iterdir()) == [database.old_copy, path]
    database.old_copy.write_bytes(b"")  # as an earlier release left it
    assert database.old_copy is None
