"""A player's habits over many matches, and the reviews that are kept for them."""

import json
from dataclasses import replace
from datetime import date
from functools import cache, partial
from statistics import mean

import pytest

import advisor
from advisor.analysis.models import FAMILIES
from advisor.game.position import Heading
from advisor.records.positions import game_of
from advisor.storage.database import Database, new_key, usual_path
from advisor.storage.library import Library
from advisor.storage.transfer import stamped_text
from advisor.study.course.quiz import due_in
from advisor.study.habits import matches, running
from advisor.study.habits.report import Habits, Period
from advisor.study.habits.running import played_games
from advisor.views.words.habits import ladder, period_names, placing_line
from tests.random_play import states_of

LEVEL = "beginner"


@cache
def played(seed, game="znif", date=""):
    """A match in which everybody plays at random."""
    *_, last = states_of(advisor.Rules.preset(game), seed, rounds=3)
    text = last.record("bottom").to_text()
    return advisor.parse(f"date: {date}\n{text}" if date else text)


@pytest.fixture(autouse=True)
def reviews_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("advisor.disk.CACHE", tmp_path)


def reviewed_by(call):
    """How many matches a call had to review."""
    told = [0]
    call(progress=lambda done, _: told.append(done))
    return told[-1]


@pytest.mark.slow
def test_the_rate_is_that_of_the_reviews_and_the_parts_add_up():
    records = [played(seed) for seed in range(6)]
    found = advisor.habits(records, LEVEL)
    reviews = [advisor.review(each, LEVEL, others=False, face_up=False) for each in records]
    choices = [choice for review in reviews for choice in review.choices]
    assert found.rate.choices == len(choices) == found.table()["choices"].sum()
    assert found.rate.points == pytest.approx(mean(c.points_lost.size for c in choices), abs=0.01)
    for parts in (found.by_stage.values(), [period.rate for period in found.periods]):
        total = sum(part.points * part.choices for part in parts)
        assert total == pytest.approx(found.rate.points * len(choices))
    assert sum(len(h.mistakes) for h in found.by_cause) == sum(bool(c.grade) for c in choices)
    assert ladder(found) == []  # the built-in players had another judge
    assert placing_line(replace(found, level="champion")).id in (
        "habits.placing.between",
        "habits.placing.below",
    )
    json.dumps(found.to_dict(), allow_nan=False)


@pytest.mark.slow
def test_the_costliest_causes_come_with_positions_that_show_them():
    found = advisor.habits([played(seed) for seed in range(6)], LEVEL)
    costs = [habit.points for habit in found.costliest]
    assert (len(costs), costs) == (3, sorted(costs, reverse=True))
    for habit in found.to_dict()["habits"]:
        assert habit["text"].startswith("The better move ")
        example = habit["examples"][0]
        assert advisor.analyse(example["record"], LEVEL).find(example["played"]).behind > 0


def test_matches_are_in_order_of_date_and_of_one_game():
    records = [played(1, date="2026-05-02"), played(2, "muggins"), played(3, date="2026-03-14")]
    found = advisor.habits(records, LEVEL)
    assert ([m.date for m in found.matches], found.left_out) == (["2026-03-14", "2026-05-02"], 1)
    assert advisor.habits(records, LEVEL, rules="muggins").left_out == 2
    with pytest.raises(advisor.AdvisorError) as caught:
        advisor.habits(records, LEVEL, rules="diederich")
    assert caught.value.id == "habits.error.other-game"


def by(name, seed, game="znif"):
    record = played(seed, game)
    return replace(record, heading=Heading(names=(("bottom", name),) * bool(name)))


@pytest.mark.slow
def test_a_report_is_of_one_player():
    records = [
        by("Rana", 1),
        by("Sami", 2),
        by("sami", 3),
        by("", 4),
        by("Rana", 2, "muggins"),
        by("sami", 5),
    ]
    found = advisor.habits(records, LEVEL)
    assert (found.player, len(found.matches), found.left_out) == ("sami", 3, 0)
    assert found.to_dict()["other_players"] == {"Rana": 2, "-": 1}
    rana = advisor.habits(records, LEVEL, player="RANA", rules="znif")
    assert (rana.rate, rana.left_out) == (advisor.habits(records[0], LEVEL).rate, 1)
    assert advisor.habits(records, LEVEL, rules="muggins").player == "Rana"
    assert advisor.habits(records, LEVEL, player="-").rate == advisor.habits(records[3], LEVEL).rate
    with pytest.raises(advisor.AdvisorError, match=r"'Lina'.*sami.*Rana"):
        advisor.habits(records, LEVEL, player="Lina")


def test_matches_with_no_name_go_with_the_only_name():
    found = advisor.habits([by("Sami", 2), by("", 4)], LEVEL)
    assert (found.player, len(found.matches), found.other_players) == ("Sami", 2, ())


