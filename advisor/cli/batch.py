"""Running a command on one record or on many. Among many, a bad one is reported and passed over."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from rich.console import RenderableType
from rich.rule import Rule
from rich.text import Text

from advisor.cli import output
from advisor.errors import AdvisorError
from advisor.text.grammar import counted, quoted
from advisor.text.spreadsheet import csv_text

if TYPE_CHECKING:
    from pandas import DataFrame

    from advisor.game.position import Position


class FileResult(Protocol):
    @property
    def position(self) -> "Position": ...

    def to_dict(self) -> dict[str, Any]: ...

    def table(self) -> "DataFrame": ...


R = TypeVar("R", bound=FileResult)


class FileRun(Generic[R]):
    def __init__(self, names: list[str], json: bool, csv: bool) -> None:
        from advisor.records.files import record_files

        if json and csv:
            raise AdvisorError(
                "The results can be printed in one form", remedy="use --json or --csv"
            )
        self._json, self._csv = json, csv
        self.files = [
            str(each) for n in names for each in (record_files([n]) if Path(n).is_dir() else [n])
        ]
        self.is_many = self.files != names[:1]
        self.results: list[tuple[str, R]] = []
        self._listed: list[dict[str, Any]] = []  # for the JSON, in order

    def run(self, work: Callable[[str], R], text: Callable[[R], RenderableType] | None) -> None:
        """`text` is what to print for each, unless JSON or CSV is wanted."""
        for file in self.files:
            try:
                result = work(file)
            except AdvisorError as error:
                if not self.is_many:
                    raise
                print(f"{quoted(file, 200)}: {error}", file=sys.stderr)
                self._listed.append({"file": file, "error": str(error)})
                continue
            self.results.append((file, result))
            self._listed.append({"file": file} | (result.to_dict() if self._json else {}))
            if text and not (self._json or self._csv):
                if self.is_many:
                    output.show(Rule(Text(quoted(file, 70)[1:-1])))
                output.show(text(result))

    def finish(self) -> None:
        """Print the JSON or the CSV. Raises if a record was passed over."""
        from advisor.game.position import FORMAT

        if self._json:
            many = {"format": FORMAT, "files": self._listed}
            output.show_json(many if self.is_many else self.results[0][1].to_dict())
        elif self._csv and self.results:
            print(csv_text(self._table()), end="")
        if failed := len(self.files) - len(self.results):
            raise AdvisorError(
                f"{failed} of {counted(len(self.files), 'file')} could not be used",
                remedy="see above",
            )

    def _table(self) -> "DataFrame":
        import pandas as pd

        tables = []
        for file, result in self.results:
            table, position = result.table(), result.position
            seats = table["seat"] if "seat" in table else [position.seat] * len(table)
            names = [position.names.get(seat, "") for seat in seats]
            about = {"file": file, "title": position.title, "date": position.date, "player": names}
            if "arms" in table:
                table["arms"] = table["arms"].map("".join)
            tables.append(pd.DataFrame(about, table.index).join(table))
        return pd.concat([table for table in tables if len(table)] or tables)
