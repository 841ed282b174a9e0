"""Text that a record does not use: its heading, and warnings where it looks like data."""

import json
import subprocess
import sys

import pytest

import advisor
from advisor import parse
from advisor.editing.exchange import shared_text
from advisor.text.samples import sample_names
from tests.records.test_typing import BOARD, PLAYS
from tests.records.test_whole_games import OUT
from tests.tapping import User

HAND = "hand: 6-5 5-4 4-3 4-2 4-0 3-1 0-0\n"
HEADING = "title: Final #2 <b>\ndate: 14 March 2026\nnames: South, West, North, East\n"


@pytest.mark.parametrize(
    ("record", "remedy"),
    [
        ("Current score: 48 - 37\n" + HAND, "'score: 48 37'"),
        ("48-37\n" + HAND, "'score: 48 37'"),
        ("We are ahead 48 to 37\n" + HAND, "'score: 48 37'"),
        (HAND + "# us 23, them 20", "'score: 23 20'"),
        (HAND + "# score 23-20", "'score: 23 20'"),
        (HAND + "# score: 4 21", "remove the #"),
        (HAND + "# leader: top", "remove the #"),
        ("Muggins\n" + HAND, "'rules: muggins'"),
        ("All Fives at the club\n" + HAND, "'rules: all-fives'"),
        ("Five-Up league night\n" + HAND, "no preset"),
        ("Fives and threes at the pub\n" + HAND, "'rules: fives-and-threes'"),
        ("Friday, anticlockwise\n" + HAND, "'direction: counter-clockwise'"),
        ("Friday, no spinner\n" + HAND, "'doubles: plain'"),
        ("Friday with branching doubles\n" + HAND, "'doubles: branching'"),
        ("Friday, draw limit of 2\n" + HAND, "'draw limit: 2'"),
        ("Club night to 100\n" + HAND, "'target: 100'"),
        (
            PLAYS + "final score: 30 28",
            "Line 5: 'final score' was not used, as the round is not over",
        ),
        (PLAYS + "laid down: left 9 pips", "'laid down' was not used"),
        (HAND + "# first to 100", "'target: 100'"),
        (HAND + "# three players", "'players: 3'"),
        ("Left passed on 0 and 2\n" + BOARD, "'passed: left 0 2'"),
        (BOARD + "# my partner has no sixes or fives", "'passed: top"),
        (BOARD + "# left has 4 tiles", "'tiles: left 4'"),
        (HAND + "# Top led", "'leader: top'"),
        (HAND + "plays: 2-2 #2 2-1", "'plays:'"),
        (HAND + "plays: 5-5 5-0 (10)", "write 1-0"),
        (HAND + "plays: 5-5 (10) 5-0 (10)", "like 1 more"),
        (BOARD.replace("right 3 1", "right 3 1 (2)"), "drop the brackets"),
        ("names: one, two\n" + HAND, "give 4 clockwise"),
        ("title: A\ntitle: B\n" + HAND, "give 'title' once"),
        ("title: " + "a" * 201 + "\n" + HAND, "cut to 200"),
    ],
)
def test_what_looks_like_data_gets_one_warning(record, remedy):
    (warning,) = parse(record).warnings
    assert remedy in warning


@pytest.mark.parametrize(
    "record",
    [
        "Friday night, 2026-03-14 21:30\n" + HAND,
        "Znif at the club\n" + HAND,
        "Muggins\nrules: muggins\n" + HAND,
        "title: Muggins\n" + HAND,
        "Five-Up league night\nrules: znif\n" + HAND,
        "Friday, clockwise, from 17 to 19\n" + HAND,
        "Friday, no spinner\ndoubles: plain\n" + HAND,
        OUT + "laid down: top 8 pips\nfinal score: 10 10",
        "Right passed on 3 and 1\n" + BOARD + "# the score is 4 to 21",
        PLAYS + "# right passed\n# Right led\n# we should score with 5-0 later\n# note: slow",
        HAND + "plays: 5-5 (+2) 5-0 (2 points)",
    ],
)
def test_what_agrees_with_the_record_or_is_prose_gets_none(record):
    assert parse(record).warnings == ()


def test_no_sample_has_a_warning():
    assert [name for name in sample_names() if advisor.sample(name).warnings] == []


def test_warnings_are_few_however_many_comments_there_are():
    assert len(parse(HAND + "# 48-37\n" * 5000).warnings) == 5


def test_the_heading_is_kept():
    position = parse(HEADING + PLAYS)
    names = {"bottom": "South", "left": "West", "top": "North", "right": "East"}
    for each in (
        position,
        parse(position.to_text()),
        parse(str(position)),
        position.at(2).play("4-1R"),
        parse(shared_text(User.of(position).tap("goto:1.5", "repair:delete").game)),
    ):
        assert (each.title, each.date, each.names) == ("Final #2 <b>", "14 March 2026", names)
    assert position == parse(PLAYS)
    assert "Final #2 &lt;b&gt;" in position._repr_html_()


def test_a_first_line_is_the_title_and_names_may_go_by_seat():
    position = parse("Club night\x1b[2J\nNames: Partner: North; me South\n" + HAND)
    assert position.title == "Club night[2J"
    assert position.names == {"bottom": "South", "top": "North"}


def test_python_and_the_notebook_show_warnings():
    position = parse("48-37\n" + PLAYS.replace("pass", "3-2"))
    advice = advisor.analyse(position, "beginner")
    for result in (position, advice, advisor.explain(advice), advisor.review(position, "beginner")):
        assert result.to_dict()["warnings"] == list(position.warnings)
        assert str(result).startswith("Warning: Line 1: '48-37'")
        assert "score: 48 37" in result._repr_html_()


def test_the_terminal_warns_beside_its_json():
    command = [sys.executable, "-m", "advisor.cli", "show", "-", "--json"]
    done = subprocess.run(command, input="Muggins\n" + HAND, capture_output=True, text=True)
    assert done.stderr == f"Warning: {json.loads(done.stdout)['warnings'][0]}\n"


def test_the_table_warns_until_told_that_it_was_seen():
    user = User.of("Muggins\n" + HAND)
    assert "rules: muggins" in user.text
    assert "rules: muggins" not in user.tap("noted").text
