"""The games that a database of format 1 stored, as the games of today.

That format left much to be worked out by its editor. Its classes and that working are frozen here,
so that no change to today's editor can change what an old file means. Tile counts that it did not
store are guessed as they are today, and marked as guesses.
"""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, reduce
from typing import Any, Literal

import msgspec

from advisor.errors import AdvisorError
from advisor.game.legality import distinct_placements, placements
from advisor.game.match import Match
from advisor.game.moves import Action
from advisor.game.notation import Play
from advisor.game.position import Heading
from advisor.game.round import Round
from advisor.game.rules import Rules, Seat
from advisor.game.styles import Style
from advisor.game.tiles import Tile
from advisor.records.game import Game, Kind, Plays, RoundEnd, RoundEntry, Typed, Variation, typed
from advisor.records.positions import (
    entry_of,
    spelled_out,
    with_guesses,
    with_hands_that_fit,
)
from advisor.records.practice import after_move
from advisor.records.replay.plays import leader_implied
from advisor.records.replay.rounds import Replayed, replay_round
from advisor.records.snapshot import Ends, Lack, LaidBoard, Snapshot

_Pair = tuple[int, int]  # a tile's halves, or a round and a step
_Row = tuple[_Pair | None, ...]


class _Action(msgspec.Struct, frozen=True, array_like=True):
    kind: Literal["play", "pass", "draw"]
    tile: Tile | None
    arm: Literal["L", "R", "U", "D", ""]
    number: int
    call: Literal["uncalled", "muggins", ""] = ""


class _Chain(msgspec.Struct, frozen=True):
    middle: _Pair | None
    arms: tuple[_Row, _Row, _Row, _Row]


class _Draft(msgspec.Struct, frozen=True):
    form: Literal["line", "ends"]
    chain: _Chain
    ends: tuple[Tile | int | None, ...]
    spinner: Tile | None
    played: tuple[Tile, ...]
    passed: tuple[tuple[Seat, int], ...]
    lacks: tuple[tuple[Seat, int], ...]
    sizes: tuple[tuple[str, int], ...]  # the counts entered; the others were guessed


class _Round(msgspec.Struct, frozen=True):
    seat: Seat
    number: int | None
    hand: tuple[Tile, ...]
    leader: Seat | None  # the one that the rules implied came first
    score: tuple[int | str, ...]  # at the start; a later round's followed, unless it had a draft
    draft: _Draft | None
    plays: tuple[_Action, ...]  # each moved to another arm if it no longer fitted its own
    shown: tuple[tuple[Seat, int], ...]
    is_shown_early: bool
    pips: tuple[tuple[tuple[Seat, ...], int | str], ...]
    bonus: tuple[int | str, ...]  # by side; it counted only if the hands left the score open


class _GameLog(msgspec.Struct):
    rules: dict[str, Any]
    rounds: tuple[_Round, ...]
    variations: tuple[tuple[_Pair, tuple[_Action, ...]], ...]
    heading: tuple[str, str, tuple[tuple[Seat, str], ...]] = ("", "", ())
    warnings: tuple[str, ...] = ()
    styles: tuple[tuple[Seat, Style], ...] = ()


class _PracticeLog(msgspec.Struct):
    rules: dict[str, Any]
    seed: str
    against: str
    warns: bool
    moves: tuple[str, ...]


def converted(data: bytes, kind: str, name: str) -> tuple[Game, tuple[str, ...]]:
    if kind == "practice":
        match = msgspec.json.decode(data, type=_PracticeLog)
        return replace(_practice(match), name=name), ()
    log = msgspec.json.decode(data, type=_GameLog)
    rules, heading = Rules(**log.rules), Heading(*log.heading)
    rounds, previous, is_reached = [], None, True
    for index, old in enumerate(log.rounds):
        entry = _entry(rules, old, previous) if is_reached else _unreached(rules, old)
        if is_reached:
            previous = replay_round(rules, entry, previous)
            is_reached = previous.is_over and not previous.problem
        tried = [(step, plays) for (number, step), plays in log.variations if number == index]
        variations = (Variation(at, _plays(rules, old, plays, at)) for at, plays in tried)
        rounds.append(entry.with_notes(variations=tuple(variations)))
    styles = tuple(pair for pair in log.styles if pair[0] != rounds[-1].seat)
    name, what = "" if name == heading.title else name, _kind(log, name)
    return Game(rules, tuple(rounds), heading, styles, name, what), log.warnings


def _practice(log: _PracticeLog) -> Game:
    match = reduce(after_move, log.moves, Match.begin(Rules(**log.rules), log.seed))
    rounds = tuple(entry_of(end.position("bottom")) for end in (*match.earlier, match))
    return Game(match.round.rules, rounds, seed=log.seed, against=log.against, warns=log.warns)


def _kind(log: _GameLog, name: str) -> Kind:
    """Trying a move in a practice match made a copy of it, which Habits then counted."""
    is_copy = name.startswith("From Practice against ")
    is_set_up = log.rounds[0].draft and not log.rounds[0].plays
    return "position" if is_copy or is_set_up else "match"


