"""Blocks as HTML, for a notebook, a page of the app or a file."""

from collections.abc import Iterable, Sequence
from urllib.parse import urlencode

from advisor.messages import direction, language
from advisor.views import blocks as kinds
from advisor.views.markup import Markup, card, explained, join, prose, style_sheet, tag


def _cell(cell: object) -> object:
    if isinstance(cell, kinds.Cell):
        return explained(_cell(cell.text), cell.remark) if cell.html is None else cell.html
    return cell if isinstance(cell, Markup) else prose(cell if isinstance(cell, str) else str(cell))


def _narrow(header: Sequence[object], row: Sequence[object]) -> list[object]:
    cells: list[object] = []
    for heading, cell in zip(header or [""] * len(row), row, strict=True):
        if isinstance(heading, kinds.Under):
            cells[-1] = explained(cells[-1], _cell(cell))
        elif not isinstance(heading, kinds.Wide):
            cells.append(_cell(cell))
    return cells


def _table(table: kinds.Table) -> Markup:
    names = (tag("th", name, scope="col") for name in _narrow(table.header, table.header))
    body = (
        tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in cells))
        for first, *cells in (_narrow(table.header, row) for row in table.rows)
    )
    head, look = tag("thead", tag("tr", names)), "worded" * (table.look == "worded")
    drawn = tag(f"table.figures.{look}", head, tag("tbody", body), aria_label=table.title or None)
    return tag("div.grid", drawn) if table.look == "grid" else drawn


def _block(block: object, is_open: bool) -> object:
    match block:
        case Markup():
            return block
        case str():
            return tag("p", prose(block))
        case kinds.Text(text, look="record"):
            return tag("pre", text)
        case kinds.Text(text, lead, look):
            words = (tag("b", prose(lead)), " ") if lead else None, prose(text)
            return tag(f"p.{look}", words, role="alert" if look == "warning" else None)
        case kinds.Items(lines, is_numbered):
            return tag("ol" if is_numbered else "ul", (tag("li", prose(line)) for line in lines))
        case kinds.Table():
            return _table(block)
        case kinds.Picture(draw):
            return to_html([draw()])
        case kinds.Chart(instead=instead):
            return to_html(instead, is_open)
        case kinds.Fold(title, blocks, name) if not is_open:
            content, summary = to_html(blocks), tag("summary", prose(title))
            return content and tag("details", summary, content, data_id=name or None)
        case kinds.Section(title, blocks) | kinds.Fold(title, blocks):
            return card(title, to_html(blocks, is_open))
        case kinds.Link(page, parameters, label, remark, is_primary):
            address, kind = f"{page}?{urlencode(parameters)}", "primary" * is_primary
            return tag(f"a.btn.{kind}", explained(label, remark), href=address, data_page=page)
    raise TypeError(f"{type(block).__name__} is not a block")


def to_html(blocks: kinds.Blocks, is_open: bool = False) -> Markup:
    """For an element of class `znif`. If `is_open`, nothing is folded, as for printing."""
    return join(_block(block, is_open) for block in kinds.flattened(blocks))


def sheet(blocks: kinds.Blocks) -> Markup:
    """With its style, as a notebook needs it."""
    content = tag("div.znif.sheet", to_html(blocks), dir=direction())
    return join(tag("style", Markup(style_sheet())), content)


def document(title: str, sheets: Iterable[kinds.Blocks]) -> str:
    """A page that needs no other file, script or network. Each sheet is printed on its own."""
    meta = Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width">')
    style = tag("style", Markup(style_sheet() + style_sheet("document.css")))
    head = tag("head", meta, tag("title", title), style)
    body = tag("body", (tag("section.znif.sheet", to_html(each, is_open=True)) for each in sheets))
    page = tag("html", head, body, lang=language.get(), dir=direction())
    return f"<!doctype html>\n{page}\n"
