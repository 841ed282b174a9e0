"""A games database of format 2 opens whole. Never edit its fixtures."""

import json
from datetime import date, timedelta

import pytest

import advisor
from advisor.records import write
from advisor.storage.database import Database
from advisor.storage.library import Library
from tests.released.test_games_database import (
    FIXTURES,
    first_tries,
    old_file,
    owners,
    solved,
    versions_of,
)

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
    assert (first_tries(mine), solved(mine)) == (old["answers"], old["learned"])


def test_old_misses_come_back_and_the_old_file_is_kept():
    mine, today = owners(old_file("games-2.sqlite")), date.today()
    mine.add_answer(advisor.sample("pass-changes-move").to_text(), True, today)
    mine.add_answer(advisor.sample("ends-only").to_text(), False, today)
    missed = {record: each.due for record, each in mine.answers().items() if each.is_missed}
    days = {"tempting-score": 0, "late-spinner": 1, "pass-changes-move": 1, "ends-only": 0}
    assert missed == {advisor.sample(n).to_text(): today + timedelta(d) for n, d in days.items()}
    assert mine.database.old_copy.name.startswith("games-format-2-")
