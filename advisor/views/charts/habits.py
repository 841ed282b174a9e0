"""The plotly figure of a player's habits."""

from itertools import accumulate
from typing import TYPE_CHECKING

from advisor.study.habits.report import JUDGE, Habits
from advisor.views.charts.figure import BLUE, GREY, phone_figure
from advisor.views.words.habits import period_names

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_SHOWN = ("greedy", "novice", "champion")  # far enough apart for their names


def habits_figure(habits: Habits) -> "Figure":
    """Points lost a choice in each run of matches, with 95% intervals."""
    periods = habits.periods
    levels = {name: habits.levels[name].points for name in _SHOWN if habits.level == JUDGE}
    trace = {
        "type": "scatter",
        "mode": "lines+markers",
        "x": list(accumulate(period.matches for period in periods)),
        "y": [period.rate.points for period in periods],
        "error_y": {"array": [period.rate.points_ci for period in periods], "color": GREY},
        "marker": {"color": BLUE, "size": 9},
        "hovertext": period_names(periods),
        "hovertemplate": "%{hovertext}<br>%{y:.2f} a choice<extra></extra>",
    }
    across = {"type": "line", "xref": "paper", "x0": 0, "x1": 1}
    label = {"xref": "paper", "x": 1, "xanchor": "left", "showarrow": False}
    return phone_figure(
        [trace],
        height=260,
        margin={"l": 12, "r": 76, "t": 12, "b": 12},
        shapes=[
            across | {"y0": y, "y1": y, "line": {"color": GREY, "dash": "dot", "width": 1}}
            for y in levels.values()
        ],
        annotations=[label | {"y": y, "text": name} for name, y in levels.items()],
        xaxis={"title": "Matches played", "tickvals": trace["x"]},
        yaxis={"title": "Points lost a choice", "rangemode": "tozero"},
    )
