"""A practice match: a game with a seed, as Bottom sees it. Its hidden hands, and what taps do."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial, reduce

from advisor.editing.editor import TapError, on_screen
from advisor.editing.placing import chosen_move, may_draw
from advisor.editing.taps.kinds import AimTap, AiTap, AnyTap, Key, TileTap, out_of_place
from advisor.errors import AdvisorError, IllegalError
from advisor.game import PASS, Position, Rules, Seat, Tile, mask_of, needs_no_fit
from advisor.game.match import Match
from advisor.game.notation import write_play
from advisor.messages import in_english, is_message, say
from advisor.records import Game, Plays, entry_of
from advisor.text.grammar import quoted, seat_word

NEXT_ROUND = "/"


def match_of(game: Game) -> Match:
    """The match with every hand, for dealing, drawing and the AI. Nothing shown may use it."""
    end = None
    for entry in game.rounds:
        end = _round(game.rules, str(game.seed), end, entry.leader, entry.hand, entry.plays)
    assert end
    return end


@lru_cache(maxsize=1024)
def _round(
    rules: Rules,
    seed: str,
    previous: Match | None,
    leader: Seat | None,
    hand: tuple[Tile, ...],
    plays: Plays,
) -> Match:
    match = after_move(previous, NEXT_ROUND, leader) if previous else Match.begin(rules, seed)
    if mask_of(hand) != match.held("bottom"):
        raise IllegalError("replay.practice.seed")
    for play in plays:
        match = after_move(match, write_play(play) if play.kind == "play" else play.kind)
    return match


def after_move(match: Match, move: str, leader: Seat | None = None) -> Match:
    """After a move as `Move` writes it, "pass", "draw", or NEXT_ROUND with the winners' leader."""
    turn = match.round.turn
    moves = {str(m): m.action for m in match.round.moves(match.held(turn))} if turn else {}
    if turn and not (moves and needs_no_fit(match.round, match.when_stuck)):
        moves[match.when_stuck.kind] = match.when_stuck
    if move in moves:
        match = match.play_unchecked(moves[move])
    elif move == NEXT_ROUND and not turn and not match.winners:
        match = match.next_round(leader)
    elif turn or move != "pass":  # the passes on a dead board have been made already
        raise IllegalError("replay.practice.move", text=quoted(move))
    while match.round.is_dead:
        match = match.play_unchecked(PASS)
    return match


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
