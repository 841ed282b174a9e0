"""The Play page: a practice match against the AI."""

import streamlit as st

from advisor.analysis.levels import LEVELS
from advisor.editing.exercises.practice import PracticeView
from advisor.editing.taps.kinds import OpponentTap
from advisor.pages import play
from advisor.pages.analyse import why
from advisor.table.play import KEYS, apply_in_play
from dashboard import address, state
from dashboard.component import draw_table, take_game_taps, tap_for_widget
from dashboard.panels import exploring
from dashboard.widgets import draw, folded, menu, rules_panel, show


def opponent_options(current: OpponentTap) -> OpponentTap:
    level = menu("The AI's level", {name: name.title() for name in LEVELS}, current.level)
    return OpponentTap(level, st.toggle("Warn before a blunder", current.warns))


def setup_page() -> None:
    request = state.request()
    rules, opponent = play.first_choices(request)
    shown = st.session_state.get("practice-rules", rules)
    with st.container(key="entry"):
        show(play.invitation(request, shown))
        is_started = st.button("Start", type="primary", width="stretch")
        opponent, rules = opponent_options(opponent), rules_panel(shown)
    if rules != shown:
        st.session_state["practice-rules"] = rules
        st.rerun()
    if is_started:
        st.session_state.pop("practice-rules", None)
        address.go(play.started(request, rules, opponent))


def match_page(visit: state.Visit[PracticeView]) -> None:
    taps, request = take_game_taps(visit, apply_in_play), state.request()
    saved = visit.saved = request.as_it_stands(visit.saved)
    if link := play.leaving(request, saved, taps):
        address.go(link)
    if saved.id:
        visit.show_in_address({"id": saved.id})
    regions, then, comparison = play.screen(request, visit)
    left, right = st.columns(2, gap="medium")
    with left:
        draw_table(visit, regions, KEYS, then)
    with right.container(gap="xsmall"):
        with st.container(key="hint", gap="xsmall"):
            if comparison and len(comparison.moves) > 1:
                draw(why(comparison), widgets=exploring.for_why(lambda: comparison))
        show(play.under_table(saved.game))
        current = play.opponent_in(saved.game)
        with (settings := folded("Settings")):
            chosen = opponent_options(current) if settings.open else current
    if chosen != current and not visit.has_failed:
        tap_for_widget(visit, apply_in_play, chosen)
        st.rerun()


match_page(visit) if (visit := state.visit(play.arrive)).saved else setup_page()
