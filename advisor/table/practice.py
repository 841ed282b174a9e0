"""The table of a practice match. It is drawn from Bottom's view, so it holds no hidden tile."""

from advisor.editing.exercises.practice import Practice
from advisor.editing.placing import may_draw
from advisor.editing.taps.kinds import Key
from advisor.storage.history import Saved
from advisor.table import controls
from advisor.table.controls import banner, button, repeating, row
from advisor.table.tiles import hands_card, own_hand
from advisor.views.html.table import table_html
from advisor.views.markup import Markup
from advisor.views.words.games import winners_line
from advisor.views.words.position import turn_line


def _prompt(practice: Practice) -> Markup:
    match, position = practice.match, practice.position
    if match.winners:
        review = button("Review", Key.REVIEW, "primary", data_home=True)
        return banner(winners_line(position, match.winners), turn_line(position), "answer", review)
    if position.turn is None:
        onward = button("Next round", Key.NEXT, "primary", data_home=True)
        return banner("Round over", turn_line(position), action=onward)
    if position.turn != position.seat:
        return controls.waiting(f"{position.turn.title()} is to play…")
    if not position.legal_moves():
        return banner(f"You must {match.when_stuck.kind}", "None of your tiles fits.", "answer")
    verb = "lead" if position.round.layout.is_empty else "turn"
    return banner(f"Your {verb}", f"Round {match.round.number}. Tap a tile to play it.", "answer")


def practice_table(practice: Practice, saved: Saved) -> dict[str, Markup | None]:
    position = practice.position
    can_move = bool(position.legal_moves())
    is_stuck = position.turn == position.seat and not can_move
    word = practice.match.when_stuck.kind.title()
    is_dimmed = not (is_stuck or may_draw(position))
    buttons = row(
        repeating(word, Key.PASS, "primary" if is_stuck else "", is_dimmed, data_home=is_stuck),
        button("Hint", Key.HINT, dimmed=not can_move),
        controls.undo_and_redo(saved),
        button("Review", Key.REVIEW),
        button("New", Key.NEW),
        look="even",
    )
    return {
        "banner": _prompt(practice),
        "board": table_html(position),
        "hand": own_hand(position),
        "controls": buttons,
        "hands": hands_card("Hands laid down", position),
    }
