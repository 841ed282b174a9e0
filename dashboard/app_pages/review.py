"""The Review page: what each choice of a played round or match cost."""

from dataclasses import replace
from functools import partial

import streamlit as st

from advisor.analysis.review.grading import Judgement
from advisor.analysis.review.hindsight import Hindsight
from advisor.analysis.review.reviewer import Review
from advisor.editing.editor import Place
from advisor.editing.taps.kinds import AimTap, AnyTap, GotoTap, Key, PointTap, out_of_place
from advisor.game.position import Position
from advisor.records import last_position
from advisor.storage.history import Saved
from advisor.storage.transfer import file_name
from advisor.table.controls import banner, button, note, repeating, row, toggle, waiting
from advisor.table.tiles import hands_card, own_hand
from advisor.views.charts.review import review_figure
from advisor.views.html import review as tables
from advisor.views.html.advice import move_html
from advisor.views.html.report import report_page
from advisor.views.html.table import table_html
from advisor.views.markup import Markup, card, prose, tag
from advisor.views.words.games import needs_repair
from advisor.views.words.names import seat_name
from advisor.views.words.position import rules_line
from advisor.views.words.review import (
    cost_line,
    grades_line,
    losses_line,
    luck_line,
    reason_line,
    when,
)
from dashboard import address, results, sources, state
from dashboard.component import draw_table, take_taps
from dashboard.panels.lines import face_up_panel
from dashboard.panels.markup import chart, open_tab, show
from dashboard.panels.settings import advisor_level
from dashboard.panels.why import why_panel
from dashboard.state import ReviewView

TABS = {"worst": "Mistakes", "all": "All", "why": "Why", "others": "Others", "open": "Face up"}
NEED_ALL_HANDS = ("others", "open")
KEYS = {"arrowleft": Key.BACK, "arrowright": Key.FORWARD}


def place_of(judged: Judgement) -> str:
    return f"{judged.round}.{judged.play}"


def in_view(view: ReviewView, review: Review) -> Judgement | None:
    """At first the worst choice."""
    picked = [judged for judged in review.in_order if place_of(judged) == view.choice]
    return next(iter(picked or review.mistakes or review.in_order), None)


def after_tap(review: Review | None, view: ReviewView, tap: AnyTap) -> ReviewView:
    match tap:
        case Key.BACK | Key.FORWARD if review and (current := in_view(view, review)):
            places = [place_of(judged) for judged in review.in_order]
            index = places.index(place_of(current)) + (1 if tap == Key.FORWARD else -1)
            return replace(view, choice=places[min(max(index, 0), len(places) - 1)])
        case PointTap(index) if review and review.choices:
            near = {abs(i - index): m.choice for i, m in enumerate(review.timeline) if m.choice}
            return replace(view, choice=place_of(near[min(near)]))
        case GotoTap(place):
            return replace(view, choice=str(place))
        case AimTap():
            return view
    raise out_of_place()


def reviews(position: Position, view: ReviewView, tab: str) -> tuple[Review | None, Review | None]:
    """The own seat's, and the one to list. The other seats are slow, so only on request."""
    own = results.later(results.reviewed, position, address.review_level(), False)
    if own and own.hands_known:
        is_own = view.choice in ("", *map(place_of, own.choices))
        if tab in NEED_ALL_HANDS or view.everyone or not is_own:
            return own, results.later(results.reviewed, position, address.review_level(), True)
    return own, own


def choice_table(review: Review, judged: Judgement, tab: str) -> dict[str, Markup | None]:
    position, choices = judged.position, review.in_order
    heading = f"{when(judged)}: {seat_name(position, position.seat)} ", tables.grade_html(judged)
    words = f"{cost_line(judged)} {reason_line(judged) if judged.grade else ''}"
    end = (*review.position.earlier, review.position)[judged.round - 1]
    shown = Hindsight(end).face_up(position) if tab == "open" and review.hands_known else None
    return {
        "board": table_html(position, judged.best.action),
        "hand": own_hand(position, judged.best.tile, is_picture=True),
        "controls": row(
            repeating("‹", Key.BACK, "step", judged is choices[0], aria_label="Previous choice"),
            repeating("›", Key.FORWARD, "step", judged is choices[-1], aria_label="Next choice"),
            button("Open in Analyse", Key.OPEN),
        ),
        "choice": card("", tag("h2", heading), tag("p", prose(words))),
        "hands": hands_card("Hindsight: the hands then", shown) if shown else None,
    }


