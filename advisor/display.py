"""How a result shows itself: as text, in a notebook, and as a table.

A result lies below the views, which import it. So it loads them late: its description and its chart
by name, and any other by an import that `pyproject.toml` lists as an exception to the layers.
"""

from collections.abc import Iterable
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from advisor.messages import speaking

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure
else:  # both are slow to import, and the phone has neither
    DataFrame, Figure = "DataFrame", "Figure"

Blocks = Iterable[object]  # of the kinds in `views/blocks.py`
_TILE_COLUMNS = ("move", "tile", "best")
_FORMULA_SIGNS = tuple("=+-@\t\r\n\uff1d\uff0b\uff0d\uff20")  # the last four are full-width


class Displayed:
    """A result that prints as it does in the terminal, and draws itself in a notebook."""

    _view = _chart = ""

    def __init_subclass__(cls, view: str = "", chart: str = "") -> None:
        """`view` is the module and function in `views/results/` that describe it as blocks."""
        cls._view, cls._chart = view or cls._view, chart or cls._chart
        for name in ("to_dict", "table"):  # its data is the same in every language
            if callable(method := vars(cls).get(name)):
                setattr(cls, name, speaking("en")(method))

    def _blocks(self) -> Blocks:
        return resolve_name(f"advisor.views.results.{self._view}")(self)

    def __str__(self) -> str:
        from advisor.views.terminal import plain_text

        return plain_text(self._blocks())

    def _repr_html_(self) -> str:
        from advisor.views.html.render import sheet

        return str(sheet(self._blocks()))


class Charted(Displayed):
    """A result that also names its `chart`, a function in `views/charts.py`."""

    def plot(self) -> Figure:
        """Its chart, as a plotly figure."""
        return resolve_name(f"advisor.views.charts:{self._chart}")(self)


def frame(rows: Iterable[object], columns: list[str] | None = None) -> DataFrame:
    import pandas as pd

    return pd.DataFrame(list(rows), columns=columns)


def _as_text(value: object) -> object:
    is_formula = isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_SIGNS)
    return f"'{value}" if is_formula else value


def csv_text(table: DataFrame) -> str:
    """For a spreadsheet: text that it would run as a formula gets an apostrophe.

    It would also take 4-3 for a date, so each column of tiles is repeated at the end as 4|3.
    """
    names = [name for name in _TILE_COLUMNS if name in table]
    table = table.assign(**{f"{name}_text": table[name].str.replace("-", "|") for name in names})
    return str(table.map(_as_text).to_csv(index=False, lineterminator="\n"))
