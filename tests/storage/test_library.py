"""The games database."""

import random
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta

import pytest

import advisor
from advisor.editing.exercises.practice import new_match
from advisor.errors import StorageError
from advisor.records.positions import game_of
from advisor.storage import database, history, library
from advisor.storage.database import Database, usual_path
from advisor.storage.library import Answer, Library, NoSuchGameError
from tests.tapping import ListHistory
from tests.wording import refused

DAY = date(2026, 3, 14)
MATCH = game_of(advisor.sample("played-match")).named("Game")
PRACTICE = new_match(advisor.Rules.preset(), "1", "novice")


@pytest.fixture
def db():
    return Database(usual_path())


@pytest.fixture
def owner(db):
    return Library(db, db.owner_key)


@pytest.fixture
def visitor(db):
    return Library(db, "a visitor's key")


def test_a_game_comes_back_whole_and_only_to_its_own_library(owner, visitor):
    game = owner.add(MATCH)
    owner.rename(game.id, "=Robert'); DROP TABLE games; --\n<b> # *x*")
    again = Library(Database(usual_path()), owner.database.owner_key).game(game.id)
    assert again.game == replace(MATCH, name="=Robert'); DROP TABLE games; -- <b> # *x*")
    assert visitor.games() == []
    visitor.delete(game.id)
    with pytest.raises(NoSuchGameError):
        visitor.rename(game.id, "Mine")
    with pytest.raises(NoSuchGameError), visitor.editing(game):
        pass
    assert owner.game(game.id) == again
    assert stat.S_IMODE(usual_path().stat().st_mode) == 0o600


def test_the_history_agrees_with_a_plain_list(owner):
    rng, game, plain = random.Random(0), owner.add(PRACTICE), ListHistory(PRACTICE)
    for number in range(20):
        with owner.editing(game) as stored:
            for change in rng.choices(["push", "amend", "step", "step"], k=8):
                new = replace(PRACTICE, seed=f"{number} {rng.random()}")
                given = rng.choice((-1, 1)) if change == "step" else new
                assert getattr(stored, change)(given) == getattr(plain, change)(given)
        game = owner.game(game.id)
        assert (game.game, *game[-3:]) == (plain.saved.game, *plain.saved[-3:])


def test_undo_goes_back_only_so_far(owner, monkeypatch):
    monkeypatch.setattr(history, "MOST_UNDOS", 3)
    with owner.editing(owner.add(PRACTICE)) as stored:
        for seed in "abcdef":
            stored.push(replace(PRACTICE, seed=seed))
        for _ in range(9):
            stored.step(-1)
    assert stored.saved.game.seed == "c"


def test_a_deleted_game_can_be_restored_until_it_is_old(owner, monkeypatch):
    one, other = owner.add(replace(MATCH, name="One")), owner.add(replace(MATCH, name="Other"))
    owner.delete(one.id)
    assert [game.name for game in owner.games()] == ["Other"]
    owner.restore(one.id)
    assert owner.game(one.id) == one
    owner.delete(one.id)
    later = library.time.time() + 31 * 86400
    monkeypatch.setattr(library.time, "time", lambda: later)
    owner.delete(other.id)
    assert [game.name for game in owner.games(deleted=True)] == ["Other"]


def test_a_name_cannot_be_empty(owner):
    with refused():
        owner.rename(owner.add(MATCH).id, " \t")


@pytest.mark.parametrize(("limit", "value"), [("VISITOR_GAMES", 2), ("VISITOR_BYTES", 250)])
def test_a_visitor_has_limits_that_deleting_makes_room_in(
    owner, visitor, monkeypatch, limit, value
):
    monkeypatch.setattr(library, limit, value)
    first, _ = (visitor.add(replace(PRACTICE, name=name)) for name in "ab")
    with refused(StorageError):
        visitor.add(replace(PRACTICE, name="c"))
    visitor.delete(first.id)
    visitor.add(replace(PRACTICE, name="d"))
    assert [game.name for game in visitor.games()] == ["d", "b"]
    assert len([owner.add(replace(PRACTICE, name=name)) for name in "abc"]) == len(owner.games())


def test_visitors_leave_room_for_the_owner(owner, visitor, monkeypatch):
    monkeypatch.setattr(library, "ALL_VISITORS_BYTES", 1000)
    with refused(StorageError):
        visitor.add(PRACTICE)
    assert owner.game(owner.add(PRACTICE).id).game == PRACTICE


