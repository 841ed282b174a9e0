"""A game being edited: what is in view, and what is missing or wrong, in the screen's words."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from advisor.errors import AdvisorError, AmbiguousError, IllegalError
from advisor.game import ARMS, Play, Position, Rules, Seat, Tile
from advisor.messages import say
from advisor.records import Ends, Game, Plays, Replayed, RoundEntry, Snapshot, after_fitting, replay
from advisor.records.cures import Cure, cures_of, unscored
from advisor.records.replay.ends import completed
from advisor.records.replay.plays import closed
from advisor.records.written import SCORES

EntryStep = Literal["hand", "board", "seats", "rules"]  # of the entry screen

# For an error of the replay, by its key: the step at which to fix it, and how.
_FIXES: dict[str | None, tuple[EntryStep, str]] = {
    **dict.fromkeys(("hand", None), ("hand", "editing.remedy.hand")),
    **dict.fromkeys(("leader", "round"), ("hand", "editing.remedy.leader")),
    **dict.fromkeys(("ends", "target"), ("board", "editing.remedy.board")),
    **dict.fromkeys(("passed", "lacks"), ("seats", "editing.remedy.passes")),
    **dict.fromkeys(("score", "start score"), ("hand", "editing.remedy.score")),
    "tiles": ("seats", "editing.remedy.counts"),
    "line": ("board", "editing.remedy.line"),
}


class TapError(AdvisorError):
    """A tap that cannot be applied. Its message is already worded for the screen."""

    hint = ""  # a sentence on the house rule that would allow it

    @property
    def message(self) -> str:
        message = super().message
        return say("editing.with-hint", message=message, hint=self.hint) if self.hint else message


class Problem(NamedTuple):
    """Why a round cannot be followed any further."""

    where: EntryStep | Literal["play", "end", "round"]
    error: TapError
    is_unfinished: bool = False  # something is only missing, and nothing is wrong

    @property
    def message(self) -> str:
        return self.error.message


def on_screen(error: AdvisorError, remedy: str) -> TapError:
    """The engine's remedies are about records, so its errors get this one instead."""
    if isinstance(error, TapError):
        return error
    return TapError("editing.refused", remedy=remedy, cause=error.cause)


def problem_of(rules: Rules, round_: Replayed, previous: Replayed | None) -> Problem | None:
    error, entry = round_.problem, round_.entry
    if not error:
        return None
    if round_.has_misfit:
        return Problem("play", on_screen(error, ""))
    if round_.position:
        return Problem("end", on_screen(error, say("editing.remedy.ending")))
    if previous and previous.ends_match:
        return Problem("round", TapError("editing.round-too-many"))
    is_mistyped = any(isinstance(each, str) for each in entry.score)
    if not is_mistyped and (missing := _missing(rules, entry, error)):
        return Problem("board" if entry.snapshot and entry.hand else "hand", missing, True)
    step, remedy = _FIXES.get(error.key, _FIXES[None])
    return Problem(step, on_screen(error, say(remedy)))


def _missing(rules: Rules, entry: RoundEntry, error: AdvisorError) -> TapError | None:
    if entry.snapshot and not entry.hand:
        return TapError("editing.missing.hand")
    if entry.snapshot:
        return _missing_on_board(rules, entry.snapshot, error)
    if short := rules.hand_size - len(entry.hand):
        id = "editing.missing.tiles" if short > 0 else "editing.missing.fewer-tiles"
        return TapError(id, dealt=rules.hand_size, count=abs(short))
    if not entry.leader and error.key == "leader":
        return TapError("editing.missing.leader")
    return None


def _missing_on_board(rules: Rules, snapshot: Snapshot, error: AdvisorError) -> TapError | None:
    laid = snapshot.laid
    if snapshot.form == "ends":
        if prompt := _missing_end(rules, snapshot.ends):
            return TapError(prompt)
    elif not laid.tiles:
        is_short = error.key in ("hand", "tiles", "passed")
        return TapError("editing.missing.board") if is_short else None
    elif None in laid.slots.values():
        return TapError("editing.missing.gap")
    elif laid.is_crossed and laid.spinner(rules) and not laid.misfits:
        for arm in (arm for arm in ARMS[:2] if not laid.row(arm)):
            return on_screen(error, say(f"editing.remedy.lay-{arm}"))
    if isinstance(error, AmbiguousError):
        return TapError("editing.missing.spinner")
    if error.key == "tiles" and not snapshot.entered_sizes:
        return TapError("editing.missing.rest")
    return None


def _missing_end(rules: Rules, given: Ends) -> str | None:
    ends = completed(given).ends
    if rules.doubles == "branching":
        return "editing.missing.pairs" if not ends or len(ends) % 2 else None
    if len(ends) < 2 or None in ends[:2]:
        return "editing.missing.ends"
    return "editing.missing.crossing" if len(ends) > 2 and not given.spinner else None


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
    losses: tuple[str, ...] = ()  # what that tap would lose, by the ids in `table/controls.py`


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
        rounds = enumerate(each.notes.variations for each in self.game.rounds)
        return [(Place(i, step), plays) for i, tried in rounds for step, plays in tried]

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
    def cures(self) -> tuple[Cure, ...]:
        """For a score in view that does not follow from the rules."""
        error, rounds = self.problem and self.round.problem, self.game.rounds[: self.here.round + 1]
        is_score = isinstance(error, IllegalError) and error.key in SCORES
        return cures_of(replace(self.game, rounds=rounds)) if is_score else ()

    @property
    def due_score(self) -> tuple[int, ...]:
        """What the rules make of the finished round in view, with any end bonus that is known."""
        return unscored(self.game.rules, self.round, self.previous).score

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
            raise TapError("editing.not-set-up")
        position = end.before(self.here.step) if self.here.step < self.round.steps else end
        if self.variation:
            position = closed(after_fitting(position, self.variation[1]), self.entry)
        names, styles = self.game.heading.names, self.game.styles
        return replace(position, seated=styles).named(names) if styles or names else position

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
        doubts = tuple(tile for tile in self.entry.notes.doubts if tile not in settled)
        return self.with_entry(self.entry.with_notes(doubts=doubts))

    def at(self, place: Place | None) -> "Editor":
        """The main line at a place, or at its end."""
        return Editor(self.game, Cursor(None if place == self.places[-1] else place))

    def with_entry(self, entry: RoundEntry | None = None, **changes: object) -> "Editor":
        """With another round in place of the one in view, or with changes to that."""
        entry = replace(entry or self.entry, **changes)  # type: ignore[arg-type]
        return Editor(self.game.with_round(self.here.round, entry), self.cursor)
