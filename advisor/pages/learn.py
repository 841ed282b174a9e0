"""The Learn page: a course, what is due, and each lesson."""

from dataclasses import replace
from datetime import date
from functools import partial

from advisor.game import Move, Position
from advisor.messages import say
from advisor.pages import work
from advisor.pages.address import Settings, to_analyse
from advisor.pages.controls import Columns, Group
from advisor.pages.request import Request
from advisor.records import parse
from advisor.storage.library import INTERVALS
from advisor.study.course.lessons import COURSE_OF, COURSES, LEADS, LESSONS, Option
from advisor.study.course.puzzles import example_of, lesson_to_take, progress_in, usual_course
from advisor.study.course.quiz import due_in
from advisor.study.habits.report import by_player, habits_in
from advisor.table.controls import banner, waiting
from advisor.text.grammar import listed
from advisor.views.blocks import Blocks, Items, Section, Table, Text, note
from advisor.views.markup import prose, tag
from advisor.views.results.advice import move_cell
from advisor.views.results.comparison import verdict_and_reasons
from advisor.views.results.position import board
from advisor.views.words import habits as habit_words
from advisor.views.words import lessons
from advisor.views.words.lessons import due_words, lesson_words
from advisor.views.words.names import move_words
from advisor.views.words.study import way_words

_LEAD_LESSONS = ("counting", "scoring")  # whose rules would often lead the wrong tile


def course_names() -> dict[str, str]:
    return {course: say(f"learn.course.name.{course}") for course in COURSES}


def learn(request: Request) -> Blocks:
    """The lesson that the address names, or else a course and what is due."""
    if (name := request.given.get("lesson", "")) in LESSONS:
        return [Columns(lesson(name), _practice(request, name))]
    usual = usual_course(request.usual_rules(), request.library.answers())
    menu = request.menu(say("learn.course.menu"), "course", course_names(), usual)
    first = replace(menu, look="short"), _progress(request, menu.value), _due(request)
    return [Columns(first, [Group("lessons", _lessons(request, menu.value))])]


def _progress(request: Request, course: str) -> Blocks:
    answers = request.library.answers()
    every = [progress_in(name, answers) for name in COURSES[course]]
    solved, puzzles = sum(len(p.solved) for p in every), sum(p.puzzles for p in every)
    done, total = sum(each.is_done for each in every), len(every)
    bar = tag("progress", value=solved, max=puzzles, aria_label=say("learn.course.bar"))
    line = say("learn.course.progress", solved=solved, puzzles=puzzles, done=done, lessons=total)
    yield Section(say(f"learn.course.title.{course}"), [say("learn.course.about"), bar, note(line)])
    if name := lesson_to_take(course, answers):
        id = "learn.course.go-on" if solved else "learn.course.begin"
        yield request.link("learn", say(id, lesson=lesson_words(name)), True, lesson=name)


def _due(request: Request) -> Blocks:
    matches, unreviewed = request.saved_reviews()
    if unreviewed:
        yield banner(say("learn.course.reviewing"), say("learn.course.reviewing-why"), "wait")
        return
    due = due_in(matches, request.library.answers(), date.today())
    label = say("learn.course.answer-due")
    yield banner(*due_words(due), "answer" if due.places else "")
    yield due.places and request.link("quiz", label, True, **{"quiz-from": "habits"})
    if by_player(matches) and (found := habits_in(matches)).behaviours:
        first = found.behaviours[0]
        title = say("learn.course.costliest", habit=habit_words.habit_name(first.behaviour))
        yield Section(title, [first.text, note(habit_words.scope_line(found))])
        label = say("learn.course.its-lesson", lesson=lesson_words(first.lesson))
        yield request.link("learn", label, lesson=first.lesson)


def _lessons(request: Request, course: str) -> Blocks:
    answers = request.library.answers()
    for number, name in enumerate(COURSES[course], 1):
        each = progress_in(name, answers)
        link = request.link("learn", f"{number}. {lesson_words(name)}", lesson=name)
        yield replace(link, remark="✓" if each.is_done else f"{len(each.solved)}/{each.puzzles}")
    yield note(say("learn.course.repeats", days=listed(INTERVALS[1:])))


def lesson(name: str) -> Blocks:
    text, course = partial(lesson_words, name), COURSES[COURSE_OF[name]]
    place = {"number": course.index(name) + 1, "total": len(course)}
    idea = [text(f"idea.{each}") for each in lessons.parts_of(name, "idea")]
    yield Section(say("learn.lesson.heading", lesson=text(), **place), idea)
    rule = Text(lead=text("rule")), note(lessons.rule_line(name))
    yield Section(say("learn.lesson.rule"), rule)
    exception = text("exception"), note(lessons.exception_line(name))
    yield Section(say("learn.lesson.exception"), exception)
    for each in lessons.parts_of(name, "saying"):
        title = say("learn.lesson.saying", saying=text(f"saying.{each}.says"))
        verdict, in_all, in_case = lessons.saying_lines(each)
        yield Section(title, [verdict, note(in_all), text(f"saying.{each}.case"), note(in_case)])
    if name in _LEAD_LESSONS:
        ways = Items([way_words(way) for way in LEADS], is_numbered=True)
        leads = say("learn.lesson.lead-list"), ways, note(say("openings.behind"))
        yield Section(say("learn.lesson.lead"), leads)


def moves_seen(name: str, position: Position, best: Move) -> Section:
    """What a lesson's rule sees in each move, with the best first."""
    moves = sorted(position.legal_moves(), key=lambda move: move.action != best.action)
    look, scores = lessons.LOOKS[name], position.rules.scores_plays
    rows = ([move_cell(m), *[m.points] * scores, look(Option(position, m))] for m in moves)
    header = say("learn.look.move"), *[say("learn.look.points")] * scores, say("learn.look.after")
    return Section("", [Table(say("learn.look.table"), header, rows, "worded")])


def _practice(request: Request, name: str) -> Blocks:
    """The worked position, and the way to the puzzles."""
    record, settings = example_of(name), Settings(rank=LESSONS[name])
    advice = request.later(work.analysis, position := parse(record), settings)
    best = advice and advice.best
    if best and (comparison := request.later(work.explained, position, settings, str(best))):
        yield tag("h2", prose(say("learn.lesson.worked", move=move_words(best))))
        yield board(position, best), moves_seen(name, position, best)
        yield Section(say("learn.lesson.why"), verdict_and_reasons(comparison))
        yield to_analyse({"record": record}, settings, str(best))
    else:
        yield waiting(say("learn.lesson.waiting"))
    solved, puzzles, next_puzzle = progress = progress_in(name, request.library.answers())
    id = "learn.lesson.go-on" if solved or next_puzzle > 1 else "learn.lesson.start"
    id = "learn.lesson.again" if progress.is_done else id
    label = say(id, solved=len(solved), puzzles=puzzles)
    yield request.link("quiz", label, True, **{"quiz-from": "lesson"}, lesson=name)
    yield note(say("learn.figures.method"))
