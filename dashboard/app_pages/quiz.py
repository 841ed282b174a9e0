"""The Quiz page: find the best move, in a puzzle, a dealt position or where you once went wrong."""

from dataclasses import replace
from datetime import date

import streamlit as st

from advisor.analysis.models import FAMILIES
from advisor.analysis.review.grading import Judgement
from advisor.editing.exercises.quiz import QuizView, Source
from advisor.editing.taps.kinds import Key
from advisor.errors import AdvisorError
from advisor.game.rules import Rules
from advisor.records import read_rules, write_rules
from advisor.storage.history import Saved
from advisor.study.course import quiz
from advisor.study.course.lessons import LESSONS
from advisor.study.course.puzzles import Progress
from advisor.study.course.quiz import Due, Question
from advisor.table.controls import ARM_KEYS, Regions, banner, button, note, row, waiting
from advisor.table.tiles import asking_where, own_hand
from advisor.views.html.course import moves_seen_html
from advisor.views.html.table import table_html
from advisor.views.markup import tag
from advisor.views.words import course as words
from advisor.views.words.habits import HABIT_NAMES
from advisor.views.words.lessons import TEXTS
from advisor.views.words.position import rules_line
from advisor.views.words.review import cost_line
from dashboard import address, results, sources, state
from dashboard.component import draw_table, take_taps
from dashboard.panels.markup import show
from dashboard.panels.rules import rules_panel
from dashboard.panels.why import why_panel
from dashboard.questions import slow_work
from dashboard.visitor import library

SOURCES: dict[Source, str] = {
    "dealt": "Deals",
    "mistakes": "Last game",
    "habits": "Due",
    "lesson": "Puzzles",
}


def first_view(source: Source, rules: Rules, lesson: str = "") -> QuizView:
    return quiz.first_view(source, rules, library().answers(), date.today(), lesson)


def arrive() -> tuple[QuizView, Saved | None]:
    given, source = st.query_params, address.chosen("quiz-from", SOURCES)
    view = first_view(source, read_rules(given.get("quiz-game", "")), given.get("lesson", ""))
    number = address.whole_number(given.get("quiz", str(view.number)), "The question")
    if source == "habits":
        habit, family = (
            address.chosen("habit", ["", *HABIT_NAMES]),
            address.chosen("habit-game", ["", *FAMILIES]),
        )
        view = replace(view, habit=habit, family=family, player=given.get("habit-player", ""))
    saved = sources.named_game()
    if not saved or not sources.is_played_match(saved):
        saved = sources.latest_game(None, sources.is_played_match)
    return replace(view, number=number, answer=given.get("answer", "")), saved


def parameters_of(view: QuizView, saved: Saved | None) -> dict[str, str]:
    """A saved game is named only where it is asked about, as it may be deleted."""
    is_named = saved and (view.source == "mistakes" or not saved.id)
    return (sources.link_to(saved) if saved and is_named else {}) | {
        "quiz-from": "" if view.source == "dealt" else view.source,
        "quiz-game": "" if view.rules == Rules.preset() else write_rules(view.rules),
        "habit": view.habit,
        "habit-game": view.family,
        "habit-player": view.player,
        "lesson": view.lesson,
        "quiz": str(view.number),
        "answer": view.answer,
    }


def link_to(question: Question, saved: Saved | None) -> dict[str, str]:
    """To its position in Analyse."""
    mistake = question.mistake
    if isinstance(mistake, Judgement):
        return (sources.link_to(saved) if saved else {}) | {"at": f"{mistake.round}.{mistake.play}"}
    if mistake:
        return {"id": mistake.match.key, "at": f"{mistake.choice.round}.{mistake.choice.play}"}
    return {"record": question.advice.position.to_text()}


