"""The Quiz page: find the best move, in a puzzle, a dealt position or where you once went wrong."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import get_args

from advisor.analysis import FAMILIES, Advice, Rank
from advisor.analysis.review import practice
from advisor.analysis.review.grading import Judgement
from advisor.editing.taps.kinds import AnyTap, Key
from advisor.errors import AdvisorError
from advisor.game import Position, Rules
from advisor.messages import say
from advisor.pages import work
from advisor.pages.address import Redirect, Settings, to_analyse, whole_number
from advisor.pages.controls import Board, Button, Columns, Group, Menu
from advisor.pages.exploring import why
from advisor.pages.learn import course_names, moves_seen
from advisor.pages.request import Request, is_played_match, naming, withheld
from advisor.pages.rules import rules_panel
from advisor.records import open_to_review, read_rules, write_rules
from advisor.storage.history import Saved
from advisor.study.course import quiz
from advisor.study.course.lessons import COURSE_OF, COURSES
from advisor.study.course.puzzles import Progress
from advisor.study.course.quiz import Due, Question, QuizView, SlowWork, Source
from advisor.study.habits.matches import HABITS, ReviewedMatch
from advisor.table.controls import ARM_KEYS, Regions, banner, button, row, waiting
from advisor.table.saving import Visit
from advisor.table.tiles import asking_where, own_hand
from advisor.views.blocks import Blocks, Link, note
from advisor.views.html.table import table_html
from advisor.views.markup import tag
from advisor.views.words.lessons import due_words, lesson_words, narrowing_line, origin_line
from advisor.views.words.position import rules_line
from advisor.views.words.review import cost_line

SOURCES: tuple[Source, ...] = get_args(Source)
KEYS: dict[str, AnyTap] = ARM_KEYS | {"n": Key.NEXT}

Found = Question | Progress | Due | AdvisorError | None  # None while it is looked for


def first_view(request: Request, source: Source, rules: Rules, **which: str) -> QuizView:
    return quiz.first_view(source, rules, request.library.answers(), date.today(), **which)


def arrive(request: Request) -> tuple[QuizView, Saved | None]:
    given, source = request.given, request.chosen("quiz-from", SOURCES)
    # An address with a question leaves Znif out, and must ask the same one at any table.
    is_placed = given.keys() & {"quiz", "quiz-game"}
    rules = read_rules(given.get("quiz-game", "")) if is_placed else request.usual_rules()
    view = first_view(request, source, rules, lesson=given.get("lesson", ""))
    number = whole_number(given.get("quiz", str(view.number)))
    if source == "habits":
        habit = request.chosen("habit", ["", *HABITS])
        family = request.chosen("habit-game", ["", *FAMILIES])
        view = replace(view, habit=habit, family=family, player=given.get("habit-player", ""))
    saved = request.named_game()
    if not saved or not is_played_match(saved):
        saved = request.latest_game(None, is_played_match)
    return replace(view, number=number, answer=given.get("answer", "")), saved


def parameters_of(view: QuizView, saved: Saved | None) -> dict[str, str]:
    """A saved game is named only where it is asked about, as it may be deleted."""
    is_named = saved and (view.source == "mistakes" or not saved.id)
    return (naming(saved) if saved and is_named else {}) | {
        "quiz-from": "" if view.source == "dealt" else view.source,
        "quiz-game": "" if view.rules == Rules.preset() else write_rules(view.rules),
        "habit": view.habit,
        "habit-game": view.family,
        "habit-player": view.player,
        "lesson": view.lesson,
        "quiz": str(view.number),
        "answer": view.answer,
    }


def find(request: Request, view: QuizView, last_game: Saved | None) -> Found:
    """The view's question, or why there is none."""

    def advice(position: Position, rank: Rank | None) -> Advice | None:
        return request.later(work.analysis, position, Settings(rank=rank or ""))

    def mistakes() -> Sequence[Judgement] | None:
        if not (record := last_game and open_to_review(request.as_it_stands(last_game).game)):
            return ()
        level = request.levels(needs_rollouts=True).value
        review = request.later(work.reviewed, record, level, False)
        return None if review is None else review.mistakes

    def matches() -> list[ReviewedMatch] | None:
        ready, unready = request.saved_reviews()
        return None if unready else ready

    slow = SlowWork(advice, partial(request.later, practice.quiz), mistakes, matches)
    try:
        return quiz.question_for(view, request.library.answers(), date.today(), slow)
    except AdvisorError as error:
        return error


def link_to(view: QuizView, question: Question, saved: Saved | None) -> Link:
    """To its position in Analyse."""
    mistake, advice = question.mistake, question.advice
    if isinstance(mistake, Judgement):
        source = (naming(saved) if saved else {}) | {"at": f"{mistake.round}.{mistake.play}"}
    elif mistake:
        source = {"id": mistake.match.key, "at": f"{mistake.choice.round}.{mistake.choice.play}"}
    else:
        source = {"record": advice.position.to_text()}
    return to_analyse(source, Settings(advice.level, advice.rank), view.answer)


