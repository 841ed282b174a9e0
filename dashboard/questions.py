"""The slow work behind Learn, Quiz and Habits. A page is drawn again as each result is ready."""

from collections.abc import Sequence
from functools import partial

from advisor.analysis.advice import Advice
from advisor.analysis.levels import DEFAULT_LEVEL
from advisor.analysis.review.grading import Judgement
from advisor.analysis.simulation.estimates import Rank
from advisor.game.position import Position
from advisor.records import last_position
from advisor.storage.history import Saved
from advisor.study.course.quiz import SlowWork
from advisor.study.habits.matches import Played, Reviewed, ReviewedMatch, reviewed
from advisor.study.habits.running import reviews_so_far
from dashboard import address, results
from dashboard.state import session
from dashboard.visitor import library


def _review(match: Played) -> Reviewed:
    review = partial(results.reviewed, level=DEFAULT_LEVEL, everyone=False)
    return reviewed(match, DEFAULT_LEVEL, library(), review)


def saved_reviews() -> tuple[list[ReviewedMatch], int]:
    """Those that are ready, and how many are not."""
    unsaved = session().unsaved_reviews  # in case there is no room to keep one

    def review(match: Played) -> Reviewed | None:
        found: Reviewed | None = unsaved.get(match) or results.later(_review, match)
        unsaved[match] = found
        return found

    return reviews_so_far(library(), review)


def slow_work(last_game: Saved | None) -> SlowWork:
    def advice(position: Position, rank: Rank | None) -> Advice | None:
        return results.later(results.analysis, position, address.Settings(rank=rank or ""))

    def mistakes() -> Sequence[Judgement] | None:
        if not last_game:
            return ()
        position = last_position(last_game.game)
        review = results.later(results.reviewed, position, address.review_level(), False)
        return None if review is None else review.mistakes

    def matches() -> list[ReviewedMatch] | None:
        ready, waiting = saved_reviews()
        return None if waiting else ready

    return SlowWork(advice, partial(results.later, results.quiz), mistakes, matches)
