"""A record's lines once they are sorted: each round's entries by key, and the heading."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple, TypeVar

from advisor.errors import AdvisorError, NotationError, located_at
from advisor.records.reading.keys import LISTS
from advisor.text.grammar import quoted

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
                        raise NotationError(
                            f"'{key}' lists more than a round can have", remedy="check it"
                        )
        return items

    def add(self, entry: Entry) -> None:
        entries = self.entries.setdefault(entry.key, [])
        if entry.key not in LISTS and entries:
            if entries[0].text != entry.text:
                raise NotationError(
                    f"'{entry.key}' is given twice, "
                    f"as {quoted(entries[0].text)} and {quoted(entry.text)}",
                    entry.line,
                    entry.key,
                    remedy="keep one, or put a line of --- between two rounds",
                )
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

    @contextmanager
    def locating(self) -> Iterator[None]:
        try:
            yield
        except AdvisorError as error:
            self.locate(error)
            raise


@dataclass
class Record:
    sections: list[Section] = field(default_factory=list)
    heading: list[Entry] = field(default_factory=list)  # in their own case
