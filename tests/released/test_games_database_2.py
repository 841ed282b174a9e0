"""A games database of format 2 opens whole. Never edit its fixtures."""

import json

import pytest

from advisor.records import write
from advisor.storage.database import Database
from advisor.storage.library import Library
from tests.released.test_games_database import FIXTURES, old_file, versions_of

RELEASED = json.loads((FIXTURES / "games-2.json").read_text())


@pytest.mark.parametrize("who", RELEASED)
def test_games_reviews_and_answers_are_as_they_were(who):
    database, old = Database(old_file("games-2.sqlite")), RELEASED[who]
    mine = Library(database, database.owner_key if who == "owner" else "1" * 32)
    assert {each.id: write(mine.game(each.id).game) for each in mine.games()} == old["games"]
    assert [each.name for each in mine.games(deleted=True)] == old["deleted"]
    saved, versions = versions_of(mine, "Club night")
    assert [len(game.rounds) for game in (saved.game, *versions)] == [2, 1, 2, 4]
    assert mine.review(saved.id, "stamp") == b"review"
    assert (mine.answers(), sorted(mine.learned())) == (old["answers"], old["learned"])
