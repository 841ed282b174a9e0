"""The plotly figures of a tournament, a study of openings and a player's habits."""

from html import escape
from itertools import accumulate
from typing import Any

from advisor.display import DataFrame, Figure
from advisor.messages import say
from advisor.study.arena.ratings import ratings_of
from advisor.study.arena.tournament import Tournament
from advisor.study.habits.report import JUDGE, Habits
from advisor.study.openings.answers import FEWEST_HANDS
from advisor.views.charts import moves
from advisor.views.charts.moves import BLUE, GREY, dots, phone_figure, under_text
from advisor.views.words.habits import period_names
from advisor.views.words.review import in_unit

_FORMATS = {"worth": "+.1f", "best": ".0%"}
_COLOURS = (BLUE, moves.ORANGE, moves.GREEN, moves.RED, GREY, "#a06cd5", "#17a2a0")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "star", "triangle-down")
_SHOWN = ("greedy", "novice", "champion")  # far enough apart for their names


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
    return phone_figure(
        [trace],
        height=110 + 55 * len(players),
        xaxis=axis | {"side": "top", "title": "Matches won against"},
        yaxis=axis | {"autorange": "reversed"},
    )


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
    periods, unit = habits.periods, in_unit(habits.rules, 1)
    shown = _SHOWN if habits.level == JUDGE else ()
    levels = {say(f"charts.level.{name}"): unit * habits.levels[name].points for name in shown}
    played = list(accumulate(period.matches for period in periods))
    hover = under_text(say("charts.habits.hover", loss="%{y:.2f}"))
    trace = dots(played, (unit * each.rate.points for each in periods), hover, mode="lines+markers")
    errors = {"array": [unit * (each.rate.points_ci or 0) for each in periods], "color": GREY}
    trace |= {"error_y": errors, "marker": {"color": BLUE, "size": 9}}
    title = say("charts.habits.hands" if habits.rules.counts_hands else "charts.habits.points")
    across = {"type": "line", "xref": "paper", "x0": 0, "x1": 1}
    label = {"xref": "paper", "x": 1, "xanchor": "left", "showarrow": False}
    return phone_figure(
        [trace | {"hovertext": period_names(periods)}],
        height=260,
        margin={"l": 12, "r": 76, "t": 12, "b": 12},
        shapes=[
            across | {"y0": y, "y1": y, "line": {"color": GREY, "dash": "dot", "width": 1}}
            for y in levels.values()
        ],
        annotations=[label | {"y": y, "text": name} for name, y in levels.items()],
        xaxis={"title": say("charts.habits.matches"), "tickvals": played},
        yaxis={"title": title, "rangemode": "tozero"},
    )
