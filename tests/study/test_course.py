"""The lessons' rules of thumb, their puzzles, and what comes back."""

import random
import shutil
from datetime import date, timedelta

import pytest

import advisor
from advisor.messages import say
from advisor.storage.library import after_answer
from advisor.study.course import puzzles
from advisor.study.course.lessons import COURSES, LEADS, LESSONS, Option, figures
from advisor.study.course.puzzles import (
    all_puzzles,
    example_of,
    lesson_to_take,
    progress_in,
    puzzles_of,
)
from advisor.study.course.quiz import due_in
from advisor.study.habits.behaviours import BEHAVIOURS
from advisor.views.words.lessons import (
    LOOKS,
    due_words,
    exception_line,
    lesson_words,
    parts_of,
    rule_line,
)
from advisor.views.words.study import way_words
from benchmarks import puzzles as mining
from benchmarks.puzzles import clearly_best, teaches
from benchmarks.rules_of_thumb import RULES, SAYINGS, net

TODAY = date(2027, 3, 14)
every_lesson = pytest.mark.parametrize("lesson", LESSONS)


def records_of(lesson):
    return [puzzle.record for puzzle in puzzles_of(lesson)]


def answered(*results):
    answer = None
    for days, is_right in results:
        answer = after_answer(answer, is_right, TODAY + timedelta(days))
    return answer


def test_every_lesson_has_its_words_and_figures_and_every_behaviour_a_lesson():
    assert list(LOOKS) == list(RULES) == list(LESSONS)
    assert [each for name in LESSONS for each in parts_of(name, "saying")] == list(SAYINGS)
    for name in LESSONS:
        assert all(lesson_words(name, part) for part in ("idea.1", "rule", "exception", "hint"))
    assert list(figures()) == [*LESSONS, *SAYINGS]
    for index, course in enumerate(COURSES.values()):
        assert {each.lessons[index] for each in BEHAVIOURS.values()} <= {*course, "", None}
    records = [record for name in LESSONS for record in (*records_of(name), example_of(name))]
    assert len(set(records)) == len(records) == 16 * len(LESSONS)
    assert len(all_puzzles()) == 15 * len(LESSONS)


@every_lesson
def test_a_puzzle_is_a_record_in_which_the_rule_visibly_picks_one_move(lesson):
    for record in (*records_of(lesson), example_of(lesson)):
        position = advisor.parse(record)
        assert (position.to_text(), position.turn) == (record, "bottom")
        assert lesson in COURSES[position.rules.name]
        split = RULES[lesson].split(position)
        assert not RULES[lesson].is_exception(split)
        assert all(LOOKS[lesson](Option(position, move)) for move in position.legal_moves())
        (chosen,) = map(LOOKS[lesson], split.chosen)
        rivals = [each for each in split.others if each.move.points == split.chosen[0].move.points]
        assert chosen not in map(LOOKS[lesson], rivals)


@pytest.mark.slow
@every_lesson
def test_a_sample_of_the_puzzles_has_one_clear_move_for_the_lessons_reason(lesson):
    for record in (example_of(lesson), *random.Random(lesson).sample(records_of(lesson), 2)):
        advice = advisor.analyse(record, "champion", rank=LESSONS[lesson])
        best = clearly_best(advice, lesson)
        assert teaches(advice, best, lesson)
        chosen = RULES[lesson].split(advice.position).chosen
        assert best.action in [option.move.action for option in chosen]
        again = advisor.analyse(record, "champion", seed=9, rollouts=600)
        assert again.best_by(LESSONS[lesson]).action == best.action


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
    assert LOOKS["counting"](tempting) == "3+4+3 = 10"
    assert (quiet.danger, quiet.own_ends, net(tempting)) == (0, [4, 4, 4], 6 - tempting.danger)
    assert LOOKS["control"](quiet) == say("learn.look.own", ends="three 4s")
    assert {"2-0", "5-2"} == {*map(str, tempting.scorers)}
    assert RULES["counting"].split(position).chosen[0].move == tempting.move


def test_the_lessons_lead_as_openings_does():
    assert tuple(map(way_words, LEADS)) == advisor.load_study().rules_of_thumb.rules
    position = advisor.parse(
        "start score: 10 48\nhand: 6-4 3-3 5-3 3-1 3-0 6-2 2-0\nleader: bottom"
    )
    assert len(position.legal_moves()) == 7
    assert [name for name in COURSES["znif"] if RULES[name].split(position)] == []


def test_progress_goes_to_the_first_untried_puzzle_and_then_to_those_missed():
    ids, right = [puzzle.id for puzzle in puzzles_of("counting")], answered((0, True))
    answers = {ids[0]: right, ids[1]: answered((0, False))}
    assert progress_in("counting", answers) == ({1}, 15, 3)
    assert lesson_to_take("znif", answers) == "counting"
    answers = dict.fromkeys(ids, right) | answers
    assert progress_in("counting", answers) == ({1, *range(3, 16)}, 15, 2)
    assert lesson_to_take("znif", answers) == "scoring"
    assert lesson_to_take("znif", answers | {puzzles_of("blocking")[0].id: right}) == "blocking"


def test_mining_again_keeps_the_progress_in_every_puzzle(tmp_path, monkeypatch):
    before, folder = puzzles_of("doubles"), shutil.copytree(puzzles.FOLDER, tmp_path / "shipped")
    answers = {puzzle.id: answered((0, False), (0, True)) for puzzle in before}

    def still_holds(lesson, record):
        """All but one do, written another way."""
        found = mining.Found((-len(record),), f"{record}# again\n", ())
        return None if record == before[3].record else found

    for module in (puzzles, mining):
        monkeypatch.setattr(module, "FOLDER", folder)
    monkeypatch.setattr(mining, "still_holds", still_holds)
    monkeypatch.setattr(mining, "mined", lambda _: iter([mining.Found((0,), "new", ())]))
    try:
        mining.main("doubles")
        assert progress_in("doubles", answers) == ({*range(1, 16)}, 15, 1)
        assert [*due_in([], answers, TODAY).mistakes] == [each.id for each in before]
        assert [each.record == "new" for each in puzzles_of("doubles")] == [
            n == 3 for n in range(15)
        ]
    finally:
        puzzles_of.cache_clear()


def test_only_what_was_missed_comes_back_and_the_words_say_when():
    answers = {"known": answered((0, True)), "missed": answered((0, False))}
    assert due_in([], answers, TODAY) == ({"missed": None}, [0], 0, 0)
    answers["missed"] = answered((0, False), (0, True), (1, True))
    due = due_in([], answers, TODAY + timedelta(1))
    assert (due.places, due.wait) == ([], 3)
    assert due_words(due)[1].startswith(say("quiz.due.wait", count=3))
    assert due_in([], answers, TODAY + timedelta(4)).places == [0]
    answers["missed"] = answered((0, False), *((day, True) for day in (0, 1, 4, 11, 32)))
    assert due_in([], answers, date.max) == ({"missed": None}, [], 1, None)
