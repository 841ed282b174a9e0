"""Play: a practice match. It is drawn from Bottom's view, so it holds no hidden tile."""

from collections.abc import Sequence

from advisor.analysis import Advice
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.review.grading import judge
from advisor.analysis.review.practice import ai_action
from advisor.editing.exercises import practice as exercise
from advisor.editing.exercises.practice import Practice, PracticeView
from advisor.editing.placing import may_draw
from advisor.editing.taps.kinds import AiTap, AnyTap, Key, OpponentTap
from advisor.game import Position, write_action
from advisor.messages import say
from advisor.records import Game, match_of
from advisor.storage.history import History, Saved
from advisor.table import controls
from advisor.table.answer import answer_banner
from advisor.table.controls import Regions, banner, button, key_button, repeating, row, waiting
from advisor.table.tiles import hands_card, numbers_out, own_hand
from advisor.views.html.table import table_html
from advisor.views.markup import Markup
from advisor.views.words.games import winners_line
from advisor.views.words.names import seat_name
from advisor.views.words.position import turn_line
from advisor.views.words.review import cost_line

KEYS = controls.KEYS | {"h": Key.HINT, "n": Key.NEXT}


def apply_in_play(
    history: History, view: PracticeView, tap: AnyTap
) -> tuple[PracticeView, Sequence[AnyTap]]:
    game = history.saved.game
    if isinstance(tap, OpponentTap):
        history.revise(exercise.with_opponent(game, tap.level, tap.warns))
        return view, ()
    if tap in (Key.UNDO, Key.REDO):
        while not (view.waiting or view.intended) and history.step(-1 if tap == Key.UNDO else 1):
            if history.saved.game.as_played != game.as_played:  # and not only its variations
                break
        return PracticeView(), ()
    after = exercise.after_practice_tap(Practice(game, view), tap)
    if after.game != game:
        history.amend(after.game) if isinstance(tap, AiTap) else history.push(after.game)
    return after.view, ()


def ai_move(game: Game) -> str:
    match = match_of(game)
    return write_action(ai_action(match, game.against), match.round.layout.is_empty)


def _prompt(practice: Practice) -> Markup:
    match, position = practice.match, practice.position
    if match.winners:
        review = key_button(Key.REVIEW, "primary", data_home=True)
        return banner(winners_line(position, match.winners), turn_line(position), "answer", review)
    if position.turn is None:
        onward = key_button(Key.NEXT, "primary", data_home=True)
        return banner(say("tap.round-over"), turn_line(position), action=onward)
    if position.turn != position.seat:
        return waiting(say("play.waiting", name=seat_name(position, position.turn)))
    if not position.legal_moves():
        return banner(say(f"play.must-{match.when_stuck.kind}"), say("play.no-fit"), "answer")
    if practice.may_give_lead:
        give = button(say("play.give"), Key.PASS)
        return banner(say("play.side-leads"), say("play.tap-or-give"), "answer", give)
    headline = say("play.lead" if position.round.layout.is_empty else "play.turn")
    return banner(headline, say("play.tap", number=match.round.number), "answer")


def practice_table(practice: Practice, saved: Saved) -> Regions:
    position = practice.position
    can_move = bool(position.legal_moves())
    is_stuck = position.turn == position.seat and not can_move
    word = say(f"tap.button.{practice.match.when_stuck.kind}")
    is_dimmed = not (is_stuck or may_draw(position))
    buttons = row(
        repeating(word, Key.PASS, "primary" if is_stuck else "", is_dimmed, data_home=is_stuck),
        button(say("play.hint"), Key.HINT, dimmed=not can_move),
        controls.undo_and_redo(saved),
        key_button(Key.REVIEW),
        key_button(Key.NEW),
        look="even",
    )
    return {
        "banner": _prompt(practice),
        "board": table_html(position),
        "out": numbers_out(position),
        "hand": own_hand(position),
        "controls": buttons,
        "hands": hands_card(say("tap.hands"), position),
    }


def warning(practice: Practice, advice: Advice | None) -> Regions:
    """What to show of a move that waits for its check. Nothing lets it be played."""
    if advice is None:
        return {"banner": waiting(say("play.checking"))}
    judged = judge(advice, advice.find(practice.view.intended))
    if judged.grade != "blunder":
        return {}
    loss = cost_line(judged, names_best=False)
    return controls.asking(say("play.blunder"), loss, say("play.insist"), say("play.think"))


def hint(position: Position, comparison: Comparison | None) -> Regions:
    if comparison is None:
        return {"banner": waiting()}
    best = comparison.advice.moves[0]
    return {
        "banner": answer_banner(comparison.advice, comparison),
        "board": table_html(position, best.action),
        "hand": own_hand(position, best.tile),
    }
