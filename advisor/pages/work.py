"""Slow work. A page asks for a result through `Request.later`, and is drawn again when it is ready.

These functions need no library, and their arguments and results can be pickled, so a front end
may run them anywhere. Their caches are shared, so that all pages agree on every figure.
"""

from contextvars import ContextVar
from dataclasses import replace
from functools import lru_cache, partial

from advisor.analysis import ROUNDS_REMEMBERED, Advice, Opposition, Progress, all_cores, no_progress
from advisor.analysis.engine import analyse
from advisor.analysis.explanation.comparison import Comparison, explain
from advisor.analysis.levels import DEFAULT_LEVEL, level_for, usual_rank
from advisor.analysis.review.grading import judge
from advisor.analysis.review.reviewer import Review, review_by
from advisor.analysis.styles import Against, SeatStyle, seat_styles
from advisor.game import Heading, Move, Position
from advisor.pages.address import Settings
from advisor.study.habits import matches

Texts = tuple[str, ...]
progress: ContextVar[Progress] = ContextVar("progress", default=no_progress)  # set by a front end


@lru_cache(maxsize=400)
def _analysis(position: Position, settings: Settings, suppose: Texts, weights: Texts) -> Advice:
    level, rank, reading = settings
    is_read = reading == "on"
    return analyse(
        position, level, rank=rank or None, read_plays=is_read, suppose=suppose, weights=weights
    )


def analysis(
    position: Position, settings: Settings, suppose: Texts = (), weights: Texts = ()
) -> Advice:
    """Names are put on afterwards, so that a change of name costs no analysis."""
    recent, names = position.earlier[-ROUNDS_REMEMBERED:], position.heading.names
    bare = replace(position, earlier=recent, heading=Heading(), warnings=())
    advice = _analysis(bare, settings, suppose, weights)
    return replace(advice, position=advice.position.named(names)) if names else advice


def against(advice: Advice) -> tuple[Against, ...]:
    return advice.against


def styles(position: Position, settings: Settings) -> tuple[SeatStyle, ...]:
    level = level_for(settings.level, read_plays=settings.reading == "on")
    return seat_styles(Opposition(position, level, seed=0, threads=1))


def explained(position: Position, settings: Settings, move: str = "") -> Comparison:
    """The best move against this one, as a review has it, or against the usual rival."""
    advice = analysis(position, settings)
    return explain_advice(advice, next((each for each in advice.moves if str(each) == move), None))


def explain_advice(advice: Advice, move: Move | None = None) -> Comparison:
    is_judged = advice.estimates and advice.rank == usual_rank(advice.position.rules)
    comparison = judge(advice, move).compared() if move and is_judged else explain(advice, move)
    _ = comparison.sentences, comparison.lines  # worked out now, and not while the page is drawn
    return comparison


def reviewed(position: Position, level: str, everyone: bool) -> Review:
    """A tap may stop it half way, but the choices analysed so far stay in the cache."""
    advise, chosen = partial(analysis, settings=Settings(level)), level_for(level)
    return review_by(advise, position, chosen, 0, all_cores(), everyone, everyone, progress.get())


def match_review(match: matches.Played) -> matches.Reviewed:
    """For Habits."""
    advise = partial(analysis, settings=Settings())
    return matches.review_of(match, DEFAULT_LEVEL, advise, progress.get())
