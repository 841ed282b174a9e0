"""Applying taps to a followed game. A tap is text: `verb`, or `verb:value`."""

from advisor.editing.followed import Followed, View
from advisor.editing.hints import hint_for_tap
from advisor.editing.log import GameLog, Place
from advisor.editing.problems import TapError, on_screen
from advisor.editing.taps.ending import ENDING_TAPS
from advisor.editing.taps.entry import ENTRY_TAPS
from advisor.editing.taps.plays import PLAY_TAPS
from advisor.errors import AdvisorError

_MOVES = ("tile", "pass")


def is_ending(game: Followed) -> bool:
    """Whether the view is at the end of a round of the game itself."""
    return (
        not game.step and game.position.round.is_over and not game.variation and not game.next_play
    )


def after_tap(game: Followed, tap: str) -> tuple[Followed, tuple[str, ...]]:
    """The game after a tap, and any taps that waited for this one. Raises if it is refused."""
    try:
        return _after_tap(game, tap)
    except TapError as error:
        if game.step or game.problem or tap.partition(":")[0] not in _MOVES:
            raise
        raise TapError(error.message + hint_for_tap(game, tap, _accepts)) from None


def _accepts(game: Followed, taps: list[str]) -> bool:
    try:
        for tap in taps:
            game, _ = _after_tap(game, tap)
    except TapError:
        return False
    return True


def _after_tap(game: Followed, tap: str) -> tuple[Followed, tuple[str, ...]]:
    verb, _, value = tap.partition(":")
    view = game.view
    if game.step:
        game = game.looking(place=Place(game.here.round, 0), step=game.step, variation=None)
        handlers = ENTRY_TAPS
    else:
        handlers = PLAY_TAPS | ENDING_TAPS if is_ending(game) else PLAY_TAPS
    if view.waiting and verb in _MOVES:
        return game.looking(queued=(*view.queued, tap)), ()
    if view.waiting and verb != "aim":
        game = game.looking(waiting=None, queued=())
    if verb not in handlers or (view.waiting and verb == "cancel"):
        return game, ()
    try:
        return handlers[verb](game, value), view.queued if verb == "aim" else ()
    except AdvisorError as error:
        remedy = "choose again" if game.step else "check the tile, or repair an earlier play"
        raise on_screen(error, remedy) from None


def after_undo(game: Followed, log: GameLog) -> Followed:
    """An older or newer version of the log, with the change in view."""
    if log.variations != game.log.variations and log.rounds == game.log.rounds:
        changed = [i for i, each in enumerate(log.variations) if each not in game.log.variations]
        if changed:
            return Followed(log, View(variation=changed[0]))
        return Followed(log).at(game.here)
    restored = Followed(log, View(Place(game.here.round, 0), step=game.step))
    return restored if game.step and restored.here.round == game.here.round else Followed(log)
