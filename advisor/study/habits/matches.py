"""A match's review as it is kept, so that it need not be made again, and its mistakes."""

import hashlib
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Protocol, get_args

import msgspec

from advisor.analysis import FAMILIES, ROUNDS_REMEMBERED, Advice, Progress, family_of, network_move
from advisor.analysis.explanation.events import Kind
from advisor.analysis.levels import level_for
from advisor.analysis.review.grading import Judgement, Luck, judge, unit_of, worst_first
from advisor.analysis.review.hindsight import hindsights_of
from advisor.analysis.review.reviewer import review_by
from advisor.game import Position, Rules, Seat, Tile, certain_winners, json_of
from advisor.messages import Message, say
from advisor.study.habits.behaviours import BEHAVIOURS, moves_following
from advisor.study.runs.folder import engine_stamp

RoundStage = Literal["opening", "middle", "ending"]
# Why a move lost: for the kind of its reason, as a score that was better left, or for none.
Cause = Kind | Literal["tempted", "spread"]
HABITS = (*BEHAVIOURS, *get_args(Kind), "tempted", "spread")


class Said(NamedTuple):
    """A message as it is kept, for a reader in any language."""

    id: str
    gaps: tuple[tuple[str, "Said | str | int"], ...]


def _kept(text: object) -> Any:  # noqa: ANN401
    if isinstance(text, Message):
        return Said(text.id, tuple((name, _kept(gap)) for name, gap in text.gaps.items()))
    return text if type(text) is int else str(text)


def _said(kept: Said) -> str:
    return say(kept.id, **{n: _said(gap) if isinstance(gap, Said) else gap for n, gap in kept.gaps})


@dataclass(frozen=True)
class Mistake:
    grade: str
    cause: Cause
    played: str
    best: str
    why: Said
    record: str  # of the position before it

    @property
    def reason(self) -> str:
        return _said(self.why)


class Option(NamedTuple):
    """One legal move of a choice."""

    follows: tuple[str, ...]  # behaviours
    severity: int  # of its grade; 0 for none
    points_lost: float
    is_best: bool
    is_networks: bool  # what the network plays by itself, with no simulation
    is_played: bool


@dataclass(frozen=True)
class ReviewedChoice:
    round: int
    play: int
    stage: RoundStage
    points_lost: float  # in the unit of the game's family
    win_lost: float
    mistake: Mistake | None
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Reviewed:
    family: str
    choices: tuple[ReviewedChoice, ...]
    luck: Luck | None
    rounds: int  # with plays, in which the hand is known


class ReviewedMatch(NamedTuple):
    key: str
    name: str
    date: str
    review: Reviewed
    player: str = ""  # the name of the seat that was judged, if the record has one
    names: tuple[tuple[Seat, str], ...] = ()  # of all seats
    side: tuple[str, ...] = ()  # the names on the player's side
    won: bool | None = None  # None while the winner is unknown
    rounds: tuple[tuple[Tile, ...], ...] = ()  # the tiles as played, the same from every seat


class MatchMistake(NamedTuple):
    match: ReviewedMatch
    choice: ReviewedChoice
    mistake: Mistake

    @property
    def rules(self) -> Rules:
        return FAMILIES[self.match.review.family]

    def to_dict(self) -> dict[str, Any]:
        choice = json_of(self.choice, "round play points_lost win_lost")
        mistake = json_of(self.mistake, "grade cause played best reason record")
        return {"match": self.match.name} | choice | mistake


class Store(Protocol):
    def review(self, key: str, stamp: str) -> bytes | None: ...

    def keep_review(self, key: str, stamp: str, review: bytes) -> None: ...


class Played(NamedTuple):
    """A match to be reviewed."""

    key: str  # under which its review is kept
    name: str
    date: str  # as 2026-03-14
    record: Position
    other: Seat | None = None  # the seat to judge, if not the record's own

    @property
    def seat(self) -> Seat:
        return self.other or self.record.seat

    @property
    def player(self) -> str:
        return self.record.names.get(self.seat, "")

    def with_review(self, review: Reviewed) -> ReviewedMatch:
        record, side_of = self.record, self.record.rules.side_of
        names, winners = record.heading.names, certain_winners(record.rules, record.outcomes)
        side = tuple(name for seat, name in names if side_of(seat) == side_of(self.seat))
        won = winners == (side_of(self.seat),) if winners else None
        return ReviewedMatch(*self[:3], review, self.player, names, side, won, _rounds(record))


