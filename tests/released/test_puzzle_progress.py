"""Progress in the course that was kept under the puzzles' records, in a database of format 3."""

from datetime import date

from advisor.study.course.lessons import LESSONS
from advisor.study.course.puzzles import all_puzzles, progress_in
from advisor.study.course.quiz import due_in
from tests.released.test_games_database import old_file, owners


def test_solved_and_missed_puzzles_are_still_so():
    answers, puzzles = owners(old_file("games-3.sqlite")).answers(), all_puzzles()
    progress = {name: progress_in(name, answers) for name in LESSONS}
    begun = {
        name: (each.solved, each.next_puzzle) for name, each in progress.items() if each.solved
    }
    assert begun == dict.fromkeys(("counting", "scoring", "passes"), ({1}, 3))
    missed = due_in([], answers, date(2026, 3, 14)).mistakes
    assert [puzzles[key].lesson for key in missed if key in puzzles] == [*begun]
