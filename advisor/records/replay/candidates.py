"""Making plays, which may leave out their arms. Each possible choice of arms is a candidate.

All candidates advance together, and those that no later play can tell apart are merged. So the
work grows with the number of different positions, not with the number of paths to them.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from advisor.errors import AdvisorError, AmbiguousError
from advisor.game import Action, Arm, Position, Tile
from advisor.game.legality import check_action, needs_no_fit, no_deal_after, placements
from advisor.game.notation import Play, distinct, write_action
from advisor.messages import say
from advisor.records.game import Plays
from advisor.text.grammar import listed, seat_word, spaced

_MOST_CANDIDATES = 2000
_MOST_LISTED = 4


class Candidate(NamedTuple):
    position: Position
    actions: tuple[Action, ...] = ()
    stuck_on: tuple[int, ...] = ()  # in a draw game, what fitted at each other seat's pass or draw

    def extended(self, action: Action) -> "Candidate":
        position, stuck_on = self.position, self.stuck_on
        check_action(position.round, position.known_tiles, action)
        is_stuck = needs_no_fit(position.round, action)
        if is_stuck and position.turn != position.seat and position.rules.has_draws:
            stuck_on += (position.round.table.board.fits,)
        return Candidate(position.play_unchecked(action), (*self.actions, action), stuck_on)

    @property
    def key(self) -> Hashable:
        """Equal for candidates whose positions differ only in the names of the arms."""
        table, seats = self.position.round.table, self.position.rules.seats
        lacks = tuple(
            lacked
            for seat, lacked in zip(seats, table.lacks, strict=False)
            if seat != self.position.seat
        )
        return table.board, table.score, table.ending, lacks, self.stuck_on


@contextmanager
def at_play(index: int) -> Iterator[None]:
    try:
        yield
    except AdvisorError as error:
        error.play = index
        raise


def candidates_of(start: Position, plays: Plays) -> list[Candidate]:
    """The candidates that some deal fits, in the order of the arms. Raises if there is none."""
    candidates, laid = [Candidate(start)], tuple[Tile, ...]()
    for index, play in enumerate(plays):
        try:
            with at_play(index):
                laid = distinct((*laid, play.tile)) if play.kind == "play" and play.tile else laid
                named_later = {later.arm for later in plays[index + 1 :] if later.arm}
                candidates = _advance(candidates, play, named_later)
        except AdvisorError:
            _possible(candidates)  # an earlier play may be the first that does not fit
            raise
    return _possible(candidates)


def _possible(candidates: list[Candidate]) -> list[Candidate]:
    """Counting deals is slow, so it is done for each play only if none is left at the end."""
    if possible := [candidate for candidate in candidates if candidate.position.dealer.total]:
        return possible
    position, actions, _ = candidates[0]
    first = len(position.round.steps) - len(actions)
    latest_first = reversed(range(len(actions)))
    index = next(i for i in latest_first if position.before(first + i).dealer.total)
    with at_play(index):
        raise no_deal_after(position.before(first + index).round, actions[index])


def after_fitting(start: Position, plays: Plays) -> Position:
    """The position after as many of the plays as fit."""
    try:
        return candidates_of(start, plays)[0].position
    except AdvisorError as error:
        return after_fitting(start, plays[: error.play or 0])


def _advance(candidates: list[Candidate], play: Play, named_later: set[Arm]) -> list[Candidate]:
    following: dict[Hashable, Candidate] = {}
    refusals = []
    for candidate in candidates:
        round_ = candidate.position.round
        try:
            actions = placements(round_, play)
            scoring = [action for action in actions if action.call and round_.points_of(action)]
            for action in scoring or actions:
                after = candidate.extended(action)
                tips = after.position.round.layout.tips
                named = tuple(tips.get(arm) for arm in sorted(named_later))
                following.setdefault((after.key, named), after)
        except AdvisorError as refusal:
            refusals.append(refusal)
    if not following:
        raise refusals[0]
    if len(following) > _MOST_CANDIDATES:
        raise AmbiguousError("replay.readings.too-many", tile=play.tile)
    return list(following.values())


def only_position(candidates: list[Candidate], plays: Plays) -> Position:
    """The position that all candidates lead to. Raises if they differ."""
    different: dict[Hashable, Candidate] = {}
    for candidate in candidates:
        different.setdefault(candidate.key, candidate)
    first, *others = different.values()
    if not others:
        return first.position
    for index, play in enumerate(plays):
        choices = {each.actions[index]: each for each in reversed(different.values())}
        if len(choices) > 1:
            shown = sorted(choices.items())[:_MOST_LISTED]
            readings = listed((_reading(a, c.position, candidates) for a, c in shown), "or")
            id = "replay.readings.play"
            with at_play(index):
                raise AmbiguousError(id, number=index + 1, tile=play.tile, readings=readings)
    starts = listed((spaced(r.position.round.start.score) for r in (first, *others)), "or")
    raise AmbiguousError("replay.readings.start", key="score", scores=starts)


def _reading(action: Action, position: Position, candidates: list[Candidate]) -> str:
    """With what tells its position from those of the other candidates."""
    ends = position.open_ends
    numbers = [*ends.values()] if isinstance(ends, dict) else ends
    parts = [say("replay.readings.ends", numbers=spaced(numbers), total=position.count)]
    if any(other.position.round.score != position.round.score for other in candidates):
        parts.append(say("replay.readings.score", score=spaced(position.round.score)))
    if any(other.position.lacks != position.lacks for other in candidates):
        lacks = ((seat_word(s), spaced(n)) for s, n in position.lacks.items() if n)
        parts += [say("replay.readings.lacks", seat=s, numbers=n) for s, n in lacks]
    return say("replay.readings.one", play=write_action(action), facts=listed(parts, "more"))
