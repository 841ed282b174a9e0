"""Winning chances and advice with bonuses, hands won and streaks."""

from itertools import product

import numpy as np
import pytest

import advisor
from advisor import Rules
from advisor.analysis.levels import checked_rules
from advisor.analysis.models import family_of
from advisor.analysis.simulation import Gap, match_equity
from advisor.core.game.settlement import NOBODY
from advisor.core.search.match_equity import win_chance
from advisor.core.search.rollout import OUTCOME
from tests.played_out import foretold, played_out
from tests.random_play import states_of


def chances_from(rules, rounds, monkeypatch):
    """`rounds` are as likely as each other: the winner, counted from the leader, and its points."""
    monkeypatch.setattr(match_equity, "_ROUNDS", len(rounds))
    outcomes = np.zeros(len(rounds), OUTCOME)
    for outcome, (winner, points) in zip(outcomes, rounds, strict=True):
        outcome["bonus"][winner], outcome["leader"] = points, winner
    monkeypatch.setattr(match_equity, "play_rounds", lambda *_: outcomes)
    table = match_equity._built(rules, False)
    return lambda *score, leader=0: win_chance(rules.kernel, table, (*score, 0, 0)[:4], leader, 0)


@pytest.mark.parametrize("target", [1, 6, 600])
def test_a_streak_is_won_by_every_hand_left_or_else_from_a_fresh_start(target, monkeypatch):
    rules = Rules.preset("jamaican", target=target)
    chance = chances_from(rules, [(0, 1), (0, 1), (0, 1), (1, 1), (0, 0)], monkeypatch)
    for needed in range(1, min(target, 7)):
        assert chance(target - needed, 0) == pytest.approx(0.5 + 0.75**needed / 2)
        assert chance(0, target - needed) == pytest.approx(0.5 - 0.25 * 0.75 ** (needed - 1) / 2)
    assert chance(0, 0) == pytest.approx(0.5 + (0.75 - 0.25) * 0.75 ** (target - 1) / 2)
    assert chance(0, 0, leader=NOBODY) == pytest.approx(0.5)
    assert (chance(target, 0), chance(0, target), chance(target - 1 or 1, 1)) == (1, 0, 0.5)


def test_a_bonus_shortens_a_streak(monkeypatch):
    rounds = [*product((0, 1), (1, 2))]
    chance = chances_from(Rules.preset("jamaican", double_bonus=1), rounds, monkeypatch)
    assert chance(4, 0) == pytest.approx(0.5 + (1 / 4 + 1 / 4 * 1 / 2) / 2)


def test_among_three_a_streak_lasts_until_all_have_won(monkeypatch):
    rules = Rules.preset("jamaican", players=3, target=2)
    chance = chances_from(rules, [(0, 1), (1, 1), (2, 1)], monkeypatch)
    assert [chance(1, 1, 0), chance(1, 0, 0), chance(0, 1, 1), chance(1, 1, 1)] == pytest.approx(
        [4 / 9, 17 / 27, 1 / 9, 1 / 3]
    )


CASES = {
    "a streak of three sides": (
        "jamaican",
        {"players": 3, "hand_size": 9, "removed": "0-0", "double_bonus": 1, "target": 4},
        (3, 2, 0),
    ),
    "hands with bonuses, exactly": ("brazilian", {"finish": "exact"}, (4, 5)),
    "a bonus that ends the match": (
        "dominican",
        {"finish": "at once", "all_pass_bonus": 30, "target": 40},
        (15, 10),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_the_chances_are_those_of_matches_played_out(case):
    preset, changes, score = CASES[case]
    rules = Rules.preset(preset, **changes)
    told = foretold(rules, score, "bottom")
    assert sum(told) == pytest.approx(1)
    assert told == pytest.approx(played_out(rules, score, "bottom", 2000), abs=0.035)


def test_a_bonus_smaller_than_a_count_of_five_is_not_rounded_away():
    assert match_equity._step_of(Rules.preset("all-fives", double_bonus=2)) == 1
    assert match_equity._step_of(Rules.preset("all-fives", double_bonus=25)) == 5


@pytest.mark.parametrize(("level", "method"), [("beginner", "sampled"), ("champion", "solved")])
def test_going_out_against_a_streak_is_worth_a_fresh_start(level, method):
    rules = Rules.preset("jamaican", players=2, hand_size=14)
    turns = (m.position(m.round.turn) for m in states_of(rules, 11, 3) if m.round.turn)
    last_tiles = (each for each in turns if len(each.hand) == 1 and each.legal_moves())
    position = next(p for p in last_tiles if p.score[1 - rules.side_of(p.seat)])
    advice = advisor.analyse(position, level, rollouts=20)
    assert advice.method == method
    assert (advice.best.expected, advice.best.endings.won) == pytest.approx((1, 1))
    assert advice.best.win == pytest.approx(0.5)


@pytest.mark.parametrize(("preset", "is_even"), [("jamaican", False), ("block", True)])
def test_a_small_gap_matters_where_hands_are_counted(preset, is_even):
    advice = advisor.analyse(f"rules: {preset}\nhand: 6-6 6-4 5-0 3-3 2-1 6-1 4-1", "novice")
    assert advice.is_even(Gap(0.1, 0.001), "points") == is_even


@pytest.mark.parametrize(
    ("rules", "family"),
    [
        *((name, name) for name in ("draw", "dominican", "jamaican", "brazilian")),
        ("puerto-rico, both ends bonus: 25", "block"),
        ("draw, players: 3", "draw"),
        ("draw, keep: 14", "block-2"),
        ("block, end bonus: hand won", "brazilian"),
        ("brazilian, players: 3", "jamaican"),
        ("dominican, scoring: fives", "znif-pips"),
    ],
)
def test_a_table_uses_the_nearest_family(rules, family):
    assert family_of(checked_rules(rules)) == family
