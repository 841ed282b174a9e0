"""The Learn page: what is due, the course, and one lesson with its worked position."""

from datetime import date

import streamlit as st

from advisor.records import parse
from advisor.study.course.lessons import LESSONS
from advisor.study.course.puzzles import Answers, example_of, lesson_to_take, progress_in
from advisor.study.course.quiz import due_in
from advisor.study.habits.report import Habits, by_player, habits_in
from advisor.table.controls import banner, note, waiting
from advisor.views.html.comparison import sentences_html
from advisor.views.html.course import idea_html, progress_html, rule_html, worked_html
from advisor.views.markup import card, prose, tag
from advisor.views.words import course as words
from advisor.views.words.habits import behaviour_title, scope_line
from advisor.views.words.lessons import METHOD, TEXTS
from dashboard import address, results
from dashboard.panels.markup import show
from dashboard.questions import saved_reviews
from dashboard.visitor import library


def due_panel(answers: Answers) -> None:
    matches, unreviewed = saved_reviews()
    if unreviewed:
        show(banner("Reviewing your games…", "Their mistakes come back as questions.", "wait"))
        return
    due = due_in(matches, answers, date.today())
    show(banner(*words.due_words(due), "answer" if due.places else ""))
    if due.places and st.button("Answer what is due", type="primary", width="stretch"):
        address.go("quiz", **{"quiz-from": "habits"})
    if by_player(matches):
        habit_panel(habits_in(matches))


def habit_panel(habits: Habits) -> None:
    for behaviour in habits.behaviours[:1]:
        title = f"Your costliest habit: {behaviour_title(behaviour).lower()}"
        show(card(title, tag("p", behaviour.text), note(scope_line(habits))))
        if st.button(f"Take its lesson: {TEXTS[behaviour.lesson].title}", width="stretch"):
            address.go("learn", lesson=behaviour.lesson)


def course() -> None:
    answers = library().answers()
    progress, next_up = {n: progress_in(n, answers) for n in LESSONS}, lesson_to_take(answers)
    left, right = st.columns(2, gap="medium")
    with left.container(gap="xsmall"):
        show(progress_html(progress.values()))
        if next_up:
            verb = "Go on with" if any(each.solved for each in progress.values()) else "Begin with"
            if st.button(f"{verb} “{TEXTS[next_up].title}”", type="primary", width="stretch"):
                address.go("learn", lesson=next_up)
        due_panel(answers)
    with right.container(key="lessons", gap="xsmall"):
        for number, (name, each) in enumerate(progress.items(), 1):
            state = "✓" if each.is_done else f"{len(each.solved)}/{each.puzzles}"
            if st.button(f"**{number}. {TEXTS[name].title}** *{state}*", key=name, width="stretch"):
                address.go("learn", lesson=name)
        show(note(words.HOW_IT_REPEATS))


def worked_position(name: str) -> None:
    position, settings = (
        parse(record := example_of(name)),
        address.Settings(rank=LESSONS[name].rank),
    )
    advice = results.later(results.analysis, position, settings)
    best = advice and advice.best
    comparison = best and results.later(results.explained, position, settings, str(best))
    if not (best and comparison):
        show(waiting("Setting up a position…"))
        return
    show(worked_html(name, position, best), card("Why", sentences_html(comparison)))
    if st.button("Open in Analyse"):
        address.open_choice({"record": record}, settings, str(best))


def lesson(name: str) -> None:
    number, progress = [*LESSONS].index(name) + 1, progress_in(name, library().answers())
    left, right = st.columns(2, gap="medium")
    with left.container(gap="xsmall"):
        title = f"Lesson {number} of {len(LESSONS)}: {TEXTS[name].title}"
        show(card(title, idea_html(name)), rule_html(name))
    with right.container(gap="xsmall"):
        worked_position(name)
        if st.button(words.start_label(progress), type="primary", width="stretch"):
            address.go("quiz", **{"quiz-from": "lesson"}, lesson=name)
        show(note(prose(METHOD)))


lesson(name) if (name := st.query_params.get("lesson", "")) in LESSONS else course()