def question_table(view: QuizView, question: Question, saved: Saved | None) -> Regions:
    position, judged = question.advice.position, question.judged(view)
    origin = words.origin_line(view, question, saved.game.label if saved else "")
    flag = {"banner": None, "flag": tag("p.flag", origin) if origin else None}
    if view.waiting in position.hand and view.waiting:
        return flag | asking_where(position, view.waiting, tells=not question.asks_for_count)
    if judged is None:
        hint = view.lesson and TEXTS[view.lesson].hint
        return flag | {
            "banner": banner("Find the best move", hint or "Tap a tile to answer."),
            "board": table_html(position),
            "hand": own_hand(position),
            "controls": row(button("Skip", Key.NEXT)),
        }
    verdict = "✓ Correct" if judged.played == judged.best else "✓ Good enough"
    verdict, look = ("✗ Not the best", "problem") if judged.grade else (verdict, "answer")
    onward = button("Next", Key.NEXT, "primary", data_home=True)
    return flag | {
        "banner": banner(verdict, cost_line(judged), look, onward),
        "board": table_html(position, judged.best.action),
        "hand": own_hand(position, judged.best.tile, is_picture=True),
        "controls": row(button("Open in Analyse", Key.OPEN)),
    }


def ways_on(view: QuizView, is_finished: bool, end: Progress | None) -> QuizView:
    """From a lesson's puzzles, or from the end of any questions."""
    if end and not end.is_done and st.button("Try the unsolved ones", width="stretch"):
        return quiz.unsolved_view(view, end)
    later = [*LESSONS][[*LESSONS].index(view.lesson) + 1 :] if view.lesson else []
    for name in later[:1] if is_finished else ():
        if st.button(f"Next lesson: {TEXTS[name].title}", type="primary", width="stretch"):
            address.go("learn", lesson=name)
    if view.lesson and st.button("Read the lesson again", width="stretch"):
        address.go("learn", lesson=view.lesson)
    if is_finished and st.button("All lessons", width="stretch"):
        address.go("learn")
    return view


def options(view: QuizView) -> QuizView:
    if answers := library().answers():
        right = sum(answer.is_right for answer in answers.values())
        show(note(f"{right} of {len(answers)} right at the first try."))
    source = st.segmented_control(
        "Questions from",
        list(SOURCES),
        default=view.source,
        required=True,
        format_func=SOURCES.__getitem__,
    )
    rules = rules_panel(view.rules) if source == "dealt" else view.rules
    if source and (source, rules) != (view.source, view.rules):
        return first_view(source, rules)
    if view.is_narrowed:
        show(note(" ".join(words.narrowing_lines(view))))
        if st.button("Ask about all mistakes"):
            return first_view(view.source, view.rules)
    return view


def main() -> None:
    visit, mine, today = state.visit(arrive), library(), date.today()
    found: Question | Progress | Due | AdvisorError | None
    top = waiting("Looking for a position…")
    try:
        found = quiz.question_for(visit.view, mine.answers(), today, slow_work(visit.saved))
    except AdvisorError as error:
        found, top = error, banner("No question to ask", str(error))
    question = found if isinstance(found, Question) else None
    end = found if isinstance(found, Progress) else None
    if question:
        visit.view = replace(visit.view, number=question.number)
    elif end:
        top = banner(*words.end_words(visit.view.lesson, end))
    elif isinstance(found, Due):
        top = banner(*words.due_words(found))
    number = visit.view.number
    taps = take_taps(visit, lambda view, tap: quiz.after_tap(view, tap, question, mine, today))
    if visit.view.number != number:
        st.rerun()
    visit.show_in_address(parameters_of(visit.view, visit.saved))
    judged = question and question.judged(visit.view)
    if question and Key.OPEN in taps:
        settings = address.Settings(question.advice.level, question.advice.rank)
        address.open_choice(link_to(question, visit.saved), settings, visit.view.answer)
    left, right = st.columns(2, gap="medium")
    with left:
        regions: Regions = (
            question_table(visit.view, question, visit.saved) if question else {"banner": top}
        )
        draw_table(visit, regions, ARM_KEYS | {"n": Key.NEXT})
    with right.container(gap="xsmall"):
        with st.container(key="explanation", gap="xsmall"):
            if judged and question and question.lesson:
                show(moves_seen_html(question.lesson, judged.position, judged.best))
            if judged:
                why_panel(results.explain_advice(judged.advice, judged.played))
        if (view := options(ways_on(visit.view, bool(found and not question), end))) != visit.view:
            visit.view = view
            st.rerun()
        if question:
            show(note(rules_line(question.advice.position.rules), "."))


main()