def test_a_full_file_refuses_the_change_and_keeps_the_rest(owner, monkeypatch):
    monkeypatch.setattr(database, "MOST_BYTES", usual_path().stat().st_size + 8192)
    added = []
    with refused(StorageError):
        added.extend(owner.add(MATCH) for _ in range(100))
    assert added
    owner.delete(added.pop().id)
    owner.erase_deleted()
    assert [owner.game(each.id) for each in owner.games()] == added[::-1]


def other_database(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as other:
        other.execute("CREATE TABLE notes (text)")


def later_format(path):
    with closing(sqlite3.connect(path)) as later:
        later.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.write_text("hand: 6-4 " * 500),
        lambda path: path.write_bytes(path.read_bytes()[:9000]),
        lambda path: path.write_bytes(path.read_bytes()[:8192].ljust(40960, b"x")),
        other_database,
        later_format,
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_never_overwritten(owner, harm):
    owner.add(MATCH)
    harm(usual_path())
    before = usual_path().read_bytes()
    for use in (lambda: Database(usual_path()), lambda: owner.add(replace(MATCH, name="Another"))):
        with refused(StorageError) as caught:
            use()
        assert str(usual_path()) in str(caught.value)
    assert usual_path().read_bytes() == before


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="ZNIF_DATA_DIR"):
        Database(tmp_path / "file" / "games.sqlite")


WRITER = """
import itertools, dataclasses, advisor
from advisor.editing.exercises.practice import new_match
from advisor.storage.database import Database, usual_path
from advisor.storage.library import Library
mine = Library(Database(usual_path()), "a visitor's key")
game = mine.add(new_match(advisor.Rules.preset(), "0", "novice"))
for number in itertools.count(1):
    with mine.editing(game) as history:
        history.push(dataclasses.replace(game.game, seed=str(number)))
    print(number, flush=True)
"""


def test_a_killed_process_loses_no_change_that_it_acknowledged(visitor):
    with subprocess.Popen([sys.executable, "-c", WRITER], stdout=subprocess.PIPE) as writer:
        lines = [writer.stdout.readline() for _ in range(25)]
        writer.kill()
        acknowledged = int([*lines, *writer.stdout][-1])
    Database(usual_path())
    assert int(visitor.game(visitor.games()[0].id).game.seed) - acknowledged in (0, 1)


def test_only_the_first_answer_counts_and_the_owner_can_take_a_browsers_games(owner, visitor):
    visitor.add_answer("hand: 6-4", False, DAY)
    visitor.add_answer("hand: 6-4", True, DAY)
    game = visitor.add(MATCH)
    owner.take_over(visitor)
    assert (owner.answers(), owner.game(game.id), visitor.games()) == (
        {"hand: 6-4": Answer(is_right=False, is_missed=True, streak=1, day=DAY)},
        game,
        [],
    )


def test_a_miss_comes_back_at_growing_intervals_until_it_is_learned(owner):
    def wait_after(is_right, day):
        owner.add_answer("hand: 6-4", is_right, DAY + timedelta(day))
        due = owner.answers()["hand: 6-4"].due
        return due and (due - DAY).days - day

    assert [wait_after(False, 0), wait_after(True, 0), wait_after(True, 1)] == [0, 1, 3]
    assert wait_after(True, 2) == 2  # too early to count
    assert wait_after(False, 4) == 0
    assert [wait_after(True, day) for day in (4, 5, 10, 17, 38)] == [1, 3, 7, 21, None]
    assert not owner.answers()["hand: 6-4"].is_due(DAY + timedelta(999))


def test_new_answers_push_out_old_ones_but_no_puzzle_of_a_lesson(owner, monkeypatch):
    monkeypatch.setattr("advisor.storage.library.MOST_ANSWERS", 2)
    for record in ("puzzle", "a", "b", "c"):
        owner.add_answer(record, True, DAY, is_kept=record == "puzzle")
    assert [*owner.answers()] == ["puzzle", "b", "c"]


def test_a_commit_waits_for_the_removal_of_its_journal(db):
    with db.writing() as open_db:
        assert open_db.execute("PRAGMA synchronous").fetchone() == (3,)  # EXTRA
