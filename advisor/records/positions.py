"""Spelling a round out: from a position, from what was typed, and by guessing tile counts."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from advisor.game.moves import Action
from advisor.game.notation import Play
from advisor.game.position import Position
from advisor.game.rules import Rules, Seat
from advisor.game.tiles import tiles_in, whole_suits
from advisor.records.game import Game, Plays, RoundEntry, Stated
from advisor.records.replay.counts import Sizes, likely_leader, likely_sizes
from advisor.records.replay.rounds import Replayed, replay_round
from advisor.records.snapshot import Ends, Lack, LaidBoard, Snapshot


def game_of(position: Position) -> Game:
    first, *later = (*position.earlier, position)
    # Without the blocked round before it, only a first round has a forced lead.
    opening = replace(entry_of(first), number=1) if first.round.opens_as_first else entry_of(first)
    rounds = (opening, *map(entry_of, later))
    return Game(position.rules, rounds, position.heading, tuple(position.styles.items()))


def plays_of(position: Position) -> Plays:
    """The round's plays, with the tiles that the own seat drew."""
    drawn = iter(position.drawn)
    return tuple(
        Play.of(Action("draw", next(drawn)))
        if step.action.kind == "draw" and step.seat == position.seat
        else Play.of(step.action, step.before.layout.is_empty)
        for step in position.round.steps
    )


def entry_of(end: Position) -> RoundEntry:
    start, order = end.round.start, end.rules.clockwise
    entry = RoundEntry(
        seat=end.seat,
        number=start.number,
        hand=tiles_in(end.dealt),
        plays=plays_of(end),
        shown=tuple((seat, end.shown[seat]) for seat in order if end.shown.get(seat)),
        pips=tuple(sorted(end.shown_pips.items(), key=lambda pair: [*map(order.index, pair[0])])),
        final_score=end.final_score,
    )
    would_close = end.round.is_dead and entry.plays and entry.plays[-1].kind != "pass"
    if start.layout.is_empty and not any(start.table.lacks):
        stated = Stated(end.turn if would_close else None)
        return replace(entry, leader=start.leader, start_score=start.score, stated=stated)
    is_likely = start.layout.is_empty or start.leader == likely_leader(
        end.rules, end.seat, start.sizes
    )
    return replace(
        entry,
        leader=None if is_likely else start.leader,
        score=start.score,
        snapshot=_snapshot_of(end),
        stated=Stated(start.turn if would_close else None),
    )


def _snapshot_of(end: Position) -> Snapshot:
    start, rules = end.round.start, end.rules
    layout, table = start.layout, start.table
    snapshot = Snapshot("ends", ends=Ends.of(layout, tiles_in(table.played)))
    if layout.line or layout.is_empty:
        laid = LaidBoard.of(layout.line, layout.spinner, layout.up, layout.down)
        snapshot = Snapshot("line", laid)
    just_passed = [rules.seats[table.turn - back - 1] for back in range(table.passes)]
    lacks = [Lack(s, whole_suits(table.lacks[rules.seats.index(s)])) for s in rules.clockwise]
    sizes: list[tuple[str, int]] = [pair for pair in start.sizes.items() if pair[0] != end.seat]
    return replace(
        snapshot,
        passed=tuple(lack for lack in lacks if lack.numbers and lack.seat in just_passed),
        lacks=tuple(lack for lack in lacks if lack.numbers and lack.seat not in just_passed),
        sizes=(*sizes, ("boneyard", table.boneyard_size)) if rules.has_draws else tuple(sizes),
    )


_MOST_GUESSES = 40  # that are tried before the position is refused


def usual_sizes(rules: Rules, entry: RoundEntry) -> Sizes:
    """As many as the own seat's."""
    size = min(len(entry.hand) or rules.hand_size, rules.hand_size)
    return {seat: size for seat in rules.clockwise if seat != entry.seat}


def with_guesses(rules: Rules, entry: RoundEntry, are_apart: bool = True) -> RoundEntry:
    """With each count that was not entered set to the likeliest that fits, and marked as a guess.

    A board given by its ends may hold any number of tiles, so with `are_apart` a count that is
    entered there moves no other, unless it has to.
    """
    snapshot = entry.snapshot
    if not snapshot:
        return entry
    entered, usual = snapshot.entered_sizes, usual_sizes(rules, entry)
    marks = snapshot.guessed & {"spinner"}
    if snapshot.is_empty and not entered:
        return replace(entry, snapshot=replace(snapshot, sizes=(), guessed=marks))
    passed, is_whole = {lack.seat for lack in snapshot.passed}, snapshot.form == "line"
    known = rules, entry.seat, len(entry.hand), len(snapshot.tiles), is_whole, passed
    guesses = likely_sizes(*known, entered)[:_MOST_GUESSES]
    if are_apart and entered and not is_whole:
        guesses = [*likely_sizes(*known, {})[:_MOST_GUESSES], *guesses]
    guessed = marks | (usual.keys() - entered.keys())
    trials = [
        replace(snapshot, sizes=tuple((usual | sizes | entered).items()), guessed=guessed)
        for sizes in guesses or [usual]
    ]
    bare = RoundEntry(entry.seat, entry.number, entry.hand, leader=entry.leader)
    fitting = (t for t in trials if replay_round(rules, replace(bare, snapshot=t), None).position)
    return replace(entry, snapshot=next(fitting, trials[0]))


@lru_cache(maxsize=2048)
def spelled_out(round_: Replayed) -> RoundEntry:
    """With all that a typed round left to be inferred, so that an edit cannot change it."""
    entry, end = round_.entry, round_.position
    if not end:
        return entry
    start, later = end.round.start, entry.plays[round_.steps :]
    plays = (*plays_of(end)[: round_.steps], *(play._replace(seat=None) for play in later))
    entry = replace(
        entry, number=start.number, hand=tiles_in(end.dealt), plays=plays, stated=Stated()
    )
    leader: Seat | Literal["?"] | None
    if not entry.snapshot:
        is_final = round_.is_over and not round_.final_score and entry.score != end.round.score
        final_score = entry.final_score or (entry.score if is_final else ())
        leader = entry.leader if entry.leader == "?" and not plays else start.leader
        return replace(
            entry, leader=leader, start_score=start.score, score=(), final_score=final_score
        )
    snapshot, leader = entry.snapshot, entry.leader
    if not snapshot.is_empty:
        counts = [pair for pair in start.sizes.items() if pair[0] != end.seat]
        stock = [pair for pair in snapshot.sizes if pair[0] == "boneyard"]
        snapshot = replace(snapshot, sizes=(*counts, *stock))
        is_likely = start.leader == likely_leader(end.rules, end.seat, start.sizes)
        leader = None if is_likely else start.leader
    return replace(entry, snapshot=snapshot, leader=leader, start_score=(), score=start.score)
