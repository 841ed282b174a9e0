"""The frame in which a result shows itself in a notebook."""

from advisor.game.position import Position
from advisor.views.markup import Markup, join, style_sheet, tag
from advisor.views.words.position import heading_line


def sheet(position: Position | None, *content: object) -> Markup:
    heading, warned = (heading_line(position.heading), position.warnings) if position else ("", ())
    top = tag("p", tag("b", heading)) if heading else None
    warnings = [tag("p", tag("b", "Warning: "), text, role="alert") for text in warned]
    return join(tag("style", Markup(style_sheet())), tag("div.znif.sheet", top, warnings, *content))


def on_request(title: str, *content: object) -> Markup:
    return tag("details", tag("summary", title), *content)
