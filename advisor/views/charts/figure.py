"""What every plotly figure shares: its colours, and a layout that fits a phone."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# Each reads on white and on near black, and is never the only thing that tells two marks apart.
BLUE, GREEN, ORANGE, RED, GREY = "#3692e7", "#5a9a24", "#d98200", "#df5353", "#8c8c8c"


def phone_figure(traces: list[dict[str, Any]], height: int, **layout: Any) -> "Figure":
    from plotly.graph_objects import Figure

    for axis in ("xaxis", "yaxis"):  # a drag on a phone should scroll the page
        layout[axis] = {"fixedrange": True, "automargin": True, **layout.get(axis, {})}
    usual = {"height": height, "margin": {"l": 12, "r": 16, "t": 12, "b": 12}, "showlegend": False}
    return Figure(traces, {**usual, "dragmode": False, **layout})
