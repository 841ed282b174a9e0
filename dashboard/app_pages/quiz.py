"""The Quiz page: find the best move, in a puzzle, a dealt position or where you once went wrong."""

from dataclasses import replace
from datetime import date

import streamlit as st

from advisor.analysis.advice import Advice
from advisor.analysis.review.grading import Judgement, judge
from advisor.editing.exercises.quiz import QuizView, Source, after_quiz_tap
from advisor.editing.taps.kinds import AnyTap, Key
from advisor.errors import AdvisorError
from advisor.game.rules import Rules
from advisor.records import read_rules, write_rules
from advisor.storage.history import Saved
from advisor.study.course.lessons import LESSONS
from advisor.study.course.progress import lesson_of, lesson_to_take, progress_in, solved_in
from advisor.views.html.course import moves_seen_html
from advisor.views.html.table import table_html
from advisor.views.markup import Markup, tag
from advisor.views.words.habits import HABIT_NAMES
from advisor.views.words.lessons import TEXTS
from advisor.views.words.position import rules_line
from advisor.views.words.review import cost_line
from dashboard import address, results, sources, state
from dashboard.panels.markup import show
from dashboard.panels.rules import rules_panel
from dashboard.panels.why import why_panel
from dashboard.questions import Finished, Question, question_for
from dashboard.table.component import ARM_KEYS, draw_table, take_taps
from dashboard.table.controls import banner, button, note, row, waiting
from dashboard.table.tiles import asking_where, own_hand
from dashboard.visitor import library

SOURCES: dict[Source, str] = {
    "dealt": "Deals",
    "mistakes": "Last game",
    "habits": "Due",
    "lesson": "Puzzles",
}
QUESTIONS_A_DAY = 1000


def first_view(source: Source, rules: Rules, lesson: str = "") -> QuizView:
    """Each day starts on other dealt positions. Deals and puzzles go on after those answered."""
    answers = library().answers()
    if source == "lesson":
        lesson = lesson if lesson in LESSONS else lesson_to_take(answers) or next(iter(LESSONS))
        progress = progress_in(lesson, answers)
        solved = frozenset() if progress.is_done else solved_in(lesson, answers)
        return QuizView(source, progress.next_puzzle, rules, lesson=lesson, solved=solved)
    today = date.today().toordinal() * QUESTIONS_A_DAY + len(answers)
    return QuizView(source, today if source == "dealt" else 0, rules)


def arrive() -> tuple[QuizView, Saved | None]:
    given, source = st.query_params, address.chosen("quiz-from", SOURCES)
    view = first_view(source, read_rules(given.get("quiz-game", "")), given.get("lesson", ""))
    number = address.whole_number(given.get("quiz", str(view.number)), "The question")
    habit = given.get("habit", "")
    habit = habit if source == "habits" and habit in HABIT_NAMES else ""
    saved = sources.named_game()
    if not saved or not sources.is_played_match(saved):
        saved = sources.latest_game(None, sources.is_played_match)
    return replace(view, number=number, habit=habit, answer=given.get("answer", "")), saved


def parameters_of(view: QuizView, saved: Saved | None) -> dict[str, str]:
    """A saved game is named only where it is asked about, as it may be deleted."""
    is_named = saved and (view.source == "mistakes" or not saved.id)
    return (sources.link_to(saved) if saved and is_named else {}) | {
        "quiz-from": "" if view.source == "dealt" else view.source,
        "quiz-game": "" if view.rules == Rules.preset() else write_rules(view.rules),
        "habit": view.habit,
        "lesson": view.lesson,
        "quiz": str(view.number),
        "answer": view.answer,
    }


def judgement(view: QuizView, advice: Advice) -> Judgement | None:
    answer = view.answer_to(advice.position)
    return next((judge(advice, move) for move in advice.moves if str(move) == answer), None)


def question_table(view: QuizView, question: Question) -> dict[str, Markup | None]:
    position, judged = question.advice.position, judgement(view, question.advice)
    flag = {"banner": None, "flag": tag("p.flag", question.origin) if question.origin else None}
    if view.waiting in position.hand and view.waiting:
        return flag | asking_where(position, view.waiting)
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


def ways_on(view: QuizView, is_finished: bool) -> QuizView:
    """From a lesson's puzzles, or from the end of any questions."""
    if is_finished and view.lesson:
        is_done = progress_in(view.lesson, library().answers()).is_done
        if not is_done and st.button("Try the unsolved ones", width="stretch"):
            return first_view(view.source, view.rules, view.lesson)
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
    if view.habit:
        show(note("Only one habit is asked: ", tag("b", HABIT_NAMES[view.habit]), "."))
        if st.button("Ask about all mistakes"):
            return first_view(view.source, view.rules)
    return view


def main() -> None:
    visit, mine = state.visit(arrive), library()
    try:
        found = question_for(visit.view, visit.saved)
    except AdvisorError as error:
        found = Finished("No question to ask", str(error))
    question = found if isinstance(found, Question) else None
    top = banner(*found) if isinstance(found, Finished) else waiting("Looking for a position…")
    if question and question.number is not None:
        visit.view = replace(visit.view, number=question.number)
    number = visit.view.number

    def after_tap(view: QuizView, tap: AnyTap) -> QuizView:
        shown = question.advice if question and view.number == number else None
        view = after_quiz_tap(view, tap, shown.position if shown else None)
        if shown and (judged := judgement(view, shown)):
            record = shown.position.to_text()
            mine.add_answer(record, not judged.grade, date.today(), bool(lesson_of(record)))
        return view

    taps = take_taps(visit, after_tap)
    if visit.view.number != number:
        st.rerun()
    visit.show_in_address(parameters_of(visit.view, visit.saved))
    judged = question and judgement(visit.view, question.advice)
    if question and Key.OPEN in taps:
        settings = address.Settings(question.advice.level, question.advice.rank)
        address.open_choice(question.link, settings, visit.view.answer)
    left, right = st.columns(2, gap="medium")
    with left:
        regions = question_table(visit.view, question) if question else {"banner": top}
        draw_table(visit, regions, ARM_KEYS | {"n": Key.NEXT})
    with right.container(gap="xsmall"):
        with st.container(key="explanation", gap="xsmall"):
            if judged and (lesson := lesson_of(judged.position.to_text())):
                show(moves_seen_html(lesson, judged.position, judged.best))
            if judged:
                why_panel(results.explain_advice(judged.advice, judged.played))
        if (view := options(ways_on(visit.view, isinstance(found, Finished)))) != visit.view:
            visit.view = view
            st.rerun()
        if question:
            show(note(rules_line(question.advice.position.rules), "."))


main()
