"""A review for a terminal."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from advisor.analysis.review.grading import GRADES, Judgement
from advisor.analysis.review.hindsight import FaceUp
from advisor.analysis.review.reviewer import Review
from advisor.views.terminal.layout import BLANK_LINE, plain_text, table
from advisor.views.words.lines import example_plays
from advisor.views.words.names import amount, percent, seat_name
from advisor.views.words.position import rules_line
from advisor.views.words.review import face_up_best, luck_line, match_notes, reason_line


def _choices(title: str, choices: Iterable[Judgement]) -> RenderableType:
    header = ["Seat", "Round", "Play", "Move", "Best", "Points lost", "Win lost", "Grade"]
    rows = (
        [
            seat_name(c.position, c.position.seat),
            c.round,
            c.play,
            c.played,
            *(["", "", ""] if c.best == c.played else _losses(c)),
            c.grade or "",
        ]
        for c in choices
    )
    return table(title, header, rows)


def _losses(choice: Judgement) -> list[str]:
    points = f"{choice.points_lost.size:.2f} ±{choice.points_lost.stderr:.2f}"
    return [choice.best.move, points, percent(choice.win_lost.size, 1)]


def _reasons(choices: Iterable[Judgement]) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    grid.add_column(no_wrap=True)
    for choice in choices:
        kind = choice.reason.kind if choice.reason else ""
        grid.add_row(
            Text(f"{choice.round}.{choice.play}"), Text(kind, "dim"), Text(reason_line(choice))
        )
    return grid


def _line(view: FaceUp) -> str:
    """Only where the move lost, as a line can be long."""
    return example_plays(view.lines[0]) if view.points_lost and view.lines else ""


def review_text(review: Review) -> RenderableType:
    position = review.position
    totals = (
        [
            seat_name(position, s.seat),
            s.choices,
            amount(s.points_lost),
            percent(s.mean_win_lost, 1),
            *s.grades.values(),
        ]
        for s in review.summaries
    )
    header = [
        "Seat",
        "Choices",
        "Points lost",
        "Win lost each",
        *(grade.capitalize() for grade in GRADES),
    ]
    parts = [
        Text(f"{rules_line(position.rules)}. Judged by {review.level}."),
        table("Summary", header, totals),
        _choices("Each choice, on what was known then", review.choices),
    ]
    parts += (Text(line) for line in match_notes(review.choices))
    if review.mistakes:
        parts += [BLANK_LINE, Text("Why, the worst first", "bold"), _reasons(review.mistakes)]
    if graded := [choice for choice in review.others if choice.grade]:
        parts.append(_choices("The other seats' graded choices, on what they knew", graded))
        parts += [*map(Text, match_notes(graded)), BLANK_LINE, _reasons(graded)]
    if review.face_up:
        rows = (
            [round_, play, view.played, face_up_best(view), f"{view.points_lost:.1f}", _line(view)]
            for (round_, play), view in review.face_up.items()
        )
        title = "With all hands face up (hindsight, never graded)"
        header = ["Round", "Play", "Move", "Best for points", "Points lost", "The best line"]
        parts.append(table(title, header, rows, ends_in_text=True))
    chances = " → ".join(percent(moment.win) for moment in review.timeline if not moment.choice)
    if chances:
        parts += [BLANK_LINE, Text(f"Winning chance, round by round: {chances}")]
    return Group(*parts, *([Text(luck_line(review.luck))] if review.luck else ()))


def _plain_review(review: Review) -> str:
    return plain_text(review_text(review), review.position.warnings)
