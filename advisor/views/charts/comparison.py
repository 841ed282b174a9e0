"""The plotly figures of a comparison."""

from collections import defaultdict
from itertools import accumulate
from textwrap import wrap
from typing import TYPE_CHECKING

from advisor.analysis.explanation.comparison import Comparison
from advisor.errors import AdvisorError
from advisor.views.charts.figure import BLUE, GREEN, GREY, RED, phone_figure
from advisor.views.words.lines import ledger_rows
from advisor.views.words.names import signed

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_MOST_BARS = 16
_LABEL_WIDTH = 19  # letters


def ledger_figure(comparison: Comparison) -> "Figure":
    """A waterfall from nothing to the gap, a step for each line of the ledger."""
    if not comparison.ledger:
        raise AdvisorError(
            "A ledger needs two moves and rollouts", remedy="use a level above novice"
        )
    *lines, total = [(name, first - second) for name, first, second in ledger_rows(comparison)]
    steps = [*(line for line in lines if line[1]), ("The gap", total[1])]
    first, second = comparison.moves
    sums = [0.0, *accumulate(size for _, size in steps[:-1])]
    room = 0.3 * (max(sums) - min(sums)) or 1  # for the labels beside the bars
    trace = {
        "type": "waterfall",
        "orientation": "h",
        "y": ["<br>".join(wrap(name, _LABEL_WIDTH)) for name, _ in steps],
        "x": [size for _, size in steps],
        "measure": ["relative"] * (len(steps) - 1) + ["total"],
        "text": [signed(size, 2) for _, size in steps],
        "textposition": "outside",
        "cliponaxis": False,
        "increasing": {"marker": {"color": GREEN}},
        "decreasing": {"marker": {"color": RED}},
        "totals": {"marker": {"color": BLUE}},
        "connector": {"line": {"color": GREY, "width": 1}},
        "hovertemplate": "%{y}: %{text}<extra></extra>",
    }
    return phone_figure(
        [trace],
        height=80 + 32 * len(steps),
        xaxis={
            "title": f"Points for {first} over {second}",
            "range": [min(sums) - room, max(sums) + room],
        },
        yaxis={"type": "category", "autorange": "reversed"},
    )


def spread_figure(comparison: Comparison) -> "Figure":
    """How often each score difference comes about, after each of the moves."""
    spreads = {str(move): move.simulated.spread for move in comparison.moves if move.simulated}
    results = [points for spread in spreads.values() for points in spread] or [0]
    unit = comparison.advice.position.rules.kernel.unit
    width = unit * int((max(results) - min(results)) // (unit * _MOST_BARS) + 1)
    traces = []
    for (name, spread), colour, pattern in zip(
        spreads.items(), (GREEN, BLUE), ("", "/"), strict=False
    ):
        bars: dict[int, float] = defaultdict(float)
        for points, chance in spread.items():
            bars[int(points // width) * width] += chance
        traces.append(
            {
                "type": "bar",
                "name": name,
                "x": [least + (width - unit) / 2 for least in bars],
                "y": list(bars.values()),
                "marker": {"color": colour, "pattern": {"shape": pattern, "solidity": 0.6}},
                "hovertemplate": "about %{x:+}: %{y:.1%}",
            }
        )
    return phone_figure(
        traces,
        height=260,
        showlegend=True,
        legend={"orientation": "h", "y": 1, "yanchor": "bottom"},
        xaxis={"title": "Spread of the score difference"},
        yaxis={"tickformat": ".0%"},
    )
