"""The Openings page: one hand's first move, or what a study of many hands says of each tile."""

import random
from dataclasses import replace
from functools import partial

import streamlit as st

from advisor.editing.exercises.opening import OpeningView, after_opening_tap
from advisor.editing.taps.kinds import Key
from advisor.errors import AdvisorError
from advisor.game.rules import Rules
from advisor.game.tiles import SET, Tile, tiles_in
from advisor.pages import analyse, work
from advisor.pages.address import Settings, to_analyse
from advisor.pages.request import Request
from advisor.records import read_rules, read_tiles, write_rules
from advisor.records.reading.values import read_score
from advisor.study.openings.explorer import Opening, dealt_hand
from advisor.study.openings.results import shipped_situations
from advisor.study.openings.situation import one_tile, situation_of
from advisor.table.answer import answer_banner
from advisor.table.controls import banner, button, row, waiting
from advisor.table.tiles import hand_row, tile_picker
from advisor.text.grammar import counted
from advisor.views.blocks import Section, Text, note
from advisor.views.html.render import to_html
from advisor.views.markup import Markup, tag
from advisor.views.results.comparison import verdict_and_reasons
from advisor.views.svg.board import board_svg
from advisor.views.words.position import rules_line
from advisor.views.words.study import seat_name, standing_line, swap_line, tell_line
from dashboard import address, state
from dashboard.component import draw_table, take_taps
from dashboard.panels import exploring
from dashboard.panels.study import explored, study_panel
from dashboard.widgets import draw, menu, open_tab, rules_panel, show

TABS = {"study": "Rules of thumb", "hand": "One hand"}
FIRST_SEED = 12


def lead_named(name: str) -> Tile | None:
    return SET[-1] if name == "forced" else one_tile(name) if name else None


def arrive(request: Request) -> tuple[OpeningView, None]:
    given = request.given
    rules, named = read_rules(given.get("opening-game", "")), given.get("opening-lead", "")
    if not names_a_hand and (studied := shipped_situations().get(given.get("study", ""))):
        rules = studied.rules
    lead = lead_named(named)
    hand = dealt_hand(situation_of(rules, lead), FIRST_SEED)
    if "opening-hand" in given:
        hand = () if given["opening-hand"] == "none" else read_tiles(given["opening-hand"])
    then = tuple(given.get("opening-then", "").split()[: rules.players - 2]) if lead else ()
    view = OpeningView(rules, hand).with_plays(lead, named == "forced", then)
    score = read_score(text, rules, "bottom") if (text := given.get("opening-score")) else ()
    return replace(view, before_swap=read_tiles(given.get("opening-was", "")), score=score), None


def parameters_of(view: OpeningView) -> dict[str, str]:
    def spaced(items: tuple[object, ...]) -> str:
        return " ".join(map(str, items))

    return {
        "opening-game": "" if view.rules == Rules.preset() else write_rules(view.rules),
        "opening-lead": "forced" if view.is_forced else str(view.lead or ""),
        "opening-then": spaced(view.then),
        "opening-hand": spaced(view.hand) or "none",
        "opening-was": spaced(view.before_swap),
        "opening-score": spaced(view.score),
    }


def explore(view: OpeningView, hand: tuple[Tile, ...]) -> Opening | None:
    question = replace(view, hand=hand, before_swap=())
    return state.later(explored, question, state.request().settings.level)


def answer(view: OpeningView) -> tuple[Markup, Opening | None]:
    if missing := view.rules.hand_size - len(view.hand):
        verb = "Pick" if missing > 0 else "Put back"
        return banner(f"{verb} {counted(abs(missing), 'tile')}", "Tap the tiles below."), None
    try:
        found = explore(view, view.hand)
    except AdvisorError as error:
        return banner("That cannot be", f"{error.cause}; swap a tile.", "problem"), None
    if found is None:
        return waiting("Thinking…"), None
    comparison = found.advice.best and state.later(work.explain_advice, found.advice)
    return answer_banner(found.advice, comparison or None), found


def swap_note(view: OpeningView, found: Opening) -> Text | None:
    if len({*view.before_swap} ^ {*view.hand}) != 2 or len(view.before_swap) != len(view.hand):
        return None
    try:
        before = explore(view, view.before_swap)
    except AdvisorError:  # the swap is what made the hand possible
        return None
    return Text(lead=swap_line(before, found)) if before else None


