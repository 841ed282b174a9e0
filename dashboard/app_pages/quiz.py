"""The Quiz page: find the best move, in a dealt position or where you once went wrong."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

import streamlit as st

from advisor.analysis.advice import Advice
from advisor.analysis.review.grading import Judgement, judge
from advisor.editing.exercises.quiz import QuizView, Source, after_quiz_tap
from advisor.editing.taps.kinds import AnyTap, Key
from advisor.errors import AdvisorError
from advisor.game.rules import Rules
from advisor.records import last_position, parse, read_rules, write_rules
from advisor.storage.history import Saved
from advisor.study.habits.report import mistakes_in
from advisor.views.html.table import table_html
from advisor.views.markup import Markup, tag
from advisor.views.words.habits import CAUSES, example_place
from advisor.views.words.position import rules_line
from advisor.views.words.review import cost_line, when
from dashboard import address, results, sources, state
from dashboard.panels.markup import show
from dashboard.panels.rules import rules_panel
from dashboard.panels.why import why_panel
from dashboard.reviews import saved_reviews
from dashboard.table.component import ARM_KEYS, draw_table, take_taps
from dashboard.table.controls import banner, button, note, row, waiting
from dashboard.table.tiles import asking_where, own_hand
from dashboard.visitor import library

SOURCES: dict[Source, str] = {
    "dealt": "New deals",
    "mistakes": "Last game",
    "habits": "All games",
}
QUESTIONS_A_DAY = 1000


class Question(NamedTuple):
    advice: Advice
    origin: str  # in words
    link: dict[str, str]  # to it in Analyse
    number: int | None = None  # where that is not the one asked for


def first_number(source: Source) -> int:
    """Each day starts on other dealt positions, and goes on after those that were answered."""
    today = date.today().toordinal() * QUESTIONS_A_DAY + len(library().answers())
    return today if source == "dealt" else 0


def arrive() -> tuple[QuizView, Saved | None]:
    given, source = st.query_params, address.chosen("quiz-from", SOURCES)
    number = address.whole_number(given.get("quiz", str(first_number(source))), "The question")
    rules, habit = read_rules(given.get("quiz-game", "")), given.get("habit", "")
    habit = habit if source == "habits" and habit in CAUSES else ""
    saved = sources.named_game()
    if not saved or not sources.is_played_match(saved):
        saved = sources.latest_game(None, sources.is_played_match)
    return QuizView(source, number, rules, habit, answer=given.get("answer", "")), saved


def parameters_of(view: QuizView, saved: Saved | None) -> dict[str, str]:
    return (sources.link_to(saved) if saved else {}) | {
        "quiz-from": "" if view.source == "dealt" else view.source,
        "quiz-game": "" if view.rules == Rules.preset() else write_rules(view.rules),
        "habit": view.habit,
        "quiz": str(view.number),
        "answer": view.answer,
    }


def dealt(view: QuizView) -> Question | None:
    advice = results.later(results.quiz, view.rules, view.number)
    return Question(advice, "", {"record": advice.position.to_text()}) if advice else None


def mistake(view: QuizView, saved: Saved | None) -> Question | None:
    """Those of the latest game, the worst first, and then the quiz's wrong answers."""
    found = {}
    if saved:
        review = results.later(
            results.reviewed, last_position(saved.game), address.review_level(), False
        )
        if review is None:
            return None
        for judged in review.mistakes:
            link = sources.link_to(saved) | {"at": f"{judged.round}.{judged.play}"}
            origin = f"{saved.game.label}, {when(judged).lower()}"
            found[judged.position.to_text()] = Question(judged.advice, origin, link)
    wrong = [record for record, is_right in library().answers().items() if not is_right]
    records = list(dict.fromkeys([*found, *reversed(wrong)]))
    if not records:
        raise AdvisorError(
            "Your latest game and your answers here have no mistake", remedy="play on"
        )
    index = view.number % len(records)
    question = found.get(record := records[index])
    if question is None:
        advice = results.later(results.analysis, parse(record), address.Settings())
        question = Question(advice, "a wrong answer", {"record": record}) if advice else None
    count = f"{index + 1} of {len(records)}"
    return question and question._replace(origin=f"{count}: {question.origin}.")


