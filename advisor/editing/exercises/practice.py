"""A practice match, and what taps do to it. It is a game with a seed, as Bottom sees it."""

from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce

from advisor.editing.editor import TapError, on_screen
from advisor.editing.placing import chosen_move, may_draw
from advisor.editing.taps.kinds import AimTap, AiTap, AnyTap, Key, TileTap, out_of_place
from advisor.errors import AdvisorError
from advisor.game import Match, Position, Rules, Tile
from advisor.messages import in_english, is_message, say
from advisor.records import Game, entry_of
from advisor.records.practice import NEXT_ROUND, after_move, match_of
from advisor.text.grammar import seat_word


def new_match(rules: Rules, seed: str, against: str, warns: bool = False) -> Game:
    rounds = (entry_of(Match.begin(rules, seed).position("bottom")),)
    return Game(rules, rounds, name=_name(against), seed=seed, against=against, warns=warns)


def _name(against: str) -> str:
    id = f"games.name.practice.{against}"
    return in_english(say(id)) if is_message(id) else ""


def with_opponent(game: Game, against: str, warns: bool) -> Game:
    """The name follows, unless the user has given it another."""
    name = _name(against) if game.name == _name(game.against) else game.name
    return replace(game, name=name, against=against, warns=warns)


def played(game: Game, *moves: str) -> Game:
    """Where the winners choose who leads, Bottom has the first say."""
    try:
        match = reduce(partial(after_move, leader="bottom"), moves, match_of(game))
    except AdvisorError as error:
        raise on_screen(error, error.remedy) from None
    first = len(game.rounds) - 1
    entry, *later = (entry_of(end.position("bottom")) for end in (*match.earlier, match)[first:])
    entry = replace(entry, notes=game.rounds[-1].notes)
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
        record = self.match.record("bottom").named(self.game.heading.names)
        return record.with_styles(dict(self.game.styles))

    @property
    def may_give_lead(self) -> bool:
        """Whether Bottom is to lead, and may leave that to its partner."""
        round_, before = self.match.round, self.match.earlier[-1:]
        is_choice = any("top" in end.result.leaders(end.rules) for end in before)
        return is_choice and round_.turn == "bottom" and not round_.steps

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
            raise TapError("editing.practice.round-over")
        case TileTap() | Key.PASS | Key.HINT if turn != "bottom":
            raise TapError("editing.practice.other-turn", turn=seat_word(str(turn)))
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
    if practice.may_give_lead:
        *earlier, entry = practice.game.rounds
        return Practice(practice.game.with_round(len(earlier), replace(entry, leader="top")))
    if position.round.layout.is_empty:
        raise TapError(f"editing.practice.leads-{kind}")
    if (moves := position.legal_moves()) and not may_draw(position):
        raise TapError(f"editing.practice.cannot-{kind}", tile=moves[0].tile)
    return practice.played(kind)
