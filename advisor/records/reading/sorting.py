"""Sorting a record's lines: into rounds and keys, a heading, and text that is not used."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from advisor.game.notation import GAP, TILE
from advisor.records.reading import keys
from advisor.records.reading.cleaning import Line, lines_of, without_notes, without_numbering
from advisor.records.reading.sections import Aside, Entry, Section
from advisor.records.reading.settings import rule_entries

_NUMBERED = ("plays", "then", "hand", "line", "left", "right", "up", "down", "played")
_PLAYS_OR_BOARD = ("line", "ends", "plays")


@dataclass
class Record:
    sections: list[Section] = field(default_factory=list)
    heading: list[Entry] = field(default_factory=list)  # in their own case

    @property
    def asides(self) -> list[Aside]:
        return [aside for section in self.sections for aside in section.asides]


def sorted_record(text: str) -> Record:
    record, is_first, section = Record(), True, Section(None)
    for lines in _rounds(text):
        sorter = _Sorter(record, section, lines)
        for line in lines:
            sorter.add(line, is_first)
            is_first = is_first and not _data(line.text)
        if section.entries:
            record.sections.append(section)
            section = Section(None)
    if record.sections:
        record.sections[-1].asides += section.asides
    return record


def _data(text: str) -> str:
    return text.partition("#")[0].strip(' ,;"')


def _rounds(text: str) -> Iterator[list[Line]]:
    lines: list[Line] = []
    key = None
    for line in lines_of(text):
        data = _data(line.text)
        key = (keys.keyed(data) or (key,))[0]
        # Phones turn --- into one long dash.
        if data and not data.strip("- ") and not (key == "ends" and "--" not in data):
            yield lines
            lines, key = [], None
        else:
            lines.append(line)
    yield lines


class _Sorter:
    """Takes one round's lines in order, as a line may continue the list before it."""

    def __init__(self, record: Record, section: Section, lines: list[Line]) -> None:
        self.record, self.section = record, section
        self.key: str | None = None
        self.last_number = 0  # of a numbered list
        given = {found[0] for line in lines if (found := keys.keyed(line.text))}
        self.has_arms = "spinner" in given and given.isdisjoint(_PLAYS_OR_BOARD)

    def add(self, line: Line, is_first: bool) -> None:
        text, found = line.text, keys.keyed(line.text)
        is_heading = found and found[0] in keys.HEADING
        is_loose = is_first and _data(text) and not is_heading and not keys.is_data(_data(text))
        if is_loose and _is_title(line):
            self.section.asides.append(Aside("title", line.typed, line.number))
            return
        if found and found[0] in keys.FREE_TEXT:
            typed = re.sub("^[^:=]*[:=][*_]*", "", line.typed).strip()
            self.record.heading.append(Entry(found[0], typed, line.number))
            return
        if self.key == "ends" and line.whole.startswith("- ") and not found:
            text = line.whole  # an arm with no tile, not a bullet
        if found and not self._runs_on(_data(text), found[0]):
            (self.key, text), self.last_number = found, 0
        else:
            found = None
        if self.key in _NUMBERED:
            text, self.last_number = without_numbering(text, self.last_number)
        if "#" in text:
            comment = line.typed.rsplit("#", text.count("#"))[1:]
            self.section.asides.append(Aside("comment", "#".join(comment).strip("# "), line.number))
        text = _data(text)
        if not found and text and not keys.runs_on(self.key, text):
            raise keys.no_key_in(text, line.number)
        if self.key and (found or text):
            self._enter(self.key, text, line.number)

    def _runs_on(self, text: str, key: str) -> bool:
        """`left: 3-4` can be a seat's item, or a key with an arm's tiles."""
        if self.has_arms and key in ("left", "right") and self.key not in ("then", "shown"):
            is_begun = not self.key or self.section.entries[self.key][-1].text
            if is_begun and re.match(f"[a-z ]+[:=]{GAP}{TILE}", text):
                return False
        return keys.runs_on(self.key, text)

    def _enter(self, key: str, text: str, line: int) -> None:
        text, notes = without_notes(key, text)
        self.section.asides += [Aside("note", note, line) for note in notes]
        self.section.line = self.section.line or line
        entries = list(rule_entries(text, line)) if key == "rules" else []
        for entry in entries or [Entry(key, text, line)]:
            self.section.add(entry)


def _is_title(line: Line) -> bool:
    """With or without what was cleaned away, as a time before a title can look like data."""
    return keys.can_be_title(_data(line.text)) or keys.can_be_title(_data(line.whole))
