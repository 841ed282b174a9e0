"""Suppositions as people type them: "left holds 5-5", "top lacks 4"."""

import re
from collections.abc import Iterable, Iterator

from advisor.errors import AmbiguousError, NotationError
from advisor.game.notation import HALF, SEAT, TILE, halves_of, numbers_in, read_seat, scan, tidy
from advisor.game.rules import Rules, Seat
from advisor.game.suppositions import Supposition
from advisor.game.tiles import Tile
from advisor.text.grammar import quoted

_EXAMPLES = "write it like 'left holds 5-5' or 'top lacks 4'"
_LACKS = r"lacks?|(?:has|holds) no|(?:does not|doesn['\"]?t) (?:hold|have)"
_ITEM = (
    rf"(?P<seat>{SEAT}):? (?:(?P<lacks>{_LACKS})|holds?|has)\b"
    rf"|(?P<tile>{TILE})|(?P<number>{HALF})(?:e?s)?\b|(?:and|or|an?|any|the|if|my)\b"
)
_LONGEST = 1000  # characters


def read_suppositions(texts: str | Iterable[str], rules: Rules) -> tuple[Supposition, ...]:
    """From one text or several. Each may hold several, as in "left holds 5-5 6-4; top lacks 4"."""
    texts = [texts] if isinstance(texts, str) or not isinstance(texts, Iterable) else list(texts)
    for text in texts:
        if not isinstance(text, str) or len(text) > _LONGEST:
            raise NotationError(f"{quoted(text)} is not a supposition", remedy=_EXAMPLES)
    return tuple(dict.fromkeys(each for text in texts for each in _read(text, rules)))


def _read(text: str, rules: Rules) -> Iterator[Supposition]:
    clauses: list[tuple[re.Match[str], list[re.Match[str]]]] = []
    for found in scan(_ITEM, tidy(text), "understood in a supposition", _EXAMPLES):
        if found["seat"]:
            clauses.append((found, []))
        elif found["tile"] or found["number"]:
            if not clauses:
                raise NotationError(f"{quoted(text)} names no seat", remedy=_EXAMPLES)
            clauses[-1][1].append(found)
    if not clauses or not all(items for _, items in clauses):
        raise NotationError(f"{quoted(text)} names no tile or number", remedy=_EXAMPLES)
    for head, items in clauses:
        for item in items:
            yield _supposition(read_seat(head["seat"], rules), not head["lacks"], item)


def _supposition(seat: Seat, holds: bool, item: re.Match[str]) -> Supposition:
    if item["number"]:
        (number,) = numbers_in(item["number"])
        if holds:
            raise NotationError(
                f"A seat can be supposed to hold a tile, but not just any {number}",
                remedy=f"name the tile, as in '{seat} holds {number}-{number}'",
            )
        return Supposition(seat, holds, number)
    one, other = halves_of(item["tile"])
    if not holds and item["tile"].isdigit() and one != other:
        raise AmbiguousError(
            f"{item['tile']} can be a tile or two numbers",
            remedy=f"write {one}-{other} or '{one} {other}'",
        )
    return Supposition(seat, holds, Tile.of(one, other))
