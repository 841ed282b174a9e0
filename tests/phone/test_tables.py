"""A table's own rules on the pages: choosing, saving, and a score sheet that says otherwise."""

import zipfile
from dataclasses import replace
from io import BytesIO

import pytest

import advisor
from advisor import Rules
from advisor.cli.options import _with_saved_table
from advisor.editing.exchange import imported
from advisor.errors import AdvisorError
from advisor.game.match import Match
from advisor.messages import say
from advisor.records import last_position
from advisor.records.positions import game_of
from advisor.storage.database import Database, usual_path
from advisor.storage.importing import import_file
from advisor.storage.library import Library
from advisor.storage.tables import MOST_TABLES
from advisor.storage.transfer import archive_of
from tests.phone.test_pages import Phone
from tests.records.test_cures import AGAIN, CAPICUA, NEXT_HAND

CLUB = Rules.preset("dominican", both_ends_bonus=30)


@pytest.fixture
def phone(tmp_path):
    return Phone(tmp_path)


def opened(phone, record):
    saved = phone.open("./games").library.add(imported(record)[0])
    return phone.open(f"./?id={saved.id}&level=novice")


def test_a_saved_table_is_the_default_until_it_is_removed(phone, tmp_path):
    phone.open("./play").use("A country", "Republica Dominicana").use("both ends (", "30")
    phone.use("Your table's name", " The  club ")
    assert phone.library.tables.by_name() == {"The club": CLUB}
    again = Phone(tmp_path).open("./games").follow("Follow a game").tap("tile:6-6 step:rules")
    assert again.game.rules == CLUB
    assert again.use(say("chooser.where"), "dominican").game.rules == Rules.preset("dominican")
    assert again.use(say("chooser.where"), "table The club").game.rules == CLUB
    again.use("Points to win", "150").use("Your table's name", "the CLUB")
    assert again.library.tables.by_name() == {"the CLUB": replace(CLUB, target=150)}
    assert again.use(say("chooser.own.remove")).library.tables.by_name() == {}


def test_tables_belong_to_one_library_and_travel_with_its_backup(tmp_path):
    one, other = (Library(Database(tmp_path / "games.sqlite"), key) for key in "ab")
    one.add(imported(CAPICUA)[0])
    for name in ("Club", "Home"):
        one.tables.save(name, CLUB)
    other.tables.save("Home", Rules.preset("draw"))
    assert [*one.tables.by_name()] == ["Home", "Club"]
    import_file(other, "backup.zip", archive_of(one))
    assert [*other.tables.by_name().items()] == [("Home", Rules.preset("draw")), ("Club", CLUB)]


@pytest.mark.parametrize("comment", [b"Packed by hand", b"[1]", b'{"a": {"target": -1}}', b"\xff"])
def test_any_other_comment_of_a_zip_is_no_table(tmp_path, comment):
    library, packed = Library(Database(tmp_path / "games.sqlite"), "a"), BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.comment = comment
        archive.writestr("game.txt", CAPICUA)
    assert [each.result for each in import_file(library, "a.zip", packed.getvalue())] == ["added"]
    assert library.tables.by_name() == {}


def test_a_table_needs_a_name_and_room_and_serves_the_terminal():
    library = Library(database := Database(usual_path()), database.owner_key)
    for number in range(MOST_TABLES):
        library.tables.save(f"Club {number}", CLUB)
    for name in (" ", "One more"):
        with pytest.raises(AdvisorError):
            library.tables.save(name, CLUB)
    assert advisor.records.read_rules(_with_saved_table(None, None, "club 3")) == CLUB


@pytest.mark.parametrize(
    ("tap", "bonus", "extra"), [("Use this rule", 25, ()), ("Keep this score", 0, (25, 0))]
)
def test_a_score_sheet_that_says_otherwise_is_one_tap(phone, tap, bonus, extra):
    opened(phone, CAPICUA).use("Our score sheet says otherwise").use("Or the score: Us", "71")
    game = phone.use(tap).tap("next").game
    assert (game.rules.both_ends_bonus, game.rounds[0].extra) == (bonus, extra)
    assert game.rounds[1].score == (71, 0)


def test_extra_points_move_the_later_rounds_and_can_be_taken_out(phone):
    opened(phone, CAPICUA + AGAIN).tap("goto:1.26").use("Our score sheet says otherwise")
    phone.use("Or the score: Them", "10").use("Keep this score")
    assert last_position(phone.game).score == (92, 10)
    phone.use("Or the score: Them", "0").use("Keep this score")
    assert (last_position(phone.game).score, phone.game.rounds[0].extra) == ((92, 0), ())


def test_a_pasted_record_is_cured_by_one_tap(phone):
    record = CAPICUA + NEXT_HAND + "start score: 71 0"
    phone.open("./games").use("A record as text", record).use("Use this rule")
    assert (phone.game.rules.both_ends_bonus, phone.game.rounds[1].score) == (25, (71, 0))


def test_a_bonus_is_shown_and_what_is_shown_can_be_read_again():
    end = advisor.parse("both ends bonus: 30\n" + CAPICUA + "extra: 0 5")
    shown = end.to_dict()
    assert shown["bonuses"] == [{"seat": "top", "kind": "both ends", "points": 30}]
    assert (shown["extra"], shown["score"]) == ([0, 5], [76, 5])
    going_on = advisor.parse(
        "rules: dominican\nhand: 2-1 1-1 5-3 5-4 4-4 6-5 3-3\nleader: right\nplays: 5-5 pass 5-2"
    )
    assert going_on.bonuses == (("left", "lead pass", 25),)
    assert advisor.parse(str(going_on)).score == going_on.score == (0, 25)


def test_a_tile_that_is_put_away_is_not_offered(phone):
    phone.open("./?new=plays&game=draw,removed:0-0").tap("tile:1-0 tile:0-0")
    assert [*map(str, phone.game.rounds[0].hand)] == ["1-0"]
    assert phone.regions["picker"].count("aria-disabled") == 1


def won_by_us():
    match = Match.begin(Rules.preset("jamaican"), 0)
    for seed in range(20):
        match = Match.begin(match.rules, seed)
        while turn := match.round.turn:
            moves = match.round.moves(match.held(turn))
            match = match.play_unchecked(moves[0].action if moves else match.when_stuck)
        if match.score == (1, 0):
            return game_of(match.record("bottom")), str(seed)
    raise AssertionError


def test_either_winner_may_lead_in_a_followed_match_and_in_play(phone):
    game, seed = won_by_us()
    mine = phone.open("./games").library
    start = phone.open(f"./?id={mine.add(game).id}").tap("next").regions["start"]
    assert [f"leader:{s}" in start for s in game.rules.clockwise] == [True, False, True, False]
    practice = mine.add(replace(game, seed=seed, against="novice"))
    assert phone.open(f"./play?id={practice.id}").tap("next").game.rounds[1].leader == "bottom"
    assert phone.tap("pass").game.rounds[1].leader == "top"
    assert phone.tap("undo").game.rounds[1].leader == "bottom"
