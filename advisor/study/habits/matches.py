"""What is kept of a match's review, so that it need not be made again."""

import hashlib
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

import msgspec

from advisor.analysis.explanation.events import Kind
from advisor.analysis.models import engine_version, family_of
from advisor.analysis.review.grading import Judgement, unit_of
from advisor.analysis.review.luck import Luck
from advisor.analysis.review.reviewer import Review
from advisor.analysis.simulation.styles import ROUNDS_REMEMBERED
from advisor.core.jit import source_digest
from advisor.display import as_words
from advisor.game.heading import Heading
from advisor.game.position import Position

RoundStage = Literal["opening", "middle", "ending"]
# Why a move lost: for the kind of its reason, as a score that was better left, or for none.
Cause = Kind | Literal["tempted", "spread"]

_PACKAGE = Path(__file__).parents[2]
_code_digest = cache(source_digest)


@dataclass(frozen=True)
class Mistake:
    grade: str
    cause: Cause
    played: str
    best: str
    reason: str
    record: str  # of the position before it


@dataclass(frozen=True)
class ReviewedChoice:
    round: int
    play: int
    stage: RoundStage
    points_lost: float  # in the unit of the game's family
    win_lost: float
    mistake: Mistake | None


Choice = ReviewedChoice  # only for pickles, which may have this name


@dataclass(frozen=True)
class Reviewed:
    family: str
    choices: tuple[ReviewedChoice, ...]
    luck: Luck | None


class Store(Protocol):
    def review(self, key: str, stamp: str) -> bytes | None: ...

    def keep_review(self, key: str, stamp: str, review: bytes) -> None: ...


class Played(NamedTuple):
    """A match to be reviewed."""

    key: str  # under which its review is kept
    name: str
    date: str  # as 2026-03-14
    record: Position


def has_plays(record: Position) -> bool:
    return any(end.round.steps for end in (*record.earlier, record))


def _stamp(record: Position, judge: str) -> str:
    """All that a review depends on, which includes the code of nearly every layer."""
    plays = hashlib.sha256(replace(record, heading=Heading()).to_text().encode()).hexdigest()[:16]
    return f"{engine_version()} {_code_digest(_PACKAGE)} {judge} {plays}"


def kept(match: Played, judge: str, store: Store) -> Reviewed | None:
    """Its review, if this engine has made one of these very plays. `judge` names the level."""
    with suppress(zlib.error, msgspec.DecodeError):
        if packed := store.review(match.key, _stamp(match.record, judge)):
            return msgspec.json.decode(zlib.decompress(packed), type=Reviewed)
    return None


def reviewed(
    match: Played, judge: str, store: Store, review: Callable[[Position], Review]
) -> Reviewed:
    if found := kept(match, judge, store):
        return found
    made = review(match.record)
    choices = tuple(map(_choice, made.choices))
    found = Reviewed(family_of(match.record.rules), choices, made.luck)
    packed = zlib.compress(msgspec.json.encode(found))
    store.keep_review(match.key, _stamp(match.record, judge), packed)
    return found


def stage_of(position: Position) -> RoundStage:
    if min(position.tiles.values()) <= 2:
        return "ending"
    return "opening" if len(position.played) < 2 * position.rules.players else "middle"


def losses_of(judged: Judgement) -> tuple[float, float]:
    """Points and winning chance. Points given up for the match are no loss."""
    points = 0.0 if judged.played == judged.best else judged.points_lost.size
    return max(points, 0.0) / unit_of(judged.position.rules), max(judged.win_lost.size, 0.0)


def _choice(judged: Judgement) -> ReviewedChoice:
    mistake = None
    if judged.grade:
        cause: Cause = judged.reason.kind if judged.reason else "spread"
        cause = "tempted" if judged.played.points > judged.best.points else cause
        position = judged.position
        earlier = position.earlier[-ROUNDS_REMEMBERED:]
        record = replace(position, earlier=earlier, heading=Heading()).to_text()
        moves = str(judged.played), str(judged.best)
        mistake = Mistake(judged.grade, cause, *moves, as_words(judged), record)
    return ReviewedChoice(
        judged.round, judged.play, stage_of(judged.position), *losses_of(judged), mistake
    )