def habit(view: QuizView) -> Question | None:
    """The mistakes of all saved games, the costliest first. One comes back until it is solved."""
    matches, waiting_for = saved_reviews()
    if waiting_for:
        return None
    # Solved ones keep their numbers, so that Next and the address mean the same afterwards.
    asked = [each for each in mistakes_in(matches) if view.habit in ("", each.mistake.cause)]
    learned = library().learned()
    due = [index for index, each in enumerate(asked) if each.mistake.record not in learned]
    is_answered = view.answer and view.number < len(asked)
    if not due and not is_answered:
        which = "with this habit" if view.habit else "in your saved games"
        raise AdvisorError(f"No mistake {which} is left to solve", remedy="play on")
    number = view.number if is_answered else next((i for i in due if i >= view.number), due[0])
    example = asked[number]
    advice = results.later(results.analysis, parse(example.mistake.record), address.Settings())
    link = {"id": example.match.key, "at": f"{example.choice.round}.{example.choice.play}"}
    origin = f"{len(due)} to solve: {example_place(example)}."
    return Question(advice, origin, link, number) if advice else None


def judgement(view: QuizView, advice: Advice) -> Judgement | None:
    answer = view.answer_to(advice.position)
    return next((judge(advice, move) for move in advice.moves if str(move) == answer), None)


def question_table(view: QuizView, question: Question) -> dict[str, Markup | None]:
    position, judged = question.advice.position, judgement(view, question.advice)
    flag = {"banner": None, "flag": tag("p.flag", question.origin) if question.origin else None}
    if view.waiting in position.hand and view.waiting:
        return flag | asking_where(position, view.waiting)
    if judged is None:
        return flag | {
            "banner": banner("Find the best move", "Tap a tile to answer."),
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


def options(view: QuizView) -> QuizView:
    answers = library().answers()
    if answers:
        show(note(f"{sum(answers.values())} of {len(answers)} right at the first try."))
    source = st.segmented_control(
        "Questions from",
        list(SOURCES),
        default=view.source,
        required=True,
        format_func=SOURCES.__getitem__,
    )
    rules = rules_panel(view.rules) if source == "dealt" else view.rules
    if source and (source, rules) != (view.source, view.rules):
        return QuizView(source, first_number(source), rules)
    for name in (CAUSES[cause][0] for cause in CAUSES if cause == view.habit):
        show(note("Only one habit is asked: ", tag("b", name), "."))
        if st.button("Ask about all mistakes"):
            return QuizView(view.source, 0, view.rules)
    return view


def main() -> None:
    visit, mine = state.visit(arrive), library()
    question, top, source = None, waiting("Looking for a position…"), visit.view.source
    try:
        if source == "mistakes":
            question = mistake(visit.view, visit.saved)
        else:
            question = (dealt if source == "dealt" else habit)(visit.view)
    except AdvisorError as error:
        top = banner("No question to ask", str(error))
    if question and question.number is not None:
        visit.view = replace(visit.view, number=question.number)
    number = visit.view.number

    def after_tap(view: QuizView, tap: AnyTap) -> QuizView:
        shown = question.advice if question and view.number == number else None
        view = after_quiz_tap(view, tap, shown.position if shown else None)
        if shown and (judged := judgement(view, shown)):
            mine.add_answer(shown.position.to_text(), not judged.grade)
        return view

    taps = take_taps(visit, after_tap)
    if visit.view.number != number:
        st.rerun()
    visit.show_in_address(parameters_of(visit.view, visit.saved))
    judged = question and judgement(visit.view, question.advice)
    if question and Key.OPEN in taps:
        settings = address.Settings(question.advice.level)
        address.open_choice(question.link, settings, visit.view.answer)
    left, right = st.columns(2, gap="medium")
    with left:
        regions = question_table(visit.view, question) if question else {"banner": top}
        draw_table(visit, regions, ARM_KEYS | {"n": Key.NEXT})
    with right.container(gap="xsmall"):
        with st.container(key="explanation", gap="xsmall"):
            if judged:
                why_panel(judged.compared())
        if (view := options(visit.view)) != visit.view:
            visit.view = view
            st.rerun()
        if question:
            show(note(rules_line(question.advice.position.rules), "."))


main()
