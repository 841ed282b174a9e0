"""A record's keys, telling a key's line from a title, and the lines once they are sorted by key."""

import re
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Literal, NamedTuple, TypeVar

from advisor.errors import AdvisorError, NotationError, located_at
from advisor.game import BONUSES, SETTINGS
from advisor.game.notation import GAP, HALF, PLAY, SEAT, TILE
from advisor.game.styles import WHO
from advisor.messages import say
from advisor.records.written import SCORES
from advisor.text.grammar import nearest, quoted
from advisor.text.typed import folded, meanings

PLAYS = ("plays", "then")
ARM_FIRST = rf"(?<![0-9a-z])(?P<letter>[lrud]):? ?(?={TILE})"
# The keys that take a list, each with the way its items begin.
LISTS = {
    **dict.fromkeys(("hand", "line", "left", "right", "up", "down", "played"), TILE),
    **dict.fromkeys(PLAYS, rf"(?!(?:pass|knock)[a-z]* ?[:=])(?:then )?(?:{ARM_FIRST})?{PLAY}"),
    **dict.fromkeys(("passed", "lacks"), rf"{SEAT}|{HALF}(?![a-z])"),
    "ends": rf"{TILE}|{HALF}(?![a-z])|-",
    "tiles": rf"{SEAT}|boneyard",
    **dict.fromkeys(("shown", "laid down"), rf"{SEAT}|{TILE}"),
    "doubts": rf"{TILE}|\?",
    "variation": "(?!)",  # each has a line of its own
    "styles": WHO,
}
SEATED_LISTS = (*PLAYS, "passed", "lacks", "tiles", "shown", "laid down", "styles")
SEATED = (*SEATED_LISTS, "leader", "seat", "turn", "extra", *SCORES)  # these can name players
ROUND_HEADING = re.compile(r"[-= ]*+(?:round|hand(?= [1-9]\b)) ?#?([1-9][0-9]{0,2})[-=:. ]*+")
HEADING = ("title", "date", "names")
FREE_TEXT = (*HEADING, "name", "seed")  # kept in their own case
# A first line that begins with one of these, such as `Against: the club`, is a title.
_NEVER_FIRST = (
    *("name", "kind", "against", "warn", "advice", "seed"),
    *("final score", "laid down", "variation", "middle", "use", "doubts"),
    *("scoring", "bonus from", "block winner", "extra", "streak", "removed", "both ends doubles"),
    *(f"{kind} bonus" for kind in BONUSES),
)
_RESTATED = {"open": "[lrud] ?[0-6]", "count": "[0-9]", "turn": SEAT}  # follow from the others
KEYS = (
    *LISTS,
    *("score", "start score", "spinner", "leader", "seat", "round", "rules"),
    *SETTINGS,
    *HEADING,
    *_RESTATED,
    *(key for key in _NEVER_FIRST if key not in (*LISTS, *SETTINGS)),
)
# These are everyday words too. So nothing is taken for a misspelling of one, and a title may
# begin with one.
_EVERYDAY = {key: key for key in ("left", "right", "styles", *HEADING, *_RESTATED)} | {
    **{key.replace(" ", ""): key for key in _NEVER_FIRST},
    "style": "styles",
    "moves": "plays",
    "myhand": "hand",
    **dict.fromkeys(("laelo", "bothends"), "both ends bonus"),
    "allpass": "all pass bonus",
    **dict.fromkeys(("west", "leftarm"), "left"),
    **dict.fromkeys(("east", "rightarm"), "right"),
    **dict.fromkeys(("north", "uparm"), "up"),
    **dict.fromkeys(("south", "downarm"), "down"),
}
_SPELLINGS = {
    key.replace(" ", ""): key for key in KEYS if key not in (*_EVERYDAY, *_NEVER_FIRST)
} | {
    "board": "line",
    **dict.fromkeys(("passes", "knocks", "knocked"), "passed"),
}
ANY_KEY = re.compile(r"""[ ,;"]*+([^\W\d_][^\d:=#,;]{0,40}?) ?[:=](.*)""")  # in any script
_KEY_AND_VALUE = re.compile(r"""[ ,;"]*+([a-z][a-záôú _-]{0,30}?) ?[:=](.*)""")
# "The final" is not a typo for `then`, and these games are not `block` or `doubles`.
_NO_KEY = r"the |block(?: domino| game| rules|$)|dou?ble[- ](?:nine|twelve|fifteen|nueve|doce|[19])"
_LONE_TILE = rf"(?<![0-9a-z])(?<![0-9][-:/.])(?!(?<=\bto )[0-9][0-9]){TILE}(?![.,][0-9])"
# A first line that ends in a value, such as `ending: at once`, is data with a mistaken key. These
# values end titles too.
_EVERYDAY_VALUES = "fives|threes|one point|down|opponents|hand|side|exact|winners"
_VALUE_WORDS = [
    word
    for word in chain(*SETTINGS.values())
    if isinstance(word, str) and not re.search(_EVERYDAY_VALUES, word)
]
_VALUE = re.compile(rf"{SEAT}|[0-9]{{1,3}}(?:[ -][0-9]{{1,3}})?|{'|'.join(_VALUE_WORDS)}")


