"""What a player can check at the table about the board that a move leaves."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from advisor.analysis.simulation.estimates import Reply
from advisor.core.game.table import TARGET, finishes_exactly, unseen
from advisor.game import Move, Position, Round, Seat, Tile, mask_of, tiles_in

Holdings = Mapping[Tile, Mapping[str, float]]  # a tile's chance at each seat, boneyard or table
Seats = tuple[Seat, ...]


def next_seat(position: Position) -> Seat:
    return position.rules.seats_after(position.seat)[0]


def groups_of(position: Position) -> tuple[Seats, Seats, Seats]:
    """The mover, its partner if it has one, and its opponents in turn order."""
    rules, (*others, own) = position.rules, position.rules.seats_after(position.seat)
    partner = tuple(seat for seat in others if rules.side_of(seat) == rules.side_of(own))
    return (own,), partner, tuple(seat for seat in others if seat not in partner)


def lead_of(position: Position, seat: Seat, even_forced: bool = False) -> Tile | None:
    """The tile with which the seat opened this round, if that is recorded and was its choice."""
    first = next(iter(position.round.steps), None)
    is_lead = first and first.seat == seat and first.before.layout.is_empty
    is_told = first and is_lead and (even_forced or not first.before.lead_is_forced)
    return first.action.tile if first and is_told else None


def opened_by(position: Position, seat: Seat) -> Counter[int]:
    """How often the seat has brought out each number. Only as a lead does a double do that."""
    steps = (step for step in position.round.steps if not step.before.table.drawn)  # by choice
    moves = filter(None, (step.move for step in steps if step.seat == seat))
    later = (move.leaves for move in moves if move.leaves is not None and not move.tile.is_double)
    return Counter([*{*(lead_of(position, seat) or ())}, *later])


def suits_shown(position: Position, seats: Seats) -> dict[int, Seat]:
    """The numbers that other seats led or opened twice, and may still hold, with whose each is."""
    return {
        number: seat
        for seat in seats
        for number, times in opened_by(position, seat).items()
        if times > 1 or number in (lead_of(position, seat) or ())
        if number not in position.lacks[seat] and any(number in tile for tile in position.unseen)
    }


def has_the_hand(round_: Round, passing: Seat | None = None) -> Seat:
    """Who goes out first if nobody passes, or if only the seat `passing` does, once."""
    seats = round_.rules.seats
    order = seats[round_.table.turn :] + seats[: round_.table.turn]
    return min(order, key=lambda seat: round_.sizes[seat] + (seat == passing))


class Count(NamedTuple):
    """The arithmetic of a block, once the board is closed."""

    double: Tile | None  # the one tile that still fits. It gets played, so its pips are left out.
    own: int  # pips
    others: int  # pips in all the unseen tiles
    average: float  # of an unseen tile
    is_whole: bool  # all the unseen tiles end up in hands
    tie_wins: bool  # a level block is the mover's
    looks_won: bool  # if every unseen tile is an average one

    @property
    def left(self) -> int:
        return self.own + self.others

    @property
    def partners_limit(self) -> int:
        """Where the lighter side wins and the count `is_whole`: the most the partner may hold."""
        return (self.left - (not self.tie_wins)) // 2 - self.own


class Facts:
    def __init__(self, position: Position, move: Move) -> None:
        self.position, self.move = position, move
        self.round = position.round.play_unchecked(move.action)
        self.numbers, self.score = self.round.layout.numbers, self.round.score
        self.hand = tiles_in(position.held & ~move.tile.mask)  # the tiles that the mover keeps
        self.unseen, self.lacks = tiles_in(unseen(position.view)), position.lacks
        self.groups = groups_of(position)

    @property
    def reaches_target(self) -> bool:
        """The match ends with this play."""
        before = self.position.round
        is_exact = finishes_exactly(before.rules.kernel, before.table, self.move.code)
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

    @property
    def covers(self) -> int | None:
        """The number of which the move takes an end away."""
        return None if self.move.tile.is_double else self.move.matches

    @property
    def partners_open(self) -> list[int]:
        """The partner's suits that are left open."""
        return [n for n in suits_shown(self.position, self.groups[1]) if n in self.numbers]

    @property
    def theirs_open(self) -> list[int]:
        """The opponents' suits that are left open."""
        return [n for n in suits_shown(self.position, self.groups[2]) if n in self.numbers]

    @property
    def repeats(self) -> bool:
        """It opens again a number that the mover has opened before."""
        opened = opened_by(self.position, self.position.seat)
        return self.covers is not None and self.move.leaves in opened

    @property
    def squares(self) -> bool:
        """It makes every end show one number."""
        return len(self.numbers) == 1 < len(self.position.round.layout.numbers)

    @property
    def last_numbers(self) -> list[int]:
        """The open numbers on which only the mover can play."""
        return [n for n in self.numbers if self.held_with(n) and not self.unseen_with(n)]

    @property
    def dead_doubles(self) -> list[Tile]:
        """Held or unseen doubles that can never be played, as their other six tiles are gone."""
        return [
            tile
            for tile in self.hand + self.unseen
            if tile.is_double and tile.high not in self.numbers
            if self.held_with(tile.high) + self.unseen_with(tile.high) == 1
        ]

    @property
    def closes(self) -> bool:
        """No tile fits any more, or only a double, which changes nothing."""
        fitting = self.fitting(self.hand + self.unseen)
        is_shut = not fitting or (len(fitting) == 1 and fitting[0].is_double)
        is_only_way_out = fitting and len(self.hand) == 1 and fitting[0] in self.hand
        return is_shut and not is_only_way_out and not self.round.is_over

    @cached_property
    def count(self) -> Count | None:
        """None unless the move closes the board and the mover's own pips are then certain."""
        rules, (own, partner, opponents) = self.position.rules, self.groups
        double = next(iter(self.fitting(self.hand + self.unseen)), None)
        may_draw = self.round.draws_remain and (double or rules.draw_limit != "none")
        unseen = [tile.pips for tile in self.unseen if tile != double]
        is_moot = rules.end_bonus == "one point" or (double and rules.stuck == "end")
        if not self.closes or may_draw or is_moot or self.round.guessed or not unseen:
            return None
        pips, average = sum(t.pips for t in self.hand if t != double), sum(unseen) / len(unseen)
        held = {seat: size * average for seat, size in self.round.sizes.items()} | {own[0]: pips}
        held[opponents[0]] += max(self.round.table.boneyard_size - rules.never_drawn, 0) * average
        ours, theirs = [held[seat] for seat in own + partner], [held[seat] for seat in opponents]
        if rules.block_winner == "next hand":
            ours, theirs = ours[:1], theirs[:1]
        side = sum if rules.teams and rules.block_winner == "side" else min
        is_whole = not rules.never_drawn
        tie_wins = rules.tie == "closer wins" and double not in self.unseen
        looks_won = side(ours) < side(theirs)
        return Count(double, pips, sum(unseen), average, is_whole, tie_wins, looks_won)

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


def by_the_count(facts: Facts) -> int:
    """1 if the move closes the board and the block looks won, -1 if it looks lost, or else 0."""
    return 2 * facts.count.looks_won - 1 if facts.count else 0


def club_move(position: Position) -> Move:
    """What a club player would choose, by the customs in the order of their weight."""

    def appeal(move: Move) -> tuple[float, ...]:
        facts, tile = Facts(position, move), move.tile
        if move.leaves is None:
            return move.points, max(map(facts.held_with, tile)) + 2 * tile.is_double, tile.pips
        return (
            move.points,
            by_the_count(facts),
            len(facts.partners_open),
            -len(facts.theirs_open),
            tile.is_double * (1 + tile.pips),
            len(facts.last_numbers),
            facts.held_with(move.leaves),
            tile.pips,
        )

    return max(position.legal_moves(), key=appeal)
