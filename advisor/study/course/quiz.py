"""The quiz: which question it asks, what a tap does, and what is due to be asked again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import count
from typing import Literal, NamedTuple

from advisor.analysis import Advice, Rank
from advisor.analysis.review.grading import Judgement, judge
from advisor.editing.editor import TapError
from advisor.editing.placing import chosen_move
from advisor.editing.taps.kinds import AimTap, AnyTap, Key, TileTap, out_of_place
from advisor.errors import AdvisorError
from advisor.game import Position, Rules, Tile
from advisor.records import parse
from advisor.storage.library import Library
from advisor.study.course import puzzles
from advisor.study.course.lessons import COURSES, LESSONS
from advisor.study.course.puzzles import Answers, Progress, all_puzzles, is_puzzle
from advisor.study.habits.behaviours import BEHAVIOURS
from advisor.study.habits.evidence import tally
from advisor.study.habits.matches import MatchMistake, ReviewedMatch, mistakes_in
from advisor.study.habits.report import by_player, habits_in

Source = Literal["dealt", "mistakes", "habits", "lesson"]  # "habits" asks what is due
_QUESTIONS_A_DAY = 1000


@dataclass(frozen=True)
class QuizView:
    source: Source
    number: int  # a seed, or a place among the mistakes or the puzzles
    rules: Rules  # of dealt positions
    habit: str = ""  # only the mistakes with this behaviour or cause
    family: str = ""  # only those made in this family of games
    player: str = ""  # and by this player
    lesson: str = ""
    solved: frozenset[int] = frozenset()  # the puzzles that Next passes over
    waiting: Tile | None = None  # a tile that waits to be told where it goes
    answer: str = ""
    answered: str = ""  # the record of the question that `answer` is for; a link does not say

    @property
    def is_narrowed(self) -> bool:
        return bool(self.habit or self.family or self.player)

    def answer_to(self, position: Position) -> str:
        """Empty while the question is open. Another game's mistakes bring other questions."""
        return self.answer if self.answered in ("", position.to_text()) else ""


def after_quiz_tap(view: QuizView, tap: AnyTap, position: Position | None) -> QuizView:
    """`position` is the question, if one is being shown."""
    match tap:
        case Key.NEXT:
            number = next(later for later in count(view.number + 1) if later not in view.solved)
            return replace(view, number=number, waiting=None, answer="", answered="")
        case TileTap() if not position or view.answer_to(position):
            raise TapError("editing.no-question")
        case TileTap(tile) if position:
            return _answering(view, position, tile)
        case AimTap(target) if position and view.waiting:
            return _answering(view, position, view.waiting, target)
        case AimTap() | Key.CANCEL:
            return replace(view, waiting=None)
    raise out_of_place()


def _answering(view: QuizView, position: Position, tile: Tile, target: str = "") -> QuizView:
    move = chosen_move(position, tile, target)
    if move is None:
        return replace(view, waiting=tile)
    return replace(view, waiting=None, answer=str(move), answered=position.to_text())


class SlowWork(NamedTuple):
    """A front end does it in its own way. Each gives None until its result is ready."""

    advice: Callable[[Position, Rank | None], Advice | None]  # None for the usual rank
    dealt: Callable[[Rules, int], Advice | None]  # on the position with this seed
    last_game: Callable[[], Sequence[Judgement] | None]  # its mistakes, the worst first
    matches: Callable[[], Sequence[ReviewedMatch] | None]  # all that are saved


class Question(NamedTuple):
    advice: Advice
    key: str  # under which its answers are kept
    number: int  # for the view, which may have asked for one that is not due
    total: int = 0  # in the lesson, among the mistakes, or due
    lesson: str = ""  # of a puzzle
    mistake: Judgement | MatchMistake | None = None  # made in the last game, or in any match

    def judged(self, view: QuizView) -> Judgement | None:
        """The view's answer, if it has one."""
        answer = view.answer_to(self.advice.position)
        return next((judge(self.advice, m) for m in self.advice.moves if str(m) == answer), None)

    @property
    def asks_for_count(self) -> bool:
        """If so, nothing may show a move's count before the answer."""
        return self.lesson == "counting"


class Due(NamedTuple):
    """The questions that come back until they are learned."""

    mistakes: dict[str, MatchMistake | None]  # by key; None for one that was missed in a quiz
    places: list[int]  # of those that are to be answered today
    learned: int
    wait: int | None  # days until the first of those that were answered comes back


