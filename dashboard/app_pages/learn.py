"""The Learn page: what is due, the course, and one lesson with its worked position."""

from datetime import date

import streamlit as st

from advisor.analysis.levels import DEFAULT_LEVEL
from advisor.records import parse
from advisor.study.course.lessons import LESSONS
from advisor.study.course.progress import Answers, due_among, lesson_to_take, progress_in, repeated
from advisor.study.course.puzzles import example_of
from advisor.study.habits.findings import ReviewedMatch, mistakes_in
from advisor.study.habits.report import habits_in
from advisor.views.html.comparison import sentences_html
from advisor.views.html.course import idea_html, progress_html, rule_html, worked_html
from advisor.views.markup import card, prose, tag
from advisor.views.words import course as words
from advisor.views.words.habits import behaviour_title
from advisor.views.words.lessons import METHOD, TEXTS
from dashboard import address, results
from dashboard.panels.markup import show
from dashboard.reviews import saved_reviews
from dashboard.table.controls import banner, note, waiting
from dashboard.visitor import library


def due_panel(answers: Answers) -> None:
    matches, unreviewed = saved_reviews()
    if unreviewed:
        show(banner("Reviewing your games…", "Their mistakes come back as questions.", "wait"))
        return
    asked, today = repeated(mistakes_in(matches), answers), date.today()
    is_due = bool(due_among(asked, today))
    show(banner(words.due_line(asked, today), words.due_detail(asked, today), "answer" * is_due))
    if is_due and st.button("Answer what is due", type="primary", width="stretch"):
        address.go("quiz", **{"quiz-from": "habits"})
    habit_panel([match for match in matches if match.review.choices])


def habit_panel(matches: list[ReviewedMatch]) -> None:
    for behaviour in habits_in(matches, DEFAULT_LEVEL).behaviours[:1] if matches else ():
        title = f"Your costliest habit: {behaviour_title(behaviour).lower()}"
        show(card(title, tag("p", behaviour.text)))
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
            state = "✓" if each.is_done else f"{each.solved}/{each.puzzles}"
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
