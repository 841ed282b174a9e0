"""Tables as CSV that is safe to open in a spreadsheet."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pandas import DataFrame


def _as_text(value: object) -> object:
    is_formula = isinstance(value, str) and value.lstrip(" ").startswith(tuple("=+-@\t\r"))
    return f"'{value}" if is_formula else value


def csv_text(table: "DataFrame") -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe."""
    return str(table.map(_as_text).to_csv(index=False, lineterminator="\n"))
