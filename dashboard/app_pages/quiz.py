"""The Quiz page: find the best move, in a puzzle, a dealt position or where you once went wrong."""

from dataclasses import replace
from datetime import date
from functools import partial

import streamlit as st

from advisor.editing.exercises.quiz import QuizView
from advisor.editing.taps.kinds import Key
from advisor.pages import quiz as page
from advisor.pages import work
from advisor.study.course import quiz
from advisor.study.course.puzzles import Progress
from advisor.study.course.quiz import Question
from advisor.views.blocks import note
from advisor.views.words import course as words
from advisor.views.words.position import rules_line
from dashboard import address, state
from dashboard.component import draw_table, take_taps
from dashboard.panels import exploring
from dashboard.widgets import draw, rules_panel, show


def options(view: QuizView, found: page.Found) -> QuizView:
    request, names = state.request(), page.SOURCES
    end = found if isinstance(found, Progress) else None
    if end and not end.is_done and st.button("Try the unsolved ones", width="stretch"):
        return quiz.unsolved_view(view, end)
    draw(page.ways_on(request, view, found))
    source = st.segmented_control(
        "Questions from", names, default=view.source, required=True, format_func=names.__getitem__
    )
    rules = rules_panel(view.rules) if source == "dealt" else view.rules
    if source and (source, rules) != (view.source, view.rules):
        return page.first_view(request, source, rules)
    if view.is_narrowed:
        show(note(" ".join(words.narrowing_lines(view))))
        if st.button("Ask about all mistakes"):
            return page.first_view(request, view.source, view.rules)
    return view


def main() -> None:
    visit, request, today = state.visit(page.arrive), state.request(), date.today()
    found = page.find(request, visit.view, visit.saved)
    if question := found if isinstance(found, Question) else None:
        visit.view = replace(visit.view, number=question.number)
    number, mine = visit.view.number, request.library
    taps = take_taps(visit, lambda view, tap: quiz.after_tap(view, tap, question, mine, today))
    if (view := visit.view).number != number:
        st.rerun()
    visit.show_in_address(page.parameters_of(view, visit.saved))
    if question and Key.OPEN in taps:
        address.go(page.link_to(view, question, visit.saved))
    left, right = st.columns(2, gap="medium")
    with left:
        draw_table(visit, page.regions(view, found, visit.saved), page.KEYS)
    with right.container(gap="xsmall"):
        with st.container(key="explanation", gap="xsmall"):
            if question and (judged := question.judged(view)):
                lines = exploring.for_why(
                    partial(work.explain_advice, judged.advice, judged.played)
                )
                draw(page.explanation(view, question), widgets=lines)
        if (other := options(view, found)) != view:
            visit.view = other
            st.rerun()
        show(question and note(f"{rules_line(question.advice.position.rules)}."))


main()
