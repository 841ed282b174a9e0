"""The explorer, studies, and the study that ships."""

import json
import shutil
from itertools import combinations
from math import comb

import pandas as pd
import pytest

import advisor
from advisor.records import read_tiles
from advisor.study.openings.explorer import swapped
from advisor.study.openings.results import SHIPPED, shipped_situations, shipped_study
from advisor.study.openings.rows import hand_number, sampled_hand, shortcut_hands
from tests.wording import refused

STRONG, WEAK = "6-6 6-5 6-4 6-3 6-2 3-2 1-0", "6-6 4-4 3-3 2-2 1-1 6-1 5-2"


def test_hands_are_numbered_once_each():
    every = {sum(1 << tile for tile in tiles) for tiles in combinations(range(28), 3)}
    assert {hand_number(n, 3) for n in range(comb(28, 3))} == every


def test_a_sample_has_no_hand_twice_and_favours_no_tile():
    sample = [sampled_hand(1, index, 7) for index in range(3000)]
    assert len(set(sample)) == 3000
    for tile in range(28):
        assert sum(hand >> tile & 1 for hand in sample) == pytest.approx(750, abs=95)
    assert len({sampled_hand(1, index, 3) for index in range(3276)}) == 3276


def test_the_shortcut_hands():
    assert len(shortcut_hands(7)) == 7 * (15 * 210 + 6 * 21 + 1)


def test_the_explorer_ranks_every_lead_and_places_the_hand():
    strong, weak = (advisor.opening(hand, level="beginner") for hand in (STRONG, WEAK))
    assert len(strong.advice.moves) == 7
    assert strong.better_than > 0.8 > 0.2 > weak.better_than


@pytest.mark.slow
def test_replies_to_a_lead():
    forced = advisor.opening("6-3 6-1 5-5 4-2 2-0 1-1 0-0", "6-6", first_round=True, rollouts=300)
    assert [move.move for move in forced.advice.moves] == ["6-3L", "6-1L"]
    assert not forced.advice.read_plays
    assert advisor.opening(STRONG, "5-5", rollouts=20).advice.read_plays
    with pytest.raises(advisor.AdvisorError):
        advisor.opening(STRONG, "6-6")
    with pytest.raises(advisor.AdvisorError):
        advisor.opening(STRONG, "5-5", first_round=True)


@pytest.mark.slow
def test_the_standing_follows_the_value_of_the_advised_lead():
    hands = "6-6 6-4 6-1 5-5 3-2 2-1 1-0", "6-6 6-4 6-1 4-2 3-2 2-1 1-0"
    for level in ("legend", "champion"):
        with_it, without = (advisor.opening(hand, level=level) for hand in hands)
        gain = without.advice.best.expected - with_it.advice.best.expected
        assert gain * (without.better_than - with_it.better_than) > 0


@pytest.mark.slow
def test_a_later_seat_plays_after_the_plays_given():
    hand = "6-1 5-5 4-3 3-2 2-0 1-1 0-0"
    found = advisor.opening(hand, after="6-6 6-3", first_round=True, rollouts=20)
    position = found.advice.position
    assert (position.turn, position.tiles) == (
        "bottom",
        {"bottom": 7, "left": 7, "top": 6, "right": 6},
    )
    assert {str(move.tile) for move in found.advice.moves} == {"6-1", "4-3", "3-2"}
    same = advisor.opening(hand, "6-6", after="6-3", first_round=True, rollouts=20)
    assert same == found


@pytest.mark.parametrize(
    "given",
    [
        {"after": "6-6 5-1"},
        {"after": "pass"},
        {"after": "5-5 5-1 5-2 5-3"},
        {"after": "4-4 6-4"},
        {"first_round": True},
        {"score": "51 3"},
        {"score": 30},
    ],
)
def test_a_situation_that_cannot_be_is_refused(given):
    with refused():
        advisor.opening(STRONG, level="novice", **given)


