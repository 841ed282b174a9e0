"""Taking off what chats, Markdown and people put around a record's lines and items."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from advisor.game import BONUSES
from advisor.game.notation import DRAW, PLAY, SEAT, TILE, tidy
from advisor.records.reading.keys import ARM_FIRST, PLAYS, Aside, Section, is_usual_key, key_named
from advisor.records.written import SCORES

_TIME = r"\d{1,2}[:.]\d\d(?::\d\d)?(?: ?[ap]\.? ?m\.?)?"
_DATE = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}"
_STAMP = rf"(?:(?:{_DATE},? )?{_TIME}(?:,? {_DATE})?)"
_CHAT_PREFIX = re.compile(
    rf"(?:\[{_STAMP}\]|{_DATE},? {_TIME} -) ?(?:<[^<>]{{1,40}}> ?|(?P<name>[^:]{{1,40}}):(?: |$))?",
    re.IGNORECASE,
)
_NO_CONTENT = re.compile(  # a code fence, a chat's header, or a warning copied from the terminal
    rf"(?:```|~~~)[a-z]*|[^:]{{1,40}}, \[{_STAMP}\]:?|Warning: .*\.", re.IGNORECASE
)
_BULLET = re.compile(r"(?:> ?|[-\u2013*+\u2022\u00b7\u25e6] ){1,4}")
_LINE_NUMBER = re.compile(r"\d{1,3}[.)] ?(?P<name>[^\d:=#]{2,30}):")
_EMPHASIS = re.compile(r"(?<![^\W_])[*_`]++|(?<![*_`])[*_`]++(?![^\W_])")
_ALIGNED_ROW = re.compile(
    r" *(?P<name>(?P<free>title|date)|[^\W\d_]+(?: [^\W\d_]+)?)(?: {2,}+|\t++)(?![:=]\s)"
    r"(?=(?(free)\S|[^\s:=]))",
    re.IGNORECASE,
)
_COLOUR_CODE = r"\x1b\[[0-9;]*m"  # of a terminal
_INVISIBLE = re.compile(f"[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]|{_COLOUR_CODE}")


class CleanLine(NamedTuple):
    number: int
    typed: str  # in its own case, for titles and messages
    text: str  # through `tidy`, without emphasis
    whole: str  # through `tidy` alone


def lines_of(record: str) -> Iterator[CleanLine]:
    senders = set[str]()  # of a chat's messages, whose names may be keys too
    for number, raw in _rows(record):
        typed = " ".join(raw.split())
        if chat := _CHAT_PREFIX.match(typed):
            name, rest = text_of(chat["name"] or ""), text_of(typed[chat.end() :])
            if is_usual_key(rest.partition(":")[0]) and not key_named(name):
                senders.add(name)
            is_key = name not in senders and is_usual_key(name)
            typed = typed[chat.start("name") if is_key else chat.end() :]
        if _NO_CONTENT.fullmatch(typed):
            continue
        if bullet := _BULLET.match(typed):
            typed = typed[bullet.end() :]
        if (numbered := _LINE_NUMBER.match(typed)) and is_usual_key(text_of(numbered["name"])):
            typed = typed[numbered.start("name") :]
        if text := "---" if re.fullmatch("[=_*]{3,}", typed) else text_of(typed):
            yield CleanLine(number, typed, text, tidy(raw))


def text_of(typed: str) -> str:
    return tidy(_EMPHASIS.sub("", typed))


def _rows(record: str) -> list[tuple[int, str]]:
    """The lines, with a table such as `znif show` prints turned into `key: value`."""
    rows: list[tuple[int, list[str]]] = []
    column = 0
    for number, raw in enumerate(re.split("\r\n|[\n\r\x85\u2028\u2029]", record), 1):
        raw = _INVISIBLE.sub("", raw)
        if column and raw[:column].isspace():  # a row that was wrapped
            rows[-1][1].append(raw)
            continue
        row = _ALIGNED_ROW.match(raw)
        column = row.end() if row and is_usual_key(row["name"].lower()) else 0
        rows.append((number, [f"{row['name']}:", raw[column:]] if row and column else [raw]))
    return [(number, " ".join(parts)) for number, parts in rows]


_BRACKETED = r"[\[({] ?[0-9] ?[-|:/_,;] ?[0-9] ?[\])}]"
_ITEM_NUMBER = (
    rf"{_BRACKETED}|(?<![^ ,;])(?:#(?P<hashed>[0-9]{{1,3}}+)[.):]?|\((?P<round>[0-9]{{1,3}})\)"
    rf"|(?P<bare>[1-9][0-9]{{0,2}})(?:[.)]|:(?= [0-9][^ ]))) ?(?=(?:{ARM_FIRST})?{PLAY})"
)
_NOTE = re.compile(r"(?<=[^ :=]) ?(?P<note>[\[(]\+?[0-9]{1,3}(?: ?(?:pts?|points?|pips?))?[\])])")
_NOTED_LISTS = ("hand", "line", "left", "right", "up", "down", "played", "plays", "then", "shown")
_POINTS = ("target", "first score", *SCORES, "count", "extra", *(f"{b} bonus" for b in BONUSES))
_UNITS = {
    **dict.fromkeys(_POINTS, "points?|pts?|pontos?"),
    **dict.fromkeys(("hand size", "keep", "draw limit"), "(?:tile|bone|dominoe?)s?(?: each)?"),
    "players": "players|people",
}


def without_units(key: str, text: str) -> str:
    return re.sub(rf"(?<=[0-9]) ?(?:{_UNITS[key]})\b", "", text) if key in _UNITS else text


def without_numbering(items: str, last: int) -> tuple[str, int]:
    """A list without the `1.`, `2)` or `#3` before its items, and the last such number.

    `10.` can also be a tile and a full stop, so only numbers that count on from `last` are taken.
    """

    def remove(found: re.Match[str]) -> str:
        nonlocal last
        number = int(found["hashed"] or found["round"] or found["bare"] or -1)
        begins = not last and not found.start() and 0 < number < 10
        if not (begins or (last and last <= number <= last + 3 and not found["round"])):
            return found[0]
        last = number
        return "; "

    if re.search(r"[#(]|[0-9][.):]", items):  # the pattern is slow to compile, and seldom needed
        items = re.sub(_ITEM_NUMBER, remove, items)
    return items.removeprefix("; "), last


def without_notes(key: str, items: str) -> tuple[str, list[str]]:
    """A list without the counts noted in brackets, and those notes that could be its items.

    Such a note comes with the tile that it follows.
    """
    notes = list(_NOTE.finditer(items))
    if key in ("passed", "lacks"):
        notes = [n for n in notes if items[n.start() - 1].isdigit()]
        doubtful = [n["note"] for n in notes if re.fullmatch(".[0-6]+.", n["note"])]
    elif key in _NOTED_LISTS and notes and re.search(TILE, _NOTE.sub("", f"x {items}")):
        doubtful = [
            " ".join([*re.findall(TILE, items[max(n.start() - 40, 0) : n.start()])[-1:], n["note"]])
            for n in notes
            if re.fullmatch(".[0-6][0-6].", n["note"])
        ]
    else:
        return items, []
    kept = zip([0, *(n.end() for n in notes)], [*(n.start() for n in notes), None], strict=True)
    return " ".join(items[start:end].strip() for start, end in kept).strip(), doubtful


ENDING = re.compile(
    r"(?<![a-z])[(\[]?(?:(?P<blocked>(?:(?:the )?(?:game|round|board) (?:is |was )?)?"
    r"(?:block(?:ed)?|locked))"
    rf"|(?:(?P<seat>{SEAT}|i)(?:'m| am| is| are| goes| go| went) out"
    rf"|(?P<winner>{SEAT}|i) dominoe[sd]|domino(?:ed)?|(?:goes |went )?out))[.!)\] ]*+$"
)

_MOST_DRAWS = 22
_NOTED_DRAW = re.compile(rf"({DRAW}) ?[\[(]\+?([1-9][0-9]?)[\])]")
NOTED_TILE = re.compile(rf"{TILE}(?: ?[a-z]{{1,5}}(?<!draw)(?<!draws)(?<!drew))? ?[\[(][0-9]+[\])]")
_TILE_OR_COUNT = re.compile(
    rf"(?<![^ ,;])(?:1[0-6]|2[01]) draws\b|{DRAW} (?:1[0-6]|2[01])(?![^ ,;])(?! t)"
)


def with_draws_counted(items: str, has_notes: bool) -> tuple[str, list[str]]:
    """With `draw (3)` as `draw x3`, and what could be a number of draws but is not taken for one.

    Where tiles have such a number too, it is a note.
    """
    doubtful = _TILE_OR_COUNT.findall(items) if re.search(r"[0-9][-|:/][0-9]", items) else []

    def counted(found: re.Match[str]) -> str:
        if int(found[2]) > _MOST_DRAWS:
            return found[0]
        if has_notes:
            doubtful.append(found[0])
        return found[0] if has_notes else f"{found[1]} x{found[2]} "

    return _NOTED_DRAW.sub(counted, items), doubtful


def put_arms_last(section: Section) -> None:
    """Turn `R4-2` into `4-2R`, in a round where some arm cannot belong to the tile before it."""
    for key in PLAYS:
        entries = section.entries.get(key, [])
        text = " / ".join(entry.text for entry in entries)
        if not re.search(ARM_FIRST, text):
            continue
        items = list(re.finditer(rf"(?:{ARM_FIRST})?{PLAY}", text))
        follows_lead = key == "plays" and re.compile(ARM_FIRST).match(text, items[0].end() - 1)
        if follows_lead or any(item["letter"] for item in items):
            entries[:] = [
                entry._replace(text=re.sub(rf"{ARM_FIRST}({TILE})", r"\2\1", entry.text))
                for entry in entries
            ]
            continue
        for _, typed, line in entries:
            if found := re.search(rf"(?<=[ ,;])[lrud]{TILE}", typed):
                section.asides.append(Aside("arm", found[0], line or 0))
                break
