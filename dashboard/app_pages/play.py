"""The Play page: a practice match against the AI."""

import secrets
from functools import partial

import streamlit as st

from advisor.analysis.levels import DEFAULT_LEVEL, LEVELS
from advisor.editing.exchange import shared_text
from advisor.editing.exercises.practice import Practice, PracticeView, new_match, played
from advisor.editing.taps.kinds import Key, OpponentTap
from advisor.records import Game, read_rules
from advisor.storage.history import Saved
from advisor.table import play
from advisor.table.controls import banner, note
from advisor.table.play import apply_in_play
from advisor.table.plays import plays_picture
from advisor.views.words.position import rules_line
from dashboard import address, results, sources, state
from dashboard.component import draw_table, take_game_taps, tap_for_widget
from dashboard.panels.markup import folded, show
from dashboard.panels.rules import rules_panel
from dashboard.panels.settings import level_menu
from dashboard.panels.why import why_panel
from dashboard.visitor import library

FOR_THE_MATCH = address.Settings(rank="win")  # the hint and the warning share one analysis


def linked_match() -> Game:
    given = st.query_params
    against, warns = address.chosen("against", LEVELS, DEFAULT_LEVEL), given.get("warn") == "on"
    game = new_match(read_rules(given.get("game", "")), given.get("deal", ""), against, warns)
    return played(game, *given.get("moves", "").split())


def arrive() -> tuple[PracticeView, Saved | None]:
    given = st.query_params
    if "deal" in given:
        return PracticeView(), Saved("", linked_match())
    if "id" not in given:
        return PracticeView(), None if "new" in given else sources.latest_game("practice")
    saved = sources.named_game()
    if saved and not saved.game.is_practice:
        address.go("analyse", id=saved.id)
    return PracticeView(), saved


def opponent_options(game: Game) -> OpponentTap:
    against = level_menu(
        "The AI's level", game.against if game.against in LEVELS else DEFAULT_LEVEL
    )
    return OpponentTap(against, st.toggle("Warn before a blunder", game.warns))


def setup_page() -> None:
    """It begins on the last game's rules and the last match's AI, unless the address has some."""
    last, is_given = (
        sources.latest_game("practice"),
        st.query_params.keys() & {"game", "against", "warn"},
    )
    like = last.game if last and not is_given else linked_match()
    rules_chosen = st.session_state.get(
        "practice-rules", like.rules if "game" in is_given else sources.latest_rules()
    )
    with st.container(key="entry"):
        company = "With the AI as your partner." if rules_chosen.teams else "Against the AI."
        show(banner("Play a match", company + (" Earlier ones stay under Games." if last else "")))
        is_started = st.button("Start", type="primary", width="stretch")
        opponent, rules = opponent_options(like), rules_panel(rules_chosen)
    if rules != rules_chosen:
        st.session_state["practice-rules"] = rules
        st.rerun()
    if is_started:
        game = new_match(rules, secrets.token_hex(4), opponent.level, opponent.warns)
        st.session_state.pop("practice-rules", None)
        address.go("play", id=library().add(game).id)


def match_page(visit: state.Visit[PracticeView], saved: Saved) -> None:
    regions, then, comparison = play.screen(
        visit,
        lambda position: results.later(results.analysis, position, FOR_THE_MATCH),
        lambda position: results.later(results.explained, position, FOR_THE_MATCH),
        partial(results.later, play.ai_move),
    )
    left, right = st.columns(2, gap="medium")
    with left:
        draw_table(visit, regions, play.KEYS, then)
    with right.container(gap="xsmall"):
        with st.container(key="hint", gap="xsmall"):
            if comparison and len(comparison.moves) > 1:
                why_panel(comparison)
        position = Practice(saved.game).position
        show(
            plays_picture(position), note(saved.game.label, ". ", rules_line(saved.game.rules), ".")
        )
        current = OpponentTap(saved.game.against, saved.game.warns)
        with (settings := folded("Settings")):
            chosen = opponent_options(saved.game) if settings.open else current
    if chosen != current and not visit.has_failed:
        tap_for_widget(visit, apply_in_play, chosen)
        st.rerun()


def main() -> None:
    visit = state.visit(arrive)
    if visit.saved is None:
        setup_page()
        return
    taps = take_game_taps(visit, apply_in_play)
    saved = visit.saved = sources.as_it_stands(visit.saved)
    if Key.NEW in taps:
        address.go("play", new="yes")
    if Key.REVIEW in taps:
        address.go("review", **sources.link_to(saved) or {"record": shared_text(saved.game)})
    if saved.id:
        visit.show_in_address({"id": saved.id})
    match_page(visit, saved)


main()
