"""Every move: its value, and its factors."""

from advisor.analysis.advice import Advice
from advisor.table.controls import note
from advisor.views.charts.advice import advice_figure
from advisor.views.html.advice import factors_grid, moves_table
from advisor.views.markup import card, prose, tag
from advisor.views.words.advice import disagreements, method_line
from advisor.views.words.factors import factors_in
from advisor.views.words.styles import against_line, style_lines
from dashboard import results
from dashboard.address import Settings
from dashboard.panels.markup import chart, folded, show
from dashboard.panels.weights import weights_panel

_LEGEND = (
    "Expected is our points minus theirs, on average, to the end of the round. "
    "Win is the chance to win the match. Each ± is one standard error."
)
_FACTORS = "The heuristic's rules of thumb. They explain a move; the simulation ranks it."


def moves_panel(advice: Advice, settings: Settings) -> None:
    is_compared = results.later(results.against, advice)
    lines = [
        *disagreements(advice),
        is_compared and against_line(advice),
        *style_lines(advice),
    ]
    remarks = (tag("p", prose(line)) for line in lines if line)
    factors = card("Factors", note(_FACTORS), factors_grid(advice))
    show(card("", moves_table(advice), remarks), factors)
    with (meanings := folded("What the factors mean")):
        if meanings.open:
            named = factors_in(advice.position.rules).values()
            show(tag("p", tag("b", f"{name}. "), meaning) for name, meaning in named)
    weights_panel(advice, settings)
    chart(advice_figure(advice), "values")
    show(note(method_line(advice), " ", _LEGEND if advice.estimates else None))
