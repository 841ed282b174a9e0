"""What would make a refused game legal: a house rule, or a lead that lay the other way round."""

from collections.abc import Collection, Iterator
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
    rules, found = game.rules, list[tuple[str, Value]]()
    if rules.after_block == "next lead" and rules.target:
        found += [("after block", "first lead")]
    if rules.rounding != "none" and rules.end_bonus == "pips":
        found += [("rounding", "none")]
    if rules.has_draws and rules.drawing == "when stuck":
        found += [("drawing", "at will")]
    if rules.boneyard and rules.drawing == "none":
        found += [("drawing", "when stuck")]
    if rules.has_draws and rules.draw_limit == "none":
        found += [("draw limit", limit) for limit in (1, 2, 3)]
    if rules.boneyard and rules.drawing != "none":
        found += [("keep", keep) for keep in (2, 1, 0, rules.boneyard) if keep != rules.keep]
    if rules.first_lead != "any":
        found += [("first lead", lead) for lead in ("heaviest", "any") if lead != rules.first_lead]
    if rules.teams and not rules.scores_plays:
        found += [("block winner", "hand"), ("bonus from", "all hands")]
    if len(game.rounds) > 1:
        found += [("next lead", "winner" if rules.next_lead == "rotate" else "rotate")]
    return _changed(game, found)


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


def with_lead_turned(game: Game, index: int) -> Game | None:
    """With the first tile of a round the other way round; None if that changes nothing."""
    entry = game.rounds[index]
    lead = entry.plays[0] if entry.plays and not entry.snapshot else None
    if not lead or not lead.halves or len(set(lead.halves)) == 1:
        return None
    return game.with_round(index, entry.spliced(0, 1, (lead._replace(halves=lead.halves[::-1]),)))


def naming_a_cure(error: AdvisorError, game: Game, given: Collection[str]) -> AdvisorError:
    """The game's problem with its cure, if it has one. The `given` settings are not questioned."""
    if not isinstance(error, IllegalError) or error.key in SETTINGS:
        return error
    rounds = replay(game)
    index, cures = len(rounds) - 1, dict[str, str]()
    if (turned := with_lead_turned(game, index)) and not replay(turned)[index].problem:
        lead = write_play(turned.rounds[index].plays[0]._replace(call=""))
        return _with_cure(error, f"write the lead as {lead} if its {lead[0]} lay to the left")
    for key, value, other in chain(with_house_rules(game), _with_other_settings(game, rounds[-1])):
        is_wanted = key not in given and key not in cures and len(cures) < _MOST_NAMED
        if is_wanted and _could_cure(other, rounds) and not replay(other)[-1].problem:
            cures[key] = f"'{key}: {value}'"
    if not cures:
        return error
    return _with_cure(error, f"add {listed(cures.values(), 'or')} if your table plays so")


def _could_cure(game: Game, rounds: tuple[Replayed, ...]) -> bool:
    """A quick test for a long match, of the round with the problem and the one before it."""
    before = rounds[-2].position if len(rounds) > _SHORT_MATCH else None
    if not before or rounds[-2].entry.snapshot:
        return True
    start = before.round.start
    entry = replace(rounds[-2].entry, number=start.number, leader=start.leader, score=start.score)
    return not replay(replace(game, rounds=(entry, rounds[-1].entry)))[-1].problem


def _with_cure(error: AdvisorError, cure: str) -> IllegalError:
    return IllegalError(
        error.cause, error.line, error.key, remedy=f"{cure}, or else {error.remedy}"
    )
