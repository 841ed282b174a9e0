"""Blocks for a terminal. Text goes in as plain text, never as rich's markup."""

import io
from collections.abc import Iterable, Iterator, Sequence

from markupsafe import Markup
from rich import box, table, text
from rich.console import Console, Group, RenderableType

from advisor.messages import shown
from advisor.views import blocks as kinds
from advisor.views.blocks import Blocks, Cell, Fold, Section, Table, Text, flattened

_BLANK = text.Text()
_PLAIN_WIDTH = 80
_GRID_COLUMNS = 6  # fit in that width beside their labels


def _cell(cell: object) -> text.Text:
    parts = cell[:2] if isinstance(cell, Cell) else [cell]
    return text.Text(" ".join(map(shown, parts)).strip())


def _labelled(rows: Iterable[Sequence[object]], gap: int, style: str = "") -> RenderableType:
    """Short labels, and beside them a text that wraps."""
    grid = table.Table.grid(padding=(0, gap))
    for *labels, value in rows:
        grid.add_row(*(text.Text(shown(label), style) for label in labels), _cell(value))
    for column in grid.columns[:-1]:
        column.no_wrap = True
    return grid


def _figures(block: Table) -> Iterator[RenderableType]:
    rows, others = list(block.rows), range(1, len(block.header))
    across = _GRID_COLUMNS if block.look == "grid" else len(others)
    for first in others[::across]:
        columns = (0, *others[first - 1 :][:across])
        grid = table.Table(
            box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True
        )
        for index in columns:
            is_text = index == 0 or (block.look == "worded" and index == columns[-1])
            heading = _cell(block.header[index])
            grid.add_column(heading, justify="left" if is_text else "right", overflow="fold")
        for row in rows:
            grid.add_row(*(_cell(row[index]) for index in columns))
        yield from (grid,) if first == 1 else (_BLANK, grid)


def _printed(blocks: Blocks) -> Iterator[object]:
    for block in flattened(blocks):
        match block:
            case kinds.Picture() | kinds.Chart():
                yield from _printed(block.instead)
            case Markup() | Fold(is_printed=False) | Text(look="warning"):
                pass
            case _:
                yield block


def _parts(blocks: Blocks, title: str = "") -> Iterator[RenderableType]:
    """A title is left out where the first block has one of its own."""
    printed = list(_printed(blocks))
    is_titled = any(isinstance(b, Table | Section | Fold) and b.title for b in printed[:1])
    if title and not is_titled:
        yield text.Text(shown(title), "bold")
    for index, block in enumerate(printed):
        is_note = isinstance(block, Text) and block.look == "note"
        if index and isinstance(printed[index - 1], Table) and not is_note:
            yield _BLANK
        match block:
            case str():
                yield text.Text(shown(block))
            case Text(words, look="record"):
                yield text.Text(words or "", no_wrap=True, overflow="ignore")
            case Text(words, lead):
                whole = " ".join(map(shown, filter(None, (lead, words))))
                line = text.Text(whole, "dim" if is_note else "")
                line.stylize("bold", 0, len(shown(lead)))
                yield line
            case kinds.Items(lines, is_numbered):
                marks = (f"{number}." if is_numbered else "-" for number in range(1, 1000))
                yield _labelled(zip(marks, lines, strict=False), 1)
            case Table():
                yield from (_BLANK, text.Text(shown(block.title), "bold")) if block.title else ()
                yield from _figures(block) if block.header else [_labelled(block.rows, 2, "dim")]
            case Section() | Fold():
                yield from (_BLANK, *_parts(block.blocks, block.title), _BLANK)


def rendered(blocks: Blocks) -> RenderableType:
    """Without the warnings, which a command writes to standard error."""
    parts: list[RenderableType] = []
    for part in _parts(blocks):
        if part is not _BLANK or (parts and parts[-1] is not _BLANK):
            parts.append(part)
    return Group(*(parts[:-1] if parts and parts[-1] is _BLANK else parts))


def plain_text(blocks: Blocks) -> str:
    """What a terminal would show, with the warnings and without colours."""
    blocks, written = list(flattened(blocks)), io.StringIO()
    console = Console(file=written, width=_PLAIN_WIDTH, color_system=None, force_jupyter=False)
    console.print(rendered(blocks), highlight=False, crop=False)
    warnings = [f"{b.lead} {b.text}" for b in blocks if isinstance(b, Text) and b.look == "warning"]
    return "\n".join([*warnings, *map(str.rstrip, written.getvalue().splitlines())])
