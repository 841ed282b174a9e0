"""What a game takes along to be known again, and which of two versions of it is the later.

A lineage counts the changes that led to a version. They are counted as the game leaves, so an edit
that was undone before that is none. Each sitting, which is the time that one program has the games
file open, counts under a random mark of its own. So no mark is used on two devices, or again after
a backup is put back, and no clock decides anything.
"""

import hashlib
import re
from dataclasses import replace
from typing import Annotated, NamedTuple

import msgspec

from advisor.records import Game, write

_Mark = Annotated[str, msgspec.Meta(pattern="^[0-9a-z-]{1,20}$")]
_Time = Annotated[float, msgspec.Meta(ge=0)]  # seconds since 1970
# A count of 0 is for a text whose past is unknown, and its mark is that text's fingerprint.
Lineage = dict[_Mark, Annotated[int, msgspec.Meta(ge=0, le=10**9)]]

_BY_HAND = "edit-"  # begins the mark of a change that was made in a downloaded file
_SETTINGS = re.compile("(?m)^(name|kind|against|warn|advice|seed): .*\n")


class Stamp(msgspec.Struct, frozen=True, omit_defaults=True):
    """The last line of a download. To the reader of records it is a comment."""

    id: _Mark
    lineage: Annotated[Lineage, msgspec.Meta(min_length=1)]
    changed: _Time
    used: _Time
    check: str = ""  # a digest of the record, which shows whether it has been edited
    deal: bytes = b""  # the seed of a practice match in progress, scrambled


class Version(NamedTuple):
    game: Game
    stamp: Stamp

    @property
    def has_past(self) -> bool:
        return any(self.stamp.lineage.values())


def digest(record: str) -> str:
    """The same however the record is spaced."""
    return hashlib.sha256("".join(record.split()).encode(errors="replace")).hexdigest()[:12]


def fingerprint(written: str) -> str:
    """What a game without a stamp is known by: its text, whatever its name and settings."""
    return digest(_SETTINGS.sub("", written))


def edited(lineage: Lineage, game: Game) -> Lineage:
    """After a change by hand, which is the same change wherever the file is imported."""
    return lineage | {_BY_HAND + digest(write(game)): 1}


def joined(one: Lineage, other: Lineage) -> Lineage:
    return {mark: max(one.get(mark, 0), other.get(mark, 0)) for mark in one | other}


def covers(one: Lineage, other: Lineage) -> bool:
    return joined(one, other) == one


def descends(later: Version, earlier: Version) -> bool:
    """Whether it has every change of the other. A match that can be played on never gives way."""
    loses_seed = earlier.game.is_practice and not later.game.is_practice
    return covers(later.stamp.lineage, earlier.stamp.lineage) and not loses_seed


def continues(later: Version, earlier: Version) -> bool:
    """Whether it only adds plays to a text whose past is unknown, or to one file edited twice."""
    ours, theirs, old, new = later.stamp.lineage, earlier.stamp.lineage, earlier.game, later.game
    if not earlier.has_past:
        old = replace(old, name=new.name, seed=old.seed or new.seed)
    elif not all(mark.startswith(_BY_HAND) for mark, _ in ours.items() ^ theirs.items()):
        return False
    *before, last = old.rounds
    if len(new.rounds) <= len(before):
        return False
    same = new.rounds[len(before)]
    begun = replace(same, plays=same.plays[: len(last.plays)]).with_end(
        shown=last.end.shown and same.end.shown,
        pips=last.end.pips and same.end.pips,
        score=last.end.score and same.end.score,
    )
    return replace(new, rounds=(*new.rounds[: len(before)], begun)) == old
