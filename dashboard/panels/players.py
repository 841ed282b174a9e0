"""How the other seats play: what their plays suggest, and what the user says."""

from collections.abc import Callable

import streamlit as st

from advisor.analysis.advice import Advice
from advisor.editing.taps.kinds import AnyTap, StyleTap
from advisor.game.position import Position
from advisor.game.styles import STYLES
from advisor.table.controls import note
from advisor.views.markup import card, prose, tag
from advisor.views.words.names import move_words
from advisor.views.words.styles import against_line, style_line, style_meanings
from dashboard import results
from dashboard.address import Settings
from dashboard.panels.markup import show

_AUTO = "auto"


def players_panel(
    position: Position, advice: Advice | None, settings: Settings, tap: Callable[[AnyTap], None]
) -> None:
    if advice and advice.best and results.later(results.against, advice):
        same = f"No move is clearly better than {move_words(advice.best)} against any style."
        show(card("Against whom", tag("p", prose(against_line(advice) or same))))
    read = {each.seat: each for each in results.styles(position, settings)}
    for seat in position.lacks:
        current = position.styles.get(seat, _AUTO)
        is_partner = position.rules.side_of(seat) == position.rules.side_of(position.seat)
        picked = st.pills(
            f"**{seat.title()}**{', your partner' * is_partner}",
            (_AUTO, *STYLES),
            default=current,
            required=True,
            format_func=str.title,
            key=f"style-{seat}-{current}",  # another value, as after Undo, makes a new widget
        )
        if picked and picked != current:
            tap(StyleTap(seat, next((style for style in STYLES if style == picked), "auto")))
            st.rerun()
        show(note(style_line(position.rules, read[seat])) if seat in read else None)
    meanings = " ".join(
        f"{s.title()} {words}." for s, words in style_meanings(position.rules).items()
    )
    auto = "Auto lets champion work a style out from the match's plays."
    show(note(f"{auto} {meanings}"))
