"""A position in a notebook."""

from advisor.game.position import Position
from advisor.views.html.sheet import sheet
from advisor.views.html.table import held_html, table_html
from advisor.views.markup import Markup, tag
from advisor.views.words.position import rules_line, turn_line


def position_html(position: Position) -> Markup:
    lines = f"{turn_line(position)} {rules_line(position.rules)}."
    return sheet(position, table_html(position), held_html(position), tag("p", lines))