@pytest.mark.slow
def test_the_score_changes_the_lead():
    hand = "6-4 3-3 5-3 3-1 3-0 6-2 2-0"
    assert str(advisor.opening(hand).advice.best) == "3-3"
    for score in ("40 49", (40, 49)):
        advice = advisor.opening(hand, score=score).advice
        assert (str(advice.best), advice.position.score) == ("6-4", (40, 49))


def test_swapping_a_tile():
    old, new = read_tiles("1-0 5-5")
    assert set(swapped(read_tiles(STRONG), old, new)) ^ set(read_tiles(STRONG)) == {old, new}
    with refused():
        swapped(read_tiles(STRONG), new, old)


@pytest.mark.parametrize(
    ("rules", "level"),
    [("znif", "legend"), ("diederich", "champion"), ("muggins, players: 3", "novice")],
)
def test_a_study_is_parquet_with_its_settings_beside_it(tmp_path, rules, level):
    rollouts = None if level == "novice" else 20
    study = advisor.study_openings(12, tmp_path, rules, level, 3, rollouts=rollouts)
    rows, settings = (
        pd.read_parquet(tmp_path),
        json.loads((tmp_path / "_settings.json").read_text()),
    )
    assert (len(rows), rows["hand"].nunique(), rows["best"].sum()) == (
        12 * study.rules.hand_size,
        12,
        12,
    )
    assert (settings["level"], settings["seed"], settings["rules"]) == (
        level,
        3,
        study.rules.to_dict(),
    )
    assert settings["version"]
    assert study.table()["hands"].sum() == study.table(by_suit=True)["hands"].sum() == len(rows)
    if rollouts:
        assert list(rows["expected"]) == pytest.approx(
            list((rows["half_a"] + rows["half_b"]) / 2), abs=0.011
        )
        assert (rows["half_a"] != rows["half_b"]).any()


def test_a_folder_takes_one_run_only(tmp_path):
    advisor.study_openings(3, tmp_path / "a", level="novice")
    for change in ({"hands": "all"}, {"level": "beginner"}, {"seed": 1}, {"rules": "bones"}):
        with refused():
            advisor.study_openings(**{"hands": 3, "level": "novice"} | change, out=tmp_path / "a")
    with refused():
        advisor.study_openings(3, tmp_path, level="novice")
    with refused():
        advisor.study_openings(3, tmp_path / "a" / "_settings.json", level="novice")
    (tmp_path / "a" / "part-000001.parquet").write_text("spoilt")
    with refused():
        advisor.load_study(tmp_path / "a").table()


def test_the_shipped_study_is_whole_and_this_engine_made_it(tmp_path):
    study = advisor.load_study()
    assert study.rows["hand"].nunique() == study.settings["hands"] >= 20_000
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 3_000_000
    assert study.table(suit_behind=[0, 1])["hands"].sum() == (study.rows["suit_behind"] <= 1).sum()
    again = advisor.study_openings(
        2, tmp_path, level=study.settings["level"], seed=study.settings["seed"]
    )
    pd.testing.assert_frame_equal(again.rows, study.rows.head(14))
    assert len(study.plot().data[0].y) == 28


@pytest.mark.parametrize("name", [n for n, each in shipped_situations().items() if each.plays])
def test_each_shipped_study_of_a_later_seat_is_what_its_name_says(name):
    study, situation = shipped_study(name), shipped_situations()[name]
    assert (study.situation, study.settings["level"]) == (situation, "champion")
    assert not study.rows["hand"].str.contains(str(situation.lead)).any()
    assert (study.rows["after"].str.count(" ") == situation.turn - 2).all()
    own, *_, at_random = study.rules_of_thumb.losses
    assert own.loss + own.ci < at_random.loss - at_random.ci


@pytest.mark.parametrize("game", ["all-fives", "block"])
def test_a_study_of_the_lead_ships_for_other_games(game):
    study = advisor.load_study(rules=game)
    own, *_, at_random = study.rules_of_thumb.losses
    assert (study.rules, study.situation.turn) == (advisor.Rules.preset(game), 1)
    assert own.loss + own.ci < at_random.loss - at_random.ci
    assert ("score" in str(study).lower() + str(study.rules_of_thumb)) == (game != "block")


