"""What follows from an edit. It is written into the game, so that its text says what is shown."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from advisor.game.rules import Rules, Seat
from advisor.game.tiles import tiles_in
from advisor.records.game import Game, RoundEntry, Stated
from advisor.records.positions import plays_of
from advisor.records.replay.counts import likely_leader
from advisor.records.replay.plays import leader_implied
from advisor.records.replay.rounds import Replayed, replay_round


def tidied(game: Game, before: Game) -> Game:
    """After an edit of `before`: each round's start follows from the round before it."""
    rules, previous = game.rules, None
    rounds = [with_hand_as_dealt(rules, entry) for entry in game.rounds]
    old_rounds = before.rounds if len(before.rounds) == len(rounds) else game.rounds
    for index, old in enumerate(old_rounds):
        entry = following(rules, rounds[index], previous)
        if entry != old and (entry.shown or entry.pips or entry.final_score):
            entry = with_its_ending(rules, entry, old)
        rounds[index] = spelled_out(replay_round(rules, entry, previous))
        previous = replay_round(rules, rounds[index], previous)
        if previous.problem or not previous.is_over:
            break
    return replace(game, rounds=tuple(replace(each, doubts=each.open_doubts) for each in rounds))


def with_hand_as_dealt(rules: Rules, entry: RoundEntry) -> RoundEntry:
    """A hand of the wrong size is unfinished, and must not be taken for the tiles held now."""
    is_open = not entry.snapshot and len(entry.hand) != rules.hand_size
    return entry if is_open == entry.is_hand_open else replace(entry, is_hand_open=is_open)


def following(rules: Rules, entry: RoundEntry, previous: Replayed | None) -> RoundEntry:
    end = previous.position if previous else None
    if end and end.round.number:
        entry = replace(entry, number=end.round.number + 1)
    if entry.snapshot:
        return entry
    if previous:
        entry = replace(entry, start_score=previous.final_score or ())
    implied = leader_implied(rules, entry, end)
    return replace(entry, leader=implied) if implied and entry.leader != "?" else entry


def with_its_ending(rules: Rules, entry: RoundEntry, old: RoundEntry) -> RoundEntry:
    """What was entered at a round's end outlasts a change to the round."""
    was, now = (replay_round(rules, each, None) for each in (old, entry))
    played = now.position.round.table.played if now.position else 0
    shown = tuple((seat, tiles & ~played) for seat, tiles in entry.shown if tiles & ~played)
    is_contradicted = bool(now.problem and now.problem.key == "shown" and shown == entry.shown)
    waits = not now.is_over and (entry.is_laid_down or was.is_over or is_contradicted)
    entry = replace(entry, shown=shown, is_laid_down=waits and bool(shown or entry.pips))
    is_whole = all(each.is_over and not each.has_misfit for each in (was, now))
    if not (was.position and now.position and is_whole and entry.final_score == old.final_score):
        return entry
    scores = zip(
        entry.final_score, was.position.round.score, now.position.round.score, strict=False
    )
    moved = (end if isinstance(end, str) else max(end - a + b, 0) for end, a, b in scores)
    return replace(entry, final_score=tuple(moved))  # the end bonus stays as it was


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
