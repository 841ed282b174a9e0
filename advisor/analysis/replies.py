"""What the next seat can reply to a move, and the limits that `holdings` puts on how often."""

from collections.abc import Mapping

from advisor.analysis.ranked_move import Reply
from advisor.core.game.table import unseen
from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.game.rules import Seat
from advisor.game.tiles import Tile

Holdings = Mapping[Tile, Mapping[str, float]]  # a tile's chance at each seat, boneyard or table


def next_seat(position: Position) -> Seat:
    return position.rules.seats_after(position.seat)[0]


def replies_to(position: Position, move: Move) -> dict[Tile, int]:
    """The unseen tiles that fit after the move, with the most that each scores for the next."""
    best: dict[Tile, int] = {}
    for reply in position.round.play_unchecked(move.action).moves(unseen(position.view)):
        best[reply.tile] = max(reply.points, best.get(reply.tile, 0))
    return best


def within_holdings(reply: Reply, position: Position, move: Move, holdings: Holdings) -> Reply:
    """A sample of deals can give a seat a tile more or less often than `holdings` does.

    The true chances lie within these limits, so keeping to them only takes error away.
    """
    seat, replies = next_seat(position), replies_to(position, move)
    if not replies:
        return reply
    held = [holdings[tile][seat] for tile in replies]
    stuck = min(max(reply.stuck, 1 - sum(held)), 1 - max(held))
    if position.round.draws_remain:
        return reply._replace(stuck=stuck)
    scorers = sum(holdings[tile][seat] for tile, points in replies.items() if points)
    return reply._replace(scores=min(reply.scores, scorers), stuck=stuck)
