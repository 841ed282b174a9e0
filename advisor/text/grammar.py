"""Small helpers for wording a message: quotes, lists, plurals and suggestions."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_QUOTE = 24


def quoted(text: object, longest: int = _LONGEST_QUOTE) -> str:
    """A user's text as a message may repeat it: short, and safe to print on a terminal."""
    whole = str(text)
    start = "".join(c if c.isprintable() else "?" for c in whole[:longest])
    return f"'{start}...'" if len(whole) > longest else f"'{start}'"


def listed(items: Iterable[object], last: str = "and") -> str:
    """As in 'a, b and c'."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number:,} {noun}s"


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The choice that `word` is probably a misspelling of."""
    return next(iter(get_close_matches(word[:40], list(choices), 1, cutoff)), None)


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The remedy for a name that is not one of `choices`."""
    names = list(choices)
    near = nearest(word, names)
    return f"did you mean '{near}'?" if near else f"choose from {listed(names, 'or')}"
