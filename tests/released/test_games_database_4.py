"""A games database of format 4 opens whole, and knows its downloads. Never edit its fixtures."""

import json
from collections import Counter

import pytest

from advisor.records import write
from advisor.storage.database import Database
from advisor.storage.importing import import_file
from advisor.storage.library import Library
from tests.released.test_games_database import FIXTURES, old_file, owners, versions_of

RELEASED = json.loads((FIXTURES / "games-4.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("who", RELEASED)
def test_games_with_their_identities_and_answers_are_as_they_were(who):
    database, old = Database(old_file("games-4.sqlite")), RELEASED[who]
    mine = Library(database, database.owner_key if who == "owner" else "1" * 32)
    found = [[e.id, e.identity, e.changed, write(mine.game(e.id).game)] for e in mine.games()]
    assert found == old["games"]
    assert [each.id for each in mine.games(deleted=True)] == old["deleted"]
    answers = {key: [*each[:3], each.day.isoformat()] for key, each in mine.answers().items()}
    assert answers == old["answers"]


def test_undo_redo_and_reviews_stay():
    mine = owners(old_file("games-4.sqlite"))
    saved, versions = versions_of(mine, "Club night")
    assert [len(game.rounds) for game in (saved.game, *versions)] == [3, 1, 2, 3, 4]
    assert mine.review(saved.id, "stamp") == b"review"


def test_its_downloads_double_nothing():
    """They were made before one game was played on, and one deleted."""
    mine, data = owners(old_file("games-4.sqlite")), (FIXTURES / "games-4.zip").read_bytes()
    before = mine.games(), mine.games(deleted=True)
    results = Counter(each.result for each in import_file(mine, "znif-games.zip", data))
    assert results == {"same": 3, "older": 1, "deleted": 1}
    assert (mine.games(), mine.games(deleted=True)) == before
