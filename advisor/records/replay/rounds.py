"""The one replay: a game's rounds, one after another, as far as they fit.

A game that does not fit may have a cure: a house rule, or a lead that lay the other way round.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain
from math import gcd

from advisor.errors import AdvisorError, IllegalError, located_at
from advisor.game import SETTINGS, Position, Rules, Value, certain_winners, setup
from advisor.game.notation import Play, write_play
from advisor.records.game import Game, RoundEntry
from advisor.records.replay.candidates import after_fitting
from advisor.records.replay.plays import beginning, closed, played_round, sequel, whole_numbers
from advisor.records.replay.snapshots import snapshot_position
from advisor.text.grammar import listed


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


_RARER = (
    *("direction", "stuck", "finish", "unit", "end bonus", "rounding", "block", "tie"),
    *("block winner", "bonus from"),
)
_MOST_NAMED = 3
_SHORT_MATCH = 4  # rounds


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
        if rounds[-1].problem:
            break
    return tuple(rounds)


def last_position(game: Game) -> Position | None:
    """The game as far as it fits; None if its first round cannot start."""
    for each in reversed(replay(game)):
        if each.position:
            warnings = doubt_warnings(each.entry) + _target_warnings(each.position)
            return replace(
                each.position, heading=game.heading, seated=game.styles, warnings=warnings
            )
    return None


def open_to_review(game: Game) -> Position | None:
    """The same, but without a round in progress while the game hides advice."""
    if not game.hides_advice:
        return last_position(game)
    over = sum(each.is_over for each in replay(game))
    return last_position(replace(game, rounds=game.rounds[:over])) if over else None


def doubt_warnings(entry: RoundEntry) -> tuple[str, ...]:
    """What a photograph left unsure, of the tiles that are still in the round."""
    doubts, warnings = entry.open_doubts, []
    if tiles := [tile for tile in doubts if tile]:
        warnings.append(f"The photograph may have been misread: check {listed(tiles)}.")
    if None in doubts:
        warnings.append(
            "The photograph may show a tile that was not read: check that none is missing."
        )
    return tuple(warnings)


def _target_warnings(position: Position) -> tuple[str, ...]:
    """Under an exact finish, for a score that no points can take to the target."""
    rules = position.rules.kernel
    step = gcd(rules.unit, 1 if rules.exact_bonus else rules.bonus_unit)
    return tuple(
        f"No points can take {points} to exactly {rules.target}, as they come in multiples of "
        f"{step}; check the score and 'finish'."
        for points in dict.fromkeys(position.score)
        if rules.exact and (rules.target - points) % step
    )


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


def with_house_rules(game: Game) -> Iterator[tuple[str, Value, Game]]:
    """Each setting that can make a refused play or score legal, and the game with it."""
    rules, is_team_block = game.rules, game.rules.teams and not game.rules.scores_plays
    usual: list[tuple[str, Sequence[Value], object]] = [  # the values to try, and when
        ("after block", ["first lead"], rules.target),
        ("rounding", ["none"], rules.end_bonus == "pips"),
        ("drawing", ["at will"], rules.has_draws),
        ("drawing", ["when stuck"], rules.boneyard and rules.drawing == "none"),
        ("draw limit", [1, 2, 3], rules.has_draws and rules.draw_limit == "none"),
        ("keep", [2, 1, 0, rules.boneyard], rules.boneyard and rules.drawing != "none"),
        ("first lead", ["heaviest", "any"], rules.first_lead != "any"),
        ("block winner", ["hand"], is_team_block),
        ("bonus from", ["all hands"], is_team_block),
        ("next lead", ["winner", "rotate"], len(game.rounds) > 1),
    ]
    return _changed(game, [(key, v) for key, values, applies in usual if applies for v in values])


def _with_other_settings(game: Game, last: Replayed) -> Iterator[tuple[str, Value, Game]]:
    """Those that a typed record can leave out, as nothing asks for them."""
    rules, first = game.rules, game.rounds[0]
    found = [(key, value) for key in _RARER for value in SETTINGS[key]]
    found += [("first score", count) for count in (5, 10, 15, 20) if rules.scores_plays]
    if not any(entry.snapshot or "spinner" in dict(entry.stated.repeats) for entry in game.rounds):
        found += [("doubles", value) for value in SETTINGS["doubles"]]  # it changes how those read
    if last.position and rules.has_draws:
        found += [("keep", last.position.round.table.boneyard_size)]
    if (
        len(game.rounds) > 1 or first.end.shown or first.end.pips
    ):  # otherwise a tile is simply missing
        found += [("hand size", len(first.hand))]
    return _changed(game, found)


def _changed(game: Game, settings: list[tuple[str, Value]]) -> Iterator[tuple[str, Value, Game]]:
    for key, value in settings:
        try:
            rules = Rules.preset(game.rules.name, **game.rules.changes | {key: value})
        except IllegalError:
            continue  # it does not go with the other settings
        if rules != game.rules:
            yield key, value, replace(game, rules=rules)


def naming_a_cure(error: AdvisorError, game: Game, given: Collection[str]) -> AdvisorError:
    """The game's problem with its cure, if it has one. The `given` settings are not questioned."""
    cure = isinstance(error, IllegalError) and error.key not in SETTINGS and _cure(game, given)
    if not cure:
        return error
    return IllegalError(
        error.cause, error.line, error.key, remedy=f"{cure}, or else {error.remedy}"
    )


def _cure(game: Game, given: Collection[str]) -> str:
    rounds = replay(game)
    index, cures = len(rounds) - 1, dict[str, str]()
    turned = game.with_round(index, game.rounds[index].with_lead_turned())
    if turned != game and not replay(turned)[index].problem:
        lead = write_play(turned.rounds[index].plays[0]._replace(call=""))
        return f"write the lead as {lead} if its {lead[0]} lay to the left"
    for key, value, other in chain(with_house_rules(game), _with_other_settings(game, rounds[-1])):
        is_wanted = key not in given and key not in cures and len(cures) < _MOST_NAMED
        if is_wanted and _could_cure(other, rounds) and not replay(other)[-1].problem:
            cures[key] = f"'{key}: {value}'"
    return f"add {listed(cures.values(), 'or')} if your table plays so" if cures else ""


def _could_cure(game: Game, rounds: tuple[Replayed, ...]) -> bool:
    """A quick test for a long match, of the round with the problem and the one before it."""
    before = rounds[-2].position if len(rounds) > _SHORT_MATCH else None
    if not before or rounds[-2].entry.snapshot:
        return True
    start = before.round.start
    entry = replace(rounds[-2].entry, number=start.number, leader=start.leader, score=start.score)
    return not replay(replace(game, rounds=(entry, rounds[-1].entry)))[-1].problem
