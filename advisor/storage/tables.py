"""The rules that a library's owner has saved under a name, as those of their own table."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import NamedTuple

from advisor.errors import AdvisorError
from advisor.game import Rules
from advisor.storage.database import Database, value_of
from advisor.text.grammar import cleaned

MOST_TABLES = 20


class Tables(NamedTuple):
    database: Database
    key: str  # among the database's settings
    writing: Callable[[], AbstractContextManager[sqlite3.Connection]]  # within the library's limits

    @property
    def text(self) -> str:
        with self.database.reading() as db:
            return value_of(db, "SELECT value FROM settings WHERE name = ?", self.key) or ""

    def by_name(self) -> dict[str, Rules]:
        """The first are the default for new games."""
        return _tables_in(self.text)

    def save(self, name: str, rules: Rules) -> None:
        """As the default, and in place of any with this name."""
        if not (name := cleaned(name)):
            raise AdvisorError("games.table.nameless")
        others = {old: each for old, each in self.by_name().items() if old.lower() != name.lower()}
        if len(others) >= MOST_TABLES:
            raise AdvisorError("games.table.too-many", most=MOST_TABLES)
        self._keep({name: rules, **others})

    def remove(self, name: str) -> None:
        self._keep({other: rules for other, rules in self.by_name().items() if other != name})

    def add(self, text: str | bytes) -> None:
        """From another library's `text`. Those that are here stay as they are."""
        if (tables := _tables_in(text)).keys() - (own := self.by_name()).keys():
            self._keep(dict([*(own | tables | own).items()][:MOST_TABLES]))

    def _keep(self, tables: dict[str, Rules]) -> None:
        text = json.dumps({name: rules.to_dict() for name, rules in tables.items()})
        with self.writing() as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [self.key, text])


def _tables_in(text: str | bytes) -> dict[str, Rules]:
    with suppress(ValueError, TypeError, AttributeError, RecursionError):  # as any zip's comment
        return {cleaned(name): Rules.preset(**each) for name, each in json.loads(text).items()}
    return {}
