"""Reviews, the face-up view, and practice."""

import json
import random
from dataclasses import replace
from functools import cache

import pytest

import advisor
from advisor.analysis.review import practice
from advisor.analysis.review.grading import judge, thresholds_for
from advisor.analysis.review.hindsight import Hindsight
from advisor.editing.exercises.practice import Practice, new_match
from advisor.game.match import Match
from advisor.game.notation import write_action
from advisor.game.rules import PRESETS
from advisor.records.practice import NEXT_ROUND
from advisor.views.words.review import cost_line
from tests.random_play import KINDS, rules_for, states_of

MATCH = advisor.sample("played-match")
ROUND = replace(MATCH.earlier[2], earlier=())


@cache
def reviewed(position):
    return advisor.review(position, rollouts=200)


@pytest.mark.slow
def test_a_review_never_uses_tiles_shown_later():
    hidden = replace(ROUND, shown={})
    assert reviewed(hidden).to_dict()["choices"] == reviewed(ROUND).to_dict()["choices"]
    assert (reviewed(hidden).others, reviewed(hidden).face_up) == ((), {})
    assert {c.position.seat for c in reviewed(ROUND).others} == {"left", "top", "right"}
    assert len(reviewed(ROUND).face_up) == len(reviewed(ROUND).choices) > 0


def test_each_choice_is_the_analysis_of_its_moment():
    for choice in reviewed(ROUND).choices:
        advice = advisor.analyse(ROUND.at(choice.play), "champion", rollouts=200)
        loss = advice.gap(choice.best, choice.played).size
        assert choice.points_lost.size == pytest.approx(max(loss, 0))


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


@pytest.mark.slow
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


def test_a_loss_is_measured_against_the_move_that_is_named():
    position = MATCH.at("4.20")
    advice = advisor.analyse(position, "champion")
    assert advice.best_by("points") != advice.best_by("win")
    for move in advice.moves:
        choice = judge(advice, move)
        assert choice.points_lost.size == pytest.approx(
            max(choice.best.expected - move.expected, 0)
        )
        assert choice.win_lost.size == pytest.approx(max(choice.best.win - move.win, 0))
    assert "points" not in cost_line(judge(advice, advice.find("6-3")))


def test_the_warning_in_practice_has_the_figures_of_the_review():
    """It ranks by the match, and has to know the earlier rounds for the others' styles."""
    game = Practice(new_match(advisor.Rules.preset(), "warning", "novice", warns=True))
    while len(game.match.earlier) < 1 or len(game.position.legal_moves()) < 2:
        match = game.match
        if match.round.is_over:
            game = game.played(NEXT_ROUND)
            continue
        action = practice.ai_action(match, "novice")
        game = game.played(write_action(action, match.round.layout.is_empty))
    advice = advisor.analyse(game.position, "champion", rollouts=100, rank="win")
    warned, after = judge(advice, advice.moves[-1]), game.played(str(advice.moves[-1]))
    review = advisor.review(after.position, rollouts=100, others=False, face_up=False)
    assert warned.points_lost.size > 0
    assert cost_line(warned) == cost_line(review.choices[-1])


def test_what_cannot_be_reviewed():
    with pytest.raises(advisor.AdvisorError) as caught:
        advisor.review(advisor.sample("late-spinner"))
    assert caught.value.id == "analysis.no-plays"
    with pytest.raises(advisor.AdvisorError) as caught:
        advisor.review(MATCH, "novice")
    assert caught.value.id == "analysis.no-rollouts.review"


@pytest.mark.slow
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
