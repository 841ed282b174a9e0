"""The pages Learn and Habits, each as two columns of blocks."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from advisor.game import Move, Position
from advisor.pages import work
from advisor.pages.address import Settings, to_analyse
from advisor.pages.controls import Columns, Group, Menu
from advisor.pages.request import Request
from advisor.records import parse
from advisor.study.course.lessons import LEADS, LESSONS, Option
from advisor.study.course.puzzles import example_of, lesson_to_take, progress_in
from advisor.study.course.quiz import due_in
from advisor.study.habits.matches import MatchMistake
from advisor.study.habits.report import Behaviour, Habits, by_player, families_in, habits_in
from advisor.table.controls import banner, waiting
from advisor.views.blocks import Blocks, Items, Link, Section, Table, Text, note
from advisor.views.markup import prose, tag
from advisor.views.results import habits as report
from advisor.views.results.advice import move_cell
from advisor.views.results.comparison import verdict_and_reasons
from advisor.views.results.position import board
from advisor.views.words import course as words
from advisor.views.words import habits as habit_words
from advisor.views.words import lessons
from advisor.views.words.lessons import TEXTS
from advisor.views.words.names import move_words, sentence
from advisor.views.words.study import BEHIND, way_words

_MOST_MATCHES = 20


def learn(request: Request) -> Blocks:
    """The lesson that the address names, or else the course and what is due."""
    if (name := request.given.get("lesson", "")) in LESSONS:
        return [Columns(lesson(name), _practice(request, name))]
    return [Columns((_progress(request), _due(request)), [Group("lessons", _lessons(request))])]


def _progress(request: Request) -> Blocks:
    answers = request.library.answers()
    every = [progress_in(name, answers) for name in LESSONS]
    solved, puzzles = sum(len(p.solved) for p in every), sum(p.puzzles for p in every)
    done = sum(each.is_done for each in every)
    bar = tag("progress", value=solved, max=puzzles, aria_label="Puzzles solved")
    line = f"{solved} of {puzzles} puzzles solved, and {done} of {len(every)} lessons complete."
    what = "Each lesson has one rule of thumb, a worked position and its puzzles."
    yield Section("Learn Znif", [what, bar, note(line)])
    if name := lesson_to_take(answers):
        label = f"{'Go on with' if solved else 'Begin with'} “{TEXTS[name].title}”"
        yield request.link("learn", label, True, lesson=name)


def _due(request: Request) -> Blocks:
    matches, unreviewed = request.saved_reviews()
    if unreviewed:
        yield banner("Reviewing your games…", "Their mistakes come back as questions.", "wait")
        return
    due = due_in(matches, request.library.answers(), date.today())
    yield banner(*words.due_words(due), "answer" if due.places else "")
    yield due.places and request.link("quiz", "Answer what is due", True, **{"quiz-from": "habits"})
    if by_player(matches) and (found := habits_in(matches)).behaviours:
        first = found.behaviours[0]
        title = f"Your costliest habit: {habit_words.behaviour_title(first).lower()}"
        yield Section(title, [first.text, note(habit_words.scope_line(found))])
        yield request.link(
            "learn", f"Take its lesson: {TEXTS[first.lesson].title}", lesson=first.lesson
        )


def _lessons(request: Request) -> Blocks:
    answers = request.library.answers()
    for number, name in enumerate(LESSONS, 1):
        each = progress_in(name, answers)
        link = request.link("learn", f"{number}. {TEXTS[name].title}", lesson=name)
        yield replace(link, remark="✓" if each.is_done else f"{len(each.solved)}/{each.puzzles}")
    yield note(words.HOW_IT_REPEATS)


def lesson(name: str) -> Blocks:
    text, number = TEXTS[name], [*LESSONS].index(name) + 1
    yield Section(f"Lesson {number} of {len(LESSONS)}: {text.title}", text.idea)
    yield Section("Rule of thumb", [Text(lead=text.rule), note(lessons.rule_line(name))])
    yield Section("When to break it", [text.exception, note(lessons.exception_line(name))])
    if name in lessons.LEAD_LESSONS:
        ways = Items([sentence(way_words(way)) for way in LEADS], is_numbered=True)
        yield Section("When you lead", [lessons.ON_THE_LEAD, ways, note(BEHIND)])


def moves_seen(name: str, position: Position, best: Move) -> Section:
    """What a lesson's rule sees in each move, with the best first."""
    moves = sorted(position.legal_moves(), key=lambda move: move.action != best.action)
    rows = ([move_cell(m), m.points, TEXTS[name].look(Option(position, m))] for m in moves)
    return Section("", [Table("Moves", ["Move", "Points", "After it"], rows, "worded")])