def hand_table(view: OpeningView, top: Markup, found: Opening | None) -> dict[str, Markup | None]:
    best = found.advice.best if found else None
    picker = tile_picker("Your hand", view.hand, view.free)
    is_whole = len(view.hand) == view.rules.hand_size
    buttons = button("Deal", Key.DEAL, "primary"), button("Pick tiles", Key.CLEAR)
    standing = found and (standing_line(found), tell_line(found.situation), swap_note(view, found))
    marked, round_ = best.action if best else None, view.round_after(len(view.then))
    board = (
        board_svg(round_.layout, marked, has_count=view.rules.scores_plays) if view.lead else None
    )
    hand = hand_row(view.hand, tiles_in(round_.table.board.fits), best.tile if best else None)
    return {
        "banner": top,
        "board": tag("div.table", board) if board else None,
        "hand": hand if is_whole else picker,
        "controls": row(buttons, button("Open in Analyse", Key.OPEN, dimmed=not found)),
        "standing": to_html([is_whole and Section("", [standing, note("Tap a tile to swap it.")])]),
    }


def options(view: OpeningView) -> OpeningView:
    leads = {"": "You lead"}
    leads |= (
        {"forced": "Reply to the forced 6-6 of round 1"} if view.rules.first_lead != "any" else {}
    )
    leads |= {str(tile): f"Reply to {tile}" for tile in reversed(SET)}
    current = parameters_of(view)["opening-lead"]
    picked = menu("Opening", leads, current)
    then = later_plays(view)
    with st.expander("Score, level and rules"):
        score = score_fields(view)
        draw(state.request().levels())
        rules = rules_panel(view.rules)
    if picked != current:
        return view.with_plays(lead_named(picked), picked == "forced")
    if then != view.then:
        return view.with_plays(view.lead, view.is_forced, then)
    return replace(view, score=score) if rules == view.rules else view.with_rules(rules)


def later_plays(view: OpeningView) -> tuple[str, ...]:
    """A menu for each seat that may play between the lead and the hand."""
    for index in range(min(len(view.then) + 1, view.rules.players - 2) if view.lead else 0):
        plays = {"": "Your turn"} | {play: play for play in view.next_plays(index)}
        current = [*view.then, ""][index]
        key = f"then-{view.lead}-{view.then[: index + 1]}-{index}"
        label = f"Then {seat_name(view.rules, index + 2)}"
        picked = menu(label, plays, current, key)
        if picked != current:
            return (*view.then[:index], *picked.split())
    return view.then


def score_fields(view: OpeningView) -> tuple[int, ...]:
    rules = view.rules
    if not rules.target:
        return ()
    names = ["Us", "Them"] if rules.sides == 2 else ["You", *map(str.title, rules.clockwise[1:])]
    with st.container(horizontal=True):
        score = tuple(
            st.number_input(
                name,
                0,
                rules.target - 1,
                min(points, rules.target - 1),
                key=f"{name}-{hash(rules)}",
            )
            for name, points in zip(names, view.score or [0] * rules.sides, strict=True)
        )
    return score if any(score) else ()


def hand_page() -> None:
    visit = state.visit(arrive)
    if (rules := st.session_state.pop("newly-studied", visit.view.rules)) != visit.view.rules:
        view = visit.view.with_rules(rules)
        if visit.view.hand == dealt_hand(situation_of(visit.view.rules, view.lead), FIRST_SEED):
            view = replace(view, hand=dealt_hand(situation_of(rules, view.lead), FIRST_SEED))
        visit.view = view
    taps = take_taps(visit, lambda view, tap: after_opening_tap(view, tap, random.Random()))
    visit.show_in_address(parameters_of(visit.view))
    top, found = answer(visit.view)
    if found and Key.OPEN in taps:
        settings = Settings(found.advice.level, found.advice.rank)
        address.go(to_analyse({"record": found.advice.position.to_text()}, settings))
    left, right = st.columns(2, gap="medium")
    with left.container(gap="xsmall"):
        draw_table(visit, hand_table(visit.view, top, found), {})
        show(note(f"{rules_line(visit.view.rules)}."))
        if (view := options(visit.view)) != visit.view:
            visit.view = view
            st.rerun()
    with right.container(gap="xsmall"):
        if found and found.advice.best:
            if comparison := state.later(work.explain_advice, found.advice):
                show(Section("Why", verdict_and_reasons(comparison)))
            sliders = {"weights": partial(exploring.weights, found.advice)}
            draw(analyse.moves(state.request(), found.advice), widgets=sliders)


def study_page() -> None:
    """One hand follows a study into another game, and keeps its own while the study does."""
    rules = study_panel()
    if rules and rules != st.session_state.get("studied", Rules.preset()):
        st.session_state["studied"] = st.session_state["newly-studied"] = rules


names_a_hand = any(key.startswith("opening-") for key in st.query_params)
name, tab = open_tab("openings", TABS, "hand" if names_a_hand else "study")
with tab:
    (hand_page if name == "hand" else study_page)()
