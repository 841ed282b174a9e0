"""A record's title, date and names. They are free text, and never make a record unreadable."""

import re

from advisor.errors import AdvisorError
from advisor.game.heading import Heading
from advisor.game.notation import SEAT, read_seat
from advisor.game.rules import Rules, Seat
from advisor.records.sections import Entry
from advisor.records.sorting import Record
from advisor.text.grammar import quoted

_LONGEST = 200  # characters of a title, a date or a name


def heading_of(record: Record, rules: Rules) -> tuple[Heading, list[str]]:
    """The heading, and a warning for each part of it that was not kept whole."""
    untitled = [Entry("title", a.text, a.line) for a in record.asides if a.kind == "title"]
    is_titled = any(entry.key == "title" for entry in record.heading)
    given: dict[str, str] = {}
    warnings = {}
    for key, text, line in [*([] if is_titled else untitled), *record.heading]:
        text = "".join(c for c in text if c.isprintable() or c in "\u200c\u200d").strip()
        if text and given.setdefault(key, text) != text:
            warnings[key] = f"Line {line}: {quoted(text)} was not kept; give '{key}' once."
        elif key != "names" and len(text) > _LONGEST:
            warnings[key] = f"Line {line}: The {key} was cut to {_LONGEST} characters."
        elif key == "names" and text and not _names(text, rules):
            warnings[key] = (
                f"Line {line}: The names were not used; give {rules.players} clockwise from "
                "Bottom with commas between, or each after its seat, as in 'names: top NAME'."
            )
    title, date = (given.get(key, "")[:_LONGEST].strip() for key in ("title", "date"))
    return Heading(title, date, _names(given.get("names", ""), rules)), list(warnings.values())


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
