"""Playing a game's log through, as far as it fits together."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

from advisor.editing.log import GameLog, RoundEntry
from advisor.editing.placing import check_play, refitted
from advisor.editing.problems import EntryError, Problem, Step, TapError, not_a_number, on_screen
from advisor.errors import AdvisorError
from advisor.game import setup
from advisor.game.layout import Layout
from advisor.game.legality.actions import no_deal_after
from advisor.game.moves import Action
from advisor.game.position import Position
from advisor.game.result import certain_winners, winners_of
from advisor.game.rules import Rules, Seat
from advisor.game.tiles import SET
from advisor.records.snapshot.checks import Snapshot
from advisor.text.grammar import counted, listed

# For an error of the engine, by its key: the step at which to fix it, and how.
_FIXES: dict[str | None, tuple[Step, str]] = {
    **dict.fromkeys(("hand", None), ("hand", "check your hand")),
    **dict.fromkeys(("leader", "round"), ("hand", "check the leader and the round")),
    **dict.fromkeys(("ends", "target"), ("board", "check the board and your hand")),
    **dict.fromkeys(("tiles", "passed", "lacks"), ("seats", "check the passes and the counts")),
    **dict.fromkeys(("score", "start score"), ("hand", "correct the score")),
}


@dataclass(frozen=True, eq=False)
class Replayed:
    """One round, up to its first problem."""

    entry: RoundEntry
    position: Position | None  # after the plays that fit; None if the round cannot start
    problem: Problem | None = None
    final_score: tuple[int, ...] | None = None  # with the end bonus, once that is known

    @property
    def steps(self) -> int:
        return len(self.position.round.steps) if self.position else 0

    @property
    def is_over(self) -> bool:
        return bool(self.position and self.position.round.is_over)

    @cached_property
    def winners(self) -> tuple[int, ...]:
        """The sides that have won the match, even if the last end bonus is not known."""
        if not self.position:
            return ()
        if self.final_score:
            return winners_of(self.position.rules, self.final_score)
        return certain_winners(self.position.rules, self.position.outcomes)

    @property
    def ends_match(self) -> bool:
        is_one_round = bool(self.position and not self.position.rules.target)
        return self.is_over and (is_one_round or bool(self.winners))


def replay(log: GameLog) -> tuple[Replayed, ...]:
    """The rounds up to the first one that is unfinished or has a problem."""
    rounds = [_replay(log.rules, log.rounds[0], None)]
    for entry in log.rounds[1:]:
        last = rounds[-1]
        if last.problem or not last.is_over:
            break
        if not (last.final_score or last.ends_match or entry.draft):
            break
        rounds.append(_replay(log.rules, entry, last))
    return tuple(rounds)


@lru_cache(maxsize=2048)
def _replay(rules: Rules, entry: RoundEntry, previous: Replayed | None) -> Replayed:
    if previous and previous.ends_match:
        message = "The match ended with the round before; correct that one, or delete this one."
        return Replayed(entry, None, Problem("round", message))
    try:
        start = _start(rules, entry, previous)
    except EntryError as error:
        return Replayed(entry, None, error.problem)
    except AdvisorError as error:
        step, remedy = _FIXES.get(error.key, _FIXES[None])
        return Replayed(entry, None, Problem(step, on_screen(error, remedy).message))
    position, misfit = played_on(start, entry.plays)
    if misfit:
        return Replayed(entry, position, Problem("play", f"{misfit.cause}."))
    if position.round.is_over:
        return _settled(entry, position)
    if entry.is_shown_early:
        with suppress(AdvisorError):  # a repair may have contradicted it
            position = position.with_shown(_still_held(entry, position))
    return Replayed(entry, position)


def played_on(start: Position, plays: Iterable[Action]) -> tuple[Position, AdvisorError | None]:
    """The position after the plays that fit, and why the next one does not."""
    positions, made, misfit = [start], [], None
    try:
        for action in plays:
            made.append(refitted(positions[-1].round, action))
            check_play(positions[-1], made[-1])
            positions.append(positions[-1].play_unchecked(made[-1]))
    except AdvisorError as error:
        misfit = error
    while not positions[-1].dealer.total:  # counting deals is slow, so not done for every play
        positions.pop()
        misfit = no_deal_after(positions[-1].round, made[len(positions) - 1])
    return positions[-1], misfit


def leader_implied(rules: Rules, entry: RoundEntry, previous: Replayed | None) -> Seat | None:
    """Who leads, where the rules leave no doubt."""
    end = previous.position if previous else None
    if previous and end and not end.round.resets_lead:
        return setup.next_leader(end, previous.final_score or ())
    is_first = bool(end) or entry.number == 1 or not rules.target
    return entry.seat if is_first and rules.first_lead != "any" and SET[-1] in entry.hand else None


def _start(rules: Rules, entry: RoundEntry, previous: Replayed | None) -> Position:
    before = previous.position if previous else None
    earlier = (*before.earlier, before) if before else ()
    for text in entry.score:
        if isinstance(text, str):
            raise EntryError("hand", not_a_number(text, "a score").message)
    score = tuple(map(int, entry.score))
    number = setup.round_number(None if before and before.round.number else entry.number, before)
    if entry.draft:
        if not entry.hand:
            raise EntryError("hand", "Tap the tiles that you hold now.", True)
        empty, leader = Layout.empty(rules.mode), entry.leader
        blank = Snapshot(rules, entry.seat, number, entry.hand, empty, [], [], {}, leader, score)
        return entry.draft.position(blank, earlier)
    if missing := rules.hand_size - len(entry.hand):
        remedy = f"tap {missing} more" if missing > 0 else f"take out {-missing}"
        dealt = counted(rules.hand_size, "tile")
        raise EntryError("hand", f"You are dealt {dealt}", True, remedy=remedy)
    leader = leader_implied(rules, entry, previous) or entry.leader
    if not leader:
        raise EntryError("hand", "Choose who plays the first tile.", True)
    score = (previous and previous.final_score) or score
    return setup.begin(rules, entry.hand, leader, score, number, entry.seat, earlier)


def _still_held(entry: RoundEntry, position: Position) -> dict[Seat, int]:
    return {seat: tiles & ~position.round.table.played for seat, tiles in entry.shown}


def _settled(entry: RoundEntry, end: Position) -> Replayed:
    """A finished round, with what was entered of the hands left or of the score."""
    try:
        for text in (*dict(entry.pips).values(), *entry.bonus):
            if isinstance(text, str):
                raise not_a_number(text, "a number")
        end = end.with_shown(_still_held(entry, end))
        end = end.with_shown(end.shown, {seats: int(pips) for seats, pips in entry.pips})
        score = end.result and end.result.score
        return Replayed(entry, end, None, score or _score_entered(entry, end))
    except AdvisorError as error:
        message = on_screen(error, "correct the pips or the tiles shown").message
        return Replayed(entry, end, Problem("end", message))


def _score_entered(entry: RoundEntry, end: Position) -> tuple[int, ...] | None:
    if not entry.bonus:
        return None
    score = tuple(now + int(more) for now, more in zip(end.round.score, entry.bonus, strict=True))
    possible = sorted({result.score for result in end.outcomes if result.score})
    if score not in possible:
        *scores, entered = ("–".join(map(str, each)) for each in (*possible, score))
        choices = listed(scores, "or") if len(scores) < 4 else f"from {scores[0]} to {scores[-1]}"
        raise TapError(f"The round cannot end at {entered}", remedy=f"it ends {choices}")
    return score
