"""What a player can check at the table about the board that a move leaves."""

from functools import cached_property

from advisor.analysis.replies import next_seat, replies_to
from advisor.core.game.table import TARGET, finishes_exactly, unseen
from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.game.rules import Seat
from advisor.game.tiles import Tile, tiles_in


class Facts:
    def __init__(self, position: Position, move: Move) -> None:
        self._position, self._move = position, move
        self._round = position.round.play_unchecked(move.action)
        self.numbers, self.score = self._round.layout.numbers, self._round.score
        self.hand = tiles_in(position.held & ~move.tile.mask)  # the tiles that the mover keeps
        self.unseen, self.lacks = tiles_in(unseen(position.view)), position.lacks

    @property
    def ends_round(self) -> bool:
        return self._round.is_over

    @property
    def reaches_target(self) -> bool:
        """The match ends with this play."""
        before = self._position.round
        is_exact = finishes_exactly(before.rules.kernel, before.table, self._move.count)
        return is_exact or self._round.table.ending == TARGET

    def ends_showing(self, number: int) -> int:
        layout = self._round.layout
        numbers = layout.bag if layout.is_branching else [t.number for t in layout.tips.values()]
        return numbers.count(number)

    def held_with(self, number: int) -> int:
        return sum(number in tile for tile in self.hand)

    def unseen_with(self, number: int) -> int:
        return sum(number in tile for tile in self.unseen)

    def fitting(self, tiles: tuple[Tile, ...]) -> list[Tile]:
        return [tile for tile in tiles if tile.mask & self._round.layout.board.fits]

    def playable_by(self, seat: Seat) -> list[Tile]:
        """The unseen tiles that fit, less those that the seat has shown it lacks."""
        return [tile for tile in self.fitting(self.unseen) if not {*tile} & {*self.lacks[seat]}]

    def open_and_lacked(self, seat: Seat) -> list[int]:
        return [number for number in self.numbers if number in self.lacks[seat]]

    @cached_property
    def scorers(self) -> dict[Tile, int]:
        """The tiles that would score for the next seat, if it may hold or draw them."""
        could = self.playable_by(next_seat(self._position))
        replies = replies_to(self._position, self._move).items()
        return {t: p for t, p in replies if p and (t in could or self._round.draws_remain)}

    @property
    def pips(self) -> int:
        return sum(tile.pips for tile in self.hand)