def test_a_study_takes_a_list_of_hands_and_a_score(tmp_path):
    listed = [STRONG, read_tiles(WEAK), STRONG]
    study = advisor.study_openings(listed, tmp_path / "a", score="30 49", rollouts=20)
    assert [set(hand.split()) for hand in study.rows["hand"].unique()] == [
        set(STRONG.split()),
        set(WEAK.split()),
    ]
    best = study.rows[study.rows["best"]]
    assert list(best["win"]) == list(study.rows.groupby("hand", sort=False)["win"].max())
    assert advisor.load_study(tmp_path / "a").rows.equals(study.rows)
    with refused():
        advisor.study_openings([STRONG, "6-6 5-5"], tmp_path / "b")
    with refused():
        advisor.study_openings(listed, tmp_path / "a", score="49 30", rollouts=20)


def test_a_study_of_a_later_seat_keeps_hands_that_must_pass(tmp_path):
    study = advisor.study_openings(60, tmp_path, lead="6-6", first_round=True, rollouts=4)
    passes = study.rows[study.rows["lead"] == "pass"]
    assert set(passes["hand"]) == {hand for hand in study.rows["hand"] if "6" not in hand} != set()
    assert "pass" not in set(study.table()["lead"])


def test_a_saved_study_opens_the_same_and_another_file_is_refused(tmp_path):
    study = advisor.study_openings(5, tmp_path / "a", lead="5-5", turn=3, rollouts=4)
    study.save(tmp_path / "a.parquet")
    again = advisor.load_study(tmp_path / "a.parquet")
    assert (again.settings, again.situation) == (study.settings, study.situation)
    pd.testing.assert_frame_equal(again.rows, study.rows)
    (tmp_path / "b.parquet").write_text("hand: 6-6")
    for other in (tmp_path / "b.parquet", tmp_path / "a" / "part-000000.parquet"):
        with refused():
            advisor.load_study(other)


def test_a_study_is_found_by_a_relative_path_and_under_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "me"))
    study = advisor.study_openings(2, "~/run", level="novice")
    study.save("~/run.parquet")
    assert [each.name for each in tmp_path.iterdir()] == ["me"]
    for path in ("~/run", "~/run.parquet", "me/run", "me/run.parquet"):
        assert list(advisor.load_study(path).rows["hand"]) == list(study.rows["hand"])
    with refused():
        advisor.load_study("run")


def test_a_study_with_too_many_rows_is_called_that(monkeypatch, tmp_path):
    monkeypatch.setattr("advisor.study.openings.rows.MOST_ROWS", 1000)
    with refused():
        advisor.load_study(shutil.copy(SHIPPED / "leads.parquet", tmp_path))


def test_under_an_exact_finish_a_hand_and_a_study_rank_by_winning_chance(tmp_path):
    game = "fives-and-threes"
    study = advisor.study_openings(4, tmp_path, game, "beginner")
    rows = study.rows
    assert study.ranks_by_win
    assert list(rows.loc[rows["best"], "win"]) == list(
        rows.groupby("hand", sort=False)["win"].max()
    )
    assert advisor.opening(rows["hand"][0], rules=game, level="beginner").advice.rank == "win"


def test_at_a_score_the_standing_is_in_winning_chance():
    """Five short of the target, a lead that scores wins, whatever else the hand holds."""
    weak, strong = (
        advisor.opening(hand, rules="all-fives", level="beginner", score="145 145")
        for hand in ("5-0 6-1 6-2 4-2 3-1 2-0 4-3", "6-6 5-5 6-4 6-3 6-2 6-1 6-0")
    )
    assert weak.advice.best.expected < strong.advice.best.expected
    assert weak.better_than == strong.better_than > 0.5
