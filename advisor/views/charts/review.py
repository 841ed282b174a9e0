"""The plotly figure of a review."""

from typing import TYPE_CHECKING

from advisor.analysis.review.reviewer import Review
from advisor.views.charts.figure import BLUE, ORANGE, RED, phone_figure
from advisor.views.words.review import GRADE_MARKS, when

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_GRADE_LOOKS = {
    None: (BLUE, "circle", 6),
    "inaccuracy": (BLUE, "diamond", 11),
    "mistake": (ORANGE, "triangle-down", 14),
    "blunder": (RED, "x", 14),
}


def review_figure(review: Review) -> "Figure":
    """The winning chance through the match, with each graded choice."""
    moments = review.timeline
    grades = [moment.choice.grade if moment.choice else None for moment in moments]
    colours, symbols, sizes = ([_GRADE_LOOKS[grade][i] for grade in grades] for i in range(3))
    trace = {
        "type": "scatter",
        "mode": "lines+markers+text",
        "x": list(range(len(moments))),
        "y": [moment.win for moment in moments],
        "text": [GRADE_MARKS.get(grade or "", "") for grade in grades],
        "textposition": "top center",
        "cliponaxis": False,
        "line": {"color": BLUE, "width": 2},
        "marker": {"color": colours, "symbol": symbols, "size": sizes, "opacity": 1},
        "hovertext": [
            f"{when(m.choice)}: {m.choice.played}" if m.choice else f"Round {m.round}"
            for m in moments
        ],
        "hovertemplate": "%{hovertext}<br>%{y:.0%} to win<extra></extra>",
    }
    starts = {moment.round: index for index, moment in reversed(list(enumerate(moments)))}
    return phone_figure(
        [trace],
        height=220,
        xaxis={
            "title": "Round",
            "tickvals": list(starts.values()),
            "ticktext": list(starts),
            "showgrid": True,
            "zeroline": False,
        },
        yaxis={
            "title": "Winning chance",
            "tickformat": ".0%",
            "range": [-0.04, 1.04],
            "dtick": 0.25,
        },
    )
