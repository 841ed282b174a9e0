"""The chance of winning the match from a score between rounds."""

import random
from itertools import product

import numpy as np
import pytest

import advisor
from advisor import Rules, disk
from advisor.analysis.simulation import match_equity
from advisor.analysis.workers import run_all
from tests.played_out import foretold, played_out, random_start
from tests.random_play import random_rules

CASES = {
    "rounds without a score": (
        "block",
        {"end_bonus": "one point", "stuck": "end", "target": 3},
        (0, 0),
    ),
    "three sides, exactly": ("fives-and-threes", {"players": 3}, (46, 58, 55)),
    "four sides, exactly": ("fives-and-threes", {"players": 4}, (59, 52, 57, 40)),
    "whoever scores first": ("all-fives", {}, (145, 145)),
    "three a play away": ("all-fives", {"players": 3}, (145, 145, 140)),
    "a few pips are a first score": (
        "all-fives",
        {"first_score": 20, "rounding": "none", "target": 10},
        (3, 0),
    ),
    "a high first score": ("all-fives", {"first_score": 25, "target": 60}, (0, 10)),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_the_chances_are_those_of_matches_played_out(case):
    preset, changes, score = CASES[case]
    rules = Rules.preset(preset, **changes)
    told = foretold(rules, score, "bottom")
    assert sum(told) == pytest.approx(1)
    assert told == pytest.approx(played_out(rules, score, "bottom", 2000), abs=0.06)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_so_they_are_under_random_rules(seed):
    rng = random.Random(f"chances {seed}")
    rules = next(each for each in iter(lambda: random_rules(rng), None) if 0 < each.target <= 30)
    score, leader = random_start(rules, rng)
    told = foretold(rules, score, leader)
    assert sum(told) == pytest.approx(1)
    assert told == pytest.approx(played_out(rules, score, leader, 1000), abs=0.07)


def test_a_target_that_cannot_be_reached_is_never_reached():
    rules = Rules.preset("all-fives", finish="exact")
    assert foretold(rules, (148, 20), "bottom") == [0, 1]
    assert foretold(rules, (148, 21), "bottom") == [0, 0]
    record = "rules: all-fives\nfinish: exact\nscore: 148 20\nhand: 6-4 5-0 3-3 2-1 6-1 4-1 4-0"
    assert {move.win for move in advisor.analyse(record, "beginner").moves} == {0}


@pytest.mark.parametrize(
    "rules",
    [
        Rules.preset(target=14),
        Rules.preset("block", target=40),
        Rules.preset("all-fives", target=120),
    ],
)
def test_the_table_equals_a_plain_sum_over_the_rounds(rules, monkeypatch):
    calls, fill = [], match_equity.fill_row
    monkeypatch.setattr(match_equity, "fill_row", lambda *a: calls.append(a) or fill(*a))
    ((chances,), *_), (kinds, _, waits, *_) = match_equity._built(rules, False), calls[0]
    plain, longest = np.zeros_like(chances), kinds.we_are_first.shape[1]
    for we_need, they_need in product(range(1, len(plain[0])), repeat=2):
        ours, theirs = we_need - kinds.ours, they_need - kinds.theirs
        we_reach, they_reach = kinds.our_plays >= we_need, kinds.their_plays >= they_need
        first = kinds.we_are_first[
            kinds.lead, min(we_need, longest) - 1, min(they_need, longest) - 1
        ]
        after = np.select(
            [we_reach & they_reach, we_reach | they_reach, (ours <= 0) | (theirs <= 0)],
            [first, we_reach, (1 + np.sign(theirs - ours)) / 2],
            plain[kinds.next_lead, ours.clip(0), theirs.clip(0)],
        )
        plain[:, we_need, they_need] = waits @ np.bincount(kinds.lead, kinds.share * after, 2)
    assert chances == pytest.approx(plain, abs=1e-12)


def test_the_table_is_built_once_for_many_callers_and_then_kept(tmp_path, monkeypatch):
    rules, built, build = Rules.preset(target=77), [], match_equity._built
    monkeypatch.setattr(disk, "CACHE", tmp_path)
    monkeypatch.setattr(match_equity, "_built", lambda *a: built.append(a) or build(*a))
    first, *others = run_all(lambda _: match_equity.win_table(rules, False), range(4), 4)
    assert all(other is first for other in others)
    match_equity._kept.cache_clear()
    assert (match_equity.win_table(rules, False).chances == first.chances).all()
    assert len(built) == 1
