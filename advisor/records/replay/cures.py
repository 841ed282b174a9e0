"""What would make a refused game legal: a house rule, or a lead that lay the other way round."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from advisor.errors import AdvisorError, IllegalError
from advisor.game.notation import write_play
from advisor.game.rules import SETTINGS, Rules, Value
from advisor.records.game import Game
from advisor.records.replay.rounds import Replayed, replay
from advisor.text.grammar import listed

_RARER = (
    *("direction", "stuck", "finish", "unit", "end bonus", "rounding", "block", "tie"),
    *("block winner", "bonus from"),
)
_MOST_NAMED = 3
_SHORT_MATCH = 4  # rounds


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
