"""The hidden hands of a practice match, which follow from its seed and its plays."""

from functools import lru_cache

from advisor.errors import IllegalError
from advisor.game import PASS, Match, Rules, Seat, mask_of, needs_no_fit
from advisor.game.notation import write_play
from advisor.records.game import Game, RoundEntry
from advisor.text.grammar import quoted

NEXT_ROUND = "/"


def match_of(game: Game) -> Match:
    """The match with every hand, for dealing, drawing and the AI. Nothing shown may use it."""
    end = None
    for entry in game.rounds:
        played = RoundEntry(hand=entry.hand, leader=entry.leader, plays=entry.plays)
        end = _round(game.rules, str(game.seed), end, played)
    assert end
    return end


@lru_cache(maxsize=1024)
def _round(rules: Rules, seed: str, previous: Match | None, entry: RoundEntry) -> Match:
    match = after_move(previous, NEXT_ROUND, entry.leader) if previous else Match.begin(rules, seed)
    if mask_of(entry.hand) != match.held("bottom"):
        raise IllegalError("replay.practice.seed")
    for play in entry.plays:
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
