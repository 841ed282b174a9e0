"""Why one move is better than another."""

from typing import Any

from advisor.analysis.advice import Advice, RankedMove
from advisor.views.advice_html import factors_table, parts_table
from dashboard.parts.controls import card


def why(advice: Advice, move: RankedMove) -> list[Any]:
    moves = advice.moves[:2] if move is advice.best else (advice.moves[0], move)
    return [card("", parts_table(*moves), factors_table(*moves))]
