"""Changing the weights of the heuristic's factors."""

import re
from collections.abc import Iterable, Mapping
from numbers import Real

from advisor.analysis.levels import WeightChanges
from advisor.core.policy.factors import Factors
from advisor.errors import AdvisorError, NotationError
from advisor.game.notation import tidy
from advisor.text.grammar import quoted, suggestion

GivenWeights = str | Iterable[str] | Mapping[str, float]

LARGEST = 100_000
_NAMES = {name.lower(): name for name in Factors._fields}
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