def regions(view: QuizView, found: Found, saved: Saved | None) -> Regions:
    match found:
        case Question():
            return _asking(view, found, saved)
        case Progress():
            id = "quiz.end.all" if found.is_done else "quiz.end.some"
            detail = say(id, solved=len(found.solved), puzzles=found.puzzles)
            title = say("quiz.end.title", lesson=lesson_words(view.lesson))
            return {"banner": banner(title, detail)}
        case Due():
            return {"banner": banner(*due_words(found))}
        case AdvisorError():
            return {"banner": banner(say("quiz.ask.none"), str(found))}
    return {"banner": waiting(say("quiz.ask.waiting"))}


def _asking(view: QuizView, question: Question, saved: Saved | None) -> Regions:
    position, judged = question.advice.position, question.judged(view)
    origin = origin_line(view, question, saved.game.label if saved else "")
    flag = {"banner": None, "flag": tag("p.flag", origin) if origin else None}
    if view.waiting in position.hand and view.waiting:
        return flag | asking_where(position, view.waiting, tells=not question.asks_for_count)
    if judged is None:
        hint = lesson_words(view.lesson, "hint") if view.lesson else say("quiz.ask.tap")
        return flag | {
            "banner": banner(say("quiz.ask.find"), hint),
            "board": table_html(position),
            "hand": own_hand(position),
            "controls": row(button(say("quiz.ask.skip"), Key.NEXT)),
        }
    verdict = "best" if judged.played == judged.best else "good"
    verdict, look = ("wrong", "problem") if judged.grade else (verdict, "answer")
    onward = button(say("quiz.ask.next"), Key.NEXT, "primary", data_home=True)
    return flag | {
        "banner": banner(say(f"quiz.verdict.{verdict}"), cost_line(judged), look, onward),
        "board": table_html(position, judged.best.action),
        "hand": own_hand(position, judged.best.tile, is_picture=True),
        "controls": row(button(say("quiz.ask.open"), Key.OPEN)),
    }


def explanation(request: Request, view: QuizView, question: Question) -> Blocks:
    """Once it is answered."""
    if judged := question.judged(view):
        yield question.lesson and moves_seen(question.lesson, judged.position, judged.best)
        yield why(request, work.explain_advice(judged.advice, judged.played))


def ways_on(request: Request, view: QuizView, found: Found) -> Blocks:
    """From a lesson's puzzles, or from the end of any questions."""
    is_finished = found is not None and not isinstance(found, Question)
    lessons = COURSES.get(course := COURSE_OF.get(view.lesson, ""), ())
    later = lessons and lessons[lessons.index(view.lesson) + 1 :]
    if later and is_finished:
        label = say("quiz.end.next", lesson=lesson_words(later[0]))
        yield request.link("learn", label, True, lesson=later[0])
    yield view.lesson and request.link("learn", say("quiz.end.read"), lesson=view.lesson)
    yield is_finished and request.link("learn", say("quiz.end.lessons"), course=course)
    if answers := request.library.answers():
        right = sum(answer.is_right for answer in answers.values())
        yield note(say("quiz.ask.tally", right=right, total=len(answers)))


def _options(request: Request, visit: Visit[QuizView], found: Found) -> Blocks:
    view = visit.view

    def start(source: Source = view.source, rules: Rules = view.rules, **which: str) -> None:
        visit.view = first_view(request, source, rules, **which)

    if isinstance(found, Progress) and not found.is_done:
        unsolved = quiz.unsolved_view(view, found)
        yield Button(say("quiz.end.unsolved"), lambda _: setattr(visit, "view", unsolved))
    yield ways_on(request, view, found)
    sources = {source: say(f"quiz.source.{source}") for source in SOURCES}
    yield Menu(say("quiz.source.menu"), start, view.source, options=sources, look="short")
    if course := COURSE_OF.get(view.lesson):
        label, names = say("learn.course.menu"), course_names()
        yield Menu(label, lambda to: start(course=to), course, options=names, look="short")
    yield view.source == "dealt" and rules_panel(request, view.rules, partial(start, "dealt"))
    if view.is_narrowed:
        yield note(narrowing_line(view))
        yield Button(say("quiz.only.all"), lambda _: start())
    yield view.source == "habits" and note(request.withheld())
    if view.source == "mistakes" and visit.saved:
        yield note(withheld([request.as_it_stands(visit.saved)]))


def page(request: Request) -> Blocks:
    visit, mine, today = request.visit(arrive), request.library, date.today()

    def look() -> tuple[Found, Question | None]:
        request.pending.clear()
        if not isinstance(found := find(request, visit.view, visit.saved), Question):
            return found, None
        visit.view = replace(visit.view, number=found.number)
        return found, found

    (found, asked), number = look(), visit.view.number
    taps = request.take_taps(visit, lambda view, tap: quiz.after_tap(view, tap, asked, mine, today))
    if visit.view.number != number:
        found, asked = look()
    request.show_in_address(visit, parameters_of(view := visit.view, visit.saved))
    if asked and Key.OPEN in taps:
        raise Redirect(link_to(view, asked, visit.saved), is_onward=True)
    beside = (
        Group("why", [asked and explanation(request, view, asked)]),
        _options(request, visit, found),
        asked and note(f"{rules_line(asked.advice.position.rules)}."),
    )
    return [Columns([Board(regions(view, found, visit.saved), KEYS)], beside)]
