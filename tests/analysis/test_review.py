"""Reviews, the face-up view, and practice."""

import json
import random
from dataclasses import replace
from functools import cache

import pytest

import advisor
from advisor.analysis.levels import LEVELS
from advisor.analysis.review import practice
from advisor.analysis.review.grading import judge, thresholds_for
from advisor.analysis.review.hindsight import Hindsight, judge_face_up
from advisor.game.match import Match
from advisor.game.rules import PRESETS
from tests.random_play import KINDS, rules_for, states_of

MATCH = advisor.sample("played-match")
ROUND = replace(MATCH.earlier[2], earlier=())


@cache
def reviewed(position):
    return advisor.review(position, rollouts=200)


def test_a_review_never_uses_tiles_shown_later():
    hidden = replace(ROUND, shown={})
    assert reviewed(hidden).to_dict()["choices"] == reviewed(ROUND).to_dict()["choices"]
    assert (reviewed(hidden).others, reviewed(hidden).face_up) == ((), {})
    assert {c.position.seat for c in reviewed(ROUND).others} == {"left", "top", "right"}
    assert len(reviewed(ROUND).face_up) == len(reviewed(ROUND).choices) > 0


def test_each_choice_is_the_analysis_of_its_moment():
    for choice in reviewed(ROUND).choices:
        advice = advisor.analyse(ROUND.at(choice.play), "champion", rollouts=200)
        assert choice.points_lost.size == pytest.approx(advice.find(choice.played).behind)


def test_a_match_is_graded_only_beyond_the_error_and_ends_decided():
    review = advisor.review(MATCH, "legend", others=False, face_up=False)
    json.dumps(review.to_dict(), allow_nan=False)
    limits = thresholds_for(MATCH.rules)
    assert review.mistakes
    for choice in review.choices:
        losses = zip((choice.points_lost, choice.win_lost), limits, strict=True)
        real = any(loss.size > 2 * loss.stderr and loss.size >= least[0] for loss, least in losses)
        assert real or not choice.grade
        assert min(choice.points_lost.size, choice.win_lost.size) >= 0
    assert [m.severity for m in review.mistakes] == sorted(
        (m.severity for m in review.mistakes), reverse=True
    )
    for choice, data in zip(review.choices, review.to_dict()["choices"], strict=True):
        assert bool(data["reason"]) == bool(choice.grade)
        if choice.reason:
            assert (choice.reason.move, choice.reason.other) == (choice.best, choice.played)
            assert (data["reason"], data["reason_kind"]) == (choice.reason.text, choice.reason.kind)
    assert review.mistakes[0].reason.text in " ".join(str(review).split())
    assert review.timeline[0].win == pytest.approx(0.5, abs=0.05)
    assert review.timeline[-1].win == 0


def test_a_large_loss_within_the_error_gets_no_grade():
    position = advisor.sample("tempting-score")
    worst = advisor.analyse(position).moves[-1]
    assert judge(advisor.analyse(position), worst).grade == "blunder"
    hasty = [judge(advisor.analyse(position, seed=seed, rollouts=4), worst) for seed in range(20)]
    unsure = [j for j in hasty if j.points_lost.is_close and j.win_lost.is_close]
    assert max(j.points_lost.size for j in unsure) > 3
    assert {j.grade for j in unsure} == {None}


@pytest.mark.parametrize("kind", KINDS)
def test_hindsight_gives_each_seat_the_hand_it_really_had(kind):
    known = 0
    for seed in range(8):
        states = list(states_of(rules_for(kind, random.Random(seed)), seed))
        hindsight = Hindsight(states[-1].position("bottom"))
        assert hindsight.all_known
        for index, step in enumerate(states[-1].round.steps):
            if step.action.tile and (then := hindsight.position(step.seat, index)):
                assert then.held == states[index].held(step.seat)
                assert advisor.parse(then.to_text()).hand == then.hand
                shown = hindsight.face_up(then)
                assert not shown or all(states[index].held(s) == t for s, t in shown.shown.items())
                known += 1
    assert known > 40


def plain_minimax(match):
    """Bottom's side's lead at the end of the round."""
    if match.round.is_over:
        return match.score[0] - match.score[1]
    seat = match.round.turn
    actions = [move.action for move in match.round.moves(match.held(seat))] or [match.when_stuck]
    best = min if match.rules.side_of(seat) else max
    return best(plain_minimax(match.play_unchecked(action)) for action in actions)


def late_in_the_round(rules, seed):
    return [match for match in states_of(rules, seed) if sum(match.round.table.sizes) >= 11][-1]


def solved_values(match):
    """Each move's face-up value, checked against plain minimax."""
    position = match.position(match.round.turn)
    position = replace(position, shown={seat: match.held(seat) for seat in position.lacks})
    sign, lead = -1 if match.rules.side_of(position.seat) else 1, match.score[0] - match.score[1]
    values = []
    for move in position.legal_moves():
        view = judge_face_up(position, move, LEVELS["legend"], 0, 1)
        value = view.values[str(move)]
        assert value == sign * (plain_minimax(match.play_unchecked(move.action)) - lead)
        values += [value] if view.solved else []
    return values


def test_face_up_values_are_those_of_plain_minimax():
    matches = [
        late_in_the_round(advisor.Rules.preset(first_score=5 + 5 * (seed % 2)), seed)
        for seed in range(10)
    ]
    assert sum(len(solved_values(match)) for match in matches if not match.round.is_over) > 10


def test_the_solver_stops_at_the_target_under_finish_at_once():
    changed = 0
    for seed in range(10):
        usual = late_in_the_round(advisor.Rules.preset(), seed)
        if not usual.round.is_over:
            rules = advisor.Rules.preset(finish="at once", target=max(usual.score) + 2)
            changed += solved_values(late_in_the_round(rules, seed)) != solved_values(usual)
    assert changed >= 3


def test_what_cannot_be_reviewed():
    with pytest.raises(advisor.AdvisorError, match="no plays"):
        advisor.review(advisor.sample("late-spinner"))
    with pytest.raises(advisor.AdvisorError, match="above novice"):
        advisor.review(MATCH, "novice")


@pytest.mark.parametrize("name", PRESETS)
def test_a_round_against_the_ai_repeats_and_can_be_reviewed(name):
    def played():
        match = Match.begin(advisor.Rules.preset(name), 5)
        while match.round.turn:
            level = "novice" if match.round.turn == "bottom" else "beginner"
            match = match.play_unchecked(practice.ai_action(match, level))
        return match.record("bottom")

    assert played() == played()
    review = advisor.review(played(), rollouts=20)
    assert review.choices
    assert len(review.table()) == len(review.choices) + len(review.others)


@pytest.mark.parametrize("name", ["znif", "muggins"])
def test_a_quiz_has_one_clearly_best_move(name):
    advice = practice.quiz(advisor.Rules.preset(name), 4)
    again = advisor.analyse(advice.position, "champion", seed=9)
    assert again.best.move == advice.best.move
    assert len(again.moves) >= 3
    assert not again.moves[1].close
