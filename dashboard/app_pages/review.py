"""The Review page: what each choice of a played round or match cost."""

from dataclasses import replace
from functools import partial

import streamlit as st

from advisor.editing.taps.kinds import Key
from advisor.pages import review as page
from advisor.storage.transfer import file_name
from advisor.views.results.review import report_page
from dashboard import address, state
from dashboard.component import draw_table, take_taps
from dashboard.panels import exploring
from dashboard.widgets import draw, open_tab, show


def main() -> None:
    visit, request = state.visit(page.arrive), state.request()
    saved, opened = request.as_it_stands(visit.saved), request.chosen("view", page.TABS)
    own, whole = page.reviews(request, saved, visit.view)
    taps = take_taps(visit, partial(page.after_tap, review := whole or own))
    visit.show_in_address(page.parameters_of(view := visit.view, saved))
    current = review and page.in_view(view, review)
    if review and current and Key.OPEN in taps:
        address.go(page.link_to(saved, review, current))
    left, right = st.columns(2, gap="medium")
    with left:
        draw_table(
            visit, page.regions(saved, own, whole, view, opened), page.KEYS if current else {}
        )
    if not (own and review and current):
        return
    with right.container(gap="xsmall"):
        show(page.graph(own, current))
        picked, tab = open_tab("view", page.TABS)
        if picked != opened:
            st.rerun()
        with tab:
            lines = {"face-up": partial(exploring.face_up, review, current)}
            draw(
                page.listing(opened, whole, current),
                widgets={**lines, **exploring.for_why(current.compared)},
            )
        show(page.luck(review))
        if (
            review.luck
            and whole is own
            and own.hands_known
            and st.button("Judge the others' play too")
        ):
            visit.view = replace(view, everyone=True)
            st.rerun()
        html = partial(report_page, [(saved.game.label, review)])
        file = file_name(saved).removesuffix("txt") + "html"
        st.download_button("Download as one page", html, file, "text/html", on_click="ignore")
        draw(page.footing(request, review))


main()
