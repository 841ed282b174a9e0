"""A record's title, date, names and other free text, which never makes a record unreadable."""

from collections.abc import Iterator

from advisor.game.heading import Heading
from advisor.game.rules import Rules
from advisor.records.reading.names import LONGEST, read_names
from advisor.records.reading.sections import Entry, Record
from advisor.text.grammar import quoted

_CUT = ("title", "date", "name")


def _texts(record: Record) -> Iterator[Entry]:
    asides = (aside for section in record.sections for aside in section.asides)
    untitled = [Entry("title", text, line) for kind, text, line in asides if kind == "title"]
    is_titled = any(entry.key == "title" for entry in record.heading)
    for key, typed, line in [*([] if is_titled else untitled), *record.heading]:
        if text := "".join(c for c in typed if c.isprintable() or c in "\u200c\u200d").strip():
            yield Entry(key, " ".join(text.split()), line)


def given_in(record: Record) -> dict[str, str]:
    """The first text of each key."""
    return {
        key: text[:LONGEST].strip() if key in _CUT else text
        for key, text, _ in reversed([*_texts(record)])
    }


def heading_of(record: Record, rules: Rules) -> Heading:
    given = given_in(record)
    names = read_names(given.get("names", ""), rules)
    return Heading(given.get("title", ""), given.get("date", ""), names)


def heading_warnings(record: Record, rules: Rules) -> list[str]:
    """One for each key whose text was not kept whole."""
    first: dict[str, str] = {}
    warnings = {}
    for key, text, line in _texts(record):
        if first.setdefault(key, text) != text:
            warnings[key] = f"Line {line}: {quoted(text)} was not kept; give '{key}' once."
        elif key in _CUT and len(text) > LONGEST:
            warnings[key] = f"Line {line}: The {key} was cut to {LONGEST} characters."
        elif key == "names" and not read_names(text, rules):
            warnings[key] = (
                f"Line {line}: The names were not used; give {rules.players} clockwise from "
                "Bottom with commas between, or each after its seat, as in 'names: top NAME'."
            )
    return list(warnings.values())
