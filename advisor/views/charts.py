"""The plotly figures of every result, laid out to fit a phone."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from html import escape
from itertools import accumulate
from textwrap import wrap
from typing import Any

from advisor.analysis import Z95, Advice
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.review.reviewer import Review
from advisor.display import DataFrame, Figure
from advisor.errors import AdvisorError
from advisor.messages import say
from advisor.study.arena.ratings import ratings_of
from advisor.study.arena.tournament import Tournament
from advisor.study.habits.report import JUDGE, Habits
from advisor.study.openings.answers import FEWEST_HANDS
from advisor.views.words.habits import period_names
from advisor.views.words.lines import ledger_rows
from advisor.views.words.names import signed
from advisor.views.words.review import GRADE_MARKS, in_unit, when

# Each reads on white and on near black, and is never the only thing that tells two marks apart.
BLUE, GREEN, ORANGE, RED, GREY = "#3692e7", "#5a9a24", "#d98200", "#df5353", "#8c8c8c"
_MOST_BARS = 16
_LABEL_WIDTH = 19  # letters
_GRADE_LOOKS = {
    None: (BLUE, "circle", 6),
    "inaccuracy": (BLUE, "diamond", 11),
    "mistake": (ORANGE, "triangle-down", 14),
    "blunder": (RED, "x", 14),
}
_FORMATS = {"worth": "+.1f", "best": ".0%"}
_COLOURS = (BLUE, ORANGE, GREEN, RED, GREY, "#a06cd5", "#17a2a0")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "star", "triangle-down")
_SHOWN = ("greedy", "novice", "champion")  # far enough apart for their names


def phone_figure(traces: list[dict[str, Any]], height: int, **layout: Any) -> Figure:
    """It has a legend if its traces have names."""
    from plotly import graph_objects

    for axis in ("xaxis", "yaxis"):  # a drag on a phone should scroll the page
        layout[axis] = {"fixedrange": True, "automargin": True, **layout.get(axis, {})}
    usual = {"height": height, "margin": {"l": 12, "r": 16, "t": 12, "b": 12}, "dragmode": False}
    if has_names := all("name" in trace for trace in traces):
        usual["legend"] = {"orientation": "h", "y": 1, "yanchor": "bottom"}
    return graph_objects.Figure(traces, {**usual, "showlegend": has_names, **layout})


def under_text(remark: str) -> str:
    """A template for a point's own text, with this under it."""
    return f"%{{hovertext}}<br>{remark}<extra></extra>"


def dots(x: Iterable[object], y: Iterable[object], hover: str, **more: Any) -> dict[str, Any]:
    """A trace of markers, unless `more` has another mode."""
    trace = {"type": "scatter", "mode": "markers", "x": list(x), "y": list(y)}
    return trace | {"hovertemplate": hover} | more


def _markers(looks: Iterable[tuple[str, str, int]]) -> dict[str, Any]:
    return dict(zip(("color", "symbol", "size"), zip(*looks, strict=True), strict=False), opacity=1)


def advice_figure(advice: Advice) -> Figure:
    """Each move's value by the measure that ranks, with its 95% interval."""
    moves, by_win = advice.moves, advice.rank == "win"
    title, values = say("charts.advice.heuristic"), [move.heuristic for move in moves]
    simulated = [move.simulated for move in moves if move.simulated]
    errors = [Z95 * (each.win_stderr if by_win else each.stderr) for each in simulated]
    if simulated:
        title = say("charts.advice.win" if by_win else "charts.advice.points")
        title = title if advice.exact else say("charts.advice.interval", measure=title)
        values = [each.win if by_win else each.expected for each in simulated]
    marker = _markers([(GREEN, "diamond", 15)] + [(BLUE, "circle", 10)] * (len(moves) - 1))
    hover = f"%{{y}}: %{{x:{'.1%' if by_win else '+.2f'}}}<extra></extra>"
    bars = {"array": errors, "visible": any(errors), "color": GREY, "width": 5}
    trace = dots(values, map(str, moves), hover, error_x=bars, marker=marker)
    across = {"title": title, "tickformat": ".1~%" if by_win else None, "showgrid": True}
    down = {"type": "category", "range": [len(moves) - 0.5, -0.5]}
    return phone_figure([trace], height=90 + 30 * len(moves), xaxis=across, yaxis=down)


