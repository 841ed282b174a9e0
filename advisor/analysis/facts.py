"""What a player can check at the table about the board that a move leaves."""

from collections.abc import Mapping
from functools import cached_property

from advisor.analysis.simulation.estimates import Reply
from advisor.core.game.table import TARGET, finishes_exactly, unseen
from advisor.game import Move, Position, Seat, Tile, mask_of, tiles_in

Holdings = Mapping[Tile, Mapping[str, float]]  # a tile's chance at each seat, boneyard or table
Seats = tuple[Seat, ...]


def next_seat(position: Position) -> Seat:
    return position.rules.seats_after(position.seat)[0]


def groups_of(position: Position) -> tuple[Seats, Seats, Seats]:
    """The mover, its partner if it has one, and its opponents in turn order."""
    rules, (*others, own) = position.rules, position.rules.seats_after(position.seat)
    partner = tuple(seat for seat in others if rules.side_of(seat) == rules.side_of(own))
    return (own,), partner, tuple(seat for seat in others if seat not in partner)


class Facts:
    def __init__(self, position: Position, move: Move) -> None:
        self.position, self.move = position, move
        self.round = position.round.play_unchecked(move.action)
        self.numbers, self.score = self.round.layout.numbers, self.round.score
        self.hand = tiles_in(position.held & ~move.tile.mask)  # the tiles that the mover keeps
        self.unseen, self.lacks = tiles_in(unseen(position.view)), position.lacks

    @property
    def ends_round(self) -> bool:
        return self.round.is_over

    @property
    def reaches_target(self) -> bool:
        """The match ends with this play."""
        before = self.position.round
        is_exact = finishes_exactly(before.rules.kernel, before.table, self.move.count)
        return is_exact or self.round.table.ending == TARGET

    def ends_showing(self, number: int) -> int:
        layout = self.round.layout
        numbers = layout.bag if layout.is_branching else [t.number for t in layout.tips.values()]
        return numbers.count(number)

    def held_with(self, number: int) -> int:
        return sum(number in tile for tile in self.hand)

    def unseen_with(self, number: int) -> int:
        return sum(number in tile for tile in self.unseen)

    def fitting(self, tiles: tuple[Tile, ...]) -> list[Tile]:
        return [tile for tile in tiles if tile.mask & self.round.layout.board.fits]

    def playable_by(self, seat: Seat) -> list[Tile]:
        """The unseen tiles that fit, less those that the seat has shown it lacks."""
        return [tile for tile in self.fitting(self.unseen) if not {*tile} & {*self.lacks[seat]}]

    def open_and_lacked(self, seat: Seat) -> list[int]:
        return [number for number in self.numbers if number in self.lacks[seat]]

    @cached_property
    def replies(self) -> dict[Tile, int]:
        """The unseen tiles that fit, with the most that each scores for the next seat."""
        best: dict[Tile, int] = {}
        for reply in self.round.moves(mask_of(self.unseen)):
            best[reply.tile] = max(reply.points, best.get(reply.tile, 0))
        return best

    @cached_property
    def scorers(self) -> dict[Tile, int]:
        """The tiles that would score for the next seat, if it may hold or draw them."""
        could, may_draw = self.playable_by(next_seat(self.position)), self.round.draws_remain
        return {t: p for t, p in self.replies.items() if p and (t in could or may_draw)}

    @property
    def pips(self) -> int:
        return sum(tile.pips for tile in self.hand)

    def within(self, holdings: Holdings, reply: Reply) -> Reply:
        """A sample of deals can give a seat a tile more or less often than `holdings` does.

        The true chances lie within these limits, so keeping to them only takes error away.
        """
        if not (held := {tile: holdings[tile][next_seat(self.position)] for tile in self.replies}):
            return reply
        stuck = min(max(reply.stuck, 1 - sum(held.values())), 1 - max(held.values()))
        if self.round.draws_remain:
            return reply._replace(stuck=stuck)
        scorers = sum(held[tile] for tile, points in self.replies.items() if points)
        return reply._replace(scores=min(reply.scores, scorers), stuck=stuck)
