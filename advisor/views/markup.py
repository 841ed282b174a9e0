"""HTML and SVG built from values. Anything that is not already `Markup` is escaped."""

import re
from collections.abc import Iterable
from importlib import resources

from markupsafe import Markup, escape

from advisor.messages import said_again, shown, unmarked

_VOID = ("input", "br")
_COPIED = ("textarea", "pre")  # their text is a record, which must have no marks of direction
_TILE_NAME = re.compile(r"(\b[0-6]-[0-6][LRUD]?\b)")


def style_sheet(name: str = "style.css") -> str:
    """The CSS for this package's HTML, which applies inside an element of class `znif`."""
    return (resources.files("advisor.views.html") / name).read_text(encoding="utf-8")


def join(*children: object) -> Markup:
    """The children in a row. Iterables are flattened; None and False are left out."""
    parts: list[str] = []
    for child in children:
        if child is None or child is False:
            continue
        if isinstance(child, Iterable) and not isinstance(child, str):
            parts.append(join(*child))
        else:
            parts.append(child if isinstance(child, Markup) else escape(shown(child)))
    return Markup("".join(parts))


def prose(text: object) -> object:
    """Text in which no line breaks at the dash of a tile. Markup is left as it is."""
    if isinstance(text, Markup) or not isinstance(text, str):
        return text
    return Markup(_TILE_NAME.sub(r'<span class="tile-name">\1</span>', str(join(text)))) or None


def tag(selector: str, *children: object, **attributes: object) -> Markup:
    """An element, as in `tag("p.note", "text", aria_live="polite")`.

    An attribute that is None or False is left out, and one that is True has no value.
    """
    name, *classes = selector.split(".")
    written = f' class="{escape(" ".join(filter(None, classes)))}"' if any(classes) else ""
    for key, value in attributes.items():
        if value is None or value is False:
            continue
        text = "" if value is True else f"{value:.4g}" if isinstance(value, float) else value
        written += f' {key.rstrip("_").replace("_", "-")}="{escape(said_again(text))}"'
    if name in _VOID:
        return Markup(f"<{name}{written}>")
    content = unmarked(join(*children)) if name in _COPIED else join(*children)
    return Markup(f"<{name}{written}>{content}</{name}>")


def card(title: str, *content: object, **attributes: object) -> Markup:
    return tag("section.card", tag("h2", prose(title)) if title else None, *content, **attributes)


def explained(figure: object, remark: object) -> Markup:
    """With a remark under it, in small print."""
    return join(figure, tag("small", prose(remark)) if remark else None)
