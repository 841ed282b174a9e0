"""Sliders for the factors' weights, with the ranking before and after."""

import streamlit as st

from advisor.analysis.advice import Advice
from advisor.analysis.levels import LEVELS
from advisor.table.controls import note
from advisor.views.html.advice import factors_grid, what_if_table
from advisor.views.markup import Markup, card, join, prose, tag
from advisor.views.words.advice import match_line, supposing_line
from advisor.views.words.factors import factors_in
from dashboard import results
from dashboard.address import Settings
from dashboard.panels.markup import folded, show

_SMALLEST_RANGE = 300


def weights_panel(advice: Advice, settings: Settings) -> None:
    with (panel := folded("Try other weights")):
        if panel.open:
            _draw(advice, settings)


def _draw(advice: Advice, settings: Settings) -> None:
    factors = factors_in(advice.position.rules)
    names = st.pills(
        "Factors to change",
        list(factors),
        selection_mode="multi",
        default=["BlkVal"],
        format_func=lambda name: factors[name].name,
    )
    changes = []
    for name in names:
        usual = round(advice.weights[name])
        widest = max(3 * abs(usual), _SMALLEST_RANGE)
        ends = (-widest, 0) if usual < 0 else (0, widest)
        weight = st.slider(f"{factors[name].name}, usually {usual}", *ends, usual)
        changes += [f"{name}={weight}"] * (weight != usual)
    _ranking(advice, settings, tuple(changes))


def _ranking(advice: Advice, settings: Settings, changes: tuple[str, ...]) -> None:
    if not changes:
        show(note("Move a slider to see the ranking change. The advice above stays as it is."))
        return
    plain = results.analysis(advice.position, Settings("novice"), weights=changes)
    show(card("By the heuristic", _change(plain)))
    show(card("Factors", factors_grid(plain)))
    level = "legend" if LEVELS[settings.level].learned else settings.level
    if LEVELS[level].rollouts:
        title = f"By {level}, whose simulated players follow these weights"
        after = results.later(
            results.analysis, advice.position, settings._replace(level=level), (), changes
        )
        show(card(title, _change(after) if after else "…"))


def _change(advice: Advice) -> Markup:
    assert advice.before
    lines = supposing_line(advice), match_line(advice, advice.moves[0], advice.match_move)
    told = tag("p", prose(" ".join(filter(None, lines))))
    return join(told, what_if_table(advice, advice.before))
