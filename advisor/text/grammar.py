"""Small helpers for wording a message: quotes, lists, plurals and suggestions."""

from collections.abc import Iterable
from difflib import get_close_matches

from advisor.errors import NotationError
from advisor.messages import say

LONGEST_NAME = 80
_LONGEST_QUOTE = 24


def quoted(text: object, longest: int = _LONGEST_QUOTE) -> str:
    """A user's text as a message may repeat it: short, and safe to print on a terminal."""
    whole = str(text)
    start = "".join(c if c.isprintable() else "?" for c in whole[:longest])
    return f"'{start}...'" if len(whole) > longest else f"'{start}'"


def listed(items: Iterable[object], last: str = "and") -> str:
    """As in 'a, b and c'. `last` can be "or", "more" for a comma, or "then" for two sentences."""
    text, *rest = [item if isinstance(item, str) else str(item) for item in items] or [""]
    for place, item in enumerate(rest, 1):
        text = say(f"text.list.{last if place == len(rest) else 'more'}", first=text, last=item)
    return text


def spaced(items: Iterable[object]) -> str:
    """As a record has a score or some tiles."""
    return " ".join(map(str, items))


def counted(number: int, noun: str) -> str:
    return say(f"text.count.{noun}", count=number)


def seat_word(seat: str) -> str:
    return say(f"text.seat.{seat}")


def arm_word(arm: str) -> str:
    return say(f"text.arm.{arm}")


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The choice that `word` is probably a misspelling of."""
    return next(iter(get_close_matches(word[:40], list(choices), 1, cutoff)), None)


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The remedy for a name that is not one of `choices`."""
    names = list(choices)
    if near := nearest(word, names):
        return say("text.suggestion.near", name=near)
    return say("text.suggestion.all", names=listed(names, "or"))


def unknown(id: str, name: str, choices: Iterable[str]) -> NotationError:
    """The error for a `name` that is not one of `choices`."""
    return NotationError(id, remedy=suggestion(name, choices), name=quoted(name))


def cleaned(name: str) -> str:
    """The name of a game, a table or a player, as it is kept."""
    printable = "".join(c for c in name if c.isprintable() or c.isspace())
    return " ".join(printable.split())[:LONGEST_NAME].strip()
