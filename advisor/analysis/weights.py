"""The heuristic's factors: changing their weights, and those that it leaves out for a move."""

import re
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Literal

from advisor.analysis.levels import WeightChanges
from advisor.core.policy.factors import Factors, outlook_of
from advisor.errors import AdvisorError, NotationError
from advisor.game.moves import Move
from advisor.game.notation import tidy
from advisor.game.position import Position
from advisor.text.grammar import quoted, suggestion

GivenWeights = str | Iterable[str] | Mapping[str, float]
Switch = Literal["goes out", "no partner", "endgame"]

LARGEST = 100_000
_NAMES = {name.lower(): name for name in Factors._fields}
_WHEN_GOING_OUT = ("ScoreVal", "NoReply")
_EXAMPLE = "write it like 'BlkVal=400'"


def read_weights(given: GivenWeights | None) -> WeightChanges:
    """From {"BlkVal": 400}, or from one text or several such as "BlkVal=400, Kill5=0"."""
    pairs = given.items() if isinstance(given, Mapping) else _pairs(given or ())
    changes = {}
    for name, weight in pairs:
        known = _NAMES.get(str(name).strip().lower())
        if known is None:
            remedy = suggestion(str(name), Factors._fields)
            raise NotationError(f"There is no factor {quoted(name)}", remedy=remedy)
        is_number = isinstance(weight, Real) and not isinstance(weight, bool)
        if not (is_number and abs(weight) <= LARGEST):
            raise AdvisorError(
                f"{known} cannot weigh {quoted(weight)}",
                remedy=f"use a number from -{LARGEST:,} to {LARGEST:,}",
            )
        changes[known] = float(weight)
    return tuple((name, changes[name]) for name in Factors._fields if name in changes)


def _pairs(given: str | Iterable[str]) -> Iterable[tuple[str, float]]:
    for text in [given] if isinstance(given, str) or not isinstance(given, Iterable) else given:
        for part in filter(str.strip, re.split("[,;](?![0-9])", str(text))):
            name, _, number = re.sub("[:=]", " ", part).strip().partition(" ")
            if not re.fullmatch(r"[-+]?[0-9]{1,9}(\.[0-9]{1,9})?", number := tidy(number)):
                raise NotationError(
                    f"{quoted(part.strip())} does not give a weight", remedy=_EXAMPLE
                )
            yield name, float(number)


def switched_off(position: Position, move: Move) -> dict[str, Switch]:
    """By a factor's name, why it is off, as against coming to nothing."""
    off: dict[str, Switch] = {}
    if len(position.hand) == 1:
        off = {name: "goes out" for name in Factors._fields if name not in _WHEN_GOING_OUT}
    elif move.points and outlook_of(position.rules.kernel, position.view).endgame:
        off["PrvOpp"] = "endgame"
    return off if position.rules.teams else off | {"TeamDom": "no partner"}
