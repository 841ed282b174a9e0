"""Tables as CSV that is safe to open in a spreadsheet."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pandas import DataFrame

_TILE_COLUMNS = ("move", "tile", "best")
_FORMULA_SIGNS = tuple("=+-@\t\r\n\uff1d\uff0b\uff0d\uff20")  # the last four are full-width


def _as_text(value: object) -> object:
    is_formula = isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_SIGNS)
    return f"'{value}" if is_formula else value


def csv_text(table: "DataFrame") -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe.

    It would also take 4-3 for a date, so each column of tiles is repeated at the end as 4|3.
    """
    names = [name for name in _TILE_COLUMNS if name in table]
    table = table.assign(**{f"{name}_text": table[name].str.replace("-", "|") for name in names})
    return str(table.map(_as_text).to_csv(index=False, lineterminator="\n"))
