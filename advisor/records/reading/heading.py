"""A record's title, date, names and other free text, which never makes a record unreadable."""

import re
from collections.abc import Iterator

from advisor.errors import AdvisorError
from advisor.game.heading import Heading
from advisor.game.notation import SEAT, read_seat
from advisor.game.rules import Rules, Seat
from advisor.records.reading.sections import Entry
from advisor.records.reading.sorting import Record
from advisor.text.grammar import quoted

_LONGEST = 200  # characters of a title, a date or a name
_CUT = ("title", "date", "name")


def _texts(record: Record) -> Iterator[Entry]:
    untitled = [Entry("title", a.text, a.line) for a in record.asides if a.kind == "title"]
    is_titled = any(entry.key == "title" for entry in record.heading)
    for key, typed, line in [*([] if is_titled else untitled), *record.heading]:
        if text := "".join(c for c in typed if c.isprintable() or c in "\u200c\u200d").strip():
            yield Entry(key, " ".join(text.split()), line)


def given_in(record: Record) -> dict[str, str]:
    """The first text of each key."""
    return {
        key: text[:_LONGEST].strip() if key in _CUT else text
        for key, text, _ in reversed([*_texts(record)])
    }


def heading_of(record: Record, rules: Rules) -> Heading:
    given = given_in(record)
    names = _names(given.get("names", ""), rules)
    return Heading(given.get("title", ""), given.get("date", ""), names)


def heading_warnings(record: Record, rules: Rules) -> list[str]:
    """One for each key whose text was not kept whole."""
    first: dict[str, str] = {}
    warnings = {}
    for key, text, line in _texts(record):
        if first.setdefault(key, text) != text:
            warnings[key] = f"Line {line}: {quoted(text)} was not kept; give '{key}' once."
        elif key in _CUT and len(text) > _LONGEST:
            warnings[key] = f"Line {line}: The {key} was cut to {_LONGEST} characters."
        elif key == "names" and not _names(text, rules):
            warnings[key] = (
                f"Line {line}: The names were not used; give {rules.players} clockwise from "
                "Bottom with commas between, or each after its seat, as in 'names: top NAME'."
            )
    return list(warnings.values())


def _names(text: str, rules: Rules) -> tuple[tuple[Seat, str], ...]:
    """Empty if they cannot be given to seats."""
    parts = [part.strip()[:_LONGEST].strip() for part in re.split("[,;\u060c]", text)]
    parts = list(filter(None, parts))
    seated = [re.fullmatch(rf"({SEAT}) ?[:= ] ?(.+)", part, re.IGNORECASE) for part in parts]
    if not all(seated):
        is_whole = len(parts) == rules.players
        return tuple(zip(rules.clockwise, parts, strict=True)) if is_whole else ()
    try:
        names = {read_seat(found[1].lower(), rules): found[2] for found in seated if found}
    except AdvisorError:
        return ()
    in_order = tuple((seat, names[seat]) for seat in rules.clockwise if seat in names)
    return in_order if len(names) == len(parts) else ()
