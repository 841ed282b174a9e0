"""The facts after a move, with what the analysis makes of the hidden hands."""

from collections.abc import Iterable
from functools import cached_property
from math import prod

from advisor.analysis import Advice, point_scale
from advisor.analysis.facts import Count, Facts, lead_of, opened_by
from advisor.core.game.board import place
from advisor.game import Move, Seat, Tile, mask_of

FEW_TILES = 3  # so many are named
_PROBABLY = 0.6  # a chance


class Prospect(Facts):
    def __init__(self, advice: Advice, move: Move) -> None:
        super().__init__(advice.position, move)
        self.advice, self.scale = advice, point_scale(advice.position.rules)

    def expected(self, seat: Seat, tiles: Iterable[Tile]) -> float:
        """How many of the tiles the seat holds."""
        return sum(self.advice.holdings[tile][seat] for tile in tiles)

    def could_hold(self, seat: Seat, tile: Tile) -> float:
        """The chance by the passes and the counts alone, which can be a certainty."""
        return (self.advice.unread_holdings or self.advice.holdings)[tile][seat]

    def known_with(self, seat: Seat) -> tuple[Tile, ...]:
        return (*(tile for tile in self.unseen if self.could_hold(seat, tile) > 1 - 1e-9),)

    def playable_by(self, seat: Seat) -> list[Tile]:
        if seat == self.position.seat:
            return self.fitting(self.hand)
        tiles = super().playable_by(seat)
        return [tile for tile in tiles if self.round.draws_remain or self.could_hold(seat, tile)]

    def is_placed(self, seat: Seat, tile: Tile) -> bool:
        """The seat probably holds it, and all others who might have let a chance for it go by."""
        if self.expected(seat, [tile]) < _PROBABLY:
            return False
        steps = self.position.round.steps
        declined = {step.seat for step in steps if step.move and step.before.moves(tile.mask)}
        return {each for each in self.lacks if self.could_hold(each, tile)} - declined == {seat}

    def only_here(self, seat: Seat, other: Facts) -> list[Tile]:
        """The seat's possible tiles that fit, but not after the other move. Likeliest first."""
        tiles = (tile for tile in self.playable_by(seat) if not other.fitting((tile,)))
        return sorted(tiles, key=lambda tile: -self.expected(seat, [tile]))

    def only_open(self, other: Facts) -> list[int]:
        """The numbers that are open, but not after the other move."""
        return [number for number in self.numbers if number not in other.numbers]

    def eased(self, other: Facts) -> int:
        """The highest number whose double only this move plays, or leaves an end for; or -1."""
        opened = (t for t in self.fitting(self.hand) if not other.fitting((t,)))
        return max((t.high for t in (self.move.tile, *opened) if t.is_double), default=-1)

    def stuck(self, seat: Seat) -> float:
        """Roughly, the chance that the seat holds nothing that fits."""
        return prod(1 - self.expected(seat, [tile]) for tile in self.playable_by(seat))

    @property
    def reply_risk(self) -> float:
        """Roughly, what the next seat's best reply scores, in counts of five."""
        risk, seat = 0.0, self.groups[2][0]
        for tile, points in sorted(self.scorers.items(), key=lambda each: each[1]):
            risk += self.expected(seat, [tile]) * (points - risk)
        return risk / self.scale

    @property
    def sure_numbers(self) -> list[int]:
        """Those in hand with more ends than the unseen tiles can cover. A double covers none."""
        plain = [tile for tile in self.unseen if not tile.is_double]
        held = filter(self.held_with, self.numbers)
        return [n for n in held if sum(n in tile for tile in plain) < self.ends_showing(n)]

    @property
    def changes(self) -> list[Move]:
        """The unseen tiles' plays that open another number."""
        return [move for move in self.round.moves(mask_of(self.unseen)) if not move.tile.is_double]

    @property
    def closers(self) -> tuple[Tile, ...]:
        """The unseen tiles that would close the board if they were played on it."""
        plain = mask_of(tile for tile in self.hand + self.unseen if not tile.is_double)
        board = self.round.layout.board
        closing = (m for m in self.changes if place(board, m.code).fits & plain == m.tile.mask)
        return (*dict.fromkeys(move.tile for move in closing),)

    @cached_property
    def count(self) -> Count | None:
        """None also where the double that still fits is probably a last tile, and goes out."""
        values = self.advice.find(self.move).simulated
        is_out = values and values.endings.we_go_out + values.endings.they_go_out > _PROBABLY
        return None if is_out else super().count

    @property
    def block_lead(self) -> float:
        """How much likelier a block is to be won than lost."""
        values = self.advice.find(self.move).simulated
        return values.endings.we_win_block - values.endings.they_win_block if values else 0

    @property
    def is_let_in(self) -> bool:
        """Few unseen tiles can change the ends, and each opens a number in hand."""
        is_few = 0 < len(self.changes) <= FEW_TILES
        return is_few and all(self.held_with(reply.leaves or 0) for reply in self.changes)

    def shown(self, seat: Seat, number: int) -> str | None:
        """What suggests that the seat holds the number, if enough of it is left for that."""
        position, tiles = self.position, [tile for tile in self.unseen if number in tile]
        is_partner, own = seat in self.groups[1], sum(number in tile for tile in position.hand)
        if len(tiles) < 2 or self.expected(seat, tiles) < len(tiles) / (position.rules.players + 1):
            return None
        if number in (lead_of(position, seat, even_forced=is_partner) or ()):
            return "lead"
        times = opened_by(position, seat)[number] * (own < len(tiles) + is_partner)
        return (None, "number", "suit")[min(times, 2)]
