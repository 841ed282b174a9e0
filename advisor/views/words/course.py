"""A player's way through the course, and what is due, in words."""

from collections.abc import Sequence
from datetime import date

from advisor.storage.answers import INTERVALS
from advisor.study.course.progress import Progress, Repeated, due_among, next_day
from advisor.text.grammar import counted, listed

HOW_IT_REPEATS = (
    "A missed puzzle, or a mistake from your own games, is due until you solve it. It then comes "
    f"back after {listed(map(str, INTERVALS[1:]))} days, and a miss starts that again."
)


def solved_line(progress: Progress) -> str:
    return f"{progress.solved} of {progress.puzzles} solved"


def start_label(progress: Progress) -> str:
    """Of the button under a lesson."""
    if progress.is_done:
        return f"Do the puzzles again (all {progress.puzzles} solved)"
    verb = "Go on with" if progress.solved or progress.next_puzzle > 1 else "Start"
    return f"{verb} the puzzles ({solved_line(progress)})"


def end_line(progress: Progress) -> str:
    if progress.is_done:
        return f"You have solved all {progress.puzzles} puzzles."
    return f"{solved_line(progress)}. Those that you got wrong also come back under Due."


def due_line(questions: Sequence[Repeated], today: date) -> str:
    due = len(due_among(questions, today))
    if not due:
        return "Nothing is due"
    return f"{counted(due, 'question')} {'is' if due == 1 else 'are'} due"


def due_detail(questions: Sequence[Repeated], today: date) -> str:
    if not questions:
        return "Puzzles that you miss, and mistakes from your games, come back here."
    learned, day = sum(each.is_learned for each in questions), next_day(questions)
    tally = f"{learned} of {counted(len(questions), 'mistake')} learned for good."
    if not day or due_among(questions, today):
        return tally
    wait = (day - today).days
    return f"The next comes back {'tomorrow' if wait == 1 else f'in {wait} days'}. {tally}"