def _practice(request: Request, name: str) -> Blocks:
    """The worked position, and the way to the puzzles."""
    record, settings = example_of(name), Settings(rank=LESSONS[name])
    advice = request.later(work.analysis, position := parse(record), settings)
    best = advice and advice.best
    if best and (comparison := request.later(work.explained, position, settings, str(best))):
        yield tag("h2", prose(f"A worked position: play {move_words(best)}"))
        yield board(position, best), moves_seen(name, position, best)
        yield Section("Why", verdict_and_reasons(comparison))
        yield to_analyse({"record": record}, settings, str(best))
    else:
        yield waiting("Setting up a position…")
    label = words.start_label(progress_in(name, request.library.answers()))
    yield request.link("quiz", label, True, **{"quiz-from": "lesson"}, lesson=name)
    yield note(lessons.METHOD)


def habits(request: Request) -> Blocks:
    (matches, unreviewed), withheld = request.saved_reviews(), note(request.withheld())
    if unreviewed:
        ready, total = len(matches), len(matches) + unreviewed
        detail = f"{ready} of {total}. Each is reviewed once, and then kept."
        bar = tag("progress", value=ready, max=total, aria_label="Games reviewed")
        return [Columns((banner("Reviewing your games…", detail, "wait"), bar), ())]
    if not (players := by_player(matches)):
        remedy = "Follow a game, play one, or import records under Games. Habits show after a few."
        empty = banner("No choices to judge yet", remedy)
        return [Columns((empty, withheld, request.link("play", "Play a match")), ())]

    def menu(label: str, key: str, values: list[str], name: Callable[[str], str]) -> Menu:
        return request.menu(label, key, {value: name(value) for value in values})

    player = menu("Player", "view-player", list(players), habit_words.player_name)
    game = menu("Game", "view-game", families_in(players[player.value]), habit_words.family_name)
    found = habits_in(matches, family=game.value, player=player.value)
    menus = [each for each in (player, game) if len(each.options) > 1]
    first = menus, withheld, _findings(request, found)
    return [Columns(first, report.figures(found, _MOST_MATCHES))]


def _findings(request: Request, found: Habits) -> Blocks:
    detail = f"{habit_words.rate_line(found)} {habit_words.placing_line(found)}"
    yield banner(f"{found.rate.points:.2f} points lost a choice", detail, "answer")
    yield note(habit_words.scope_line(found))
    yield report.findings(found, partial(_links, request, found))
    yield found.mistakes and _to_quiz(request, found, "Quiz me on my mistakes")
    yield report.ladder(found)


def _to_quiz(request: Request, found: Habits, label: str, habit: str = "") -> Link:
    """On the mistakes of this very report."""
    only = {"quiz-from": "habits", "habit": habit}
    only["habit-game"] = found.family if found.left_out or found.other_players else ""
    only["habit-player"] = found.player if found.other_players else ""
    return request.link("quiz", label, not habit, **only)


def _links(request: Request, found: Habits, each: Behaviour | MatchMistake) -> Blocks:
    if isinstance(each, MatchMistake):
        source = {"id": each.match.key, "at": f"{each.choice.round}.{each.choice.play}"}
        return [to_analyse(source, Settings(), each.mistake.played)]
    kind = "Lesson" if found.family.startswith("znif") else "Znif lesson"
    to_lesson = request.link("learn", f"{kind}: {TEXTS[each.lesson].title}", lesson=each.lesson)
    return to_lesson, _to_quiz(request, found, "Practise these", each.behaviour)
