"""The samples, and that each one's lesson is true."""

from functools import cache
from itertools import takewhile
from pathlib import Path

import pytest

from advisor import Tile, parse, sample
from advisor.analysis.engine import analyse
from advisor.game.rules import PRESETS
from advisor.messages import say
from advisor.text.samples import sample_names, sample_text
from tests.wording import refused

ROOT = Path(__file__).parents[2]
at_both_levels = pytest.mark.parametrize("level", ["legend", "champion"])


@cache
def advice_on(name, level):
    return analyse(sample(name), level, rollouts=1250)


def assert_clearly_best(advice, move):
    assert str(advice.best) == move
    assert all(other.behind > 3 * other.behind_stderr for other in advice.moves[1:])


def test_every_file_is_listed_and_documented():
    files = sorted(path.stem for path in (ROOT / "sample_positions").glob("*.txt"))
    assert files == sorted(sample_names())
    manual = (ROOT / "docs" / "records.md").read_text("utf-8")
    assert [name for name in files if f"`{name}`" not in manual] == []


def test_znif_comes_first_and_every_preset_has_a_sample():
    states = [sample(name).rules.name for name in sample_names()]
    assert states[:10] == ["znif"] * 10
    assert set(states) == set(PRESETS)


@pytest.mark.parametrize("name", sample_names())
def test_a_sample_is_ready_to_use(name):
    position = sample(name)
    assert position.turn == (None if name == "played-match" else "bottom")
    assert parse(position.to_text()) == position
    comment = takewhile(lambda line: line.startswith("#"), sample_text(name).splitlines())
    lesson = say(f"samples.lesson.{name}")
    assert lesson.split() == " ".join(line.removeprefix("#") for line in comment).split()
    assert len(lesson) > 80


@pytest.mark.parametrize("name", ["opening-led", "../x"])
def test_an_unknown_sample(name):
    with refused():
        sample(name)


@at_both_levels
@pytest.mark.parametrize(
    ("name", "move"),
    [
        ("tempting-score", "4-3U"),
        ("pass-changes-move", "2-0D"),
        ("opening-lead", "5-5"),
        ("opening-shortcut", "2-2"),
        ("late-spinner", "5-5R"),
        ("block", "6-1D"),
        ("ends-only", "4-0D"),
        ("all-fives-draws", "6-1R"),
        ("bones-first-score", "6-0U"),
        ("muggins-for-three", "6-4R"),
        ("diederich-branching", "4-0@4"),
        ("close-the-block", "3-0L"),
        ("puerto-rico-pass", "0-0L"),
        ("worthless-score", "6-3L"),
    ],
)
def test_the_move_that_a_sample_teaches_is_clearly_best(name, move, level):
    assert_clearly_best(advice_on(name, level), move)


@at_both_levels
def test_the_tempting_score_is_answered(level):
    advice = advice_on("tempting-score", level)
    tempting = advice.find("4-3L")
    assert (tempting.points, advice.best.points, advice.best.reply.scores) == (2, 0, 0)
    assert tempting.reply.scores > 0.25


@at_both_levels
def test_without_the_pass_another_move_is_best(level):
    record = sample_text("pass-changes-move").replace("passed: top 3 6\n", "")
    assert_clearly_best(analyse(record, level, rollouts=1250), "4-0D")
    advice = advice_on("pass-changes-move", level)
    assert sorted(chances["top"] for chances in advice.holdings.values())[-4:] == pytest.approx(
        [1] * 4
    )
    assert advice.best.endings.we_win_block > 0.99


def test_the_shortcut_is_named():
    assert advice_on("opening-shortcut", "legend").shortcut == Tile(2, 2)
    assert advice_on("opening-lead", "legend").shortcut is None


@at_both_levels
def test_the_blocks_are_won(level):
    assert advice_on("block", level).best.endings.we_win_block > 0.85
    assert advice_on("close-the-block", level).best.endings.we_win_block > 0.85
    assert advice_on("diederich-branching", level).best.endings.we_win_block > 0.99


@at_both_levels
def test_near_51_the_match_is_not_the_points(level):
    advice = advice_on("finish-near-51", level)
    safe, other = advice.find("3-0L"), advice.find("3-0U")
    assert safe.reply.scores == 0
    assert safe.win > 1.7 * other.win
    assert safe.expected < other.expected + 0.3


def test_only_champion_reads_the_plays():
    assert_clearly_best(advice_on("reading-the-plays", "legend"), "4-4D")
    advice = advice_on("reading-the-plays", "champion")
    assert_clearly_best(advice, "6-3U")
    assert advice.holdings[Tile(6, 6)]["left"] > 0.7


def test_a_score_that_would_pass_61_is_worth_nothing():
    position = sample("worthless-score")
    void = position.find_move("3-0R")
    assert (position.score, void.count, void.points) == ((55, 51), 15, 0)
    earlier = sample_text("worthless-score").replace("51 45", "21 45")
    assert str(analyse(earlier, "champion", rollouts=600).best) == "3-0R"


def test_a_five_does_not_open_the_score_in_bones():
    fives = [m for m in sample("bones-first-score").legal_moves() if m.count == 5]
    assert {(str(move), move.points) for move in fives} == {("4-3L", 0), ("1-0U", 0)}


def test_the_user_must_draw():
    position = sample("all-fives-must-draw")
    assert position.legal_moves() == []
    assert position.play("draw=4-0").tiles["bottom"] == 7


def test_the_played_match_is_complete():
    position = sample("played-match")
    assert (position.score, len(position.earlier)) == ((47, 51), 3)
    for ended in (*position.earlier, position):
        assert ended.dealer.total == 1


@pytest.mark.parametrize(
    ("name", "bonuses"),
    [
        ("dominican-all-pass", {"all pass": 25}),
        ("brazilian-both-ends", {"both ends": 2, "double": 1}),
    ],
)
def test_the_last_two_ones_earn_their_bonuses(name, bonuses):
    assert_clearly_best(advice_on(name, "legend"), "2-1R")
    end = sample(name).play("2-1R").play("pass").play("pass").play("pass").play("1-1L")
    assert (end.result.winner, dict(end.plays[-1].bonuses)) == (0, bonuses)


def test_top_must_draw_again():
    assert_clearly_best(advice_on("draw-again", "legend"), "5-4L")
    after = sample("draw-again").play("5-4L")
    assert {*after.open_ends.values()} == {*after.lacks["top"]}
