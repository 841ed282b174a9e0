"""How positions and results show themselves in a notebook."""

from typing import TYPE_CHECKING, Any

from advisor.analysis.advice import Advice
from advisor.game.position import Position
from advisor.views import words
from advisor.views.advice_html import moves_table
from advisor.views.figures import advice_figure
from advisor.views.markup import Markup, join, style_sheet, tag
from advisor.views.table_html import table_html
from advisor.views.tile_svg import tile_svg

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["advice_figure", "advice_frame", "advice_html", "position_html"]


def _sheet(*content: Any) -> Markup:
    return join(tag("style", Markup(style_sheet())), tag("div.znif.sheet", *content))


def _hand(position: Position) -> Markup:
    return tag("div.held", (tile_svg(tile, upright=True, size=28) for tile in position.hand))


def position_html(position: Position) -> Markup:
    lines = f"{words.turn_line(position)} {words.rules_line(position.rules)}."
    return _sheet(table_html(position), _hand(position), tag("p", lines))


def advice_html(advice: Advice) -> Markup:
    return _sheet(
        tag("p", tag("b", words.headline(advice))),
        table_html(advice.position, advice.best.action if advice.best else None),
        _hand(advice.position),
        moves_table(advice) if advice.moves else None,
        (tag("p", note) for note in words.notes(advice)),
    )


def advice_frame(advice: Advice) -> "DataFrame":
    """A row for each move, best first: the keys of its JSON, with parts and factors spread out."""
    from pandas import DataFrame

    rows = []
    for move in advice.moves:
        row = move.to_dict()
        parts, factors = row.pop("parts") or dict.fromkeys(words.PARTS), row.pop("factors")
        rows.append(row | parts | factors)
    return DataFrame(rows, columns=None if rows else ["move"])
