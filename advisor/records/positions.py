"""Spelling a round out: from a position, from what was typed, and by guessing tile counts."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from advisor.errors import AdvisorError
from advisor.game import Action, Play, Position, Round, Rules, every_placement, placement_for
from advisor.game.tiles import tiles_in, whole_suits
from advisor.records.game import Game, Plays, RoundEnd, RoundEntry, Stated
from advisor.records.replay.counts import Sizes, likely_leader, likely_sizes
from advisor.records.replay.plays import leader_implied
from advisor.records.replay.rounds import Replayed, replay, replay_round
from advisor.records.snapshot import Ends, Lack, LaidBoard, Snapshot

# The keys and ids of the problems that no tile counts can mend.
_NOT_OF_COUNTS = {"hand", "line", "replay.ends.not-two", "replay.ends.not-four"}


def game_of(position: Position) -> Game:
    first, *later = (*position.earlier, position)
    # Without the round before it, only a first round has a forced lead.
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
    start, order, plays = end.round.start, end.rules.clockwise, plays_of(end)
    shown = tuple((seat, end.shown[seat]) for seat in order if end.shown.get(seat))
    pips = tuple(sorted(end.shown_pips.items(), key=lambda pair: [*map(order.index, pair[0])]))
    snapshot = None if start.layout.is_empty and not any(start.table.lacks) else _snapshot_of(end)
    left = RoundEnd(shown, pips, score=end.final_score)
    entry = RoundEntry(end.seat, snapshot=snapshot, plays=plays, end=left, extra=end.round.extra)
    if end.round.is_dead and plays and plays[-1].kind != "pass":  # it would be read as closed
        entry = replace(entry, stated=Stated(turn=start.turn if snapshot else end.turn))
    return _begun_as(entry, end)


def _begun_as(entry: RoundEntry, end: Position) -> RoundEntry:
    """With the start of this round. A snapshot leaves out a leader who is the likeliest."""
    start, hand = end.round.start, tiles_in(end.dealt)
    entry = replace(entry, number=start.number, hand=hand, leader=start.leader, score=start.score)
    is_likely = entry.snapshot and (
        start.layout.is_empty or start.leader == likely_leader(end.rules, end.seat, start.sizes)
    )
    return replace(entry, leader=None) if is_likely else entry


def _snapshot_of(end: Position) -> Snapshot:
    start, rules = end.round.start, end.rules
    layout, table = start.layout, start.table
    snapshot = Snapshot("ends", ends=Ends.of(layout, tiles_in(start.played)))
    if layout.line or layout.is_empty:
        laid = LaidBoard.of(layout.line, layout.spinner, layout.up, layout.down)
        snapshot = Snapshot("line", laid)
    just_passed = start.just_passed
    lacks = [Lack(s, whole_suits(table.lacks[rules.seats.index(s)])) for s in rules.clockwise]
    sizes: list[tuple[str, int]] = [pair for pair in start.sizes.items() if pair[0] != end.seat]
    return replace(
        snapshot,
        passed=tuple(lack for lack in lacks if lack.numbers and lack.seat in just_passed),
        lacks=tuple(lack for lack in lacks if lack.numbers and lack.seat not in just_passed),
        sizes=(*sizes, ("boneyard", table.boneyard_size)) if rules.has_draws else tuple(sizes),
    )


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
    passed, is_whole = frozenset(lack.seat for lack in snapshot.passed), snapshot.form == "line"
    known = rules, entry.seat, len(entry.hand), len(snapshot.tiles), is_whole, passed
    guesses = likely_sizes(*known, tuple(entered.items()))
    if are_apart and entered and not is_whole:
        guesses = likely_sizes(*known, ()) + guesses
    guessed, likeliest = marks | (usual.keys() - entered.keys()), None
    bare = entry.seat, entry.number, entry.hand, entry.leader
    for sizes in guesses or [usual]:
        trial = replace(snapshot, sizes=tuple((usual | sizes | entered).items()), guessed=guessed)
        likeliest = likeliest or trial
        tried = replay_round(rules, RoundEntry(*bare, snapshot=trial), None)
        if tried.position:
            return replace(entry, snapshot=trial)
        if tried.problem and {tried.problem.key, tried.problem.id} & _NOT_OF_COUNTS:
            break
    return replace(entry, snapshot=likeliest)


@lru_cache(maxsize=2048)
def spelled_out(round_: Replayed) -> RoundEntry:
    """With all that a typed round left to be inferred, so that an edit cannot change it."""
    entry, end, snapshot = round_.entry, round_.position, round_.entry.snapshot
    if not end:
        return entry
    later = (play._replace(seat=None) for play in entry.plays[round_.steps :])
    plays = (*plays_of(end)[: round_.steps], *later)
    whole = _begun_as(replace(entry, plays=plays, stated=Stated()), end)
    if snapshot and not snapshot.is_empty:
        counts = [pair for pair in end.round.start.sizes.items() if pair[0] != end.seat]
        stock = [pair for pair in snapshot.sizes if pair[0] == "boneyard"]
        return replace(whole, snapshot=replace(snapshot, sizes=(*counts, *stock)))
    if snapshot or not (plays or entry.stated.has_no_leader):  # a leader can still be chosen
        return replace(whole, leader=entry.leader)
    now = entry.stated.score
    is_final = round_.is_over and not round_.final_score and now != end.round.score
    return whole.with_end(score=entry.end.score or now) if is_final else whole


def as_first_round(game: Game) -> Game | None:
    """One's own lead at no score, in a round with no number, is the match's first if it can be."""
    entry, end, rules = game.rounds[0], replay(game)[0].position, game.rules
    if not end or entry.number or rules.first_lead == "any" or not rules.target:
        return None
    start, first = end.round.start, game.with_round(0, replace(entry, number=1))
    is_own_lead = start.layout.is_empty and start.turn == end.seat and not any(start.score)
    # Once it is made, a forced lead of another tile would prove things of the other hands.
    is_plain = not entry.plays or rules.opening_tile in tiles_in(end.dealt)
    return first if is_own_lead and is_plain and not replay(first)[-1].problem else None


def with_hands_that_fit(round_: Replayed, is_laid_down: bool) -> RoundEntry:
    """Without shown tiles that were played. The rest wait for the round's end if they must."""
    end, problem = round_.entry.end, round_.problem
    played = round_.position.round.table.played if round_.position else 0
    shown = tuple((seat, tiles & ~played) for seat, tiles in end.shown if tiles & ~played)
    is_contradicted = bool(problem and problem.key == "shown" and shown == end.shown)
    waits = not round_.is_over and (is_laid_down or is_contradicted)
    return round_.entry.with_end(shown=shown, is_laid_down=waits and bool(shown or end.pips))


