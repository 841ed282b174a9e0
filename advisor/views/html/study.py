"""A study's answers as HTML, for the dashboard and for notebooks."""

from typing import TYPE_CHECKING

from advisor.analysis.explanation.comparison import explain
from advisor.study.arena.tournament import Tournament
from advisor.study.openings.explorer import Opening
from advisor.study.openings.results import OpeningStudy
from advisor.views.html.advice import explained, figures_table, moves_table
from advisor.views.html.comparison import sentences_html
from advisor.views.html.sheet import sheet
from advisor.views.html.table import held_html, table_html
from advisor.views.markup import Markup, join, prose, tag
from advisor.views.words.advice import headline
from advisor.views.words.names import sentence
from advisor.views.words.study import (
    gap_words,
    gives_way_line,
    in_measure,
    loss_line,
    score_or_double_line,
    score_or_double_rows,
    standing_line,
    study_line,
    tell_line,
    tile_rows,
    tiles_line,
)

if TYPE_CHECKING:
    from pandas import DataFrame


def rules_html(study: OpeningStudy) -> Markup:
    rules = [tag("li", prose(sentence(rule))) for rule in study.rules_of_thumb.rules]
    listed = [tag("p", "Play the first of these that you can:"), tag("ol", rules)]
    return join(listed if rules[1:] else tag("ul", rules), tag("p.note", loss_line(study)))


def score_or_double_html(study: OpeningStudy) -> Markup | None:
    header, rows = score_or_double_rows(study)

    def cell(gap: float) -> Markup:
        text, colour = gap_words(study, gap), "#3692e755" if gap < 0 else "#5a9a2455"
        return tag("span", text, style=f"background:{colour}") if text else Markup()

    cells = ([tile, *map(cell, gaps)] for tile, gaps in rows.items())
    table = tag("div.grid", figures_table(header, cells, "Score or double"))
    plain = tag("p", prose(gives_way_line(study))) if study.rules_of_thumb.rules else None
    return join(plain, table, tag("p.note", score_or_double_line(study))) if rows else None


def losses_html(study: OpeningStudy) -> Markup:
    rows = (
        [sentence(way)[:-1], explained(in_measure(study, loss), f"± {in_measure(study, ci)}")]
        for way, loss, ci in study.rules_of_thumb.losses
    )
    header = ["Way of choosing", "Chance lost" if study.ranks_by_win else "Points lost"]
    return figures_table(header, rows, "What each way loses")


def tiles_html(table: "DataFrame") -> Markup:
    """Of an `OpeningStudy.table`."""
    rows = ([tile, hands, explained(*a), explained(*b)] for tile, hands, a, b in tile_rows(table))
    figures = figures_table(["Tile", "Hands", "Worth", "Best"], rows, "Each tile as a first play")
    return join(figures, tag("p.note", tiles_line(table)))


def opening_html(opening: Opening) -> Markup:
    advice, lines = opening.advice, [standing_line(opening), tell_line(opening.situation)]
    reasons = sentences_html(explain(advice)) if advice.estimates and advice.moves[1:] else None
    return sheet(
        advice.position,
        tag("p", tag("b", headline(advice))),
        table_html(advice.position, advice.best.action) if opening.lead and advice.best else None,
        held_html(advice.position),
        reasons,
        (tag("p", line) for line in lines if line),
        moves_table(advice) if advice.moves else None,
    )


def study_html(study: OpeningStudy) -> Markup:
    tell = tell_line(study.situation)
    return sheet(
        None,
        tag("p", tag("b", study_line(study))),
        rules_html(study),
        score_or_double_html(study),
        tag("p", tell) if tell else None,
    )


def tournament_html(result: Tournament) -> str:
    return str(result.table().round(3).to_html(index=False))
