"""What would make a refused game legal: a house rule, or a lead that lay the other way round."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from advisor.errors import AdvisorError, IllegalError
from advisor.game.notation import write_play
from advisor.game.rules import SETTINGS, Rules, Value
from advisor.records.game import Game
from advisor.records.replay.rounds import replay


def with_house_rules(game: Game) -> Iterator[tuple[str, Value, Game]]:
    """Each setting that can make a refused play or score legal, and the game with it."""
    rules, found = game.rules, list[tuple[str, Value]]()
    if rules.after_block == "next lead" and rules.target:
        found += [("after block", "first lead")]
    if rules.rounding != "none" and rules.end_bonus == "pips":
        found += [("rounding", "none")]
    if rules.has_draws and rules.drawing == "when stuck":
        found += [("drawing", "at will")]
    if rules.has_draws and rules.draw_limit == "none":
        found += [("draw limit", limit) for limit in (1, 2, 3)]
    if rules.boneyard:
        found += [("keep", keep) for keep in (2, 1, 0, rules.boneyard) if keep != rules.keep]
    if rules.first_lead != "any":
        found += [("first lead", lead) for lead in ("heaviest", "any") if lead != rules.first_lead]
    if len(game.rounds) > 1:
        found += [("next lead", "winner" if rules.next_lead == "rotate" else "rotate")]
    for key, value in found:
        changed = Rules.preset(rules.name, **rules.changes | {key: value})
        yield key, value, replace(game, rules=changed)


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
    index, cures = len(replay(game)) - 1, []
    if (turned := with_lead_turned(game, index)) and not replay(turned)[index].problem:
        lead = write_play(turned.rounds[index].plays[0]._replace(call=""))
        cures = [f"write the lead as {lead} if its {lead[0]} lay to the left"]
    for key, value, other in with_house_rules(game):
        if not cures and key not in given and not replay(other)[-1].problem:
            cures = [f"add '{key}: {value}' if your table plays so"]
    remedy = ", or else ".join([*cures, error.remedy])
    return IllegalError(error.cause, error.line, error.key, remedy=remedy) if cures else error