def _typed(values: tuple[int | str, ...]) -> tuple[Typed, ...]:
    return tuple(typed(value) if isinstance(value, str) else value for value in values)


def _plays(rules: Rules, old: _Round, actions: tuple[_Action, ...], first: int = 0) -> Plays:
    has_board = old.draft and (old.draft.form == "ends" or old.draft.chain.middle)
    return tuple(
        Play.of(
            Action(a.kind, a.tile, a.arm, a.number, a.call),
            is_lead=not a.arm and (rules.doubles != "branching" or not (step or has_board)),
        )
        for step, a in enumerate(actions, first)
    )


def _snapshot(rules: Rules, draft: _Draft) -> Snapshot:
    def by_seat(pairs: tuple[tuple[Seat, int], ...]) -> tuple[Lack, ...]:
        seats = dict.fromkeys(seat for seat, _ in pairs)
        return tuple(Lack(seat, tuple(n for s, n in pairs if s == seat)) for seat in seats)

    snapshot = Snapshot(
        draft.form,
        LaidBoard(draft.chain.middle, draft.chain.arms),
        Ends(draft.ends, draft.spinner, draft.played),
        by_seat(draft.passed),
        by_seat(draft.lacks),
        draft.sizes,
    )
    if snapshot.is_empty or (rules.stuck == "end" and not rules.has_draws):
        return replace(snapshot, passed=(), lacks=by_seat(draft.passed + draft.lacks))
    return snapshot


def _start(rules: Rules, old: _Round) -> RoundEntry:
    """Without what was entered at its end."""
    snapshot = _snapshot(rules, old.draft) if old.draft else None
    if snapshot and snapshot.is_empty and len(old.hand) == rules.hand_size:
        snapshot = replace(snapshot, sizes=())  # a lead, where counts were ignored
    entry = RoundEntry(old.seat, old.number, old.hand, old.leader, _typed(old.score), snapshot)
    entry = replace(entry, plays=_plays(rules, old, old.plays))
    return with_guesses(rules, entry, are_apart=False)


def _ended(rules: Rules, entry: RoundEntry, old: _Round, previous: Replayed | None) -> RoundEntry:
    shown = tuple(pair for pair in old.shown if pair[1])
    pips = tuple((seats, _typed((pips,))[0]) for seats, pips in old.pips)
    end = RoundEnd(shown, pips, bool(old.pips) or not old.is_shown_early)
    entry = with_hands_that_fit(
        replay_round(rules, replace(entry, end=end), None), end.is_laid_down
    )
    round_ = replay_round(rules, entry, previous)
    if not old.bonus or not round_.position or round_.final_score:
        return entry
    bonuses = zip(round_.position.round.score, _typed(old.bonus), strict=True)
    final = (more if isinstance(more, str) else max(now + more, 0) for now, more in bonuses)
    return entry.with_end(score=tuple(final))


@lru_cache(maxsize=1024)  # most rounds are the same from one version to the next
def _entry(rules: Rules, old: _Round, previous: Replayed | None) -> RoundEntry:
    entry, end = _start(rules, old), previous.position if previous else None
    if end and end.round.number:
        entry = replace(entry, number=end.round.number + 1)
    if not entry.snapshot:
        entry = replace(entry, score=previous.final_score or ()) if previous else entry
        if entry.leader:
            entry = replace(entry, leader=leader_implied(rules, entry, end) or entry.leader)
    while (round_ := replay_round(rules, entry, previous)).has_misfit and round_.position:
        play = entry.plays[round_.steps]
        if (moved := _placed_again(round_.position.round, play)) == play:
            break
        entry = entry.spliced(round_.steps, 1, (moved,))
    return _ended(rules, spelled_out(round_), old, previous)


def _placed_again(round_: Round, play: Play) -> Play:
    """On its own arm, or where it alone can go, or on an end with its number."""
    with suppress(AdvisorError):
        if play.kind == "play" and play.tile:
            every = placements(round_, Play("play", play.tile))
            own = [action for action in every if play.arm and action.arm == play.arm]
            only, *others = own or distinct_placements(round_, play.tile)
            same = (action for action in every if action.number == play.number)
            if action := next(same, None) if others else only:
                call = play.call if round_.points_of(action) else ""
                return Play.of(action._replace(call=call), round_.layout.is_empty)
    return play


@lru_cache(maxsize=1024)
def _unreached(rules: Rules, old: _Round) -> RoundEntry:
    """A round after one that needs a repair. Its leader is the one under whom most plays fit."""
    entry = _start(rules, old)
    if not entry.leader and not entry.snapshot and entry.plays:
        led = (replace(entry, leader=seat) for seat in rules.seats)
        entry = max(led, key=lambda each: replay_round(rules, each, None).steps)
    return _ended(rules, entry, old, None)