def _squeezed(name: str) -> str:
    return folded(name).replace(" ", "")


def key_named(name: str) -> str | None:
    return _SPELLINGS.get(_squeezed(name)) or _EVERYDAY.get(_squeezed(name))


def is_usual_key(name: str) -> bool:
    """Whether it is a key even where it could be a person's name or a title."""
    return key_named(name) not in (None, *_NEVER_FIRST) or folded(name) in meanings("keys")


def keyed(text: str) -> tuple[str, str] | None:
    """The key and the value of a line that has been through `tidy`, if it has them."""
    found = _KEY_AND_VALUE.fullmatch(text)
    return (key, found[2].strip(' ,;"')) if found and (key := key_named(found[1])) else None


def _closest_key(name: str) -> str | None:
    """The key that `name` is, or is a near miss of."""
    name = _squeezed(name)
    swapped = (s for s in _SPELLINGS if len(s) == len(name) and sorted(s) == sorted(name))
    return _SPELLINGS.get(next(swapped, None) or nearest(name, _SPELLINGS, 0.75) or "")


def _opening_key(text: str) -> str | None:
    """The key that a line seems to begin with."""
    words = re.findall("[a-z]+", re.split("[:=]", text[:60])[0])[:2]
    pair = "".join(words)
    if len(words) == 2 and " " in (key := _closest_key(pair) or ""):
        return key
    return _closest_key(words[0]) if words else None


def no_key_in(text: str, line: int | None, is_first: bool = False) -> NotationError:
    """The refusal of a line that is not `keyed`."""
    found, place = ANY_KEY.fullmatch(text), "first" if is_first else "later"
    word = found[1] if found else text.partition(" ")[0][:40]
    near = nearest(folded(word), meanings("keys"), 0.8)
    closest = _opening_key(text) or (near and meanings("keys")[near][0])
    if found:
        closest = _closest_key(found[1]) or nearest(found[1], SETTINGS, 0.85) or closest
        closest = closest or _closest_key(found[1].split()[-1])
        id = "text.suggestion.near" if closest else f"reading.key.correct.{place}"
        remedy = say(id, name=closest)
        return NotationError("reading.key.unknown", line, closest, remedy, text=quoted(found[1]))
    remedy = say(f"reading.key.begin.{'known' if closest else 'any'}.{place}", name=closest)
    return NotationError("reading.key.missing", line, closest, remedy, text=quoted(text))


def is_data(text: str) -> bool:
    """Whether a first line surely gives a key, and not a title such as `Open: spring pairs`."""
    found = _KEY_AND_VALUE.fullmatch(text)
    if not found or _squeezed(found[1]) not in _EVERYDAY:
        return bool(found and key_named(found[1]))
    key, value = _EVERYDAY[_squeezed(found[1])], found[2].strip()
    if key in _NEVER_FIRST:
        is_amount = key in SETTINGS and re.fullmatch(r"yes|no|\+?[0-9]+(?: ?p\w+)?", value)
        return bool(is_amount) or value.rstrip(".") in SETTINGS.get(key, ())
    start = {**LISTS, **_RESTATED}.get(key, "")
    return not value or bool(re.match(f"{GAP}(?:{start}|#?1[.) ])", value))


