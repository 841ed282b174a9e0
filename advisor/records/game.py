"""A game as it was entered, whether or not it is finished or fits together.

Typed text, taps and the AI's moves all make this one value. It is stored and sent only as text.
"""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from advisor.game.heading import Heading
from advisor.game.notation import Play
from advisor.game.rules import Rules, Seat
from advisor.game.styles import Styles
from advisor.game.tiles import Tile, tiles_in
from advisor.records.snapshot import Snapshot

Kind = Literal["match", "position"]  # one that was played, or one that was only looked at
Typed = int | str  # a number field: the number, or what was typed if that is not one
Plays = tuple[Play, ...]
Ending = Literal["blocked", "out"] | Seat  # a seat is the one that went out


class Variation(NamedTuple):
    step: int  # how many of the round's plays come before it
    plays: Plays


class Comment(NamedTuple):
    step: int  # how many of the round's plays come before it
    text: str


@dataclass(frozen=True)
class Stated:
    """What a typed round says twice. It follows from the rest, and so is only checked."""

    turn: Seat | None = None  # with it, the round stops where it is written, on a dead board too
    count: int | None = None
    open: str | None = None
    sizes: tuple[tuple[str, int], ...] = ()
    spinner: Tile | None = None
    bare: tuple[tuple[Seat, str], ...] = ()  # tiles shown as two digits, which could be totals
    ending: Ending | None = None  # "blocked" also stands for the passes that are not written


@dataclass(frozen=True)
class RoundEntry:
    """A typed round may leave out what follows from the rest. Taps and the engine spell it out."""

    seat: Seat = "bottom"
    number: int | None = None  # of the round in its match, where known
    hand: tuple[Tile, ...] = ()  # as dealt, or as held now
    is_hand_open: bool = False  # it is the hand as dealt, and is still being entered
    leader: Seat | Literal["?"] | None = None  # "?" is yet to be chosen, and None is to be inferred
    start_score: tuple[Typed, ...] = ()
    score: tuple[Typed, ...] = ()  # at the snapshot, or else after the plays
    snapshot: Snapshot | None = None  # for a round that is not given from its first tile
    plays: Plays = ()
    shown: tuple[tuple[Seat, int], ...] = ()  # masks of the others' tiles
    pips: tuple[tuple[tuple[Seat, ...], Typed], ...] = ()  # totals left at the end
    is_laid_down: bool = False  # `shown` and `pips` are not known until the round is over
    final_score: tuple[Typed, ...] = ()  # with the end bonus; it too waits for the end
    doubts: tuple[
        Tile | None, ...
    ] = ()  # from a photograph; None is a tile that it may have missed
    variations: tuple[Variation, ...] = ()
    comments: tuple[Comment, ...] = ()
    stated: Stated = Stated()

    @property
    def plays_key(self) -> str:
        return "then" if self.snapshot else "plays"

    @property
    def open_doubts(self) -> tuple[Tile | None, ...]:
        """The doubts, but for those on tiles that have since been taken out of the round."""
        tiles = {None, *self.hand, *(play.tile for play in self.plays)}
        tiles.update(self.snapshot.tiles if self.snapshot else ())
        tiles.update(*(tiles_in(mask) for _, mask in self.shown))
        return tuple(tile for tile in self.doubts if tile in tiles)

    def spliced(self, step: int, removed: int, added: Plays) -> "RoundEntry":
        """With some plays exchanged. Later variations and comments move with their plays."""
        plays = (*self.plays[:step], *added, *self.plays[step + removed :])

        def moved(later: int) -> int:
            return max(later + len(plays) - len(self.plays), step) if later > step else later

        return replace(
            self,
            plays=plays,
            variations=tuple(Variation(moved(at), tried) for at, tried in self.variations),
            comments=tuple(Comment(moved(at), text) for at, text in self.comments),
        )


@dataclass(frozen=True)
class Game:
    rules: Rules
    rounds: tuple[RoundEntry, ...]
    heading: Heading = field(default_factory=Heading)
    styles: Styles = ()
    name: str = ""  # in the list of games, if that is not to show the title
    kind: Kind = "match"
    seed: str | None = None  # of a practice match's shuffles; it gives away the hidden hands
    against: str = ""  # the AI's level in a practice match
    warns: bool = False  # before a blunder in a practice match
    hides_advice: bool = False  # in each round, until that is over

    @property
    def label(self) -> str:
        return self.name or self.heading.title

    @property
    def is_practice(self) -> bool:
        return self.seed is not None

    @property
    def as_played(self) -> object:
        """All that happened, without what was tried or supposed afterwards."""
        return self.rules, [replace(entry, variations=()) for entry in self.rounds]

    def named(self, name: str) -> "Game":
        """With this name, unless it has a name or a title already."""
        return self if self.label else replace(self, name=name)

    def with_round(self, index: int, entry: RoundEntry) -> "Game":
        return replace(self, rounds=(*self.rounds[:index], entry, *self.rounds[index + 1 :]))
