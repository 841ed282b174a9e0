"""Reviews as one page that needs no other file, script or network."""

from collections.abc import Sequence

from advisor.analysis.review.grading import Judgement
from advisor.analysis.review.reviewer import Review
from advisor.views.html import review as tables
from advisor.views.html.comparison import list_html
from advisor.views.html.table import held_html, table_html
from advisor.views.markup import Markup, join, prose, style_sheet, tag
from advisor.views.svg.timeline import timeline_svg
from advisor.views.words.comparison import verdict_lines
from advisor.views.words.position import heading_line, rules_line, score_line
from advisor.views.words.review import cost_line, grades_line, losses_line, luck_line, when

_STYLE = """
:root { color-scheme: light dark; }
body { margin: 0; padding: 12px; line-height: 1.4; }
.znif.sheet { margin: 0 auto 48px; overflow-wrap: break-word; }
h1 { font-size: 24px; } h2 { margin-top: 32px; font-size: 19px; } h3 { font-size: 16px; }
article { margin-bottom: 28px; break-inside: avoid; }
.znif .table svg.board { max-height: 280px; }
* { print-color-adjust: exact; }
"""
_MARKS = "?! is an inaccuracy, ? a mistake and ?? a blunder. Gold is the best move."


def _mistake(choice: Judgement) -> Markup:
    comparison = choice.compared()
    return tag(
        "article",
        tag("h3", f"{when(choice)}: {choice.played} ", tables.grade_html(choice)),
        table_html(choice.position, choice.best.action),
        held_html(choice.position),
        tag("p", tag("b", prose(cost_line(choice)))),
        list_html(comparison.sentences[len(verdict_lines(comparison)) :]),
    )


def _match(name: str, review: Review) -> Markup:
    position, summary = review.position, review.summaries[0]
    about = heading_line(position.heading._replace(title=""))
    others = [tag("h2", "Every seat"), tables.summaries_table(review)]
    return tag(
        "section.znif.sheet",
        tag("h1", position.title or name),
        tag("p", about) if about else None,
        tag("p", f"{score_line(position)}. {rules_line(position.rules)}."),
        (tag("p", tag("b", "Warning: "), warning) for warning in position.warnings),
        tag("p", tag("b", f"{grades_line(summary)}. "), losses_line(summary)),
        tag("h2", "The winning chance"),
        timeline_svg(review),
        tag("p", luck_line(review.luck)) if review.luck else None,
        [tag("h2", "Mistakes, the worst first"), tag("p", _MARKS)] if review.mistakes else None,
        map(_mistake, review.mistakes),
        tag("h2", "Every choice"),
        tables.choices_table(review.choices),
        others if review.others else None,
        tag("p", f"Judged by Znif Advisor at level {review.level}, on what was known at the time."),
    )


def report_page(reviews: Sequence[tuple[str, Review]]) -> str:
    """Each review comes with a name, which serves if its record has no title."""
    name, first = reviews[0]
    title = (first.position.title or name) if len(reviews) == 1 else f"{len(reviews)} matches"
    head = tag(
        "head",
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width">'),
        tag("title", f"{title}: a review"),
        tag("style", Markup(style_sheet() + _STYLE)),
    )
    body = tag("body", (_match(*each) for each in reviews))
    return str(join(Markup("<!doctype html>\n"), tag("html", head, body, lang="en"), "\n"))
