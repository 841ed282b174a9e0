"""The words that people type in other languages, from the files of `messages/typed/`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product

from advisor.messages import CATALOGUES

# What stands in <> was typed into a field for a number, and is kept as it is.
_WORD = re.compile(r"""(<[^<>]{1,20}>|[^\W\d_]+(?:(?<=[א-ת])['"׳״][א-ת]*)?)""")
_PLAIN = str.maketrans("ךםןףץ_-", "כמנפצ  ", "'\"׳״")
_POINTS = "\u0591-\u05bd\u05bf-\u05c7"  # Hebrew's vowels
_MOST_WORDS = 5  # in a phrase
_LONGEST = 3000  # words that are looked up in one text; no list may have so many


def without_accents(text: str) -> str:
    return re.sub(f"[\u0300-\u036f{_POINTS}]", "", unicodedata.normalize("NFD", text))


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Without accents, vowel points, final letters and hyphens, which typists differ in."""
    return without_accents(text).translate(_PLAIN)


@cache
def _tables() -> list[tuple[str, dict[str, str]]]:
    files = sorted(CATALOGUES.glob("typed/*.toml"))
    return [table for file in files for table in tomllib.loads(file.read_text("utf-8")).items()]


@cache
def meanings(*tables: str) -> dict[str, list[str]]:
    """The English for each folded word that any language has in tables of these names, in order."""
    found: dict[str, list[str]] = {}
    for table, (names, entries) in product(tables, _tables()):
        for english, words in entries.items() if table in names.split(", ") else ():
            for word in words.split(", "):
                found.setdefault(folded(word), []).append(english)
    return found


def respelled(text: str, *tables: str, names: Iterable[str] = ()) -> str:
    """Lower-case text, with English for its words. Names count first, then the tables in order."""
    named, words = {folded(name): [name] for name in names}, meanings(*tables)

    def english(phrase: str, prefixes: int = 2) -> str | None:
        if found := named.get(phrase) or words.get(phrase):
            return found[0]
        is_joined = prefixes and phrase[1:] and phrase[0] in meanings("prefixes")
        rest = english(phrase[1:], prefixes - 1) if is_joined else None
        return rest and f"{english(phrase[0]) or ''} {rest}"

    if not text.isascii():
        text = re.sub(f"[¡¿{_POINTS}]", "", unicodedata.normalize("NFC", text))
        prefix = "|".join(meanings("prefixes"))
        text = re.sub(rf"\b((?:{prefix}){{1,2}})(?:-|(?=[0-9]))", r"\1 ", text)
    parts = _WORD.split(text, _LONGEST)  # words at the odd places
    for at in range(1, len(parts), 2):
        for end in range(min(at + 2 * _MOST_WORDS, len(parts)) - 1, at, -2):
            if parts[at] and (word := english(folded("".join(parts[at:end])))) is not None:
                parts[at:end] = [word, *[""] * (end - at - 1)]
                break
    return " ".join("".join(parts).split())