def test_runs_of_matches_on_one_day_are_named_by_their_numbers():
    first, last = Period("2026-03-14", "2026-03-14", 2, None), Period("2026-05-02", "", 1, None)
    assert period_names([first, first, last]) == ["1 to 2", "3 to 4", "5"]
    assert period_names([Period("2026-03-14", "2026-03-20", 2, None)]) == [
        "2026-03-14 to 2026-03-20"
    ]


def test_a_folder_is_reviewed_once_and_a_bad_file_is_passed_over(tmp_path, caplog):
    for seed in range(2):
        (tmp_path / f"{seed}.txt").write_text(played(seed).to_text())
    (tmp_path / "bad.txt").write_text("hand: 9-9")
    assert reviewed_by(lambda **more: advisor.habits(tmp_path, LEVEL, **more)) == 2
    assert "bad.txt" in caplog.text
    assert reviewed_by(lambda **more: advisor.habits(str(tmp_path), LEVEL, **more)) == 0
    next(tmp_path.glob("review-*")).write_text("spoilt")
    assert reviewed_by(lambda **more: advisor.habits(tmp_path, LEVEL, **more)) == 1


def test_a_game_that_was_downloaded_twice_counts_once_as_it_last_was(tmp_path):
    mine = Library(Database(usual_path()), new_key())
    game = mine.add(replace(game_of(played(1)), name="Before"))
    (tmp_path / "a.txt").write_text(stamped_text(mine.version(game.id)))
    with mine.editing(game) as history:
        history.push(replace(game_of(played(2)), name="After"))
    (tmp_path / "b.txt").write_text(stamped_text(mine.version(game.id)))
    for given in (tmp_path, [tmp_path / "b.txt", tmp_path / "a.txt"]):
        assert [match.name for match in advisor.habits(given, LEVEL).matches] == ["After"]


def test_a_saved_games_review_is_kept_until_its_plays_or_the_engine_change(monkeypatch):
    mine = Library(Database(usual_path()), new_key())
    game = mine.add(replace(game_of(played(1)), name="One"))
    mine.add(replace(game_of(played(2)), name="Two"))

    def run(**more):
        return running.habits_of(played_games(mine), mine, LEVEL, **more)

    assert (reviewed_by(run), reviewed_by(run)) == (2, 0)
    match = next(each for each in played_games(mine) if each.key == game.id)
    assert matches.kept(match, LEVEL, mine)
    assert not matches.kept(match, "legend", mine)
    assert not matches.kept(match._replace(record=replace(match.record, earlier=())), LEVEL, mine)
    assert not matches.kept(match, LEVEL, Library(mine.database, new_key()))
    monkeypatch.setattr(matches, "engine_stamp", lambda *_: "later")
    assert reviewed_by(run) == 2


@pytest.mark.parametrize("layer", ["analysis", "views"])
def test_a_review_is_made_again_by_changed_code(layer, change_engine):
    run = partial(advisor.habits, played(1), LEVEL)
    assert (reviewed_by(run), reviewed_by(run)) == (1, 0)
    change_engine(f"{layer}/__init__.py")
    assert reviewed_by(run) == 1


@pytest.mark.parametrize("family", FAMILIES)
def test_every_game_has_the_built_in_players_to_compare_with(family):
    rates = Habits(family, "champion", (), 0).levels
    assert rates["random"].points > rates["novice"].points > rates["champion"].points


def test_the_deal_and_the_play_account_for_the_result():
    review = advisor.review(advisor.sample("played-match"), LEVEL, face_up=False)
    lost = {each.seat: each.win_lost for each in review.summaries}
    luck = review.luck
    assert (luck.own, luck.partner) == pytest.approx((-lost["bottom"], -lost["top"]))
    assert luck.opponents == pytest.approx(lost["left"] + lost["right"])
    assert luck.start + luck.play + luck.deal == pytest.approx(review.timeline[-1].win)
    alone = advisor.review(advisor.sample("played-match"), LEVEL, others=False, face_up=False)
    assert (alone.luck.own, alone.luck.opponents) == (luck.own, None)


def test_what_is_due_is_of_the_main_player_and_of_matches_with_no_name():
    records = [by("Rana", 1), by("Sami", 2), by("sami", 3), by("", 4)]
    reviews = [advisor.habits(each, LEVEL).matches[0] for each in records]
    assert all(matches.mistakes_in([each]) for each in reviews)
    due = due_in(reviews, {}, date(2026, 3, 14))
    assert {each.match.player for each in due.mistakes.values()} == {"Sami", "sami", ""}


def test_progress_is_told_at_every_choice_so_that_a_long_match_can_be_cancelled():
    told = []
    found = advisor.habits(played(1), LEVEL, progress=lambda *figures: told.append(figures))
    assert (told.count((0, 1)), told[-1]) == (found.rate.choices + 1, (1, 1))
