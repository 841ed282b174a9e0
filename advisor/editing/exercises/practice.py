"""A practice match against the AI, and what taps do to it. The user sits at Bottom."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from advisor.editing.placing import (
    answered,
    check_play,
    every_placement,
    placement_for,
    tapped_tile,
)
from advisor.editing.problems import TapError, on_screen
from advisor.editing.taps.plays import may_draw
from advisor.errors import AdvisorError
from advisor.game.legality.actions import needs_no_fit
from advisor.game.match import Match
from advisor.game.moves import Move
from advisor.game.notation import write_action
from advisor.game.position import Position
from advisor.game.rules import Rules
from advisor.game.tiles import Tile
from advisor.text.grammar import quoted

NEXT_ROUND = "/"


@dataclass(frozen=True)
class PracticeLog:
    """What the games database stores of it; see `log.py`."""

    rules: Rules
    seed: str  # of the shuffle
    against: str  # the AI's level
    warns: bool = False  # before a blunder
    moves: tuple[str, ...] = ()  # each as `Move` writes it, "pass", "draw" or NEXT_ROUND

    @property
    def match(self) -> Match:
        match, begun = _begun(self.rules, self.seed), 0
        for end, move in enumerate((*self.moves, None)):
            if move in (NEXT_ROUND, None):
                match, begun = _after(match, self.moves[begun : end + 1]), end + 1
        return match.value


@dataclass(frozen=True, eq=False)
class _Cached:
    """A match that is hashed by identity, so that finished rounds are found at once."""

    value: Match


@lru_cache(maxsize=256)
def _begun(rules: Rules, seed: str) -> _Cached:
    return _Cached(Match.begin(rules, seed))


@lru_cache(maxsize=1024)
def _after(start: _Cached, written: tuple[str, ...]) -> _Cached:
    match = start.value
    for text in written:
        turn = match.round.turn
        moves = {str(m): m.action for m in match.round.moves(match.held(turn))} if turn else {}
        if turn and not (moves and needs_no_fit(match.round, match.when_stuck)):
            moves[match.when_stuck.kind] = match.when_stuck
        if text in moves:
            match = match.play_unchecked(moves[text])
        elif text == NEXT_ROUND and not turn and not match.winners:
            match = match.next_round()
        else:
            raise TapError(f"{quoted(text)} is not a move of this match", remedy="start a new one")
    return _Cached(match)


def chosen_move(position: Position, tile: Tile, answer: str = "") -> Move | None:
    """The user's own move with a tile; None while it needs an answer to where it goes."""
    try:
        check_play(position, every_placement(position.round, tile)[0])
        round_ = position.round
        action = answered(round_, tile, answer) if answer else placement_for(round_, tile)
        return action and position.find_move(write_action(action, round_.layout.is_empty))
    except AdvisorError as error:
        raise on_screen(error, "tap another tile") from None


@dataclass(frozen=True)
class PracticeView:
    waiting: Tile | None = None  # a tile that waits to be told where it goes
    intended: str = ""  # a move that waits for the check for a blunder
    has_hint: bool = False


@dataclass(frozen=True)
class Practice:
    log: PracticeLog
    view: PracticeView = PracticeView()

    @property
    def position(self) -> Position:
        return self.log.match.position("bottom")

    def played(self, move: str) -> "Practice":
        log = replace(self.log, moves=(*self.log.moves, move))
        _ = log.match  # refuses what is not legal
        return Practice(log)


def _own_turn(game: Practice) -> Position:
    position = game.position
    if position.turn not in ("bottom", None):
        raise TapError(f"It is {str(position.turn).title()}'s turn", remedy="wait for your own")
    return position


def _choose(game: Practice, tile: Tile | None, answer: str = "") -> Practice:
    if not tile or not (position := _own_turn(game)).turn:
        return game
    move = chosen_move(position, tile, answer)
    if move is None:
        return Practice(game.log, PracticeView(tile, has_hint=game.view.has_hint))
    if game.log.warns and len(position.legal_moves()) > 1:
        return Practice(game.log, PracticeView(intended=str(move)))
    return game.played(str(move))


def _pass(game: Practice, _: str) -> Practice:
    position, kind = _own_turn(game), game.log.match.when_stuck.kind
    if (moves := position.legal_moves()) and not may_draw(position):
        raise TapError(f"You cannot {kind} while {moves[0].tile} fits", remedy="play a tile")
    return game.played(kind) if position.turn else game


def _ai(game: Practice, value: str) -> Practice:
    """The AI's move comes as a tap too, after a pause. It names the turn that it is for."""
    count, _, move = value.partition("=")
    is_due = count == str(len(game.log.moves)) and game.position.turn not in ("bottom", None)
    return game.played(move) if is_due else game


def _hint(game: Practice, _: str) -> Practice:
    return Practice(game.log, PracticeView(has_hint=bool(_own_turn(game).legal_moves())))


def _next(game: Practice, _: str) -> Practice:
    match = game.log.match
    return game.played(NEXT_ROUND) if match.round.is_over and not match.winners else game


_TAPS: dict[str, Callable[[Practice, str], Practice]] = {
    "tile": lambda game, name: _choose(game, tapped_tile(name)),
    "aim": lambda game, answer: _choose(game, game.view.waiting, answer),
    "cancel": lambda game, _: Practice(game.log),
    "insist": lambda game, _: game.played(game.view.intended) if game.view.intended else game,
    "pass": _pass,
    "ai": _ai,
    "hint": _hint,
    "next": _next,
    "against": lambda game, level: Practice(replace(game.log, against=level), game.view),
    "warns": lambda game, on: Practice(replace(game.log, warns=on == "on"), game.view),
}


def after_practice_tap(game: Practice, tap: str) -> Practice:
    verb, _, value = tap.partition(":")
    return _TAPS[verb](game, value) if verb in _TAPS else game
