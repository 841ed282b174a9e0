"""Where the quiz's questions come from. Each source gives None while it waits for an analysis."""

from datetime import date
from typing import NamedTuple

from advisor.analysis.advice import Advice
from advisor.editing.exercises.quiz import QuizView
from advisor.records import last_position, parse
from advisor.storage.history import Saved
from advisor.study.course.lessons import LESSONS
from advisor.study.course.progress import due_among, lesson_of, progress_in, repeated
from advisor.study.course.puzzles import puzzles_of
from advisor.study.habits.findings import mistakes_in
from advisor.views.words import course as words
from advisor.views.words.habits import example_place
from advisor.views.words.lessons import TEXTS
from advisor.views.words.review import when
from dashboard import address, results, sources
from dashboard.reviews import saved_reviews
from dashboard.visitor import library


class Question(NamedTuple):
    advice: Advice
    origin: str  # in words
    link: dict[str, str]  # to it in Analyse
    number: int | None = None  # where that is not the one asked for


class Finished(NamedTuple):
    """There is nothing to ask."""

    headline: str
    detail: str


def question_for(view: QuizView, saved: Saved | None) -> Question | Finished | None:
    if view.source == "mistakes":
        return _mistake(view, saved)
    return {"dealt": _dealt, "habits": _due, "lesson": _puzzle}[view.source](view)


def _about(record: str, origin: str) -> Question | None:
    rank = LESSONS[lesson].rank if (lesson := lesson_of(record)) else "points"
    advice = results.later(results.analysis, parse(record), address.Settings(rank=rank))
    return Question(advice, origin, {"record": record}) if advice else None


def _dealt(view: QuizView) -> Question | Finished | None:
    advice = results.later(results.quiz, view.rules, view.number)
    return Question(advice, "", {"record": advice.position.to_text()}) if advice else None


def _puzzle(view: QuizView) -> Question | Finished | None:
    puzzles, number = puzzles_of(view.lesson), max(view.number, 1)
    if number > len(puzzles):
        progress = progress_in(view.lesson, library().answers())
        return Finished(f"End of “{TEXTS[view.lesson].title}”", words.end_line(progress))
    origin = f"{TEXTS[view.lesson].title}: puzzle {number} of {len(puzzles)}."
    question = _about(puzzles[number - 1], origin)
    return question and question._replace(number=number)


def _mistake(view: QuizView, saved: Saved | None) -> Question | Finished | None:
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
    answers = library().answers()
    wrong = [r for r, answer in answers.items() if not (answer.is_right or lesson_of(r))]
    records = list(dict.fromkeys([*found, *wrong]))
    if not records:
        detail = "Your latest game and your answers here have no mistake; play on."
        return Finished("No question to ask", detail)
    index = view.number % len(records)
    question = found.get(records[index]) or _about(records[index], "a wrong answer")
    count = f"{index + 1} of {len(records)}"
    return question and question._replace(origin=f"{count}: {question.origin}.")


def _due(view: QuizView) -> Question | Finished | None:
    """Answered ones keep their numbers, so that Next and the address mean the same afterwards."""
    matches, waiting_for = saved_reviews()
    if waiting_for:
        return None
    asked, today = repeated(mistakes_in(matches), library().answers(), view.habit), date.today()
    due = due_among(asked, today)
    is_answered = view.answer and view.number < len(asked)
    if not due and not is_answered:
        return Finished(words.due_line(asked, today), words.due_detail(asked, today))
    number = view.number if is_answered else next((i for i in due if i >= view.number), due[0])
    record, own, _ = asked[number]
    lesson = lesson_of(record)
    origin = f"missed in “{TEXTS[lesson].title}”" if lesson else "missed in the quiz"
    question = _about(record, f"{len(due)} due: {example_place(own) if own else origin}.")
    if question and own:
        place = f"{own.choice.round}.{own.choice.play}"
        question = question._replace(link={"id": own.match.key, "at": place})
    return question and question._replace(number=number)