def ledger_figure(comparison: Comparison) -> Figure:
    """A waterfall from nothing to the gap, a step for each line of the ledger."""
    if not comparison.ledger:
        raise AdvisorError("commands.no-ledger")
    *lines, total = [(name, first - second) for name, first, second in ledger_rows(comparison)]
    steps = [*(line for line in lines if line[1]), (say("charts.ledger.gap"), total[1])]
    axis = "axis-in-hands" if comparison.advice.position.rules.counts_hands else "axis"
    title = say(f"charts.ledger.{axis}", first=comparison.moves[0], second=comparison.moves[1])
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
    across = {"title": title, "range": [min(sums) - room, max(sums) + room]}
    down = {"type": "category", "autorange": "reversed"}
    return phone_figure([trace], height=80 + 32 * len(steps), xaxis=across, yaxis=down)


def spread_figure(comparison: Comparison) -> Figure:
    """How often each score difference comes about, after each of the moves."""
    spreads = {str(move): move.simulated.spread for move in comparison.moves if move.simulated}
    results = [points for spread in spreads.values() for points in spread] or [0]
    unit = comparison.advice.position.rules.kernel.unit
    width = unit * int((max(results) - min(results)) // (unit * _MOST_BARS) + 1)
    traces, looks = [], ((GREEN, ""), (BLUE, "/"))
    for (name, spread), (colour, pattern) in zip(spreads.items(), looks, strict=False):
        bars: dict[int, float] = defaultdict(float)
        for points, chance in spread.items():
            bars[int(points // width) * width] += chance
        x, y = [least + (width - unit) / 2 for least in bars], list(bars.values())
        marker = {"color": colour, "pattern": {"shape": pattern, "solidity": 0.6}}
        hover = say("charts.spread.hover", points="%{x:+}", chance="%{y:.1%}")
        trace = {"type": "bar", "name": name, "x": x, "y": y}
        traces.append(trace | {"marker": marker, "hovertemplate": hover})
    across = {"title": say("charts.spread.axis")}
    return phone_figure(traces, height=260, xaxis=across, yaxis={"tickformat": ".0%"})


def review_figure(review: Review) -> Figure:
    """The winning chance through the match, with each graded choice."""
    moments = review.timeline
    grades = [moment.choice.grade if moment.choice else None for moment in moments]
    numbered = partial(say, "charts.match.numbered")
    names = [f"{when(c)}: {c.played}" if c else numbered(number=n) for n, _, _, c in moments]
    trace = dots(
        range(len(moments)),
        (moment.win for moment in moments),
        under_text(say("charts.match.to-win", chance="%{y:.0%}")),
        mode="lines+markers+text",
        text=[GRADE_MARKS.get(grade or "", "") for grade in grades],
        textposition="top center",
        cliponaxis=False,
        line={"color": BLUE, "width": 2},
        marker=_markers(_GRADE_LOOKS[grade] for grade in grades),
        hovertext=names,
    )
    starts = {moment.round: index for index, moment in reversed(list(enumerate(moments)))}
    rounds = {"tickvals": list(starts.values()), "ticktext": list(starts), "showgrid": True}
    rounds |= {"title": say("charts.match.round"), "zeroline": False}
    chance = {"title": say("charts.match.chance"), "tickformat": ".0%", "dtick": 0.25}
    return phone_figure([trace], height=220, xaxis=rounds, yaxis=chance | {"range": [-0.04, 1.04]})


def tournament_figure(result: Tournament) -> Figure:
    """The share of matches that each row's player wins against each column's."""
    players = [rating.player for rating in ratings_of(result.results)]
    rates: list[list[float | None]] = [[None] * len(players) for _ in players]
    labels = [[""] * len(players) for _ in players]
    for pairing in result.results:
        a, b = players.index(pairing.a), players.index(pairing.b)
        for row, column, rate in ((a, b, pairing.win_rate), (b, a, 1 - pairing.win_rate)):
            rates[row][column] = rate
            labels[row][column] = f"{rate:.0%}<br>±{pairing.win_rate_ci:.0%}"
    names = [escape(player) for player in players]
    trace = {
        "type": "heatmap",
        "x": names,
        "y": names,
        "z": rates,
        "text": labels,
        "texttemplate": "%{text}",
        "hovertemplate": "%{y} against %{x}: %{text}<extra></extra>",
        "hoverongaps": False,
        "colorscale": "RdBu",
        "zmin": 0,
        "zmax": 1,
        "showscale": False,
    }
    axis = {"type": "category", "showgrid": False}
    across = axis | {"side": "top", "title": "Matches won against"}
    down = axis | {"autorange": "reversed"}
    return phone_figure([trace], height=110 + 55 * len(players), xaxis=across, yaxis=down)


def _errors(table: DataFrame, measure: str) -> dict[str, Any]:
    up = down = table[f"{measure}_ci"]
    if measure == "best":  # a share
        up, down = up.clip(upper=1 - table[measure]), down.clip(upper=table[measure])
    return {"array": up.tolist(), "arrayminus": down.tolist(), "width": 3, "thickness": 1}


def charted(table: DataFrame, measure: str) -> DataFrame:
    """The rows that rest on enough hands to say something."""
    return table[(table["hands"] >= FEWEST_HANDS) & table[measure].notna()]


def study_figure(table: DataFrame, measure: str = "worth") -> Figure:
    """`measure` is "worth" or "best", of an `OpeningStudy.table`, with its 95% intervals."""
    title = say(f"charts.study.{measure}")
    axis = {"title": title, "tickformat": _FORMATS[measure], "showgrid": True}
    if "suit_behind" in table:
        return _by_suit(charted(table, measure), measure, axis)
    table = table.sort_values(measure, ascending=False)
    bars = _errors(table, measure) | {"color": GREY}
    hover = say("charts.study.hover", tile="%{y}", figure="%{x}", hands="%{text:,}")
    hands, marker = table["hands"].tolist(), {"color": BLUE, "size": 8}
    trace = dots(table[measure], table["lead"], f"{hover}<extra></extra>", text=hands)
    trace |= {"error_x": bars, "marker": marker}
    tiles = {"type": "category", "range": [len(table) - 0.5, -0.5], "dtick": 1}
    return phone_figure([trace], height=90 + 18 * len(table), xaxis=axis, yaxis=tiles)


def _by_suit(table: DataFrame, measure: str, axis: dict[str, Any]) -> Figure:
    """A line for each of the leads that are most often best, as many as can be told apart."""
    wins = (table["best"] * table["hands"]).groupby(table["lead"]).sum()
    traces, leads = [], wins.nlargest(len(_COLOURS)).index
    hover = say("charts.study.behind", figure="%{y}", tiles="%{x}")
    for lead, colour, symbol in zip(leads, _COLOURS, _SYMBOLS, strict=False):
        rows, marker = table[table["lead"] == lead], {"color": colour, "symbol": symbol, "size": 8}
        line = dots(rows["suit_behind"], rows[measure], hover, marker=marker)
        line |= {"mode": "lines+markers", "name": lead, "error_y": _errors(rows, measure)}
        traces.append(line)
    behind = {"title": say("charts.study.suit"), "dtick": 1}
    return phone_figure(traces, height=360, xaxis=behind, yaxis=axis)


def habits_figure(habits: Habits) -> Figure:
    """Points lost a choice in each run of matches, with 95% intervals."""
    periods, unit, is_percent = habits.periods, in_unit(habits.rules, 1), habits.rules.counts_hands
    shown = _SHOWN if habits.level == JUDGE else ()
    levels = {say(f"charts.level.{name}"): unit * habits.levels[name].points for name in shown}
    played = list(accumulate(period.matches for period in periods))
    hover = under_text(say("charts.habits.hover", loss="%{y:.1f}%" if is_percent else "%{y:.2f}"))
    trace = dots(played, (unit * each.rate.points for each in periods), hover, mode="lines+markers")
    errors = {"array": [unit * (each.rate.points_ci or 0) for each in periods], "color": GREY}
    trace |= {"error_y": errors, "marker": {"color": BLUE, "size": 9}}
    title = say("charts.habits.hands" if is_percent else "charts.habits.points")
    dotted = {"color": GREY, "dash": "dot", "width": 1}
    across = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "line": dotted}
    label = {"xref": "paper", "x": 1, "xanchor": "left", "showarrow": False}
    return phone_figure(
        [trace | {"hovertext": period_names(periods)}],
        height=260,
        margin={"l": 12, "r": 76, "t": 12, "b": 12},
        shapes=[across | {"y0": y, "y1": y} for y in levels.values()],
        annotations=[label | {"y": y, "text": name} for name, y in levels.items()],
        xaxis={"title": say("charts.habits.matches"), "tickvals": played},
        yaxis={"title": title, "rangemode": "tozero"},
    )