def listing(tab: str, review: Review, current: Judgement) -> Markup:
    def link(judged: Judgement) -> Markup:
        tap = GotoTap(Place(judged.round - 1, judged.play - 1))
        return toggle(move_html(judged.played), tap, judged is current, "plain", data_top=True)

    if tab in NEED_ALL_HANDS and not review.hands_known:
        return note("This needs every hand: enter the tiles left in Analyse when a round ends.")
    if tab == "open":
        caution = note("Hindsight: nobody could see these tiles, so no grade rests on this.")
        return card("", caution, tables.face_up_table(review, link))
    if tab == "others":
        fair = note("Each seat is judged on what it could see at the time.")
        return card(
            "", fair, tables.summaries_table(review), tables.choices_table(review.others, link)
        )
    if tab == "worst" and not review.mistakes:
        return note("No choice lost enough, beyond the simulation's error, to grade.")
    return card(
        "", tables.choices_table(review.mistakes if tab == "worst" else review.choices, link)
    )


def open_in_analyse(saved: Saved, review: Review, judged: Judgement) -> None:
    source = sources.link_to(saved) | {"at": place_of(judged)}
    if judged.position.seat != review.position.seat:
        source = {"record": judged.position.to_text()}
    address.open_choice(source, address.Settings(review.level), str(judged.played))


def arrive() -> tuple[ReviewView, Saved]:
    given = st.query_params
    return ReviewView(given.get("choice", ""), "others" in given), sources.reviewed_game()


def main() -> None:
    visit, opened = state.visit(arrive), address.chosen("view", TABS)
    assert visit.saved
    saved = sources.as_it_stands(visit.saved)
    position = last_position(saved.game)
    name = tag("p.flag", "A sample match." if sources.sample_name(saved) else saved.game.label)
    if needs_repair(saved.game):
        name = tag("p.flag", f"{saved.game.label}. Only up to what needs a repair in Analyse.")
    if not position or not sources.has_plays(saved):
        show(
            banner("Nothing to review yet", "This game has no plays. Follow one, or play one."),
            name,
        )
        return
    own, whole = reviews(position, visit.view, opened)
    taps = take_taps(visit, lambda view, tap: after_tap(whole or own, view, tap))
    review, view = whole or own, visit.view
    place = {"choice": view.choice, "others": "yes" if view.everyone else ""}
    visit.show_in_address(sources.link_to(saved) | place)
    current = review and in_view(view, review)
    left, right = st.columns(2, gap="medium")
    if not (own and review and current):
        nothing = banner("Nothing to review yet", "No turn so far offered a choice.")
        with left:
            draw_table(
                visit, {"banner": nothing if own else waiting("Reviewing…"), "flag": name}, {}
            )
        return
    if Key.OPEN in taps:
        open_in_analyse(saved, review, current)
    summary = own.summaries[0]
    top = {"banner": banner(grades_line(summary), losses_line(summary), "answer"), "flag": name}
    with left:
        draw_table(visit, top | choice_table(review, current, opened), KEYS)
    with right.container(gap="xsmall"):
        chart(review_figure(own, current), "graph")
        picked, tab = open_tab("view", TABS)
        if picked != opened:
            st.rerun()
        with tab:
            if opened == "why":
                why_panel(current.compared())
            else:
                if opened == "open" and whole:
                    face_up_panel(whole, current)
                show(listing(opened, whole, current) if whole else note("Reviewing every seat…"))
        luck = review.luck and luck_line(review.luck)
        show(card("The deal or the play?", tag("p", luck)) if luck else None)
        if luck and whole is own and own.hands_known and st.button("Judge the others' play too"):
            visit.view = replace(view, everyone=True)
            st.rerun()
        page = partial(report_page, [(saved.game.label, review)])
        file = file_name(saved).removesuffix("txt") + "html"
        st.download_button("Download as one page", page, file, "text/html", on_click="ignore")
        show(note("Choices are judged on what was known then. ", rules_line(position.rules), "."))
        advisor_level(address.review_level(), needs_rollouts=True)


main()
