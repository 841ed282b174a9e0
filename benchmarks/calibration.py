"""Do champion's chances and expected scores come true? Draws docs/calibration.png.

python -m benchmarks.calibration [MATCHES]
"""

import random
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from plotly.subplots import make_subplots

import advisor
from advisor.analysis.levels import LEVELS
from advisor.analysis.simulation.estimates import Z95
from advisor.analysis.simulation.opposition import Opposition
from advisor.analysis.simulation.valuation import Simulator, evaluate
from advisor.core.search.tally import POINTS, WIN
from benchmarks.positions import choices_in, match_states
from tests.dashboard.chromium import browser

LEVEL = replace(LEVELS["champion"], rollouts=300)
# The same number from each match would favour the short ones, which the leader usually won.
SHARE_OF_MOVES = 0.05
PICTURE = Path(__file__).parent.parent / "docs" / "calibration.png"


def forecasts(number: int) -> list[dict[str, float]]:
    rules = advisor.Rules.preset()
    states, found = match_states(rules, f"calibration/{number}"), []
    ends = {match.round.number: match for match in states if match.round.is_over}
    rng = random.Random(number)
    for before, after in (pair for pair in choices_in(states) if rng.random() < SHARE_OF_MOVES):
        position, action = before.record(before.round.turn), after.round.steps[-1].action
        move = next(move for move in position.legal_moves() if move.action == action)
        means = evaluate(Simulator(Opposition(position, LEVEL, number, 1), [move])).estimates.means[
            0
        ]
        side = rules.side_of(position.seat)
        gains = np.subtract(ends[before.round.number].score, before.score)
        found.append(
            {
                "match": number,
                "win": means[WIN],
                "won": float(side in states[-1].winners),
                "expected": means[POINTS],
                "scored": gains[side] - gains[1 - side],
            }
        )
    return found


def binned(rows: pd.DataFrame, told: str, true: str, edges: np.ndarray) -> pd.DataFrame:
    """The interval takes a match's forecasts as one, since they share its outcome."""
    table = []
    for _, group in rows.groupby(np.digitize(rows[told], edges)):
        misses = group[true] - group[told]
        by_match = (misses - misses.mean()).groupby(group["match"]).sum()
        error = Z95 * np.sqrt((by_match**2).sum()) / len(group)
        table.append((len(group), group[told].mean(), group[true].mean(), error))
    return pd.DataFrame(table, columns=["moves", "told", "true", "ci"])


def draw(tables: dict[str, pd.DataFrame]) -> None:
    figure = make_subplots(cols=2, subplot_titles=list(tables), horizontal_spacing=0.12)
    for column, table in enumerate(tables.values(), 1):
        ends = [table["told"].min(), table["told"].max()]
        figure.add_scatter(x=ends, y=ends, mode="lines", line_color="#bbb", row=1, col=column)
        points = {"x": table["told"], "y": table["true"], "error_y_array": table["ci"]}
        figure.add_scatter(**points, mode="markers", marker_color="#1b6ac9", row=1, col=column)
    figure.update_xaxes(title="Forecast").update_yaxes(title="What happened")
    figure.update_layout(showlegend=False, template="plotly_white", margin={"t": 40, "b": 40})
    figure.update_layout(xaxis_tickformat=".0%", yaxis_tickformat=".0%")
    with browser() as chromium:
        page = chromium.new_page(viewport={"width": 860, "height": 400})
        page.set_content(figure.to_html(config={"staticPlot": True}, default_height="380px"))
        page.wait_for_selector(".point")
        page.screenshot(path=PICTURE)


def main(matches: str = "4000") -> None:
    rows = pd.DataFrame([row for number in range(int(matches)) for row in forecasts(number)])
    tables = {
        "Winning the match": binned(rows, "win", "won", np.arange(1, 10) / 10),
        "Score difference in the round": binned(rows, "expected", "scored", np.arange(-8, 9, 2)),
    }
    for title, table in tables.items():
        print(title, table.round(3).to_string(index=False), sep="\n")
    draw(tables)


if __name__ == "__main__":
    main(*sys.argv[1:])
