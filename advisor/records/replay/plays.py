"""A round given play by play, and the plays that follow a snapshot."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from operator import lt, sub
from typing import TypeVar

from advisor.errors import AdvisorError, AmbiguousError, IllegalError, NotationError, located_at
from advisor.game import PASS, Action, Position, Round, Rules, Seat, Tile, mover, setup
from advisor.messages import say
from advisor.records.game import Ending, RoundEntry, Stated, Typed
from advisor.records.replay.candidates import Candidate, at_play, candidates_of, only_position
from advisor.text.grammar import listed, seat_word, spaced

T = TypeVar("T")
U = TypeVar("U")
Score = tuple[int, ...]
Begin = Callable[[Score], Position]  # the round before its first tile, from a start score
_Attempt = tuple[tuple[Action, ...], Score]  # a candidate's actions, and a start score to try


def leader_implied(rules: Rules, entry: RoundEntry, previous: Position | None) -> Seat | None:
    """Who leads, where the rules leave no doubt."""
    start = whole_numbers(entry.score, "start score") if previous else ()
    if previous and not setup.opens_as_first(previous, start):
        return setup.next_leader(previous, start)
    is_forced = rules.first_lead != "any" and (previous or entry.number == 1 or not rules.target)
    return entry.seat if is_forced and rules.opening_tile in entry.hand else None


def _leader(rules: Rules, entry: RoundEntry, previous: Position | None) -> Seat:
    if not entry.stated.has_no_leader:
        if leader := entry.leader or leader_implied(rules, entry, previous):
            return leader
        raise IllegalError("replay.plays.no-leader", key="leader")
    start = whole_numbers(entry.score, "start score")
    turns = sum(play.kind != "draw" for play in entry.plays)
    by_turns = rules.seats[(rules.seats.index(entry.seat) - turns) % rules.players]
    return entry.leader or (previous and setup.next_leader(previous, start)) or by_turns


def beginning(rules: Rules, entry: RoundEntry, earlier: tuple[Position, ...]) -> Begin:
    seat, leader = entry.seat, _leader(rules, entry, earlier[-1] if earlier else None)
    with located_at("hand"):
        dealt = _dealt(entry, rules, leader) if entry.stated.is_hand_as_held else entry.hand
    return lambda score: setup.begin(rules, dealt, leader, score, entry.number, seat, earlier)


def played_round(rules: Rules, entry: RoundEntry, earlier: tuple[Position, ...]) -> Position:
    start = whole_numbers(entry.score, "start score")
    now, begin = whole_numbers(entry.stated.score, "score"), beginning(rules, entry, earlier)
    inherited = earlier and earlier[-1].result and earlier[-1].result.score
    if now and not start and not inherited:
        leader = _leader(rules, entry, earlier[-1] if earlier else None)
        probe = beginning(replace(rules, finish="round"), replace(entry, leader=leader), ())(())
        candidates = _candidates_ending_on(now, entry, probe, begin)
    else:
        candidates = _completed(entry, candidates_of(begin(start), entry.plays))
        if now:
            candidates = list(that_fit(candidates, partial(_agreeing, now)))
    position = only_position(candidates, entry.plays)
    check_restated(entry.stated, position)
    return position


def sequel(snapshot: Position, entry: RoundEntry) -> Position:
    """A snapshot after the plays under `then`."""
    return only_position(_completed(entry, candidates_of(snapshot, entry.plays)), entry.plays)


def closed(position: Position, entry: RoundEntry) -> Position:
    """With the passes that nobody makes on a dead board.

    A round stops where it is written if that says whose turn it is: by `turn`, as a snapshot, or by
    some of those passes. Pips or a final score say that it is over.
    """
    steps = position.round.steps
    is_on_turn = entry.stated.turn or not steps or steps[-1].action == PASS
    while position.round.is_dead and (entry.end.pips or entry.end.score or not is_on_turn):
        position = position.play_unchecked(PASS)
    return position


def _dealt(entry: RoundEntry, rules: Rules, leader: Seat) -> tuple[Tile, ...]:
    """The tiles dealt, whether `hand` lists those or the ones held now."""
    hand, plays, seat = entry.hand, entry.plays, entry.seat
    played: set[Tile] = set()
    drawn: set[Tile] = set()
    turn = rules.seats.index(leader)
    for play in plays:
        if play.tile and rules.seats[turn % rules.players] == seat:
            (drawn if play.kind == "draw" else played).add(play.tile)
        turn += play.kind != "draw"
    given = set(hand)
    dealt = (given | played) - drawn
    if len(dealt) == rules.hand_size and not given & played and drawn <= (given | played):
        return tuple(dealt)
    if len(given) == rules.hand_size or not plays:
        return hand
    held = max(rules.hand_size + len(drawn) - len(played), 0)
    remedy = say("replay.hand.either", leader=seat_word(leader), dealt=rules.hand_size, held=held)
    twice, missing = sorted(given & played), sorted(drawn - given - played)
    fault, tiles = "played" if twice else "drawn" if missing else "size", listed(twice or missing)
    raise IllegalError(f"replay.hand.{fault}", remedy=remedy, count=len(given), tiles=tiles)


def that_fit(items: Collection[T], attempt: Callable[[T], U]) -> Iterator[U]:
    """The results of the attempts that raise no error. If all do, raises the first error."""
    refusals = []
    for item in items:
        try:
            yield attempt(item)
        except AdvisorError as refusal:
            refusals.append(refusal)
    if len(refusals) == len(items):
        raise refusals[0]


def _completed(entry: RoundEntry, candidates: list[Candidate]) -> list[Candidate]:
    def completed(candidate: Candidate) -> Candidate:
        position = closed(_ended_as(entry.stated.ending, candidate.position), entry)
        return candidate._replace(position=_ended(position, entry))

    return list(that_fit(candidates, completed))


def _ended(position: Position, entry: RoundEntry) -> Position:
    """With what was entered of the hands left, and of the score."""
    is_over, (shown, totals, is_laid_down, score) = position.round.is_over, entry.end
    for seat, text in entry.stated.bare if is_over else ():
        if text[0] != "0" and int(text) <= 12 * position.tiles[seat]:
            raise AmbiguousError("replay.plays.bare", key="shown", digits=text, tile="-".join(text))
    if (shown or totals) and (is_over or not is_laid_down):
        pips = {seats: whole_numbers((total,), "shown")[0] for seats, total in totals}
        with located_at("shown"):
            position = position.with_shown(dict(shown), pips)
    if entry.extra:
        with located_at("extra"):
            position = setup.with_extra(position, entry.extra)
    if score and position.round.is_over:
        with located_at("final score"):
            position = setup.ending_on(position, whole_numbers(score, "final score"))
    return position


def _agreeing(now: Score, candidate: Candidate) -> Candidate:
    """With the start known too, the score of a finished round may have the bonus in it or not."""
    position = candidate.position
    if now != position.round.score and not any(now == r.score for r in position.outcomes):
        start, made, given = map(spaced, (position.round.start.score, position.score, now))
        is_short = position.rules.scores_plays and any(map(lt, now, position.round.score))
        id = "replay.score.short" if is_short else "replay.score.other"
        raise IllegalError(id, key="score", start=start, made=made, given=given)
    return candidate


def _candidates_ending_on(
    now: Score, entry: RoundEntry, probe: Position, begin: Begin
) -> list[Candidate]:
    """The candidates that end on the score `now`, each from the start that this implies."""
    rules, loose = probe.rules, replace(entry.with_end(score=()), extra=())
    before_extra = tuple(map(sub, now, (*entry.extra, 0, 0, 0, 0)))
    # What a play scores can depend on whether its side had anything, so both are tried.
    # A broken streak can follow from several scores, and two show that.
    trials = range(3 if rules.streak and not any(now) else 2 if rules.first_score > 5 else 1)
    trial_starts = [*product(trials, repeat=rules.sides)]
    attempts: dict[_Attempt, None] = {}  # a set that keeps its order
    most: Score = ()
    for trial_start in trial_starts:
        round_ = Round.begin(rules, probe.round.leader, trial_start, probe.round.number)
        try:
            candidates = _completed(loose, candidates_of(replace(probe, round=round_), entry.plays))
        except AdvisorError:
            if not most and trial_start == trial_starts[-1]:
                raise
            continue  # a play marked as uncalled may score only from another start
        for candidate in candidates:
            most = most or candidate.position.score
            for start in _starts(before_extra, trial_start, candidate.position):
                attempts[candidate.actions, start] = None
    given, made = spaced(now), spaced(most)
    refusal = IllegalError("replay.score.under-round", key="score", given=given, made=made)

    def from_start(attempt: _Attempt) -> Candidate:
        actions, start = attempt
        (candidate,) = _completed(loose, [_from_another_start(begin(start), actions)])
        if candidate.position.score != before_extra:
            raise refusal
        return candidate

    if not attempts:
        raise refusal
    return _completed(entry, list(that_fit(attempts, from_start)))


def _from_another_start(start: Position, actions: Sequence[Action]) -> Candidate:
    candidate = Candidate(start)
    for index, action in enumerate(actions):
        with at_play(index):
            mover(candidate.position.round)
            candidate = candidate.extended(action)
    return candidate


def _starts(now: Score, trial_start: Score, end: Position) -> Iterator[Score]:
    """The start scores that lead to `now`, given that `trial_start` leads to `end`."""
    for reached in dict.fromkeys((end.score, end.round.score)):
        start = tuple(n - r + h for n, r, h in zip(now, reached, trial_start, strict=True))
        if min(start) >= 0:
            yield start


def whole_numbers(typed: tuple[Typed, ...], key: str) -> tuple[int, ...]:
    for text in typed:
        if isinstance(text, str):
            raise NotationError("replay.plays.not-number", key=key, text=text)
    return tuple(map(int, typed))


def check_restated(stated: Stated, position: Position) -> None:
    if stated.turn not in (None, position.turn):
        raise IllegalError("replay.restated.turn", key="turn", seat=seat_word(str(stated.turn)))
    ends = position.open_ends
    arms = "".join(f"{a}{n}" for a, n in ends.items()).lower() if isinstance(ends, dict) else ""
    actual = {"count": position.count, "open": arms, "spinner": position.round.layout.spinner}
    actual["boneyard"] = position.round.table.boneyard_size
    for key, given in stated.repeats:
        if (found := (actual | position.tiles)[key]) != given:
            at, seat = (key, "") if key in actual else ("tiles", seat_word(key))
            id, at = f"replay.restated.{at}", "tiles" if key == "boneyard" else at
            raise IllegalError(id, key=at, seat=seat, count=found, given=given)


def _ended_as(ending: Ending | None, position: Position) -> Position:
    """The round as it is said to have ended, with the passes that a block takes."""
    if not ending:
        return position
    while ending == "blocked" and position.turn:
        try:
            position = position.play("pass")
        except IllegalError as error:
            raise IllegalError("replay.ending.goes-on", key="ending", why=error.cause) from None
    out = next((seat for seat, size in position.tiles.items() if not size), None)
    if out and ending not in ("out", out):
        raise IllegalError("replay.ending.out", key="ending", seat=seat_word(out))
    if not out and ending != "blocked":
        raise IllegalError("replay.ending.not-out", key="ending")
    if not out and position.result and position.result.how != "block":
        raise IllegalError("replay.ending.target", key="ending")
    return position