def can_be_title(text: str) -> bool:
    """Whether a first line can be skipped. One like `starter: left` is data, and cannot."""
    found = _KEY_AND_VALUE.fullmatch(text)
    if found and _VALUE.fullmatch(found[2].strip()):
        return False
    if _opening_key(text) and not re.match(_NO_KEY, text):
        return False
    text = re.sub("(?<!si)x", "by", text)  # `4x4` is a tile in a list, but not in a title
    return not any(set(tile).isdisjoint("789") for tile in re.findall(_LONE_TILE, text))


def runs_on(key: str | None, text: str) -> bool:
    """Whether a line can continue the list of the key before it."""
    if key in PLAYS and re.match("[0-6]-[0-6][lrud ]", text):  # without compiling all of PLAY
        return True
    return key in LISTS and bool(re.match(f"{GAP}(?:and )?(?:{LISTS[key]})", text))


T = TypeVar("T")

_NOTHING = ("", "-", "none")
_MOST_ITEMS = 500  # in one list; no round comes near it


class Entry(NamedTuple):
    """What one line gives for a key."""

    key: str
    text: str
    line: int | None

    def located(self) -> AbstractContextManager[None]:
        return located_at(self.key, self.line)


class Aside(NamedTuple):
    """A title or a comment, or else a piece of a list that may not be read as it was meant."""

    kind: Literal["title", "comment", "note", "passed", "draws", "arm"]
    text: str
    line: int


@dataclass
class Section:
    """One round of a record."""

    line: int | None  # where it begins
    entries: dict[str, list[Entry]] = field(default_factory=dict)
    asides: list[Aside] = field(default_factory=list)

    def given(self, key: str) -> list[Entry]:
        """The lines that say something for this key."""
        return [entry for entry in self.entries.get(key, ()) if entry.text not in _NOTHING]

    def __contains__(self, key: str) -> bool:
        return bool(self.given(key))

    def is_unknown(self, key: str) -> bool:
        """Whether the key is there, and yet to be filled in."""
        return [entry.text for entry in self.given(key)] == ["?"]

    def value(self, key: str, read: Callable[[str], T]) -> T | None:
        for entry in self.given(key):
            with entry.located():
                return read(entry.text)
        return None

    def items(self, key: str, read: Callable[[str], Iterable[T]]) -> list[tuple[T, Entry]]:
        """A list's items, each with the line it is on."""
        items = []
        for entry in self.entries.get(key, ()):
            if entry.text not in _NOTHING or (key, entry.text) == ("ends", "-"):
                with entry.located():
                    items += [(item, entry) for item in islice(read(entry.text), _MOST_ITEMS + 1)]
                    if len(items) > _MOST_ITEMS:
                        raise NotationError("reading.key.too-long", key=key)
        return items

    def add(self, entry: Entry) -> None:
        entries = self.entries.setdefault(entry.key, [])
        if entry.key not in LISTS and entries:
            if entries[0].text != entry.text:
                one, other = quoted(entries[0].text), quoted(entry.text)
                raise NotationError("reading.key.twice", entry.line, entry.key, a=one, b=other)
        elif entry.text or not entries:
            entries.append(entry)

    def locate(self, error: AdvisorError) -> None:
        """Give an error a line: its key's, or else the round's first."""
        for key, other in (("start score", "score"), ("shown", "laid down")):
            if error.key == key and key not in self and other in self:
                error.key = other
        if error.line is None:
            entries = self.entries.get(error.key or "")
            error.line = entries[0].line if entries else self.line


@dataclass
class Record:
    sections: list[Section] = field(default_factory=list)
    heading: list[Entry] = field(default_factory=list)  # in their own case

    @property
    def keys(self) -> frozenset[str]:
        return frozenset(key for section in self.sections for key in section.entries)
