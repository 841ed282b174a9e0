"""A match with every tile known, as the arena and the Play page run it."""

import random
from dataclasses import dataclass, field, replace
from functools import partial

from advisor.core.game.tiles import pips_of
from advisor.game.moves import DRAW, PASS, Action
from advisor.game.position import Position
from advisor.game.result import Result, result_with, winners_of
from advisor.game.round import Round
from advisor.game.rules import Rules, Seat
from advisor.game.tiles import Tile, mask_of, suits_of, tiles_in


@dataclass(frozen=True, eq=False)  # so that a cache finds one at once
class Match:
    """The same seed deals the same tiles in each round, however the match is played."""

    seed: str
    round: Round
    dealt: tuple[int, ...]  # masks, by seat in turn order
    drawn: tuple[tuple[Tile, ...], ...]
    boneyard: tuple[Tile, ...]  # in the order it will be drawn
    earlier: tuple["Match", ...] = field(default=(), repr=False)  # the ends of previous rounds

    @staticmethod
    def begin(rules: Rules, seed: int | str) -> "Match":
        return _deal(rules, str(seed), (), None, ())

    @property
    def rules(self) -> Rules:
        return self.round.rules

    def held(self, seat: Seat) -> int:
        """The mask of a seat's tiles now."""
        number = self.rules.seats.index(seat)
        return (self.dealt[number] | mask_of(self.drawn[number])) & ~self.round.table.played

    def position(self, seat: Seat) -> Position:
        """What `seat` knows of this round. At its end, the hands are laid down."""
        number = self.rules.seats.index(seat)
        shown = {}
        if self.round.is_over:
            shown = {s: self.held(s) for s in self.rules.clockwise if s != seat and self.held(s)}
        return Position(self.round, seat, self.dealt[number], self.drawn[number], shown)

    def record(self, seat: Seat) -> Position:
        """`position`, with the match's earlier rounds."""
        rounds: tuple[Position, ...] = ()
        for match in (*self.earlier, self):
            rounds = (*rounds, replace(match.position(seat), earlier=rounds))
        return rounds[-1]

    @property
    def when_stuck(self) -> Action:
        """What the seat to move must do if it has no move."""
        return DRAW if self.round.can_draw else PASS

    def play_unchecked(self, action: Action) -> "Match":
        """The match after an action that is known to be legal."""
        drawn, boneyard, turn = self.drawn, self.boneyard, self.round.table.turn
        if action.kind == "draw":
            drawn = (*drawn[:turn], (*drawn[turn], boneyard[0]), *drawn[turn + 1 :])
            boneyard = boneyard[1:]
        after = self.round.play_unchecked(action)
        return Match(self.seed, after, self.dealt, drawn, boneyard, self.earlier)

    @property
    def result(self) -> Result:
        """Of this round, once it is over."""
        return result_with(self.round, [pips_of(self.held(seat)) for seat in self.rules.seats])

    @property
    def score(self) -> tuple[int, ...]:
        return (self.round.is_over and self.result.score) or self.round.score

    @property
    def winners(self) -> tuple[int, ...]:
        """The sides that have won the match; none while it goes on."""
        return winners_of(self.rules, self.score) if self.round.is_over else ()

    def next_round(self, leader: Seat | None = None) -> "Match":
        """`leader` is the winners' choice, where they have one. Without it they choose by hand."""
        earlier, due = (*self.earlier, replace(self, earlier=())), self.result.next_leader
        deal = partial(_deal, self.rules, self.seed, self.score, earlier=earlier)
        match, seats = deal(due), self.result.leaders(self.rules)
        if leader not in seats:  # one of them decides alone, so neither sees the other's tiles
            leader = seats[-1] if seats and not _wants_lead(match.held(seats[0])) else due
        return match if leader == due else deal(leader)


def _wants_lead(hand: int) -> bool:
    """With a double and two more tiles of its number."""
    doubles = (tile for tile in tiles_in(hand) if tile.is_double)
    return any((hand & suits_of(double)).bit_count() >= 3 for double in doubles)


def _deal(
    rules: Rules, seed: str, score: tuple[int, ...], leader: Seat | None, earlier: tuple[Match, ...]
) -> Match:
    number, size = len(earlier) + 1, rules.hand_size
    rng = random.Random(f"{seed}/{number}")
    tiles = sorted(rules.tiles, key=lambda _: rng.random())  # stable across Python versions
    opens_as_first = bool(earlier) and leader is None
    dealt = tuple(mask_of(tiles[seat * size :][:size]) for seat in range(rules.players))
    if leader is None:
        claims = [max(map(rules.lead_rank, tiles_in(hand))) for hand in dealt]
        if rules.first_lead == "any":
            claims = [0] * rules.players
        leader = max(rules.seats, key=lambda s: (claims[rules.seats.index(s)], rng.random()))
    boneyard = tuple(tiles[rules.players * size :])
    round_ = Round.begin(rules, leader, score, number, opens_as_first)
    return Match(seed, round_, dealt, ((),) * rules.players, boneyard, earlier)
