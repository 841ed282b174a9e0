"""The plotly figures of an advice, a comparison and a review. They fit a phone."""

from typing import TYPE_CHECKING, Any

from advisor.analysis.advice import Advice

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# Each reads on white and on near black, and is never the only thing that tells two marks apart.
BLUE, GREEN, ORANGE, RED, GREY = "#3692e7", "#5a9a24", "#d98200", "#df5353", "#8c8c8c"
_ERRORS_IN_95 = 1.96


def _figure(traces: list[dict[str, Any]], height: int, **layout: Any) -> "Figure":
    from plotly.graph_objects import Figure

    for axis in ("xaxis", "yaxis"):  # a drag on a phone should scroll the page
        layout[axis] = {"fixedrange": True, "automargin": True, **layout.get(axis, {})}
    usual = {"height": height, "margin": {"l": 12, "r": 16, "t": 12, "b": 12}, "showlegend": False}
    return Figure(traces, {**usual, "dragmode": False, **layout})


def advice_figure(advice: Advice) -> "Figure":
    """Each move's value by the measure that ranks, with its 95% interval."""
    moves, by_win = advice.moves, advice.rank == "win"
    title, values = "Quick judgement", [move.heuristic for move in moves]
    errors = [_ERRORS_IN_95 * ((m.win_stderr if by_win else m.stderr) or 0) for m in moves]
    if advice.estimates:
        title = "Chance to win the match" if by_win else "Expected score difference"
        title += "" if advice.exact else ", with 95% intervals"
        values = [(move.win if by_win else move.expected) or 0 for move in moves]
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
    return _figure(
        [trace],
        height=90 + 30 * len(moves),
        xaxis={"title": title, "tickformat": ".1~%" if by_win else None, "showgrid": True},
        yaxis={"type": "category", "range": [len(moves) - 0.5, -0.5]},
    )
