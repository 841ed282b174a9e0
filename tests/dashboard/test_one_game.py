"""A game is the same on every page, in a link, in a download and in the database."""

import io
import random
import zipfile
from dataclasses import replace

import pytest

import advisor
from advisor.editing.editor import Editor
from advisor.editing.exchange import imported
from advisor.editing.exercises.practice import new_match, played, plays_in
from advisor.messages import say
from advisor.pages.address import Settings
from advisor.pages.arrival import link_parameters
from advisor.records import read
from advisor.records.practice import match_of
from advisor.storage import importing
from advisor.storage.database import Database, new_key, usual_path
from advisor.storage.library import Library
from advisor.storage.transfer import archive_of, stamped_text
from advisor.study.habits.running import played_games
from advisor.text.samples import sample_text
from tests.dashboard.app import App, library
from tests.tapping import GUESSED_POSITION, User, any_tap
from tests.wording import check_wording

QUICK = {"level": "beginner"}


def practice(plays=14):
    game = new_match(advisor.Rules.preset(), "3", "novice")
    for _ in range(plays):
        match = match_of(game)
        moves = match.round.moves(match.held(match.round.turn))
        game = played(game, str(moves[-1]) if moves else "pass")
    return game


def upload(name, data):
    return App("games").set("file_uploader", "Record", [(name, data, "application/zip")])


@pytest.mark.parametrize("seed", range(4))
def test_after_any_taps_a_reload_a_download_and_a_link_show_the_same(seed):
    rng = random.Random(seed)
    name = ("played-match", "ends-only", "all-fives-draws")[seed % 3]
    me = User.new("line").send(*GUESSED_POSITION) if seed % 2 else User.of(sample_text(name))
    for _ in range(60):
        me.send(any_tap(me, rng))
    while me.send("cancel", "done", "resume").editor.step:
        me.send("undo")
    me.send(*[f"variation:{len(me.editor.variations) - 1}"] * (seed < 4), "cancel")
    other = Library(Database(usual_path()), new_key())
    text = stamped_text(other.version(other.add(me.game).id))
    imported_id = upload("a.txt", text.encode()).parameters["id"]
    saved = library().add(me.game)
    place = {k: v for k, v in link_parameters(me.editor, Settings()).items() if k != "record"}
    assert (
        library().game(imported_id).game == library().game(saved.id).game == me.game.named("Game")
    )
    pages = [App(id=each, **place, **QUICK) for each in (saved.id, imported_id)]
    pages += [App(**link_parameters(Editor(saved.game, me.cursor), Settings("beginner")))]
    shown = [[page.region(name) for name in ("banner", "board", "hand")] for page in pages]
    assert shown[0] == shown[1] == shown[2]
    if me.position.played and me.position.rules.scores_plays:
        assert f"Count {me.position.count}" in shown[0][1]
    if me.position.legal_moves() and not me.editor.problem:
        best = advisor.analyse(me.position, **QUICK).best
        assert pages[0].advised == str(best.tile)


def test_a_released_link_with_guessed_counts_shows_the_counts_that_its_sender_saw():
    position = User.new("line").send(*GUESSED_POSITION).position
    app = App(record=position.to_text(), counts="guessed", tab="record", **QUICK)
    check_wording(app.region("flag"))
    assert "tiles: left 4?, top 4?, right 5?" in app.test.code[1].value


def test_a_move_tried_in_a_practice_match_is_a_variation_of_it():
    saved = library().add(practice())
    editor, listed = Editor(saved.game), library().games()
    turns = (editor.at(place) for place in editor.places[:-1])
    choice = next(each for each in turns if len({m.tile for m in each.position.legal_moves()}) > 1)
    move = next(m for m in choice.position.legal_moves() if m.tile != choice.next_play.tile)
    app = App(id=saved.id, at=str(choice.here), tab="record", **QUICK)
    assert app.tap(f"aim:{move.arms[0]}", f"tile:{move.tile}").texts("flag title variation")
    assert library().games() == listed
    assert "seed" not in "".join(code.value for code in app.test.code)
    assert [each.record for each in played_games(library())] == [editor.position]
    for taps in (["keep"], ["back", "repair:delete"], ["edit"], ["undo", "redo", "keep"]):
        app.tap("variation:0", *taps)
        check_wording(app.region("notice"))
    assert plays_in(library().game(saved.id).game) == 14


