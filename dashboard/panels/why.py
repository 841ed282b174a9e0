"""Why one move is better than another: the sentences first, then the figures behind them."""

from advisor.analysis.explanation.comparison import Comparison
from advisor.views.charts.comparison import ledger_figure, spread_figure
from advisor.views.html.advice import factors_table
from advisor.views.html.comparison import (
    endings_table,
    ledger_table,
    list_html,
    replies_html,
    sentences_html,
)
from advisor.views.markup import prose, tag
from advisor.views.words.comparison import hinge_line
from advisor.views.words.lines import ledger_title
from dashboard.panels.lines import lines_panel
from dashboard.panels.markup import chart, folded, show
from dashboard.table.controls import card


def why_panel(comparison: Comparison) -> None:
    hinge = hinge_line(comparison, comparison.hinge) if comparison.hinge else None
    is_told = hinge is None or hinge in comparison.sentences
    show(
        card(" against ".join(map(str, comparison.moves)), sentences_html(comparison)),
        None if is_told else card("What it turns on", tag("p", prose(hinge))),
        tag("h2", ledger_title(comparison)) if comparison.ledger else None,
    )
    if comparison.ledger:
        chart(ledger_figure(comparison), "ledger")
    if comparison.lines:
        with (lines := folded("How it goes on")):
            if lines.open:
                lines_panel(comparison)
    with (figures := folded("The figures behind it")):
        if figures.open:
            tables = ledger_table(comparison), endings_table(comparison), replies_html(comparison)
            show(list_html(comparison.notes), tables, factors_table(*comparison.moves))
            if comparison.advice.estimates:
                chart(spread_figure(comparison), "spread")
