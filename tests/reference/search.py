"""Plain searches over `ReferenceRound`, with no pruning and no memory."""

from copy import copy


def clone(round_):
    other = copy(round_)
    other.hands = {seat: list(hand) for seat, hand in round_.hands.items()}
    other.boneyard, other.score = list(round_.boneyard), list(round_.score)
    return other


def after(round_, move):
    """A new round, after a move or, for None, a pass."""
    other = clone(round_)
    other.play(move.tile, move.places[0]) if move else other.draw_or_pass()
    return other


def minimax(round_, side, worth):
    """The most `worth(settlement)` that a side can make sure of, with all hands face up."""
    if round_.ending:
        return worth(round_.settle())
    best = max if round_.side(round_.turn) == side else min
    return best(minimax(after(round_, move), side, worth) for move in round_.moves() or [None])


def is_sure(rounds, seat, wins):
    """Whether the seat has one way to play that `wins(settlement)` in all of these deals.

    The rounds differ only in the hidden tiles, and the other seats may play anything.
    """
    if rounds[0].ending:
        return all(wins(each.settle()) for each in rounds)
    seen = {}
    for each in rounds:
        for move in each.moves() or [None]:
            seen.setdefault(move, []).append(after(each, move))
    results = (is_sure(alike, seat, wins) for alike in seen.values())
    return any(results) if rounds[0].turn == seat else all(results)
