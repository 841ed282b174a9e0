"""The Analyse page: a game or a position with its advice, and every way to enter and repair one."""

from dataclasses import replace
from functools import partial

import streamlit as st

from advisor.analysis.advice import Advice
from advisor.analysis.explanation.comparison import Comparison
from advisor.editing.editor import Cursor, Editor
from advisor.editing.taps.kinds import Key, RulesTap
from advisor.errors import AdvisorError
from advisor.storage.history import Saved
from advisor.table.analyse import KEYS, apply_in_analyse, screen
from advisor.table.controls import note
from advisor.table.entry import entry_controls, entry_table, rules_in_view
from advisor.table.plays import plays_list
from advisor.text.samples import sample_lesson
from advisor.views.markup import tag
from advisor.views.words.position import heading_line, rules_line
from dashboard import address, results, sources, state
from dashboard.arrival import arrive, parameters_of
from dashboard.component import draw_table, take_game_taps, tap_for_widget
from dashboard.panels.holdings import holdings_panel
from dashboard.panels.importing import paste_panel
from dashboard.panels.markup import open_tab, show, show_problem
from dashboard.panels.moves import moves_panel
from dashboard.panels.numbers import ending_fields, score_fields
from dashboard.panels.photos import beside_photos, first_photo_page, photo_panel, shown_hand_panel
from dashboard.panels.players import players_panel
from dashboard.panels.rules import rules_panel
from dashboard.panels.settings import settings_panel
from dashboard.panels.share import share_panel
from dashboard.panels.what_if import what_if_panel
from dashboard.panels.why import why_panel

TABS = {
    "moves": "Moves",
    "why": "Why",
    "tiles": "Tiles",
    "players": "Players",
    "record": "Share",
    "setup": "Settings",
}


def entry_page(visit: state.Visit[Cursor], editor: Editor, saved: Saved) -> None:
    tap = partial(tap_for_widget, visit, apply_in_analyse)
    with beside_photos(visit, editor).container(key="entry", gap="xsmall"):
        draw_table(visit, entry_table(editor), KEYS)
        shown, is_asking = rules_in_view(editor), bool(editor.cursor.unconfirmed)
        if editor.asks_for_score and not is_asking:
            score_fields(editor, tap)
        has_rules = shown != editor.game.rules if is_asking else editor.step == "rules"
        rules = rules_panel(shown) if has_rules else shown
        if rules != shown and not visit.has_failed:
            tap(RulesTap(rules))
            st.rerun()
        if not is_asking:
            show(entry_controls(editor, saved))
            photo_panel(visit, editor, is_next=False)


def why_tab(visit: state.Visit[Cursor], advice: Advice, comparison: Comparison | None) -> None:
    rivals = [str(move) for move in advice.moves[1:]]
    if comparison and len(rivals) > 1:
        current = next(str(move) for move in comparison.moves[::-1] if move != advice.best)
        against = st.pills("Against", rivals, default=current, required=True)
        if against != current:
            visit.view = replace(visit.view, move=str(against))
            st.rerun()
    if comparison:
        why_panel(comparison)
    what_if_panel(advice, address.settings())


def live_page(visit: state.Visit[Cursor], editor: Editor, saved: Saved) -> None:
    settings, position = address.settings(), editor.position
    regions, advice, comparison = screen(
        editor,
        saved,
        lambda position: results.later(results.analysis, position, settings),
        lambda position, move: results.later(results.explained, position, settings, move),
    )
    left, right = st.columns(2, gap="medium")
    with left.container(gap="xsmall"):
        draw_table(visit, regions, KEYS)
        with st.container(key="ending"):
            if editor.is_ending and not editor.game.is_practice:
                ending_fields(editor, partial(tap_for_widget, visit, apply_in_analyse))
                shown_hand_panel(visit, editor)
        heading = heading_line(editor.game.heading)
        show(
            plays_list(editor), heading and note(heading), note(rules_line(editor.game.rules), ".")
        )
    with right:
        name, tab = open_tab("tab", TABS)
    with tab:
        if name == "record":
            share_panel(editor, saved, settings)
        elif name == "setup":
            settings_panel(settings, position.rules)
        elif name == "players":
            tap = partial(tap_for_widget, visit, apply_in_analyse)
            players_panel(position, advice, settings, tap)
        elif results.is_waiting() and not comparison:
            show(note("Thinking…"))
        elif not advice or not (advice.best or name == "tiles"):
            show(note("Advice appears here when you have a move to choose."))
        elif name == "tiles":
            holdings_panel(advice, settings)
        elif name == "why":
            why_tab(visit, advice, comparison)
        else:
            if sample := sources.sample_name(saved):
                show(note(tag("b", "In this sample: "), sample_lesson(sample)))
            moves_panel(advice, settings)


def main() -> None:
    if st.query_params.get("new") == "photo":
        first_photo_page()
        return
    try:
        visit = state.visit(arrive)
    except AdvisorError as error:
        if not (text := st.query_params.get("snapshot") or st.query_params.get("record")):
            raise
        show_problem("The record in this link cannot be read", str(error))
        paste_panel(text)
        return
    taps = take_game_taps(visit, apply_in_analyse)
    assert visit.saved
    saved = visit.saved = sources.as_it_stands(visit.saved)
    if Key.NEW in taps:
        address.go("games")
    if Key.REVIEW in taps:
        address.go("review", **sources.link_to(saved))
    editor = Editor(saved.game, visit.view)
    visit.show_in_address(parameters_of(editor, saved))
    (entry_page if editor.step else live_page)(visit, editor, saved)


main()
