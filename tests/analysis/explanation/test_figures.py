"""In any game, an explanation's figures are those of the analysis's own rollouts."""

import json
import random
from functools import cache

import numpy as np
import pytest

import advisor
from advisor.analysis import next_seat
from advisor.analysis.simulation.estimates import Estimates, Gap
from advisor.messages import say
from advisor.views.words.advice import headline
from tests.random_play import KINDS, rules_for, states_of
from tests.wording import says


@cache
def comparisons(kind, level="legend", rollouts=200, count=6):
    found = []
    for seed in range(count):
        rng = random.Random(seed)
        states = [match for match in states_of(rules_for(kind, rng), seed, 2) if match.round.turn]
        positions = [match.position(match.round.turn) for match in states]
        if choices := [position for position in positions if len(position.legal_moves()) > 1]:
            rank = "win" if seed % 3 == 2 else "points"
            advice = advisor.analyse(rng.choice(choices), level, rollouts=rollouts, rank=rank)
            found.append(advisor.explain(advice, advice.moves[-1]))
    return found


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("level", ["legend", "champion"])
def test_the_ledger_adds_up_to_the_analysiss_gap(kind, level):
    for comparison in comparisons(kind, level):
        data = json.loads(json.dumps(comparison.to_dict(), allow_nan=False))
        advice, (best, other) = comparison.advice, comparison.moves
        assert sum(row["first"] - row["second"] for row in data["ledger"]) == pytest.approx(
            data["gap"], abs=1e-9
        )
        if advice.rank == "points":
            assert data["gap"] == pytest.approx(other.behind, abs=1e-8)
            assert data["gap_stderr"] == pytest.approx(other.behind_stderr, abs=1e-5)
        assert data["win_gap"] == pytest.approx(best.win - other.win, abs=1e-9)
        for move, column in ((best, "first"), (other, "second")):
            assert sum(row[column] for row in data["ledger"]) == pytest.approx(move.expected)
        if advice.method != "solved":
            for move, line in zip(comparison.moves, comparison.lines, strict=True):
                for turn in line.turns[:1]:
                    assert (turn.scores, turn.stuck) == pytest.approx(
                        (move.reply.scores, move.reply.stuck)
                    )
        assert " ".join(data["sentences"][0].split()[:3]) in str(comparison)


@pytest.mark.parametrize("kind", KINDS)
def test_an_example_is_a_legal_record_with_its_stated_result(kind):
    for comparison in comparisons(kind)[:3]:
        position, sides = comparison.advice.position, comparison.advice.position.rules.sides
        for line in comparison.lines:
            typical, good, bad = line.examples
            assert bad.points <= typical.points <= good.points
            for example in line.examples:
                end = advisor.parse(example.to_dict()["record"])
                assert end.at(example.start) == position
                assert end.round.steps[example.start - 1].action == line.move.action
                gains = np.subtract(end.score, position.score)
                own = gains[position.rules.side_of(position.seat)]
                assert example.points == pytest.approx(own - (gains.sum() - own) / (sides - 1))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("level", ["legend", "champion"])
def test_no_seat_plays_a_tile_more_often_than_it_holds_it(kind, level):
    for comparison in comparisons(kind, level):
        advice = comparison.advice
        for line, scorers in zip(comparison.lines, comparison.replies, strict=True):
            for turn in line.turns[:1]:
                for play, chance in turn.replies:
                    held = 1 if isinstance(play, str) else advice.holdings[play.tile][turn.seat]
                    assert chance <= held + 1e-9
                can_draw = advice.position.round.draws_remain
                assert can_draw or turn.scores <= sum(each.chance for each in scorers) + 1e-9
        if hinge := comparison.hinge:
            mean = hinge.chance * hinge.gap_if + (1 - hinge.chance) * hinge.gap_else
            assert mean == pytest.approx(comparison.gap)


def test_a_dropped_moves_ledger_keeps_its_signs_and_has_its_value():
    advice = advisor.analyse(advisor.sample("tempting-score"), "champion", rollouts=800)
    comparison, worst = advisor.explain(advice, advice.moves[-1]), advice.moves[-1]
    traces = comparison.traces[1]
    assert abs(traces.mean(traces.points) - worst.expected) > 0.01
    assert sum(line.second for line in comparison.ledger) == pytest.approx(worst.expected)
    assert all(line.second <= 0 for line in comparison.ledger if line.seat in ("left", "right"))


def test_the_likely_replies_are_counted_from_the_rounds():
    for comparison in comparisons("znif", rollouts=50):
        holdings = comparison.advice.holdings
        for line, traces in zip(comparison.lines, comparison.traces, strict=True):
            firsts = [steps[1:2] for steps in traces.logs()]
            for play, chance in line.turns[0].replies if line.turns else ():
                if not isinstance(play, str):
                    share = firsts.count((play.code,)) / len(firsts)
                    with_tile = sum(each[0] >> 6 == play.tile.code for each in firsts) / len(firsts)
                    held = holdings[play.tile][next_seat(comparison.advice.position)]
                    assert chance == pytest.approx(share * min(held / with_tile, 1))


@pytest.mark.parametrize("size", [0.004, -0.004, 0.04])
def test_a_gap_too_small_to_write_is_no_verdict(size, monkeypatch):
    advice = advisor.analyse(advisor.sample("reading-the-plays"), "champion")
    monkeypatch.setattr(Estimates, "gap", lambda *_: Gap(size, 0.0))
    assert says(advisor.explain(advice).sentences[0], "reasons.verdict.nearly")
    assert "level with" in headline(advice)


def test_an_explanation_is_the_same_on_any_number_of_threads():
    position = advisor.sample("ends-only")
    one, two = (advisor.analyse(position, "champion", rollouts=400, threads=n) for n in (1, 2))
    assert advisor.explain(one).to_dict() == advisor.explain(two).to_dict()


def test_the_only_move_has_a_line_and_no_gap():
    advice = advisor.analyse("hand: 6-5 5-4 5-3 5-2 5-1 5-0 4-4\nleader: right\nplays: 6-6")
    comparison = advisor.explain(advice)
    assert comparison.sentences == (
        say("reasons.without.only", move="6-5 on the 6-6 (left or right)"),
    )
    assert (comparison.gap, comparison.reasons, comparison.ledger) == (None, (), ())
    assert [turn.seat for turn in comparison.lines[0].turns] == ["left", "top", "right"]


def test_the_waterfall_ends_at_the_gap():
    comparison = comparisons("znif")[0]
    *steps, total = comparison.plot().data[0].x
    assert sum(steps) == pytest.approx(total) == comparison.table()["difference"].sum()
    assert total == pytest.approx(comparison.gap)
