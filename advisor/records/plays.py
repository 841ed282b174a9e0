"""A round given play by play, and the plays that follow a snapshot."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import TypeVar

from advisor.errors import AdvisorError, IllegalError, located_at
from advisor.game import setup
from advisor.game.moves import Action
from advisor.game.notation import distinct, read_plays
from advisor.game.position import Position
from advisor.game.round import Round
from advisor.game.rules import Rules, Seat
from advisor.game.setup import write_score
from advisor.game.tiles import Tile
from advisor.records.candidates import Candidate, Plays, candidates_of, only_position, replay
from advisor.records.restated import check_follow_from_plays, check_restated, turn_of
from advisor.records.sections import Section
from advisor.records.values import score_of, seat_of, tiles_under, with_shown_of
from advisor.text.grammar import counted

T = TypeVar("T")
Score = tuple[int, ...]
_Attempt = tuple[tuple[Action, ...], Score]  # a candidate's actions, and a start score to try


def read_played_round(
    section: Section, rules: Rules, seat: Seat, number: int | None, earlier: tuple[Position, ...]
) -> Position:
    plays = _plays_under(section, "plays", rules)
    start, now = (score_of(section, key, rules, seat) for key in ("start score", "score"))
    leader = seat_of(section, "leader", rules) or (None if plays else turn_of(section, rules))
    if leader is None and earlier:
        leader = setup.next_leader(earlier[-1], start)
    if leader is None:
        turns = sum(play.kind != "draw" for play, _ in plays)
        leader = rules.seats[(rules.seats.index(seat) - turns) % rules.players]
    with located_at("hand"):
        dealt = _dealt(tiles_under(section, "hand"), plays, rules, seat, leader)
    begin = partial(setup.begin, rules, dealt, leader, number=number, seat=seat, earlier=earlier)

    inherited = earlier and earlier[-1].result and earlier[-1].result.score
    if now and not start and not inherited:
        loose = replace(rules, finish="round")
        probe = setup.begin(loose, dealt, leader, (), number, seat)
        candidates = _candidates_ending_on(now, section, plays, probe, begin)
    else:
        candidates = _completed(section, candidates_of(begin(start), plays))
        if now:
            candidates = _each_that_fits(candidates, partial(_agreeing, now))
    position = only_position(candidates, plays)
    check_follow_from_plays(section, position)
    check_restated(section, position)
    return position


def read_sequel(section: Section, snapshot: Position) -> Position:
    """A snapshot after the plays under `then`."""
    plays = _plays_under(section, "then", snapshot.rules)
    return only_position(_completed(section, candidates_of(snapshot, plays)), plays)


def _plays_under(section: Section, key: str, rules: Rules) -> Plays:
    plays = section.items(key, partial(read_plays, rules=rules))
    laid: tuple[Tile, ...] = ()
    for play, entry in plays:
        if play.kind == "play" and play.tile:
            with entry.located():
                laid = distinct((*laid, play.tile))
    return plays


def _dealt(
    hand: tuple[Tile, ...], plays: Plays, rules: Rules, seat: Seat, leader: Seat
) -> tuple[Tile, ...]:
    """The tiles dealt, whether `hand` lists those or the ones held now."""
    played: set[Tile] = set()
    drawn: set[Tile] = set()
    turn = rules.seats.index(leader)
    for play, _ in plays:
        if play.tile and rules.seats[turn % rules.players] == seat:
            (drawn if play.kind == "draw" else played).add(play.tile)
        turn += play.kind != "draw"
    given = set(hand)
    dealt = (given | played) - drawn
    if len(dealt) == rules.hand_size and not given & played and drawn <= (given | played):
        return tuple(dealt)
    if len(given) == rules.hand_size or not plays:
        return hand
    held = rules.hand_size + len(drawn) - len(played)
    cause = f"has {counted(len(given), 'tile')}"
    for tile in sorted(given & played)[:1]:
        cause += f", among them {tile}, which {seat.title()} has played"
    for tile in sorted(drawn - given - played)[:1]:
        cause += f", without the drawn {tile}"
    raise IllegalError(
        f"The hand {cause}",
        remedy=f"with {leader.title()} leading, "
        f"enter either the {rules.hand_size} dealt or the {max(held, 0)} held now",
    )


def _each_that_fits(items: Iterable[T], extend: Callable[[T], Candidate]) -> list[Candidate]:
    """The candidates that raise no error. If all do, raises the first error."""
    candidates, refusals = [], []
    for item in items:
        try:
            candidates.append(extend(item))
        except AdvisorError as refusal:
            refusals.append(refusal)
    if not candidates:
        raise refusals[0]
    return candidates


def _completed(section: Section, candidates: list[Candidate]) -> list[Candidate]:
    return _each_that_fits(
        candidates, lambda r: r._replace(position=with_shown_of(section, r.position))
    )


def _agreeing(now: Score, candidate: Candidate) -> Candidate:
    """With the start known too, the score of a finished round may have the bonus in it or not."""
    position = candidate.position
    if now != position.round.score and not any(now == r.score for r in position.outcomes):
        raise IllegalError(
            f"From {write_score(position.round.start.score)} the plays make the score "
            f"{write_score(position.score)}, not {write_score(now)}",
            remedy=f"correct it, or remove 'score'{setup.call_hint(now, position.round.score)}",
            key="score",
        )
    return candidate


def _candidates_ending_on(
    now: Score, section: Section, plays: Plays, probe: Position, begin: Callable[[Score], Position]
) -> list[Candidate]:
    """The candidates that end on the score `now`, each from the start that this implies."""
    rules = probe.rules
    # What a play scores can depend on whether its side had anything, so both are tried.
    trial_starts = [*product((0, 1) if rules.first_score > 5 else (0,), repeat=rules.sides)]
    attempts: dict[_Attempt, None] = {}  # a set that keeps its order
    most: Score = ()
    for trial_start in trial_starts:
        round_ = Round.begin(rules, probe.round.leader, trial_start, probe.round.number)
        try:
            candidates = _completed(section, candidates_of(replace(probe, round=round_), plays))
        except AdvisorError:
            if not most and trial_start == trial_starts[-1]:
                raise
            continue  # a play marked as uncalled may score only from another start
        for candidate in candidates:
            most = most or candidate.position.score
            for start in _starts(now, trial_start, candidate.position):
                attempts[candidate.actions, start] = None
    refusal = IllegalError(
        f"The score cannot be {write_score(now)} when this round alone has made "
        f"{write_score(most)}",
        remedy="correct it, or give it as 'start score'",
        key="score",
    )

    def from_start(attempt: _Attempt) -> Candidate:
        actions, start = attempt
        (candidate,) = _completed(section, [replay(begin(start), actions, plays)])
        if candidate.position.score != now:
            raise refusal
        return candidate

    if not attempts:
        raise refusal
    return _each_that_fits(attempts, from_start)


def _starts(now: Score, trial_start: Score, end: Position) -> Iterator[Score]:
    """The start scores that lead to `now`, given that `trial_start` leads to `end`."""
    for reached in dict.fromkeys((end.score, end.round.score)):
        start = tuple(n - r + h for n, r, h in zip(now, reached, trial_start, strict=True))
        if min(start) >= 0:
            yield start