def following(rules: Rules, entry: RoundEntry, previous: Replayed | None) -> RoundEntry:
    """With the number, the score and the leader that the round before gives it."""
    end = previous.position if previous else None
    if end and end.round.number:
        entry = replace(entry, number=end.round.number + 1)
    if entry.snapshot:
        return entry
    if previous:
        entry = replace(entry, score=previous.final_score or ())
    implied = leader_implied(rules, entry, end)
    return replace(entry, leader=implied) if implied and entry.leader else entry


def refitted(rules: Rules, entry: RoundEntry, previous: Replayed | None) -> RoundEntry:
    """A round after a repair. Each later play stays on its arm, or goes where it alone can."""
    round_ = replay_round(rules, entry, previous)
    if round_.has_misfit and round_.position:
        play = entry.plays[round_.steps]
        if (moved := _placed_again(round_.position.round, play)) != play:
            return refitted(rules, entry.spliced(round_.steps, 1, (moved,)), previous)
    return spelled_out(round_)


def _placed_again(round_: Round, play: Play) -> Play:
    """A mark for missed points stays as long as the play scores."""
    with suppress(AdvisorError):
        if play.kind == "play" and play.tile:
            same = (a for a in every_placement(round_, play.tile) if a.number == play.number)
            if action := placement_for(round_, play.tile, play.arm) or next(same, None):
                call = play.call if round_.points_of(action) else ""
                return Play.of(action._replace(call=call), round_.layout.is_empty)
    return play
