"""What an explanation speaks of, in plain values: the table, two moves, and rounds played out."""

import re
from typing import NamedTuple

from tests.reference.game import Bag, match_winners
from tests.reference.search import clone

SET = [(high, low) for high in range(7) for low in range(high + 1)]
WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


class Turn(NamedTuple):
    seat: str
    tile: tuple | None
    number: int | None  # that the tile is played on
    points: int
    stuck: bool  # it passed or drew
    bonuses: tuple = ()  # the kinds that the tile earned


class Rollout(NamedTuple):
    weight: float
    start: object  # the round before the move, with this deal's hands
    turns: list  # after the move
    end: object

    def next_turn(self, seat):
        return next((t for t in self.turns if t.seat == seat), Turn(seat, None, None, 0, False))

    def wins_round(self, seat):
        return self.end.settle().winner == self.end.side(seat)

    def wins_match(self, seat):
        return self.end.side(seat) in match_winners(self.end.settings, self.end.settle().score)


class Board:
    """The table after one move, as its player sees it."""

    def __init__(self, round_, tile, place):
        self.tile, self.round = tile, clone(round_)
        self.round.play(tile, place)
        side, board = round_.side(round_.turn), self.round.board
        self.points = self.round.score[side] - round_.score[side]
        self.hand = self.round.hands[round_.turn]
        others = [t for seat, hand in round_.hands.items() if seat != round_.turn for t in hand]
        self.unseen = others + round_.boneyard
        is_bag = isinstance(board, Bag)
        self.ends = list(board.numbers) if is_bag else [e.number for e in board.ends().values()]

    def fitting(self, tiles):
        return {tile for tile in tiles if self.round.board.places(tile)}

    def worth(self, tile):
        """The most that the tile scores for the next seat."""
        board = self.round.board
        counts = [board.with_tile(tile, place).total() for place in board.places(tile)]
        bonus = sum(self.round.bonuses(tile).values())
        return max((self.round.points_for(count, bonus) for count in counts), default=0)


class Scene(NamedTuple):
    round: object  # with the true hands
    history: list  # the round before each play, with the tile and place played
    boards: dict  # by the move's name in a reason
    rollouts: object  # a function of that name; None leaves the chances unchecked
    holdings: dict  # [tile][seat], as the advice has them
    unread: dict  # the same before it reads the plays, so that 0 is a certainty
    lacks: dict  # the numbers that the advice takes each seat to lack
    values: dict  # by the move's name: the points and the winning chance that the advice gives
    level: set  # the names of the moves that the advice cannot tell from its best
    names: dict  # of the players that have one, by seat

    def seat(self, name):
        """A player who has a name is never called by the seat."""
        (seat,) = [s for s in self.round.hands if self.names.get(s, s.title()) == name]
        return seat

    def could_hold(self, seat, tiles):
        """By the passes and, unless it may yet draw, by the count of the tiles."""
        ruled_out = {t for t in tiles if not self.unread[t][seat] and not self.can_draw}
        assert not ruled_out & {*self.round.hands[seat]}
        return self.not_passed(seat, tiles) - ruled_out

    def not_passed(self, seat, tiles):
        for number in self.lacks[seat]:
            assert not any(number in tile for tile in self.round.hands[seat])
        return {tile for tile in tiles if not set(tile) & set(self.lacks[seat])}

    @property
    def can_draw(self):
        settings = self.round.settings
        return settings["drawing"] != "none" and len(self.round.boneyard) > settings["keep"]


def tiles_in(text):
    return [(int(high), int(low)) for high, low in re.findall(r"(\d)-(\d)", text)]


def numbers_in(text):
    return [0 if name == "blank" else int(name) for name in re.findall(r"blank|\d", text)]


def count_of(word):
    return 1 if word == "a" else int(word) if word.isdigit() else WORDS.index(word)


def reads_as(text, chance):
    """Whether "36%", "under 1%" or "over 99%" is this chance."""
    if text in ("under 1%", "over 99%"):
        return 0 < (chance if text == "under 1%" else 1 - chance) < 0.0051
    if text in ("0%", "100%"):
        return abs(chance - int(text[:-1]) / 100) < 1e-6
    return abs(100 * chance - float(text[:-1])) <= 0.5001