def mistakes_in(matches: Iterable[ReviewedMatch]) -> list[MatchMistake]:
    """The worst first, as in a review."""
    found = (MatchMistake(m, c, c.mistake) for m in matches for c in m.review.choices if c.mistake)
    return sorted(
        found, key=lambda m: worst_first(m.mistake.grade, m.choice.win_lost, m.choice.points_lost)
    )


def _rounds(record: Position) -> tuple[tuple[Tile, ...], ...]:
    ends = (end for end in (*record.earlier, record) if end.round.steps)
    return tuple(tuple(play.move.tile for play in end.plays if play.move) for end in ends)


def has_plays(record: Position) -> bool:
    return any(end.round.steps for end in (*record.earlier, record))


def _stamp(record: Position, level: str) -> str:
    """All that a review depends on, which includes the ids and gaps of its reasons."""
    plays = hashlib.sha256(record.named(record.heading.names).to_text().encode()).hexdigest()[:16]
    return f"{engine_stamp('views', 'text')} {level} {plays}"


def _seats_kept(match: Played, level: str, store: Store) -> dict[Seat, Reviewed]:
    with suppress(zlib.error, msgspec.DecodeError):
        if packed := store.review(match.key, _stamp(match.record, level)):
            return msgspec.json.decode(zlib.decompress(packed), type=dict[Seat, Reviewed])
    return {}


def kept(match: Played, level: str, store: Store) -> Reviewed | None:
    """Its review, if this engine has made one of these very plays."""
    return _seats_kept(match, level, store).get(match.seat)


def keep(match: Played, level: str, store: Store, review: Reviewed) -> None:
    seats = _seats_kept(match, level, store) | {match.seat: review}
    packed = zlib.compress(msgspec.json.encode(seats))
    store.keep_review(match.key, _stamp(match.record, level), packed)


def review_of(
    match: Played, level: str, advise: Callable[[Position], Advice], progress: Progress
) -> Reviewed:
    """Another seat is judged on what it could see, at each turn at which its hand is known."""
    record, family = match.record, family_of(match.record.rules)
    if not match.other:
        own = review_by(advise, record, level_for(level), 0, 1, False, False, progress)
        return Reviewed(family, tuple(map(_choice, own.choices)), own.luck, len(_rounds(record)))
    choices, rounds = [], [[*each.turns([match.other])] for each in hindsights_of(record)]
    for number, turns in enumerate(rounds, 1):
        for then, move in (turn for turn in turns if len(turn[0].legal_moves()) > 1):
            progress(number - 1, len(rounds))
            choices.append(_choice(replace(judge(advise(then), move), round=number)))
    return Reviewed(family, tuple(choices), None, sum(map(bool, rounds)))


def stage_of(position: Position) -> RoundStage:
    if min(position.tiles.values()) <= 2:
        return "ending"
    return "opening" if len(position.played) < 2 * position.rules.players else "middle"


def losses_of(judged: Judgement) -> tuple[float, float]:
    """Points and winning chance. Points given up for the match are no loss."""
    points = 0.0 if judged.played == judged.best else judged.points_lost.size
    return points / unit_of(judged.position.rules), judged.win_lost.size


def options_of(judged: Judgement) -> tuple[Option, ...]:
    position, rules = judged.position, judged.position.rules
    following = {name: moves_following(name, position) for name in BEHAVIOURS}
    networks = network_move(rules, position.view)
    return tuple(
        Option(
            follows=tuple(name for name, moves in following.items() if each.played in moves),
            severity=each.severity,
            points_lost=round(losses_of(each)[0], 3),
            is_best=each.played == each.best,
            is_networks=each.played.code == networks,
            is_played=each.played == judged.played,
        )
        for each in (judge(judged.advice, move) for move in position.legal_moves())
    )


def _choice(judged: Judgement) -> ReviewedChoice:
    from advisor.views.words.review import reason_line

    mistake = None
    if judged.grade:
        cause: Cause = judged.reason.kind if judged.reason else "spread"
        cause = "tempted" if judged.played.points > judged.best.points else cause
        position = judged.position
        earlier = position.earlier[-ROUNDS_REMEMBERED:]
        record = replace(position, earlier=earlier).named(()).to_text()
        moves = str(judged.played), str(judged.best)
        mistake = Mistake(judged.grade, cause, *moves, _kept(reason_line(judged)), record)
    place = judged.round, judged.play, stage_of(judged.position)
    return ReviewedChoice(*place, *losses_of(judged), mistake, options_of(judged))
