"""What is missing or wrong in a round, in words that speak of the screen and not of a record."""

from typing import Literal, NamedTuple

from advisor.errors import AdvisorError, AmbiguousError
from advisor.game.layout import ARM_NAMES, ARMS
from advisor.game.rules import Rules
from advisor.records.game import RoundEntry
from advisor.records.replay.ends import completed
from advisor.records.replay.rounds import Replayed
from advisor.records.snapshot import Ends, Snapshot
from advisor.text.grammar import counted

EntryStep = Literal["hand", "board", "seats", "rules"]  # of the entry screen

# For an error of the replay, by its key: the step at which to fix it, and how.
_FIXES: dict[str | None, tuple[EntryStep, str]] = {
    **dict.fromkeys(("hand", None), ("hand", "check your hand")),
    **dict.fromkeys(("leader", "round"), ("hand", "check the leader and the round")),
    **dict.fromkeys(("ends", "target"), ("board", "check the board and your hand")),
    **dict.fromkeys(("passed", "lacks"), ("seats", "check the passes and the counts")),
    **dict.fromkeys(("score", "start score"), ("hand", "correct the score")),
    "tiles": ("seats", "correct the counts, or tap Guess the counts"),
    "line": ("board", "tap a tile to replace or lift it"),
}


class TapError(AdvisorError):
    """A tap that cannot be applied. Its message is already worded for the screen."""


class Problem(NamedTuple):
    """Why a round cannot be followed any further."""

    where: EntryStep | Literal["play", "end", "round"]
    message: str
    is_unfinished: bool = False  # something is only missing, and nothing is wrong


def on_screen(error: AdvisorError, remedy: str) -> TapError:
    """The engine's remedies are about records, so its errors get this one instead."""
    return error if isinstance(error, TapError) else TapError(error.cause, remedy=remedy)


def problem_of(rules: Rules, round_: Replayed, previous: Replayed | None) -> Problem | None:
    error, entry = round_.problem, round_.entry
    if not error:
        return None
    if round_.has_misfit:
        return Problem("play", f"{error.cause}.")
    if round_.position:
        return Problem("end", on_screen(error, "correct the pips, the tiles or the score").message)
    if previous and previous.ends_match:
        message = "The match ended with the round before; correct that one, or delete this one."
        return Problem("round", message)
    is_mistyped = any(isinstance(each, str) for each in (*entry.score, *entry.start_score))
    if not is_mistyped and (missing := _missing(rules, entry, error)):
        return Problem(*missing, is_unfinished=True)
    step, remedy = _FIXES.get(error.key, _FIXES[None])
    return Problem(step, on_screen(error, remedy).message)


def _missing(rules: Rules, entry: RoundEntry, error: AdvisorError) -> tuple[EntryStep, str] | None:
    if entry.snapshot and not entry.hand:
        return "hand", "Tap the tiles that you hold now."
    if entry.snapshot:
        prompt = _missing_on_board(rules, entry.snapshot, error)
        return ("board", prompt) if prompt else None
    if short := rules.hand_size - len(entry.hand):
        remedy = f"tap {short} more" if short > 0 else f"take out {-short}"
        return "hand", f"You are dealt {counted(rules.hand_size, 'tile')}; {remedy}."
    if entry.leader == "?" and error.key == "leader":
        return "hand", "Choose who plays the first tile."
    return None


def _missing_on_board(rules: Rules, snapshot: Snapshot, error: AdvisorError) -> str | None:
    laid = snapshot.laid
    if snapshot.form == "ends":
        if prompt := _missing_end(rules, snapshot.ends):
            return prompt
    elif not laid.tiles:
        is_short = error.key in ("hand", "tiles", "passed")
        return "Lay the tiles that are on the board." if is_short else None
    elif None in laid.slots.values():
        return "The board has a gap; tap the tile that lies there."
    elif laid.is_crossed and laid.spinner(rules) and not laid.misfits:
        for arm in (arm for arm in ARMS[:2] if not laid.row(arm)):
            return f"{error.cause}; lay the {ARM_NAMES[arm]} arm."
    if isinstance(error, AmbiguousError):
        return "Tap the spinner, the first double that was played."
    if error.key == "tiles" and not snapshot.entered_sizes:
        return "Lay the rest of the board, or check your hand."
    return None


def _missing_end(rules: Rules, given: Ends) -> str | None:
    ends = completed(given).ends
    if rules.doubles == "branching":
        return "Add the open ends, which come in pairs." if not ends or len(ends) % 2 else None
    if len(ends) < 2 or None in ends[:2]:
        return "Tap the numbers on the left and the right end."
    if len(ends) > 2 and not given.spinner:
        return "Tap the spinner, where the up and down arms start."
    return None
