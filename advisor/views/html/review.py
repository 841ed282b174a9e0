"""A review as HTML, for the dashboard and for notebooks."""

from collections.abc import Callable, Iterable

from advisor.analysis.review.grading import GRADES, Judgement
from advisor.analysis.review.reviewer import Review
from advisor.views.html.advice import explained, figures_table, move_html
from advisor.views.html.comparison import list_html
from advisor.views.html.sheet import on_request, sheet
from advisor.views.markup import Markup, tag
from advisor.views.words.names import percent, seat_name
from advisor.views.words.review import (
    GRADE_MARKS,
    GRADE_PLURALS,
    face_up_best,
    grades_line,
    losses_line,
    luck_line,
    reason_line,
    when,
)


def grade_html(choice: Judgement) -> Markup:
    if choice.grade:
        return tag(f"span.grade.{choice.grade}", f"{GRADE_MARKS[choice.grade]} {choice.grade}")
    return tag("span.grade", "✓ best" if choice.played == choice.best else "fine")


def _played(choice: Judgement) -> Markup:
    return move_html(choice.played)


def _play(choice: Judgement) -> Markup:
    who = seat_name(choice.position, choice.position.seat)
    return explained(f"{choice.round}.{choice.play}", who)


def _best(choice: Judgement) -> str:
    """The moves that are better than the one played."""
    best = [] if choice.played == choice.best else [str(choice.best)]
    return ", ".join([*best, f"{choice.match_move} for the match"] if choice.match_move else best)


def choices_table(
    choices: Iterable[Judgement], name_of: Callable[[Judgement], Markup] = _played
) -> Markup:
    rows = (
        [
            name_of(choice),
            _play(choice),
            explained(grade_html(choice), _best(choice)),
            explained(f"{choice.points_lost.size:.1f}", percent(choice.win_lost.size, 1)),
        ]
        for choice in choices
    )
    headings = ["Played", "Play", explained("Grade", "best move"), explained("Points lost", "win")]
    return figures_table(headings, rows, "Choices")


def face_up_table(review: Review, name_of: Callable[[Judgement], Markup] = _played) -> Markup:
    """The choices in hindsight, which no grade rests on."""
    rows = (
        [
            name_of(choice),
            _play(choice),
            explained(face_up_best(view), "solved" if view.solved else "simulated"),
            f"{view.points_lost:.1f}",
        ]
        for choice in review.in_order
        if (view := review.face_up.get((choice.round, choice.play)))
    )
    return figures_table(["Played", "Play", "Best for points", "Points lost"], rows, "Face up")


def summaries_table(review: Review) -> Markup:
    rows = (
        [
            seat_name(review.position, summary.seat),
            summary.choices,
            *(summary.grades[grade] for grade in GRADES),
            f"{summary.points_lost:.1f}",
        ]
        for summary in review.summaries
    )
    marks = (tag("abbr", GRADE_MARKS[grade], title=GRADE_PLURALS[grade]) for grade in GRADES)
    return figures_table(["Seat", "Choices", *marks, "Points lost"], rows, "Each seat")


def review_html(review: Review) -> Markup:
    summary = review.summaries[0]
    others = summaries_table(review), choices_table(review.others)
    return sheet(
        review.position,
        tag("p", tag("b", f"{grades_line(summary)}. "), losses_line(summary)),
        tag("p", luck_line(review.luck)) if review.luck else None,
        choices_table(review.mistakes) if review.mistakes else None,
        list_html([f"{when(choice)}: {reason_line(choice)}" for choice in review.mistakes]),
        on_request("Every choice", choices_table(review.choices)),
        on_request("The other seats", others) if review.others else None,
        on_request("With all hands face up", face_up_table(review)) if review.face_up else None,
    )
