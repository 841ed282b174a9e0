"""A practice match, and what taps do to it. It is a game with a seed, as Bottom sees it."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, reduce

from advisor.editing.editor import TapError
from advisor.editing.placing import chosen_move, may_draw
from advisor.editing.taps.kinds import AimTap, AiTap, AnyTap, Key, TileTap, out_of_place
from advisor.game.legality.actions import needs_no_fit
from advisor.game.match import Match
from advisor.game.moves import PASS
from advisor.game.notation import write_play
from advisor.game.position import Position
from advisor.game.rules import Rules
from advisor.game.tiles import Tile, mask_of
from advisor.records.game import Game, Plays
from advisor.records.positions import entry_of
from advisor.text.grammar import quoted

NEXT_ROUND = "/"


def new_match(rules: Rules, seed: str, against: str, warns: bool = False) -> Game:
    rounds = (entry_of(Match.begin(rules, seed).position("bottom")),)
    return Game(rules, rounds, name=_name(against), seed=seed, against=against, warns=warns)


def _name(against: str) -> str:
    return f"Practice against {against}"


def with_opponent(game: Game, against: str, warns: bool) -> Game:
    """The name follows, unless the user has given it another."""
    name = _name(against) if game.name == _name(game.against) else game.name
    return replace(game, name=name, against=against, warns=warns)


def match_of(game: Game) -> Match:
    """The match with every hand, for dealing, drawing and the AI. Nothing shown may use it."""
    end = None
    for entry in game.rounds:
        end = _round(game.rules, str(game.seed), end, entry.hand, entry.plays)
    assert end
    return end.match


@dataclass(frozen=True, eq=False)
class _Cached:
    """A match that is hashed by identity, so that finished rounds are found at once."""

    match: Match


@lru_cache(maxsize=1024)
def _round(
    rules: Rules, seed: str, previous: _Cached | None, hand: tuple[Tile, ...], plays: Plays
) -> _Cached:
    match = _after(previous.match, NEXT_ROUND) if previous else Match.begin(rules, seed)
    if mask_of(hand) != match.held("bottom"):
        raise TapError("The seed of this match deals other tiles", remedy="remove the seed")
    for play in plays:
        match = _after(match, write_play(play) if play.kind == "play" else play.kind)
    return _Cached(match)


def _after(match: Match, move: str) -> Match:
    """After a move as `Move` writes it, "pass", "draw" or NEXT_ROUND."""
    turn = match.round.turn
    moves = {str(m): m.action for m in match.round.moves(match.held(turn))} if turn else {}
    if turn and not (moves and needs_no_fit(match.round, match.when_stuck)):
        moves[match.when_stuck.kind] = match.when_stuck
    if move in moves:
        match = match.play_unchecked(moves[move])
    elif move == NEXT_ROUND and not turn and not match.winners:
        match = match.next_round()
    elif turn or move != "pass":  # the passes on a dead board have been made already
        raise TapError(f"{quoted(move)} is not a move of this match", remedy="start a new one")
    while match.round.is_dead:
        match = match.play_unchecked(PASS)
    return match


def played(game: Game, *moves: str) -> Game:
    match = reduce(_after, moves, match_of(game))
    first = len(game.rounds) - 1
    entry, *later = (entry_of(end.position("bottom")) for end in (*match.earlier, match)[first:])
    entry = replace(entry, variations=game.rounds[-1].variations, comments=game.rounds[-1].comments)
    return replace(game, rounds=(*game.rounds[:first], entry, *later))


def plays_in(game: Game) -> int:
    return sum(len(entry.plays) for entry in game.rounds)


@dataclass(frozen=True)
class PracticeView:
    waiting: Tile | None = None  # a tile that waits to be told where it goes
    intended: str = ""  # a move that waits for the check for a blunder
    has_hint: bool = False


@dataclass(frozen=True)
class Practice:
    game: Game
    view: PracticeView = PracticeView()

    @cached_property
    def match(self) -> Match:
        return match_of(self.game)

    @cached_property
    def position(self) -> Position:
        return self.match.record("bottom").with_styles(dict(self.game.styles))

    def played(self, move: str) -> "Practice":
        return Practice(played(self.game, move))


def after_practice_tap(practice: Practice, tap: AnyTap) -> Practice:
    view, turn = practice.view, practice.position.turn
    match tap:
        case AiTap(plays, move):
            is_due = plays == plays_in(practice.game) and turn not in ("bottom", None)
            return practice.played(move) if is_due else practice
        case AimTap(answer):
            return _choose(practice, view.waiting, answer) if view.waiting else practice
        case Key.CANCEL:
            return Practice(practice.game)
        case Key.INSIST:
            return practice.played(view.intended) if view.intended else practice
        case Key.NEXT if not turn and not practice.match.winners:
            return practice.played(NEXT_ROUND)
        case TileTap() | Key.PASS | Key.HINT if not turn:
            raise TapError("The round is over", remedy="go on with the button at the top")
        case TileTap() | Key.PASS | Key.HINT if turn != "bottom":
            raise TapError(f"It is {str(turn).title()}'s turn", remedy="wait for your own")
        case TileTap(tile):
            return _choose(practice, tile)
        case Key.PASS:
            return _pass(practice)
        case Key.HINT:
            has_moves = bool(practice.position.legal_moves())
            return Practice(practice.game, PracticeView(has_hint=has_moves))
    raise out_of_place()


def _choose(practice: Practice, tile: Tile, answer: str = "") -> Practice:
    game, position = practice.game, practice.position
    move = chosen_move(position, tile, answer)
    if move is None:
        return Practice(game, PracticeView(tile, has_hint=practice.view.has_hint))
    if game.warns and len(position.legal_moves()) > 1:
        return Practice(game, PracticeView(intended=str(move)))
    return practice.played(str(move))


def _pass(practice: Practice) -> Practice:
    position, kind = practice.position, practice.match.when_stuck.kind
    if position.round.layout.is_empty:
        raise TapError(f"You lead, and so cannot {kind}", remedy="play a tile")
    if (moves := position.legal_moves()) and not may_draw(position):
        raise TapError(f"You cannot {kind} while {moves[0].tile} fits", remedy="play a tile")
    return practice.played(kind)
