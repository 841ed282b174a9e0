"""A game being edited: the game, and what of it is in view."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from advisor.editing.problems import EntryStep, Problem, TapError, problem_of
from advisor.game.notation import Play
from advisor.game.position import Position
from advisor.game.rules import Seat
from advisor.game.tiles import Tile
from advisor.records.game import Game, Plays, RoundEntry
from advisor.records.replay.candidates import after_fitting
from advisor.records.replay.plays import closed
from advisor.records.replay.rounds import Replayed, replay

# What a tap would take out of a game, so that it is asked about first.
Loss = Literal[
    "round",
    "plays",
    "board",
    "spinner",
    "passes",
    "counts",
    "seat",
    "leaders",
    "shown",
    "pips",
    "scores",
    "names",
    "styles",
]


class Place(NamedTuple):
    """A moment of a match. Both count from 0."""

    round: int
    step: int  # how many plays, passes and draws of that round have been made

    def __str__(self) -> str:
        return f"{self.round + 1}.{self.step + 1}"


@dataclass(frozen=True)
class Cursor:
    """What is in view. None of it is part of the game, so changing it can lose nothing."""

    place: Place | None = None  # None follows the end, or the first problem
    variation: int | None = None  # an index into `Editor.variations`
    step: EntryStep | None = None  # the entry screen is open, for the round at `place`
    repair: Literal["replace", "insert"] | None = None  # what the next tile does at `place`
    aim: str = ""  # an arm, or on a board being laid a slot
    waiting: Tile | None = None  # a tile that waits to be told where it goes
    queued: tuple[Tile | None, ...] = ()  # the tiles tapped meanwhile; None is Pass
    move: str = ""  # the move that the user asks about
    showing: Seat | None = None  # whose tiles are being entered at the end of a round
    draws: bool = False  # the next tile is one that the user draws by choice
    unconfirmed: str = ""  # a tap that waits to be confirmed
    losses: tuple[Loss, ...] = ()  # what that tap would lose


@dataclass(frozen=True)
class Editor:
    game: Game
    cursor: Cursor = Cursor()

    @cached_property
    def rounds(self) -> tuple[Replayed, ...]:
        """Up to the first one that is unfinished or has a problem."""
        rounds = replay(self.game)
        for count, (each, following) in enumerate(pairwise(rounds), 1):
            goes_on = each.final_score or each.ends_match or following.entry.snapshot
            if not (each.is_over and goes_on):
                return rounds[:count]
        return rounds

    @cached_property
    def places(self) -> list[Place]:
        """Every moment that can be looked at."""
        return [Place(i, n) for i, each in enumerate(self.rounds) for n in range(each.steps + 1)]

    @cached_property
    def variations(self) -> list[tuple[Place, Plays]]:
        rounds = enumerate(self.game.rounds)
        return [(Place(i, step), plays) for i, each in rounds for step, plays in each.variations]

    @cached_property
    def variation(self) -> tuple[Place, Plays] | None:
        """The one in view."""
        for index, (place, plays) in enumerate(self.variations):
            is_chosen = index == self.cursor.variation and place in self.places
            if is_chosen and self.rounds[place.round].position:
                return place, plays
        return None

    @cached_property
    def here(self) -> Place:
        place = self.variation[0] if self.variation else self.cursor.place
        return place if place and place in self.places else self.places[-1]

    @property
    def is_at_end(self) -> bool:
        return self.here == self.places[-1] and not self.variation

    @property
    def round(self) -> Replayed:
        return self.rounds[self.here.round]

    @property
    def previous(self) -> Replayed | None:
        return self.rounds[self.here.round - 1] if self.here.round else None

    @property
    def entry(self) -> RoundEntry:
        return self.game.rounds[self.here.round]

    @cached_property
    def problem(self) -> Problem | None:
        """The round's problem, if the view has come to it."""
        has_come = self.here.step == self.round.steps and not self.variation
        return problem_of(self.game.rules, self.round, self.previous) if has_come else None

    @property
    def next_play(self) -> Play | None:
        """The play that the game has after the position in view, whether or not it fits."""
        following = self.entry.plays[self.here.step :]
        return following[0] if following and not self.variation else None

    @cached_property
    def position(self) -> Position:
        """The position in view, with only what was known then. Not for the entry screen."""
        end = self.round.position
        if end is None:
            raise TapError("This round is not set up yet", remedy="finish entering it")
        position = end.before(self.here.step) if self.here.step < self.round.steps else end
        if self.variation:
            position = closed(after_fitting(position, self.variation[1]), self.entry)
        return replace(position, seated=self.game.styles) if self.game.styles else position

    @property
    def steps(self) -> tuple[EntryStep, ...]:
        """Those of the entry screen for this round."""
        return get_args(EntryStep) if self.entry.snapshot else ("hand", "rules")

    @property
    def asks_for_score(self) -> bool:
        """The score is entered with the hand, unless it follows from the round before."""
        return self.step == "hand" and bool(self.entry.snapshot or not self.previous)

    @property
    def step(self) -> EntryStep | None:
        """The open step of the entry screen. A round that cannot start always has one."""
        if self.cursor.step is None and self.round.position:
            return None
        wanted = self.cursor.step or (self.problem and self.problem.where)
        return next((step for step in self.steps if step == wanted), "hand")

    @property
    def is_ending(self) -> bool:
        """Whether the view is at the end of a round of the game itself."""
        return not (self.step or self.variation or self.next_play) and self.position.round.is_over

    @property
    def hides_advice(self) -> bool:
        """Whether nothing may help with the round in view, as it is being played for real."""
        return self.game.hides_advice and not self.round.is_over

    def looking(self, **changes: object) -> "Editor":
        return Editor(self.game, replace(self.cursor, **changes))  # type: ignore[arg-type]

    def without_doubts(self, *settled: Tile | None) -> "Editor":
        return self.with_entry(doubts=tuple(d for d in self.entry.doubts if d not in settled))

    def at(self, place: Place | None) -> "Editor":
        """The main line at a place, or at its end."""
        return Editor(self.game, Cursor(None if place == self.places[-1] else place))

    def with_entry(self, **changes: object) -> "Editor":
        entry = replace(self.entry, **changes)  # type: ignore[arg-type]
        return Editor(self.game.with_round(self.here.round, entry), self.cursor)
