"""What the user is asked to check: a tap that would lose something, and a photograph's doubts."""

from advisor.editing.editor import Editor, Loss
from advisor.editing.taps.kinds import Key, SureTap
from advisor.records.game import Plays
from advisor.table.controls import Regions, banner, button, row
from advisor.text.grammar import listed
from advisor.views.markup import Markup, prose, tag

_LOSSES: dict[Loss, str] = {
    "plays": "the plays",
    "board": "the shape of the board",
    "spinner": "the guess at the spinner",
    "passes": "the passes",
    "counts": "the tile counts",
    "seat": "your seat",
    "leaders": "who led",
    "shown": "the tiles shown",
    "pips": "the pips left",
    "scores": "the scores",
    "names": "some names",
    "styles": "the players' styles",
}


def plays_line(plays: Plays) -> str:
    return " ".join(str(play.tile or play.kind) for play in plays)


def question(editor: Editor) -> Regions:
    """The table while a tap waits to be confirmed."""
    number = editor.here.round + 1
    if editor.cursor.unconfirmed == Key.REMOVE:
        headline, answer = f"Delete round {number}?", "Delete it"
        detail = "Your hand and all the plays of this round will be deleted."
        if number < len(editor.game.rounds):
            detail += " The later rounds move up, and their scores change."
    elif editor.variation:
        place, plays = editor.variation
        real = plays_line(editor.entry.plays[place.step :][: len(plays)])
        headline, answer = "Change what was played?", "Change it"
        detail = f"The game will have {plays_line(plays)} in place of {real}."
    else:
        headline, answer = "Change the rules?", "Change them"
        detail = f"You would lose {listed(_LOSSES[loss] for loss in editor.cursor.losses)}."
    answers = button("Cancel", Key.CANCEL, "primary"), button(answer, Key.INSIST)
    return {
        "banner": banner(headline, detail, "problem"),
        "controls": row(answers, look="even", data_home=True),
    }


def doubts(editor: Editor) -> Markup | None:
    """Each lasts until its tile is corrected, played or confirmed."""
    answers = [
        button(prose(f"{tile} is right") if tile else "No tile is missing", SureTap(tile))
        for tile in editor.entry.doubts
    ]
    remedy = (
        "Correct it, or confirm:"
        if editor.step or editor.is_ending
        else "Correct it under Edit, or confirm:"
    )
    words = tag("p", f"The photo may be misread. {remedy}")
    return tag("div.warnings", tag("div", words, row(answers))) if answers else None
