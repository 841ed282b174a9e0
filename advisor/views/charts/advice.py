"""The plotly figure of an advice."""

from typing import TYPE_CHECKING

from advisor.analysis.advice import Advice
from advisor.analysis.simulation.estimates import Z95
from advisor.views.charts.figure import BLUE, GREEN, GREY, phone_figure

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def advice_figure(advice: Advice) -> "Figure":
    """Each move's value by the measure that ranks, with its 95% interval."""
    moves, by_win = advice.moves, advice.rank == "win"
    title, values = "Heuristic", [move.heuristic for move in moves]
    simulated = [move.simulated for move in moves if move.simulated]
    errors = [Z95 * (each.win_stderr if by_win else each.stderr) for each in simulated]
    if simulated:
        title = "Chance to win" if by_win else "Expected points"
        title += "" if advice.exact else ", 95% interval"
        values = [each.win if by_win else each.expected for each in simulated]
    others = len(moves) - 1
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": values,
        "y": [str(move) for move in moves],
        "error_x": {"array": errors, "visible": any(errors), "color": GREY, "width": 5},
        "marker": {
            "opacity": 1,
            "size": [15] + [10] * others,
            "symbol": ["diamond"] + ["circle"] * others,
            "color": [GREEN] + [BLUE] * others,
        },
        "hovertemplate": f"%{{y}}: %{{x:{'.1%' if by_win else '+.2f'}}}<extra></extra>",
    }
    return phone_figure(
        [trace],
        height=90 + 30 * len(moves),
        xaxis={"title": title, "tickformat": ".1~%" if by_win else None, "showgrid": True},
        yaxis={"type": "category", "range": [len(moves) - 0.5, -0.5]},
    )
