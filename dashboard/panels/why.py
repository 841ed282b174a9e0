"""Why one move is better than another: the short answer first, and the figures behind a tap."""

from advisor.analysis.explanation.comparison import Comparison
from advisor.views.charts.comparison import ledger_figure, spread_figure
from advisor.views.html.advice import factors_table
from advisor.views.html.comparison import (
    endings_table,
    ledger_table,
    list_html,
    outlook_html,
    replies_html,
    sentences_html,
)
from advisor.views.html.proof import cases_html
from advisor.views.markup import card
from advisor.views.words.lines import LEDGER_TITLE
from advisor.views.words.proof import proof_title
from dashboard.panels.lines import lines_panel, proof_panel
from dashboard.panels.markup import chart, folded, show


def why_panel(comparison: Comparison) -> None:
    proof, title = comparison.proof, " against ".join(map(str, comparison.moves))
    show(
        card(title, sentences_html(comparison), None if proof else outlook_html(comparison)),
        card(proof_title(proof), cases_html(comparison, proof)) if proof else None,
    )
    if proof:
        with (steps := folded("Step through the proof")):
            if steps.open:
                proof_panel(proof)
    elif comparison.lines:
        with (lines := folded("How it goes on")):
            if lines.open:
                lines_panel(comparison)
    if comparison.gap is not None:
        with (ledger := folded(LEDGER_TITLE)):
            if ledger.open:
                chart(ledger_figure(comparison), "ledger")
                show(ledger_table(comparison))
    with (figures := folded("The figures behind it")):
        if figures.open:
            factors = factors_table(comparison.advice.position, *comparison.moves)
            tables = endings_table(comparison), replies_html(comparison), factors
            show(list_html(comparison.notes), tables)
            if comparison.advice.estimates:
                chart(spread_figure(comparison), "spread")
