"""The one replay: a game's rounds, one after another, as far as they fit."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import gcd

from advisor.errors import AdvisorError, located_at
from advisor.game import Play, Position, Rules, certain_winners, setup
from advisor.messages import say
from advisor.records.game import Game, RoundEntry
from advisor.records.replay.candidates import after_fitting
from advisor.records.replay.plays import beginning, closed, played_round, sequel, whole_numbers
from advisor.records.replay.snapshots import snapshot_position
from advisor.text.grammar import listed, seat_word


@dataclass(frozen=True, eq=False)
class Replayed:
    """One round, up to its problem."""

    entry: RoundEntry
    position: Position | None  # after the plays that fit; None if the round cannot start
    problem: AdvisorError | None = None

    @property
    def steps(self) -> int:
        """How many of the plays fit."""
        return min(len(self.position.round.steps), len(self.entry.plays)) if self.position else 0

    @property
    def has_misfit(self) -> bool:
        return bool(self.position and self.problem and self.problem.play is not None)

    @property
    def is_over(self) -> bool:
        return bool(self.position and self.position.round.is_over)

    @property
    def final_score(self) -> tuple[int, ...] | None:
        """With the end bonus, once that is known."""
        result = self.position.result if self.position and not self.problem else None
        return result.score if result else None

    @cached_property
    def winners(self) -> tuple[int, ...]:
        """The sides that have won the match, even if the last end bonus is not known."""
        return certain_winners(self.position.rules, self.position.outcomes) if self.position else ()

    @property
    def ends_match(self) -> bool:
        is_one_round = bool(self.position and not self.position.rules.target)
        return self.is_over and (is_one_round or bool(self.winners))

    @cached_property
    def as_earlier(self) -> tuple[Position, ...]:
        """The next round's `earlier`. A final score is not kept there, as it starts that round."""
        end = self.position
        assert end
        return (*end.earlier, replace(end, final_score=()) if end.final_score else end)


def replay(game: Game) -> tuple[Replayed, ...]:
    """The rounds up to the first one with a problem."""
    rounds: list[Replayed] = []
    for entry in game.rounds:
        previous, is_last = rounds[-1] if rounds else None, len(rounds) + 1 == len(game.rounds)
        round_ = replay_round(game.rules, entry, previous)
        while not (is_last or round_.problem) and round_.position and round_.position.round.is_dead:
            entry = replace(entry, plays=(*entry.plays, Play("pass")))  # the next round shows it
            round_ = replay_round(game.rules, entry, previous)
        rounds.append(round_)
        if round_.problem:
            break
    return tuple(rounds)


def last_position(game: Game) -> Position | None:
    """The game as far as it fits; None if its first round cannot start."""
    for each in reversed(replay(game)):
        if end := each.position:
            warnings = tuple(_warnings(each.entry, end))
            return replace(end, heading=game.heading, seated=game.styles, warnings=warnings)
    return None


def open_to_review(game: Game) -> Position | None:
    """The same, but without a round in progress while the game hides advice."""
    if not game.hides_advice:
        return last_position(game)
    over = sum(each.is_over for each in replay(game))
    return last_position(replace(game, rounds=game.rounds[:over])) if over else None


def _warnings(entry: RoundEntry, position: Position) -> Iterator[str]:
    if tiles := [tile for tile in entry.open_doubts if tile]:
        yield say("replay.warning.misread", tiles=listed(tiles))
    if None in entry.open_doubts:
        yield say("replay.warning.unread")
    rules = position.rules.kernel
    step = gcd(rules.unit, 1 if rules.exact_bonus else rules.bonus_unit)
    for points in dict.fromkeys(position.score):
        if rules.exact and (rules.target - points) % step:
            yield say("replay.warning.exact", points=points, target=rules.target, step=step)
    for end in (*position.earlier, position):
        start = end.round.start  # a block may turn on a last tile from before the snapshot
        is_stuck = end.rules.minds_closer and not end.dealt & start.table.board.fits
        if is_stuck and not any(play.move for play in end.plays):
            yield say("replay.warning.closer", seat=seat_word(start.closer))


@lru_cache(maxsize=2048)
def replay_round(rules: Rules, entry: RoundEntry, previous: Replayed | None) -> Replayed:
    earlier, start = previous.as_earlier if previous else (), None
    try:
        whole = _continuing(rules, entry, previous)
        if whole.snapshot:
            start = snapshot_position(rules, whole, whole.snapshot, earlier)
            return _fitting(entry, sequel(start, whole))
        try:
            return _fitting(entry, played_round(rules, whole, earlier))
        except AdvisorError:
            with suppress(AdvisorError):
                score = whole_numbers(whole.score, "start score")
                start = beginning(rules, whole, earlier)(score)
            raise
    except AdvisorError as error:
        position = start and after_fitting(start, entry.plays[: error.play])
        if position and error.play is None:
            position = closed(position, entry)
        return Replayed(entry, position, error.with_traceback(None))


def _fitting(entry: RoundEntry, end: Position) -> Replayed:
    """The passes that "blocked" stands for become plays, so that an edit keeps them."""
    if entry.stated.ending == "blocked":
        passes = (Play("pass"),) * (len(end.round.steps) - len(entry.plays))
        entry = replace(entry, plays=entry.plays + passes)
    return Replayed(entry, end)


def _continuing(rules: Rules, entry: RoundEntry, previous: Replayed | None) -> RoundEntry:
    """The entry with its number, and with the final score that the round before was given."""
    end = previous.position if previous else None
    if end:
        setup.check_goes_on(end, rules)
    entry = replace(entry, number=setup.round_number(entry.number, end))
    if not end or not end.final_score or entry.snapshot:
        return entry
    with located_at("start score"):
        given = whole_numbers(entry.score, "start score")
        return replace(entry, score=setup.start_score(rules, given, end))
