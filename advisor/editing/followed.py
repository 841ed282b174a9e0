"""A game being followed: its log, and what of it is in view."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, get_args

from advisor.editing.log import GameLog, Place, RoundEntry, Variation
from advisor.editing.problems import Problem, Step, TapError
from advisor.editing.replay import Replayed, played_on, replay
from advisor.game.moves import Action
from advisor.game.position import Position
from advisor.game.rules import Seat
from advisor.game.tiles import Tile


@dataclass(frozen=True)
class View:
    """None of this is part of the game, so changing it can lose nothing."""

    place: Place | None = None  # None follows the end, or the first problem
    variation: int | None = None  # an index into the log's
    step: Step | None = None  # the entry screen is open, for the round at `place`
    repair: Literal["replace", "insert"] | None = None  # what the next tile does at `place`
    aim: str = ""  # an arm, or on a board being laid a slot
    waiting: Tile | None = None  # a tile that waits to be told where it goes
    queued: tuple[str, ...] = ()  # the moves tapped meanwhile
    move: str = ""  # the move that the user asks about
    shower: Seat | None = None  # whose tiles are being entered at the end of a round
    draws: bool = False  # the next tile is one that the user draws by choice


@dataclass(frozen=True)
class Followed:
    log: GameLog
    view: View = View()

    @cached_property
    def rounds(self) -> tuple[Replayed, ...]:
        return replay(self.log)

    @cached_property
    def places(self) -> list[Place]:
        """Every moment that can be looked at."""
        return [Place(i, n) for i, each in enumerate(self.rounds) for n in range(each.steps + 1)]

    @cached_property
    def variation(self) -> Variation | None:
        tried = dict(enumerate(self.log.variations)).get(self.view.variation)  # type: ignore[arg-type]
        is_open = tried and tried.place in self.places and self.rounds[tried.place.round].position
        return tried if is_open else None

    @cached_property
    def here(self) -> Place:
        place = self.variation.place if self.variation else self.view.place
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
        return self.log.rounds[self.here.round]

    @property
    def problem(self) -> Problem | None:
        """The round's problem, if the view has come to it."""
        has_come = self.here.step == self.round.steps and not self.variation
        return self.round.problem if has_come else None

    @property
    def next_play(self) -> Action | None:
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
        position = played_on(position, self.variation.plays)[0] if self.variation else position
        return replace(position, seated=self.log.styles) if self.log.styles else position

    @property
    def record(self) -> Position | None:
        """The game as far as it fits together; None while its first round is being entered."""
        last = next((each.position for each in reversed(self.rounds) if each.position), None)
        return last and replace(last, heading=self.log.heading, seated=self.log.styles)

    @property
    def steps(self) -> tuple[Step, ...]:
        """Those of the entry screen for this round."""
        return get_args(Step) if self.entry.draft else ("hand", "rules")

    @property
    def asks_for_score(self) -> bool:
        """The score is entered with the hand, unless it follows from the round before."""
        return self.step == "hand" and bool(self.entry.draft or not self.previous)

    @property
    def step(self) -> Step | None:
        """The open step of the entry screen. A round that cannot start always has one."""
        if self.view.step is None and self.round.position:
            return None
        wanted = self.view.step or (self.round.problem and self.round.problem.where)
        return next((step for step in self.steps if step == wanted), "hand")

    def looking(self, **changes: object) -> "Followed":
        return Followed(self.log, replace(self.view, **changes))  # type: ignore[arg-type]

    def at(self, place: Place | None) -> "Followed":
        """The main line at a place, or at its end."""
        return Followed(self.log, View(None if place == self.places[-1] else place))

    def with_entry(self, **changes: object) -> "Followed":
        entry = replace(self.entry, **changes)  # type: ignore[arg-type]
        return Followed(self.log.with_round(self.here.round, entry), self.view)


Handler = Callable[[Followed, str], Followed]  # given what follows the colon in `verb:value`
