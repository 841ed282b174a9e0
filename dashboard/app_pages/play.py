"""The Play page: a practice match against the AI."""

import secrets

import streamlit as st

from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.levels import DEFAULT_LEVEL, LEVELS
from advisor.analysis.review.grading import judge
from advisor.editing.exercises.practice import Practice, PracticeView, new_match, played, plays_in
from advisor.editing.taps.kinds import AiTap, AnyTap, Key, OpponentTap
from advisor.records import Game, read_rules
from advisor.storage.history import Saved
from advisor.table.controls import banner, button, note, row, waiting
from advisor.table.plays import plays_picture
from advisor.table.practice import practice_table
from advisor.table.tiles import asking_where, own_hand
from advisor.views.html.table import table_html
from advisor.views.markup import Markup
from advisor.views.words.position import rules_line
from advisor.views.words.review import cost_line
from dashboard import address, results, sources, state
from dashboard.component import ARM_KEYS, draw_table, take_game_taps, tap_for_widget
from dashboard.panels.markup import folded, show
from dashboard.panels.rules import rules_panel
from dashboard.panels.settings import level_menu
from dashboard.panels.why import why_panel
from dashboard.saving import apply_in_play
from dashboard.table.answer import answer_banner
from dashboard.visitor import library

KEYS: dict[str, AnyTap] = ARM_KEYS | {
    "p": Key.PASS,
    "h": Key.HINT,
    "z": Key.UNDO,
    "y": Key.REDO,
    "n": Key.NEXT,
}
FOR_THE_MATCH = address.Settings(rank="win")  # the hint and the warning share one analysis
PAUSE = 0.55  # seconds: time enough to see each move of the AI

Regions = dict[str, Markup | None]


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


def warning(practice: Practice) -> Regions | None:
    """What to show of a move that waits for its check. None lets it be played."""
    advice = results.later(results.analysis, practice.position, FOR_THE_MATCH)
    if advice is None:
        return {"banner": waiting("Checking your move…")}
    judged = judge(advice, advice.find(practice.view.intended))
    if judged.grade != "blunder":
        return None
    answers = button("Think again", Key.CANCEL, "primary"), button("Play it", Key.INSIST)
    loss = cost_line(judged, names_best=False)
    return {
        "banner": banner("That looks like a blunder", loss, "problem"),
        "controls": row(answers, look="even", data_home=True),
    }


def hint(practice: Practice) -> tuple[Regions, Comparison | None]:
    comparison = results.later(results.explained, practice.position, FOR_THE_MATCH)
    if comparison is None:
        return {"banner": waiting("Thinking…")}, None
    best = comparison.advice.moves[0]
    return {
        "banner": answer_banner(comparison.advice, comparison, both_ranks=False),
        "board": table_html(practice.position, best.action),
        "hand": own_hand(practice.position, best.tile),
    }, comparison


def match_page(visit: state.Visit[PracticeView], saved: Saved) -> None:
    practice = Practice(saved.game, visit.view)
    position, regions, comparison = practice.position, practice_table(practice, saved), None
    then: tuple[AnyTap, float] | None = None
    if position.turn not in (position.seat, None):
        if move := results.later(results.ai_move, saved.game):
            then = None if visit.has_failed else (AiTap(plays_in(saved.game), move), PAUSE)
    elif practice.view.waiting:
        regions = asking_where(position, practice.view.waiting)
    elif practice.view.intended:
        shown = warning(practice)
        regions, then = (
            regions | (shown or {}),
            None if shown or visit.has_failed else (Key.INSIST, 0.0),
        )
    elif practice.view.has_hint and position.legal_moves():
        shown, comparison = hint(practice)
        regions |= shown
    left, right = st.columns(2, gap="medium")
    with left:
        draw_table(visit, regions, KEYS, then)
    with right.container(gap="xsmall"):
        with st.container(key="hint", gap="xsmall"):
            if comparison and len(comparison.moves) > 1:
                why_panel(comparison)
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
        address.go("review", id=saved.id or library().add(saved.game).id)
    if saved.id:
        visit.show_in_address({"id": saved.id})
    match_page(visit, saved)


main()