def test_in_play_undo_takes_back_a_move_and_leaves_the_level_and_the_name():
    saved = library().add(new_match(advisor.Rules.preset(), "3", "novice"))
    app = App("play", id=saved.id).tap("cancel")
    before = library().game(saved.id).game
    move, *_ = match_of(before).position("bottom").legal_moves()
    app.tap(f"tile:{move.tile}", f"aim:{move.action.arm}", "opponent:beginner=true")
    library().rename(saved.id, "Mine")
    app.tap("undo")
    game = library().game(saved.id).game
    assert (game.rounds, game.against, game.warns, game.name) == (
        before.rounds,
        "beginner",
        True,
        "Mine",
    )


@pytest.mark.parametrize(
    "source", [{"sample": "tempting-score"}, {"record": sample_text("tempting-score")}]
)
def test_a_position_that_is_tried_is_saved_as_one(source):
    library().add(practice())
    App(**source, **QUICK).tap("tile:3-1")
    assert len(library().games()) == 2
    assert [each.name for each in played_games(library())] == [say("games.name.practice.novice")]
    assert App("review", **QUICK).region("flag") == say("games.name.practice.novice")


def test_the_zip_of_all_games_imports_whole_and_only_once():
    other = Library(Database(usual_path()), new_key())
    games = [User.new("ends").send("tile:6-6").game, User.of(sample_text("block")).game.named("=1")]
    for game in games:
        other.add(game)
    packed = archive_of(other)
    check_wording(*upload("znif-games.zip", packed).texts("banner answer"))
    assert [each.game for each in library().readable(library().games())] == games[::-1]
    library().delete(library().games()[0].id)
    app = upload("again.zip", packed)
    assert len(library().games()) == 1
    app.press("Restore 1 deleted game")
    assert (len(library().games()), library().games(deleted=True)) == (2, [])


def test_the_record_under_share_is_the_same_game_and_the_link_only_a_copy():
    saved = library().add(practice(8))
    link, text = (code.value for code in App(id=saved.id, tab="record", **QUICK).test.code)
    assert ("lineage" in link, "lineage" in text) == (False, True)
    with library().editing(saved) as history:
        history.push(practice())
    app = App("games")
    app.widget("text_area", "record").set_value(text)
    app.press("Read this text")
    assert len(library().games()) == 1
    app.press("Add this one as another game")
    assert (app.page, library().game(app.parameters["id"]).game) == ("play", practice(8))


def test_deleted_games_of_one_name_are_told_apart():
    for name in ("block", "played-match"):
        library().delete(library().add(User.of(sample_text(name)).game).id)
    text = App("games").put("folded-Deleted games", True).text
    assert "Game #2" in text
    assert all(
        " ".join(map(str, each.game.rounds[0].hand)) in text
        for each in library().readable(library().games(True), True)
    )


def test_each_uploaded_file_is_parsed_once_in_its_own_encoding(monkeypatch):
    parsed = []
    monkeypatch.setattr(importing, "imported", lambda data: parsed.append(1) or imported(data))
    files = [("club.txt", sample_text("played-match").encode("utf-16")), ("bad.txt", b"hand: 9-9")]
    app = App("games").set("file_uploader", "Record", [(*file, "text/plain") for file in files])
    check_wording(app.run().run().problem)
    (game,) = library().games()
    assert (game.name, len(parsed)) == ("club", 2)
    assert library().game(game.id).game == imported(sample_text("played-match"))[0].named("club")


def test_an_archive_that_is_damaged_or_too_large_is_refused():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(1001):
            archive.writestr(f"{number}.txt", "")
    check_wording(upload("a.zip", packed.getvalue()).problem)
    check_wording(upload("a.zip", packed.getvalue()[:99]).problem)
    check_wording(upload("a.txt", b"#" * 1_000_001).problem)


@pytest.mark.parametrize(("name", "after"), [("", "Practice against legend"), ("Mine", "Mine")])
def test_a_practice_match_is_named_after_its_level_unless_it_was_renamed(name, after):
    game = new_match(advisor.Rules.preset(), "3", "novice")
    saved = library().add(replace(game, name=name or game.name))
    App("play", id=saved.id).put("folded-Settings", True).set("selectbox", "The AI's", "legend")
    assert [each.name for each in library().games()] == [after]


def test_review_says_that_a_game_needs_a_repair():
    record = "hand: 6-4 5-0 3-3 2-1 6-1 4-1 4-0\nleader: left\nplays: 6-6 6-2R 6-4U 4-4U"
    check_wording(App("review", id=library().add(read(record)).id).region("flag"))