def due_in(
    matches: Sequence[ReviewedMatch], answers: Answers, today: date, only: QuizView | None = None
) -> Due:
    """The questions missed in a quiz, and then the player's own mistakes, the worst first.

    The player is the one with the most matches, and matches with no name count as theirs. A view
    that is narrowed keeps only the mistakes that Habits shows for its game and player.
    """
    habit, is_narrowed = (only.habit, only.is_narrowed) if only else ("", False)
    if only and is_narrowed and matches:
        matches = habits_in(matches, family=only.family, player=only.player).matches
    else:
        names = "", next(iter(by_player(matches)), "").casefold()
        matches = [match for match in matches if match.player.casefold() in names]
    own: dict[str, MatchMistake | None] = {}
    for each in mistakes_in(matches):
        shows = habit in BEHAVIOURS and tally(habit, [each.choice]).followed
        if shows or habit in ("", each.mistake.cause):
            own.setdefault(each.mistake.record, each)
    shipped = all_puzzles()
    missed = (key for key, answer in answers.items() if answer.is_missed and key not in own)
    asked = [key for key in missed if not is_narrowed and (key in shipped or not is_puzzle(key))]
    mistakes = dict.fromkeys(asked) | own
    given = [answers.get(key) for key in mistakes]
    days = [answer.due for answer in given if answer]
    return Due(
        mistakes,
        places=[place for place, answer in enumerate(given) if not answer or answer.is_due(today)],
        learned=days.count(None),
        wait=min(((day - today).days for day in days if day), default=None),
    )


def first_view(
    source: Source, rules: Rules, answers: Answers, today: date, lesson: str = "", course: str = ""
) -> QuizView:
    """Each day starts on other dealt positions. Deals and puzzles go on after those answered."""
    if source == "lesson":
        if lesson not in LESSONS:
            course = course or puzzles.usual_course(rules, answers)
            lesson = puzzles.lesson_to_take(course, answers) or COURSES[course][0]
        progress = puzzles.progress_in(lesson, answers)
        solved = frozenset() if progress.is_done else progress.solved
        return QuizView(source, progress.next_puzzle, rules, lesson=lesson, solved=solved)
    seed = today.toordinal() * _QUESTIONS_A_DAY + len(answers)
    return QuizView(source, seed if source == "dealt" else 0, rules)


def unsolved_view(view: QuizView, progress: Progress) -> QuizView:
    """All of a lesson's unsolved puzzles in turn, whether they were missed or skipped."""
    first = next(number for number in count(1) if number not in progress.solved)
    return QuizView("lesson", first, view.rules, lesson=view.lesson, solved=progress.solved)


def question_for(
    view: QuizView, answers: Answers, today: date, slow: SlowWork
) -> Question | Progress | Due | None:
    """The `Progress` after a lesson's last puzzle, `Due` if nothing is, and None while it waits."""
    if view.source == "dealt":
        advice = slow.dealt(view.rules, view.number)
        return Question(advice, advice.position.to_text(), view.number) if advice else None
    if view.source == "lesson":
        own, number = puzzles.puzzles_of(view.lesson), max(view.number, 1)
        if number > len(own):
            return puzzles.progress_in(view.lesson, answers)
        return _about(own[number - 1].id, number, len(own), slow)
    if view.source == "mistakes":
        return _from_last_game(view.number, answers, slow)
    if (matches := slow.matches()) is None:
        return None
    # Answered ones keep their numbers, so that Next and the address mean the same afterwards.
    due, number = due_in(matches, answers, today, view), view.number
    if not (view.answer and number < len(due.mistakes)):
        if not due.places:
            return due
        number = next((place for place in due.places if place >= number), due.places[0])
    key, mistake = [*due.mistakes.items()][number]
    question = _about(key, number, len(due.places), slow)
    return question and question._replace(mistake=mistake)


def _about(key: str, number: int, total: int, slow: SlowWork) -> Question | None:
    _, lesson, record = all_puzzles().get(key, (key, "", key))
    advice = slow.advice(parse(record), LESSONS[lesson] if lesson else None)
    return Question(advice, key, number, total, lesson) if advice else None


def _from_last_game(number: int, answers: Answers, slow: SlowWork) -> Question | None:
    """Its mistakes, and then the dealt questions that were answered wrongly, round and round."""
    if (mistakes := slow.last_game()) is None:
        return None
    own = {judged.position.named(()).to_text(): judged for judged in mistakes}
    wrong = (key for key, answer in answers.items() if not (answer.is_right or is_puzzle(key)))
    if not (keys := list(dict.fromkeys([*own, *wrong]))):
        raise AdvisorError("quiz.no-mistake")
    key = keys[number % len(keys)]
    if key in own:
        return Question(own[key].advice, key, number, len(keys), mistake=own[key])
    return _about(key, number, len(keys), slow)


def after_tap(
    view: QuizView, tap: AnyTap, shown: Question | None, library: Library, today: date
) -> QuizView:
    """An answer is stored at once. A tap that follows Next finds no question open."""
    shown = shown if shown and shown.number == view.number else None
    view = after_quiz_tap(view, tap, shown.advice.position if shown else None)
    if shown and (judged := shown.judged(view)):
        library.add_answer(shown.key, not judged.grade, today, is_kept=bool(shown.lesson))
    return view
