"""Naming the house rule under which a refused tap or a round with a problem would be right."""

from collections.abc import Callable, Iterator

from advisor.editing.editor import Editor
from advisor.editing.taps.kinds import AnyTap, Key
from advisor.editing.tidying import tidied
from advisor.records.replay.cures import with_house_rules

_CONDITIONS = {
    "after block": "the round after a block opens like the first",
    "rounding": "the end bonus is the exact pips",
    "drawing": "players draw {}",
    "drawing at will": "players may draw while able to play",
    "block winner": "a block goes to the side of the lightest hand",
    "bonus from": "the winners score their own pips too",
    "draw limit": "there is a draw limit of {}",
    "keep": "{} tiles are never drawn",
    "first lead": "the first lead need not be the usual tile",
    "next lead": "later rounds are led by another seat",
}


def _candidates(editor: Editor) -> Iterator[tuple[str, str, Editor]]:
    """Each setting, its hint, and the game with it."""
    for key, value, game in with_house_rules(editor.game):
        condition = _CONDITIONS.get(f"{key} {value}") or _CONDITIONS[key].format(value)
        hint = f" If {condition} at your table, set that under Edit, Rules."
        yield key, hint, Editor(tidied(game, game), editor.cursor)


def _is_lead_after_block(editor: Editor) -> bool:
    end = editor.previous and editor.previous.position
    return bool(end and end.result and end.result.how == "block") and editor.here.step == 0


def hint_for_tap(
    editor: Editor, tap: AnyTap, accepts: Callable[[Editor, list[AnyTap]], bool]
) -> str:
    """Empty if no house rule would help."""
    for key, hint, other in _candidates(editor):
        if key == "after block":  # the leader would have to be chosen first
            if _is_lead_after_block(editor):
                return hint
        elif other.here == editor.here and not other.step:
            has_drawn = editor.position.round.table.drawn
            ends_draws = key == "draw limit" and tap != Key.PASS and has_drawn
            if accepts(other, [Key.PASS, tap] if ends_draws else [tap]):
                return hint
    return ""


def hint_for_problem(editor: Editor) -> str:
    """For the problem in view. Empty if no house rule would help."""
    for key, hint, other in _candidates(editor):
        if key == "after block" and _is_lead_after_block(editor):
            return hint
        if any(not each.problem for each in other.rounds[editor.here.round :][:1]):
            return hint
    return ""
