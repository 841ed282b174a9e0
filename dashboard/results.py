"""Slow work. A page asks for a result and is drawn without it; then it is worked out, last of all.

Only a full rerun can stop a running script, so this is what lets a tap overtake an analysis.
"""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from advisor.analysis.advice import Advice
from advisor.analysis.engine import analyse, level_for
from advisor.analysis.explanation.comparison import Comparison, explain
from advisor.analysis.levels import level_named, usual_rank
from advisor.analysis.review import practice
from advisor.analysis.review.grading import judge
from advisor.analysis.review.reviewer import Review, review_by
from advisor.analysis.simulation.styles import ROUNDS_REMEMBERED, Opposition
from advisor.analysis.styles import Against, SeatStyle, seat_styles
from advisor.analysis.workers import all_cores
from advisor.editing.exercises.opening import OpeningView
from advisor.errors import AdvisorError
from advisor.game.heading import Heading
from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.study.openings.explorer import Opening, opening
from dashboard.address import Settings
from dashboard.state import session

T = TypeVar("T")
Texts = tuple[str, ...]
_MOST_KEPT = 12  # results for one browser tab


class Jobs(NamedTuple):
    pending: list[tuple[Callable[..., Any], tuple[Hashable, ...]]]
    bars: list[DeltaGenerator]  # where progress is shown


_jobs: ContextVar[Jobs] = ContextVar("jobs")  # of the script that runs on this thread


def begin() -> Jobs:
    _jobs.set(Jobs([], []))
    return _jobs.get()


def later(function: Callable[..., T], *arguments: Hashable) -> T | None:
    """`function(*arguments)` if it is ready. If not, the page is drawn again when it is."""
    job, ready = (function, arguments), session().results
    if job not in ready:
        _jobs.get().pending.append(job)
        return None
    result = ready[job] = ready.pop(job)  # now the newest
    if isinstance(result, AdvisorError):
        raise result
    return result


def is_waiting() -> bool:
    return bool(_jobs.get().pending)


def finish(jobs: Jobs, bar: DeltaGenerator) -> None:
    if not jobs.pending:
        return
    jobs.bars.append(bar)
    ready, (function, arguments) = session().results, jobs.pending[0]
    try:
        ready[function, arguments] = function(*arguments)
    except AdvisorError as error:
        ready[function, arguments] = error
    for oldest in list(ready)[:-_MOST_KEPT]:
        ready.pop(oldest, None)
    st.rerun()


@st.cache_resource(max_entries=400, show_spinner=False, hash_funcs={Position: Position.to_text})
def _analysis(position: Position, settings: Settings, suppose: Texts, weights: Texts) -> Advice:
    level, rank, reading = settings
    is_read = reading == "on"
    return analyse(
        position, level, rank=rank or None, read_plays=is_read, suppose=suppose, weights=weights
    )


def analysis(
    position: Position, settings: Settings, suppose: Texts = (), weights: Texts = ()
) -> Advice:
    """Shared by all pages and visitors, so that they agree on every figure."""
    recent = position.earlier[-ROUNDS_REMEMBERED:]
    bare = replace(position, earlier=recent, heading=Heading(), warnings=())
    return _analysis(bare, settings, suppose, weights)


def against(advice: Advice) -> tuple[Against, ...]:
    return advice.against


def styles(position: Position, settings: Settings) -> tuple[SeatStyle, ...]:
    level = level_for(settings.level, read_plays=settings.reading == "on")
    return seat_styles(position, Opposition(position, level, seed=0, threads=1))


def explained(position: Position, settings: Settings, move: str = "") -> Comparison:
    """The best move against this one, as a review has it, or against the usual rival."""
    advice = analysis(position, settings)
    named = next((each for each in advice.moves if str(each) == move), None)
    return explain_advice(advice, named)


def explain_advice(advice: Advice, move: Move | None = None) -> Comparison:
    is_judged = advice.estimates and advice.rank == usual_rank(advice.position.rules)
    comparison = judge(advice, move).compared() if move and is_judged else explain(advice, move)
    _ = comparison.sentences  # worked out now, and not while the page is drawn
    return comparison


def reviewed(position: Position, level: str, everyone: bool) -> Review:
    """A tap may stop it half way, but the choices analysed so far stay in the cache."""

    def show_progress(done: int, total: int) -> None:
        for bar in _jobs.get().bars:
            bar.progress(done / max(total, 1))

    advise, chosen = partial(analysis, settings=Settings(level)), level_named(level)
    return review_by(advise, position, chosen, 0, all_cores(), everyone, everyone, show_progress)


@st.cache_resource(max_entries=100, show_spinner=False, hash_funcs={OpeningView: repr})
def explored(view: OpeningView, level: str) -> Opening:
    where: dict[str, Any] = {"after": " ".join(view.then), "score": view.score or None}
    return opening(view.hand, view.lead, view.rules, level, first_round=view.is_forced, **where)


quiz = st.cache_resource(max_entries=100, show_spinner=False)(practice.quiz)
