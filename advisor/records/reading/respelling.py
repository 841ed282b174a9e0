"""Putting English keys and words in place of another language's, before a record is read.

Titles, names and comments are taken from a line as it was typed, so they keep their own words.
"""

import re
from collections.abc import Collection, Iterable, Iterator

from advisor.errors import AmbiguousError
from advisor.game import SEAT, SETTINGS, TILE
from advisor.game.styles import WHO
from advisor.records.reading import keys
from advisor.records.reading.cleaning import CleanLine
from advisor.text.grammar import listed, nearest, quoted
from advisor.text.typed import folded, meanings, respelled

# How a value begins that would make a word stand for this key, and not for its usual one.
_BEGINS = {**keys.LISTS, "leader": SEAT, "round": "[0-9]$", "first lead": TILE, "names": r"\D+,"}
# A word for both a seat and an arm, `top/up`, is a seat where `left` would be one.
_EITHER = "(?:top/up|bottom/down)"
_MOVER = rf"(?:^|[,;] ?|\d[.)] |and |then ){_EITHER} \w|{_EITHER}(?: ?[:=]| (?!pass\b)[a-z]+s\b)"
_NO_ARM = rf"((?<=[a-z] )(?<!the )(?:left|right|{_EITHER})|\b(?:me|you|partner|opponent))"
_ARM = r"[0-9] (?:on the )?(?:left|right|up|down)\b"


def in_english(lines: Iterable[CleanLine], names: Collection[str] = ()) -> Iterator[CleanLine]:
    key = ""  # that the line may continue
    for line in lines:
        text, heading = line.text, respelled(line.text[:40], "heading")
        if keys.ROUND_HEADING.fullmatch(heading) or not heading.strip("- "):
            key, text = "", heading
        elif (found := keys.ANY_KEY.fullmatch(text)) and (own := _key(found, key, names, line)):
            name = found[1] if keys.key_named(found[1]) else own
            key = key if own in keys.FREE_TEXT else own
            text = f"{name}: {_value(own, found[2], names, line)}".strip()
        elif key and not text.startswith("# "):
            text = _value(key, text, names, line)
        elif found and nearest(folded(found[1]), meanings("keys"), 0.8):
            raise keys.no_key_in(text, line.number)
        yield line._replace(text=text)


def _key(found: re.Match[str], before: str, names: Collection[str], line: CleanLine) -> str | None:
    """None for an unknown one, and for a player or a draw that continues the list before."""
    name, value = found[1], respelled(found[2].strip(" *_"), "words", names=names)
    value = "me" if value in names else value
    readings = meanings("keys").get(folded(name), [])
    item = respelled(name, before, "words", names=names) if before in keys.SEATED_LISTS else ""
    if item in names or re.fullmatch(f"{WHO}(?:/.+)?|draw", item):
        if before in (*keys.PLAYS, "shown", "laid down") or item not in ("top", "bottom"):
            return None
        readings = ["", *readings]
    if any(re.match(_BEGINS[other], value) for other in readings[1:]):
        meant = listed((f"'{each or item}'" for each in readings), "or")
        raise AmbiguousError("reading.typed.key", line.number, text=quoted(name), words=meant)
    return readings[0] if readings else keys.key_named(name)


def _value(key: str, typed: str, names: Collection[str], line: CleanLine) -> str:
    if key in ("rules", "against"):  # the first has keys of its own, and the second is kept
        return typed.strip()
    text = respelled(typed, key, "words", names=names if key in keys.SEATED else ())
    if text == typed.strip():
        return text
    # Few languages tell `left pass` from `left passes`. Other arms in words show which is meant.
    text = re.sub(rf"{_NO_ARM} (?=(?:pass|draw)\b)", r"\1: ", text) if key in keys.PLAYS else text
    text = re.sub(_MOVER, lambda found: re.sub("/(?:up|down)", "", found[0]), text)
    text = re.sub(r"\b(?:top|bottom)/(?=up|down)", "", text)
    followers = re.findall(rf"{_ARM}( pass\b| draw\b)?", text.partition("#")[0])
    if followers and all(followers):
        raise AmbiguousError("reading.typed.arm-or-seat", line.number, key)
    return text


def setting_in_english(text: str) -> str:
    """One of the parts of `rules`."""
    found = keys.ANY_KEY.fullmatch(text)
    readings = meanings("keys").get(folded(found[1]), [keys.key_named(found[1])]) if found else []
    if found and (key := next((each for each in readings if each in SETTINGS), None)):
        return f"{key}: {respelled(found[2], key, 'words')}"
    return respelled(text, "rules")
