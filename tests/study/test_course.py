"""The lessons' rules of thumb, their puzzles, and what comes back."""

import random
from datetime import date, timedelta

import pytest

import advisor
from advisor.storage.answers import after_answer
from advisor.study.course.figures import figures
from advisor.study.course.lessons import LESSONS, Option
from advisor.study.course.progress import lesson_to_take, progress_in, repeated
from advisor.study.course.puzzles import clearly_best, example_of, puzzles_of, teaches
from advisor.study.habits.behaviours import BEHAVIOURS
from advisor.views.words.course import due_detail, due_line
from advisor.views.words.lessons import TEXTS, exception_line, rule_line

TODAY = date(2027, 3, 14)
every_lesson = pytest.mark.parametrize("lesson", LESSONS)


def answered(*results):
    answer = None
    for days, is_right in results:
        answer = after_answer(answer, is_right, TODAY + timedelta(days))
    return answer


def test_every_lesson_has_its_words_and_figures_and_every_behaviour_a_lesson():
    assert list(TEXTS) == list(figures()) == list(LESSONS)
    assert {each.lesson for each in BEHAVIOURS.values()} <= {*LESSONS, None}
    records = [record for name in LESSONS for record in (*puzzles_of(name), example_of(name))]
    assert len(set(records)) == len(records) == 16 * len(LESSONS)


@every_lesson
def test_a_puzzle_is_a_record_in_which_the_rule_visibly_picks_one_move(lesson):
    for record in (*puzzles_of(lesson), example_of(lesson)):
        position = advisor.parse(record)
        assert (position.to_text(), position.turn) == (record, "bottom")
        split = LESSONS[lesson].split(position)
        assert not LESSONS[lesson].is_exception(split)
        assert all(TEXTS[lesson].look(Option(position, move)) for move in position.legal_moves())
        (chosen,) = map(TEXTS[lesson].look, split.chosen)
        rivals = [each for each in split.others if each.move.points == split.chosen[0].move.points]
        assert chosen not in map(TEXTS[lesson].look, rivals)


@every_lesson
def test_a_sample_of_the_puzzles_has_one_clear_move_for_the_lessons_reason(lesson):
    for record in (example_of(lesson), *random.Random(lesson).sample(puzzles_of(lesson), 2)):
        advice = advisor.analyse(record, "champion", rank=LESSONS[lesson].rank)
        best = clearly_best(advice, lesson)
        assert teaches(advice, best, lesson)
        chosen = LESSONS[lesson].split(advice.position).chosen
        assert best.action in [option.move.action for option in chosen]
        again = advisor.analyse(record, "champion", seed=9, rollouts=600)
        assert again.best_by(LESSONS[lesson].rank).action == best.action


@every_lesson
def test_a_rule_beats_a_guess_and_fails_more_in_its_exception(lesson):
    usual, exception = figures()[lesson].usual, figures()[lesson].exception
    assert usual.right - usual.right_ci > usual.by_chance
    assert usual.gain > usual.gain_ci
    assert exception.right + exception.right_ci < usual.right - usual.right_ci
    assert f"right in {usual.right:.0%} ±" in rule_line(lesson)
    assert f"only {exception.right:.0%} ±" in exception_line(lesson)


def test_the_rules_see_what_a_player_would_count():
    position = advisor.sample("tempting-score")
    tempting, quiet = (Option(position, position.find_move(move)) for move in ("4-3L", "4-3U"))
    assert TEXTS["counting"].look(tempting) == "3+4+3 = 10"
    assert (quiet.danger, quiet.own_ends, tempting.net) == (0, [4, 4, 4], 6 - tempting.danger)
    assert TEXTS["control"].look(quiet) == "3 ends with your number: three 4s"
    assert {"2-0", "5-2"} == {*map(str, tempting.scorers)}
    assert LESSONS["counting"].split(position).chosen[0].move == tempting.move


def test_progress_goes_to_the_first_untried_puzzle_and_then_to_those_missed():
    first, second = puzzles_of("counting")[:2]
    answers = {first: answered((0, True)), second: answered((0, False))}
    assert progress_in("counting", answers) == (1, 15, 3)
    assert lesson_to_take(answers) == "counting"
    answers = dict.fromkeys(puzzles_of("counting"), answered((0, True))) | answers
    assert (progress_in("counting", answers), lesson_to_take(answers)) == ((14, 15, 2), "scoring")
    assert lesson_to_take(answers | {puzzles_of("blocking")[0]: answered((0, True))}) == "blocking"


def test_only_what_was_missed_comes_back_and_the_words_say_when():
    answers = {"known": answered((0, True)), "missed": answered((0, False))}
    assert due_line(repeated([], answers), TODAY) == "1 question is due"
    answers["missed"] = answered((0, False), (0, True), (1, True))
    asked = repeated([], answers)
    assert due_line(asked, TODAY + timedelta(3)) == "Nothing is due"
    assert due_detail(asked, TODAY + timedelta(1)).startswith("The next comes back in 3 days.")
    assert due_line(asked, TODAY + timedelta(4)) == "1 question is due"
    answers["missed"] = answered((0, False), *((day, True) for day in (0, 1, 4, 11, 32)))
    assert due_detail(repeated([], answers), date.max) == "1 of 1 mistake learned for good."
