"""What taps do on the entry screen: to the start of a round, and to a position's hand."""

import re
from dataclasses import replace
from typing import Literal

from advisor.editing.editor import Editor
from advisor.editing.losses import with_rules
from advisor.editing.position.guesses import with_guesses
from advisor.editing.problems import TapError
from advisor.editing.refitting import with_refitted
from advisor.editing.taps.kinds import (
    AnyTap,
    FirstTap,
    Key,
    LeaderTap,
    RulesTap,
    ScoreTap,
    StepTap,
    TileTap,
    out_of_place,
)
from advisor.editing.taps.snapshot import after_snapshot_tap
from advisor.game.rules import Rules
from advisor.game.tiles import Tile
from advisor.records.game import Game, RoundEntry, Typed
from advisor.records.snapshot import Snapshot

Start = Literal["plays", "line", "ends"]  # from the deal, from a whole board, or from its ends


def new_game(rules: Rules, start: Start) -> Game:
    if start == "plays":
        return Game(rules, (RoundEntry(number=1, is_hand_open=True, leader="?"),), name="Game")
    snapshot = Snapshot("ends" if rules.doubles == "branching" else start)
    return Game(rules, (RoundEntry(snapshot=snapshot),), name="Position", kind="position")


def typed(text: str) -> Typed:
    """What is not a number is kept to be corrected, in characters that a record can hold."""
    text = " ".join(text.split())[:20].strip()
    if text.isdecimal() and len(text) < 5:
        return int(text)
    return re.sub("[^a-z0-9 .,+/-]", "?", text.lower()[:20])


def with_side(
    score: tuple[Typed, ...], side: int, text: str, blank: tuple[int, ...]
) -> tuple[Typed, ...]:
    """A score with one side's typed anew. An empty field stands for that side's `blank`."""
    if side >= len(score):
        raise out_of_place()
    return (*score[:side], typed(text) if text.strip() else blank[side], *score[side + 1 :])


def after_entry_tap(editor: Editor, tap: AnyTap) -> Editor:
    game, entry = editor.game, editor.entry
    match tap:
        case StepTap(step) if step in editor.steps:
            return editor.looking(step=step, aim="")
        case Key.CANCEL:
            return editor.looking(aim="")
        case TileTap(tile) if editor.step == "hand":
            return _with_tile_toggled(editor, tile)
        case LeaderTap(seat) if seat in game.rules.seats and not entry.snapshot:
            return editor.with_entry(leader=seat)
        case FirstTap(answer) if not editor.previous:
            return editor.with_entry(number=1 if answer == "yes" else None)
        case ScoreTap(side, text):
            key, zeros = "score" if entry.snapshot else "start_score", (0,) * game.rules.sides
            score = with_side(getattr(entry, key) or zeros, side, text, zeros)
            number = None if any(score) and entry.number == 1 else entry.number
            return editor.with_entry(**{key: score}, number=number)
        case RulesTap(rules):
            return editor if rules == game.rules else Editor(with_rules(game, rules), editor.cursor)
        case Key.DONE:
            return _done(editor)
        case Key.REMOVE if editor.previous:
            index = editor.here.round
            return Editor(replace(game, rounds=game.rounds[:index] + game.rounds[index + 1 :]))
    if not entry.snapshot:
        raise out_of_place()
    return after_snapshot_tap(editor, entry.snapshot, tap)


def _with_tile_toggled(editor: Editor, tile: Tile) -> Editor:
    entry = editor.entry
    if entry.snapshot and tile in entry.snapshot.tiles and tile not in entry.hand:
        raise TapError(f"{tile} is on the board", remedy="lift it under Board first")
    hand = tuple(sorted({*entry.hand} ^ {tile}, reverse=True))
    entry = with_guesses(editor.game.rules, replace(entry, hand=hand))
    return editor.with_entry(hand=hand, snapshot=entry.snapshot)


def _done(editor: Editor) -> Editor:
    """Leave the entry screen, or else go to the step at which something is missing or wrong."""
    problem = editor.problem
    if editor.round.position or not problem:
        return Editor(with_refitted(editor, editor.game))
    if problem.where not in editor.steps:
        raise TapError(problem.message)
    return editor.looking(step=problem.where, aim="")
