"""The reviews of a visitor's saved games. Each is made once, and kept with its game."""

from functools import partial

from advisor.analysis.levels import DEFAULT_LEVEL
from advisor.study.habits.findings import ReviewedMatch
from advisor.study.habits.matches import Played, Reviewed, kept, reviewed
from advisor.study.habits.saved import played_games
from dashboard import results
from dashboard.state import session
from dashboard.visitor import library


def _review(match: Played) -> Reviewed:
    review = partial(results.reviewed, level=DEFAULT_LEVEL, everyone=False)
    return reviewed(match, DEFAULT_LEVEL, library(), review)


def saved_reviews() -> tuple[list[ReviewedMatch], int]:
    """Those that are ready, and how many are not. The page is drawn again after each of these."""
    mine, unsaved, ready, waiting = library(), session().unsaved_reviews, [], 0
    for match in played_games(mine):
        found = kept(match, DEFAULT_LEVEL, mine) or unsaved.get(match)
        if not found and not waiting and (found := results.later(_review, match)):
            unsaved[match] = found  # there was no room to keep it
        ready += [ReviewedMatch(*match[:3], found)] if found else []
        waiting += not found
    return ready, waiting
