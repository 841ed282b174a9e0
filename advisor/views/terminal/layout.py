"""What all terminal output is built from. Text goes in as plain text, never as markup."""

import io
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

BLANK_LINE = Text()
_PLAIN_WIDTH = 80


def table(
    title: str, header: Sequence[str], rows: Iterable[Sequence[object]], ends_in_text: bool = False
) -> RenderableType:
    """The first column is a label; the others are aligned as numbers, or the last as text."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, name in enumerate(header):
        is_text = index == 0 or (ends_in_text and index == len(header) - 1)
        grid.add_column(Text(name), justify="left" if is_text else "right", overflow="fold")
    for row in rows:
        grid.add_row(*(Text(str(cell)) for cell in row))
    return Group(BLANK_LINE, Text(title, "bold"), grid)


def bullets(lines: Iterable[str]) -> RenderableType:
    grid = Table.grid(padding=(0, 1))
    for line in lines:
        grid.add_row(Text("-"), Text(line))
    return grid


def plain_text(output: RenderableType, warnings: Iterable[str] = ()) -> str:
    """What a terminal would show, without colours."""
    written = io.StringIO()
    console = Console(file=written, width=_PLAIN_WIDTH, color_system=None, force_jupyter=False)
    console.print(output, highlight=False)
    lines = [line.rstrip() for line in written.getvalue().splitlines()]
    return "\n".join([f"Warning: {warning}" for warning in warnings] + lines)
