"""Supposing where a hidden tile is, to see how the advice would change."""

import streamlit as st

from advisor.analysis.advice import Advice
from advisor.errors import AdvisorError
from advisor.table.controls import note
from advisor.views.html.advice import what_if_table
from advisor.views.markup import prose, tag
from advisor.views.words.advice import headline, match_line, supposing_line
from dashboard import results
from dashboard.address import Settings
from dashboard.panels.markup import folded, show, show_problem


def what_if_panel(advice: Advice, settings: Settings) -> None:
    with (panel := folded("What if a seat holds a tile?")):
        if panel.open:
            _draw(advice, settings)


def _draw(advice: Advice, settings: Settings) -> None:
    position, key = advice.position, f"what-if-{hash(advice.position)}"
    unseen = [str(tile) for tile in advice.holdings]
    tiles = st.pills("Tiles", unseen, selection_mode="multi", key=f"{key}-tiles")
    with st.container(horizontal=True):
        seats = [seat.title() for seat in position.lacks]
        seat = st.segmented_control("Seat", seats, key=f"{key}-seat")
        verb = st.segmented_control("Which", ["holds", "lacks"], default="holds", required=True)
    if not (tiles and seat):
        show(note("Tap a tile and a seat. The game itself does not change."))
        return
    try:
        suppose = (f"{seat} {verb} {' '.join(tiles)}",)
        after = results.later(results.analysis, position, settings, suppose)
    except AdvisorError as error:
        show_problem("That cannot be", f"{error.cause}; tap another tile or seat.")
        return
    if after is None:
        show(note("Thinking…"))
        return
    answer = tag("b", prose(headline(after)))
    lines = supposing_line(after), match_line(after, after.moves[0], after.match_move)
    show(tag("p", answer, " ", prose(" ".join(filter(None, lines)))), what_if_table(after, advice))
