"""What taps do to a game's plays: adding and repairing them, stepping, and trying variations."""

from dataclasses import replace
from typing import get_args

from advisor.editing.followed import Followed, Handler, View
from advisor.editing.log import Place, Variation
from advisor.editing.placing import (
    answered,
    check_play,
    every_placement,
    placement_for,
    refitted,
    tapped_tile,
)
from advisor.editing.problems import TapError
from advisor.editing.taps.entry import one_of
from advisor.game.layout import ARMS
from advisor.game.moves import DRAW, PASS, Action, Call
from advisor.game.position import Position

MOST_VARIATIONS = 30


def may_draw(position: Position) -> bool:
    """Whether the user can draw by choice."""
    is_allowed = position.rules.drawing == "at will" and position.round.can_draw
    return is_allowed and bool(position.legal_moves())


def is_drawing(game: Followed) -> bool:
    """Whether it is the user who draws, and so knows the tile."""
    position = game.position
    if position.legal_moves():
        return game.view.draws and may_draw(position)
    return position.turn == position.seat and position.round.can_draw


def scoring_play(game: Followed) -> int | None:
    """The step of the play in view, or else of the one just made, if it is worth points."""
    end, step = game.round.position, game.here.step - (game.next_play is None)
    if not end or game.variation or not 0 <= step < len(end.round.steps):
        return None
    before, action = end.round.steps[step]
    return step if before.points_of(action) else None


def _check_can_play(game: Followed) -> None:
    if game.position.round.is_over:
        raise TapError(
            "The round is over", remedy="tap a play in the list if one was entered wrongly"
        )
    if game.problem and not game.view.repair:
        raise TapError(
            "The marked play does not fit", remedy="choose Replace, Insert or Delete first"
        )


def play(game: Followed, action: Action) -> Followed:
    """At the end, the game goes on. Before it, a new move starts a variation, or is a repair."""
    position, log, here = game.position, game.log, game.here
    check_play(position, action)
    after = position.play_action(action)
    if game.variation:
        made = len(position.round.steps) - here.step
        return _trying(game, Variation(here, (*game.variation.plays[:made], action)))
    if game.view.repair or not game.next_play:
        return Followed(log.spliced(here, game.view.repair == "replace", (action,)))
    kept = position.play_unchecked(refitted(position.round, game.next_play._replace(call="")))
    if (kept.round.table, kept.drawn) == (after.round.table, after.drawn):
        return _forward(game, "")
    return _trying(game, Variation(here, (action,)))


def _trying(game: Followed, tried: Variation) -> Followed:
    """With `tried` in view, in place of the variation that it continues."""
    kept = [each for each in game.log.variations if each not in (game.variation, tried)]
    if len(kept) >= MOST_VARIATIONS:
        raise TapError(
            f"A game keeps {MOST_VARIATIONS} variations", remedy="open one and discard it"
        )
    return Followed(replace(game.log, variations=(*kept, tried)), View(variation=len(kept)))


def _tile(game: Followed, name: str) -> Followed:
    _check_can_play(game)
    position, tile = game.position, tapped_tile(name)
    if is_drawing(game):
        return play(game, Action("draw", tile))
    check_play(position, every_placement(position.round, tile)[0])  # before asking where it goes
    action = placement_for(position.round, tile, game.view.aim)
    return play(game, action) if action else game.looking(waiting=tile)


def _aim(game: Followed, arm: str) -> Followed:
    """The answer for a tile that waits, or else the arm for the next tile."""
    if tile := game.view.waiting:
        return play(game, answered(game.position.round, tile, arm))
    return game.looking(aim="" if arm == game.view.aim else one_of(arm, ARMS))


def _pass(game: Followed, _: str) -> Followed:
    _check_can_play(game)
    if may_draw(game.position):
        return game.looking(draws=not game.view.draws)
    if is_drawing(game):
        raise TapError("You must draw", remedy="tap the tile that you drew")
    return play(game, DRAW if game.position.round.can_draw else PASS)


def _call(game: Followed, value: str) -> Followed:
    """Mark a play's points as missed. The same tap again takes the mark off."""
    call, step = one_of(value, get_args(Call)), scoring_play(game)
    if step is None:
        raise TapError(
            "That play scored nothing", remedy="tap the one that did in the list of plays"
        )
    action = game.entry.plays[step]
    marked = action._replace(call="" if action.call == call else call)
    return Followed(game.log.spliced(Place(game.here.round, step), 1, (marked,)), game.view)


def _style(game: Followed, given: str) -> Followed:
    return Followed(replace(game.log, styles=game.position.with_styles(given).seated), game.view)


def _back(game: Followed, _: str) -> Followed:
    steps = 0 if game.variation else 1
    return game.at(game.places[max(game.places.index(game.here) - steps, 0)])


def _forward(game: Followed, _: str) -> Followed:
    following = game.places[game.places.index(game.here) + 1 :]
    return game.at(following[0]) if following and not game.variation else game


def _repair(game: Followed, how: str) -> Followed:
    if not game.next_play:
        raise TapError("There is no play here to repair", remedy="tap one in the list")
    if how == "delete":
        return Followed(game.log.spliced(game.here, 1, ()))
    return game.looking(repair=None if how == game.view.repair else one_of(how, _REPAIRS))


_REPAIRS = ("replace", "insert")


def _discard(game: Followed, _: str) -> Followed:
    kept = tuple(each for each in game.log.variations if each != game.variation)
    return Followed(replace(game.log, variations=kept))


def _keep(game: Followed, _: str) -> Followed:
    """The variation's plays take the place of as many of the game's, and later ones stay."""
    if not game.variation:
        return game
    place, plays = game.variation
    return Followed(_discard(game, "").log.spliced(place, len(plays), plays))


def _goto(game: Followed, name: str) -> Followed:
    """A play that comes after a problem cannot be shown, so that leads to the problem."""
    return game.at(next((place for place in game.places if str(place) == name), None))


def _variation(game: Followed, index: str) -> Followed:
    opened = Followed(game.log, View(variation=one_of(index, range(len(game.log.variations)))))
    if not opened.variation:
        raise TapError(
            "This variation starts after a play that does not fit", remedy="repair that first"
        )
    return opened


PLAY_TAPS: dict[str, Handler] = {
    "tile": _tile,
    "aim": _aim,
    "pass": _pass,
    "call": _call,
    "cancel": lambda game, _: game.looking(aim="", repair=None, move="", draws=False),
    "ask": lambda game, move: game.looking(move="" if move == game.view.move else move),
    "style": _style,
    "noted": lambda game, _: Followed(replace(game.log, warnings=()), game.view),
    "back": _back,
    "forward": _forward,
    "goto": _goto,
    "resume": lambda game, _: game.at(None),
    "repair": _repair,
    "variation": _variation,
    "keep": _keep,
    "discard": _discard,
    "edit": lambda game, step: Followed(
        game.log, View(Place(game.here.round, 0), step=one_of(step or "hand", game.steps))
    ),
}
