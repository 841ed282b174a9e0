"""Games databases of format 1 open whole. Never edit their fixtures."""

import json
import re
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import advisor
from advisor.cli.games import own_library
from advisor.editing.editor import Editor
from advisor.editing.exchange import shared_text
from advisor.editing.exercises.practice import Practice, plays_in
from advisor.records import last_position
from advisor.storage import migration
from advisor.storage.database import Database, usual_path
from advisor.storage.history import DamagedGameError
from advisor.storage.library import Library
from advisor.study.habits.running import habits_of, played_games
from tests.wording import check_wording

FIXTURES = Path(__file__).parent / "fixtures"
ANSWERS, *GAMES = map(json.loads, (FIXTURES / "games-1-full.jsonl").read_text().splitlines())


def old_file(name="games-1-full.sqlite"):
    usual_path().parent.mkdir(exist_ok=True)
    return Path(shutil.copy(FIXTURES / name, usual_path()))


def owners(path):
    database = Database(path)
    return Library(database, database.owner_key)


def first_tries(library):
    return {record: answer.is_right for record, answer in library.answers().items()}


def solved(library):
    return sorted(record for record, answer in library.answers().items() if answer.is_solved)


def versions_of(library, name):
    """The game as it stands, and every version from the first to the last."""
    (listed,) = (each for each in (*library.games(), *library.games(True)) if each.name == name)
    library.restore(listed.id)
    saved = library.game(listed.id)
    with library.editing(saved) as history:
        while history.saved.can_undo:
            history.step(-1)
        games = [history.saved.game]
        while history.saved.can_redo:
            history.step(1)
            games.append(history.saved.game)
    return saved, games


def as_that_release_wrote_it(game):
    """It had no word for a final score, and drew a practice match from the seed."""
    position = Practice(game).position if game.is_practice else last_position(game)
    return position and re.sub("final score: .*\n", "", position.to_text())


def assert_is_whole(game, old):
    assert as_that_release_wrote_it(game) == old["record"], shared_text(game)
    assert plays_in(game) == old["plays"]
    assert game.seed == old.get("seed")
    if game.is_practice:
        return
    editor, snapshots = Editor(game), [entry.snapshot for entry in game.rounds if entry.snapshot]
    tried = [f"{at} {' '.join(str(p.tile or p.kind) for p in v)}" for at, v in editor.variations]
    assert [{*map(str, entry.hand)} for entry in game.rounds] == [
        {*h.split()} for h in old["hands"]
    ]
    assert sorted(str(tile) for each in snapshots for tile in each.tiles) == old["board"]
    assert any(each.guessed for each in snapshots if not each.is_empty) == old["guessed"]
    assert sorted(tried) == old["variations"]
    assert (editor.problem and editor.problem.where) == old["problem"]
    assert [*(editor.rounds[-1].final_score or ())] == (old["final"] or [])


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    return Database(
        Path(shutil.copy(FIXTURES / "games-1-full.sqlite", tmp_path_factory.mktemp("old")))
    )


@pytest.mark.parametrize("old", GAMES, ids=[game["name"] for game in GAMES])
def test_every_version_of_a_game_is_what_that_release_saw(upgraded, old):
    library = Library(upgraded, upgraded.owner_key if old["owner"] else "1" * 32)
    assert [e.kind for e in library.games(old["deleted"]) if e.name == old["name"]] == [old["kind"]]
    saved, games = versions_of(library, old["name"])
    assert (saved.game, saved.game.label) == (games[old["current"]], old["name"])
    assert list(saved.warnings) == old["warnings"]
    for game, version in zip(games, old["versions"], strict=True):
        assert_is_whole(game, version)


def test_the_first_fixture_opens_with_its_history():
    mine = owners(old_file("games-1.sqlite"))
    released = json.loads((FIXTURES / "games-1.json").read_text())
    assert first_tries(mine) == released["answers"]
    for name, records in released["games"].items():
        without_comments = [re.sub("(?m)^#.*\n", "", record) for record in records]
        assert [*map(as_that_release_wrote_it, versions_of(mine, name)[1])] == without_comments


def test_quiz_answers_still_belong_to_their_questions():
    mine = owners(old_file())
    assert (first_tries(mine), solved(mine)) == (ANSWERS["answers"], ANSWERS["learned"])
    assert [advisor.parse(record).to_text() for record in mine.answers()] == [*mine.answers()]
    matches = [each for each in played_games(mine) if "Practice against" in each.name]
    (match,) = habits_of(matches, mine, "beginner").matches  # its copy is no second match
    asked = {choice.mistake.record for choice in match.review.choices if choice.mistake}
    assert len(asked & mine.answers().keys()) == 2


def test_the_old_file_is_kept_for_its_owner_alone_and_named_once(capsys):
    old_file()
    first, second = (own_library() and capsys.readouterr().err for _ in range(2))
    copy = Database(usual_path()).old_copy
    assert str(copy) in first
    check_wording(first.replace(str(copy), "COPY"))
    assert str(copy) not in second
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    with closing(sqlite3.connect(copy)) as kept, closing(sqlite3.connect(old_file())) as old:
        assert [*kept.iterdump()] == [*old.iterdump()]


def test_an_upgrade_that_is_interrupted_changes_nothing(monkeypatch):
    path, packed, done = old_file(), migration.packed, []

    def failing(game):
        done.append(game)
        if len(done) == 30:
            raise KeyboardInterrupt
        return packed(game)

    monkeypatch.setattr(migration, "packed", failing)
    with pytest.raises(KeyboardInterrupt):
        Database(path)
    assert path.read_bytes() == (FIXTURES / "games-1-full.sqlite").read_bytes()
    assert [*path.parent.iterdir()] == [path]
    assert len(owners(path).games()) == 19


def test_a_damaged_game_does_not_stop_the_upgrade():
    with closing(sqlite3.connect(path := old_file())) as db, db:
        (game,) = db.execute("SELECT id FROM games WHERE name = 'Pips'").fetchone()
        db.execute("UPDATE versions SET log = 'x' WHERE game = ?", [game])
    mine = owners(path)
    assert len([*mine.readable(mine.games())]) == 18
    with pytest.raises(DamagedGameError, match="'Pips'"):
        versions_of(mine, "Pips")


def test_the_upgrade_does_not_depend_on_todays_editor():
    script = "import sys; sys.modules['advisor.editing'] = None; import advisor.storage.migration"
    subprocess.run([sys.executable, "-c", script], cwd=FIXTURES.parents[2], check=True)
