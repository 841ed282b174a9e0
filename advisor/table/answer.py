"""The banner that gives the advice."""

from advisor.analysis.advice import Advice
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.review.grading import judge
from advisor.analysis.simulation.estimates import Rank, is_even
from advisor.game.moves import Move
from advisor.table.controls import banner
from advisor.views.markup import Markup, join, prose, tag
from advisor.views.words.advice import headline_parts, is_contested
from advisor.views.words.names import move_words, percent, short_name, signed
from advisor.views.words.review import cost_line


def _other_rank(advice: Advice) -> Markup | None:
    """That the other ranking clearly chooses another move is part of the answer."""
    rank: Rank
    rank, aim = ("win", "For the match") if advice.rank == "points" else ("points", "For points")
    if not advice.best or not advice.estimates:
        return None
    other = advice.best_by(rank)
    if other == advice.best or is_even(advice.gap(other, advice.best, rank), rank):
        return None
    return tag("b", prose(f"{aim}, play {move_words(other)}. "))


def _reason(comparison: Comparison | None, move: Move | None) -> str | None:
    reason = comparison and comparison.main_reason
    return reason.text if reason and reason.move == move else None


def answer_banner(advice: Advice, comparison: Comparison | None, both_ranks: bool = True) -> Markup:
    """The best move, its value and its first reason."""
    move, _, verdict = headline_parts(advice)
    best, reason = advice.best, _reason(comparison, advice.best)
    if not best or not best.simulated:
        return banner(move, f"{verdict.capitalize()}.", "answer")
    values = best.simulated
    value = signed(values.expected) if advice.rank == "points" else f"{percent(values.win)} win"
    other = _other_rank(advice) if both_ranks else None
    verdict = f"{short_name(best, advice.moves) if other else 'It'} is {verdict}."
    if is_contested(advice):
        reason = f"{verdict} {reason or ''}"
    detail = [other, prose(reason or verdict)]
    return banner(join(tag("span", prose(move)), tag("data", value)), detail, "answer")


def asked_banner(advice: Advice, move: Move, comparison: Comparison | None) -> Markup:
    """What a move that is only being asked about would cost, as a review has it."""
    verdict = comparison.sentences[0] if comparison else ""
    if advice.estimates and advice.rank == "points":
        verdict = cost_line(judge(advice, move))
    return banner(
        f"What if you played {move.tile}?", f"{verdict} The Why tab says why.", "question"
    )
