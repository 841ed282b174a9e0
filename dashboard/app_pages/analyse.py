"""The Analyse page: a game or a position with its advice, and every way to enter and repair one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from advisor.analysis.advice import Advice
from advisor.analysis.explanation.comparison import Comparison
from advisor.editing.editor import Cursor, Editor
from advisor.editing.taps.kinds import AnyTap, RulesTap, StyleTap
from advisor.errors import AdvisorError
from advisor.game.position import Position
from advisor.game.styles import STYLES
from advisor.pages import analyse
from advisor.pages.arrival import arrive, parameters_of
from advisor.storage.history import Saved
from advisor.table.analyse import KEYS, apply_in_analyse
from advisor.table.entry import entry_controls, entry_table, rules_in_view
from advisor.views.blocks import Fold
from dashboard import address, state
from dashboard.component import draw_table, take_game_taps, tap_for_widget
from dashboard.panels import exploring
from dashboard.panels.importing import paste_panel
from dashboard.panels.photos import beside_photos, first_photo_page, photo_panel, shown_hand_panel
from dashboard.panels.share import share_panel
from dashboard.widgets import draw, open_tab, rules_panel, show, show_problem

Send = Callable[[AnyTap], None]


def fields(rows: list[list[analyse.Field]], send: Send) -> None:
    """A number field would drop a stray letter without a word, so these take text."""

    def typed(field: analyse.Field, key: str) -> None:
        send(field.tap(st.session_state[key]))

    with st.container(key="numbers", gap="xsmall"):
        for row in rows:
            with st.container(horizontal=True, wrap=False):
                for field in row:
                    key = f"{field.label}-{field.value}"  # after Undo, it is a new field
                    st.text_input(
                        field.label,
                        str(field.value),
                        key=key,
                        placeholder=str(field.placeholder),
                        autocomplete="off",
                        on_change=partial(typed, field, key),
                    )


def entry_page(visit: state.Visit[Cursor], editor: Editor, saved: Saved) -> None:
    tap = partial(tap_for_widget, visit, apply_in_analyse)
    with beside_photos(visit, editor).container(key="entry", gap="xsmall"):
        draw_table(visit, entry_table(editor), KEYS)
        shown, is_asking = rules_in_view(editor), bool(editor.cursor.unconfirmed)
        if editor.asks_for_score and not is_asking:
            fields(analyse.score_fields(editor), tap)
        has_rules = shown != editor.game.rules if is_asking else editor.step == "rules"
        rules = rules_panel(shown) if has_rules else shown
        if rules != shown and not visit.has_failed:
            tap(RulesTap(rules))
            st.rerun()
        if not is_asking:
            show(entry_controls(editor, saved))
            photo_panel(visit, editor, is_next=False)


def why_tab(visit: state.Visit[Cursor], advice: Advice, comparison: Comparison | None) -> None:
    if comparison and (rivals := analyse.rivals(comparison)):
        against = st.pills(rivals.label, rivals.options, default=rivals.current, required=True)
        if against != rivals.current:
            visit.view = replace(visit.view, move=str(against))
            st.rerun()
    if comparison:
        draw(analyse.why(comparison), widgets=exploring.for_why(lambda: comparison))
    what_if = Fold("What if a seat holds a tile?", (), "what-if")
    draw(what_if, widgets={"what-if": partial(exploring.what_if, advice)})


def players_tab(position: Position, advice: Advice | None, send: Send) -> None:
    request, rules = state.request(), position.rules
    show(analyse.against_whom(request, advice))
    for seat, belief in analyse.seat_styles(request, position).items():
        current = position.styles.get(seat, "auto")
        is_partner = rules.side_of(seat) == rules.side_of(position.seat)
        picked = st.pills(
            f"**{seat.title()}**{', your partner' * is_partner}",
            ("auto", *STYLES),
            default=current,
            required=True,
            format_func=str.title,
            key=f"style-{seat}-{current}",  # another value, as after Undo, makes a new widget
        )
        if picked and picked != current:
            send(StyleTap(seat, next((style for style in STYLES if style == picked), "auto")))
            st.rerun()
        show(belief)
    show(analyse.styles_note(rules))


def live_page(visit: state.Visit[Cursor], editor: Editor, saved: Saved) -> None:
    request, send = state.request(), partial(tap_for_widget, visit, apply_in_analyse)
    regions, advice, comparison = analyse.screen(request, editor, saved)
    left, right = st.columns(2, gap="medium")
    with left.container(gap="xsmall"):
        draw_table(visit, regions, KEYS)
        with st.container(key="ending"):
            if editor.is_ending and not editor.game.is_practice:
                fields(analyse.ending_fields(editor), send)
                shown_hand_panel(visit, editor)
        show(analyse.under_table(editor))
    with right:
        name, tab = open_tab("tab", analyse.TABS)
    with tab:
        if excuse := analyse.excuse(
            name, editor, advice, bool(state.pending.get()) and not comparison
        ):
            show(excuse)
        elif name == "record":
            share_panel(editor, saved, request.settings)
        elif name == "setup":
            draw(analyse.settings(request, editor.position.rules))
        elif name == "players":
            players_tab(editor.position, advice, send)
        elif advice and name == "tiles":
            show(analyse.tiles(request, advice))
        elif advice and name == "why":
            why_tab(visit, advice, comparison)
        elif advice:
            sliders = {"weights": partial(exploring.weights, advice)}
            draw(analyse.moves(request, advice, saved), widgets=sliders)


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
    taps, request = take_game_taps(visit, apply_in_analyse), state.request()
    saved = visit.saved = request.as_it_stands(visit.saved)
    if link := analyse.leaving(request, saved, taps):
        address.go(link)
    editor = Editor(saved.game, visit.view)
    visit.show_in_address(parameters_of(request.given, editor, saved))
    (entry_page if editor.step else live_page)(visit, editor, saved)


main()
