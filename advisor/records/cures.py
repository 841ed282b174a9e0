"""What would make a game fit: a house rule, extra points, or a lead the other way round."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain, combinations
from typing import NamedTuple

from advisor.errors import AdvisorError, IllegalError
from advisor.game import BONUSES, SETTINGS, Position, Rules, Value
from advisor.game.notation import write_play
from advisor.messages import say
from advisor.records.game import Game
from advisor.records.reading.settings import write_value
from advisor.records.replay.rounds import Replayed, replay, replay_round
from advisor.text.grammar import listed, spaced

_RARER = (
    *("direction", "stuck", "finish", "unit", "end bonus", "rounding", "block", "tie"),
    *("block winner", "bonus from", "streak", "both ends doubles"),
)
_MOST_NAMED = 3
_SHORT_MATCH = 4  # rounds


class Cure(NamedTuple):
    game: Game  # with it
    settings: dict[str, Value]  # none for extra points
    round: int = 0  # the index of the one that has those


def with_house_rules(game: Game) -> Iterator[Cure]:
    """Each setting that can make a refused play or score legal, and the game with it."""
    rules, is_team_block = game.rules, game.rules.teams and not game.rules.scores_plays
    usual: list[tuple[str, Sequence[Value], object]] = [  # the values to try, and when
        ("after block", ["first lead", "first lead if tied"], rules.target),
        ("rounding", ["none"], rules.end_bonus == "pips"),
        ("drawing", ["at will"], rules.has_draws),
        ("drawing", ["when stuck"], rules.boneyard and rules.drawing == "none"),
        ("draw limit", [1, 2, 3], rules.has_draws and rules.draw_limit == "none"),
        ("keep", [2, 1, 0, rules.boneyard], rules.boneyard and rules.drawing != "none"),
        ("first lead", ["heaviest", "any"], rules.first_lead != "any"),
        ("block winner", ["hand"], is_team_block),
        ("bonus from", ["all hands"], is_team_block),
        ("next lead", ["winner", "rotate", "winners"], len(game.rounds) > 1),
    ]
    return _changed(game, ({key: v} for key, values, applies in usual if applies for v in values))


def _with_other_settings(game: Game, last: Replayed) -> Iterator[Cure]:
    """Those that a typed record can leave out, as nothing asks for them."""
    rules, first = game.rules, game.rounds[0]
    found = [(key, value) for key in _RARER for value in SETTINGS[key]]
    found += [("first score", count) for count in (5, 10, 15, 20) if rules.scores_plays]
    if not any(entry.snapshot or "spinner" in dict(entry.stated.repeats) for entry in game.rounds):
        found += [("doubles", value) for value in SETTINGS["doubles"]]  # it changes how those read
    if last.position and rules.has_draws:
        found += [("keep", last.position.round.table.boneyard_size)]
    if game.rounds[1:] or first.end.shown or first.end.pips:  # otherwise a tile is simply missing
        found += [("hand size", len(first.hand))]
    return _changed(game, ({key: value} for key, value in found))


def _changed(game: Game, changes: Iterable[dict[str, Value]]) -> Iterator[Cure]:
    for settings in changes:
        with suppress(IllegalError):  # they do not go with the other settings
            rules = Rules.preset(game.rules.name, **game.rules.changes | settings)
            if rules != game.rules:
                yield Cure(replace(game, rules=rules), settings)


def unscored(rules: Rules, round_: Replayed, previous: Replayed | None) -> Position:
    """A round that has begun, without the score that it is said to reach."""
    entry = replace(round_.entry, stated=round_.entry.stated._replace(score=()))
    end = replay_round(rules, entry.with_end(score=()), previous).position or round_.position
    assert end
    return end


def _for_the_score(game: Game, rounds: tuple[Replayed, ...]) -> Iterator[Cure]:
    """For a score that does not follow: the bonuses that would make it up, and then `extra`."""
    index, last, previous = len(rounds) - 1, rounds[-1], rounds[-2] if rounds[1:] else None
    entry, key = last.entry, last.problem and last.problem.key
    if last.problem and last.problem.id == "game.score.won":  # which no points can explain
        return
    if key in ("score", "final score") and last.position:
        said = entry.end.score if key == "final score" else entry.stated.score
        end = unscored(game.rules, last, previous)
    elif key == "start score" and previous and previous.position and not entry.snapshot:
        said, end, index = entry.score, previous.position, index - 1
    else:
        return
    due = sorted({each.score for each in end.outcomes if each.score}) or [end.score]
    gaps = ([int(a) - b for a, b in zip(said, score, strict=False)] for score in due)
    gap = min(gaps, key=lambda each: sum(map(abs, each)))
    if all(len({score[side] for score in due}) == 1 for side, n in enumerate(gap) if n):
        yield from _changed(game, _bonuses(game, end, sum(gap)))  # unseen pips would blur them
    extra = tuple(map(sum, zip(gap, game.rounds[index].extra or [0] * len(gap), strict=False)))
    entry = replace(game.rounds[index], extra=extra if any(extra) else ())
    yield Cure(game.with_round(index, entry), {}, index)


def _bonuses(game: Game, end: Position, gap: int) -> Iterator[dict[str, Value]]:
    """Each choice of those that the round could have earned, with the gap shared among them."""
    paid, plays = game.rules.bonuses, [s for s in end.round.steps if s.action.kind == "play"]
    earned = [
        kind
        for kind in BONUSES
        for probe in _changed(game, [{f"{kind} bonus": 5 if paid.get(kind) != 5 else 10}])
        for before, action in plays
        if action.tile
        and kind in dict(replace(before, rules=probe.game.rules).bonuses_for(action.tile))
    ]
    for size in range(1, len(BONUSES)):
        for kinds in combinations(dict.fromkeys(earned), size):
            share, rest = divmod(gap, sum(map(earned.count, kinds)))
            if not rest:
                yield {f"{kind} bonus": paid.get(kind, 0) + share for kind in kinds}


@lru_cache(maxsize=16)
def cures_of(game: Game, given: frozenset[str] = frozenset()) -> tuple[Cure, ...]:
    """For the game's problem, each checked by a replay. The `given` settings are not questioned.

    If none cures all of it, one for a score will do, as later rounds may have bonuses of their own.
    """
    rounds, found = replay(game), dict[Collection[str], Cure]()

    def reach(replayed: tuple[Replayed, ...]) -> tuple[int, bool, bool]:
        return len(replayed), bool(replayed[-1].position), not replayed[-1].problem

    for cure in _for_the_score(game, rounds):
        if given.isdisjoint(cure.settings) and reach(replay(cure.game)) > reach(rounds):
            found[*cure.settings,] = cure
    extra = found.pop((), None)
    for cure in chain(with_house_rules(game), _with_other_settings(game, rounds[-1])):
        keys = tuple(cure.settings)
        is_wanted = given.isdisjoint(keys) and keys not in found and len(found) < _MOST_NAMED
        if is_wanted and _could_cure(cure.game, rounds) and not replay(cure.game)[-1].problem:
            found[keys] = cure
    named = [c for c in found.values() if not replay(c.game)[-1].problem] or [*found.values()]
    return (*named, extra) if extra else (*named,)


def with_cures(error: AdvisorError, game: Game, given: frozenset[str]) -> AdvisorError:
    """The game's problem, with its cures as data and in its remedy."""
    if not isinstance(error, IllegalError) or error.key in SETTINGS:
        return error
    index, cures, remedy = len(replay(game)) - 1, cures_of(game, given), error.remedy
    turned = game.with_round(index, game.rounds[index].with_lead_turned())
    if turned != game and not replay(turned)[index].problem:
        lead = write_play(turned.rounds[index].plays[0]._replace(call=""))
        return error.with_remedy(say("replay.cure.lead", tile=lead, half=lead[0], other=remedy))
    for cured, _, number in (each for each in cures if not each.settings):
        extra = spaced(cured.rounds[number].extra or (0,) * game.rules.sides)
        id = "replay.cure.extra" if number == index else "replay.cure.extra-before"
        remedy = say(id, points=extra, other=remedy)
    if rules := [each.settings.items() for each in cures if each.settings]:
        named = (listed(f"'{k}: {write_value(v)}'" for k, v in each) for each in rules)
        remedy = say("replay.cure.rule", settings=listed(named, "or"), other=remedy)
    error = error.with_remedy(remedy)
    error.cures = cures
    return error


def _could_cure(game: Game, rounds: tuple[Replayed, ...]) -> bool:
    """A quick test for a long match, of the round with the problem and the one before it."""
    before = rounds[-2].position if len(rounds) > _SHORT_MATCH else None
    if not before or rounds[-2].entry.snapshot:
        return True
    start = before.round.start
    entry = replace(rounds[-2].entry, number=start.number, leader=start.leader, score=start.score)
    return not replay(replace(game, rounds=(entry, rounds[-1].entry)))[-1].problem
