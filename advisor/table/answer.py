"""The banner that gives the advice."""

from advisor.analysis import Advice, usual_rank
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.review.grading import judge
from advisor.game import Move
from advisor.messages import say
from advisor.table.controls import banner
from advisor.views.markup import Markup, join, prose, tag
from advisor.views.words.advice import headline_parts, is_contested
from advisor.views.words.comparison import main_reason_line, verdict_lines
from advisor.views.words.names import move_words
from advisor.views.words.review import cost_line


def _other_rank(advice: Advice) -> str | None:
    """That the other ranking clearly chooses another move is part of the answer."""
    if not advice.best or not advice.estimates:
        return None
    if advice.match_move:
        id = "advice.banner.for-match" if advice.rank == "points" else "advice.banner.fewer-points"
        return say(id, move=move_words(advice.match_move))
    other = advice.best_by("points")
    if advice.is_even(advice.gap(other, advice.best), "points"):
        return None
    prize = "hand" if advice.position.rules.counts_hands else "points"
    return say(f"advice.banner.for-{prize}", move=move_words(other))


def answer_banner(advice: Advice, comparison: Comparison | None) -> Markup:
    """The best move, its value and its first reason."""
    move, value, verdict = headline_parts(advice, is_short=True)
    if not value:
        return banner(move, verdict, "answer")
    reason, other = comparison and main_reason_line(comparison), _other_rank(advice)
    first = tag("span.more" if reason else "span", prose(f"{verdict} "))  # as it says "it"
    has_verdict = is_contested(advice) or not reason
    detail = [has_verdict and first, other and tag("b.more", prose(f"{other} ")), prose(reason)]
    return banner(join(tag("span", prose(move)), tag("data", value)), detail, "answer")


def asked_banner(advice: Advice, move: Move, comparison: Comparison | None) -> Markup:
    """What a move that is only being asked about would cost, as a review has it."""
    verdict = " ".join(verdict_lines(comparison)) if comparison else ""
    if advice.estimates and advice.rank == usual_rank(advice.position.rules):
        verdict = cost_line(judge(advice, move))
    asked = say("advice.banner.asked", tile=move.tile)
    return banner(asked, f"{verdict} {say('advice.banner.why')}", "question")
