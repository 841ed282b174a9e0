"""A position for a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from advisor.game.layout import Chain
from advisor.game.position import Position
from advisor.records.snapshot import Ends
from advisor.records.writer import ends_lines, write_styles
from advisor.views.terminal.layout import plain_text
from advisor.views.words.names import seat_name
from advisor.views.words.position import count_as_sum, rules_line, score_line, turn_line


def _chain(position: Position, chain: Chain) -> str:
    spinner = position.round.layout.spinner
    return " ".join(f"{{{a}|{b}}}" if (a, b) == spinner else f"[{a}|{b}]" for a, b in chain)


def _facts(position: Position) -> Iterator[tuple[str, str]]:
    """Labelled with a record's keys, so that what is printed can be read again."""
    layout, ends = position.round.layout, position.open_ends
    yield "Title", position.title
    yield "Date", position.date
    yield "Names", ", ".join(f"{seat.title()} {name}" for seat, name in position.names.items())
    yield "Rules", rules_line(position.rules)
    yield "Round", str(position.round.number or "")
    yield "Seat", "" if position.seat == "bottom" else position.seat.title()
    yield "Line", _chain(position, layout.line)
    yield "Up", _chain(position, layout.up)
    yield "Down", _chain(position, layout.down)
    if not layout.line and not layout.is_empty:
        yield from (
            (key.title(), text) for key, text in ends_lines(Ends.of(layout, position.played))
        )
    else:
        yield "Spinner", str(layout.spinner or "")
    if isinstance(ends, dict):
        yield "Open", ", ".join(f"{arm} {number}" for arm, number in ends.items())
    has_count = position.rules.scores_plays and not layout.is_empty
    yield "Count", (count_as_sum(layout) or str(layout.count)) * has_count
    yield "Hand", " ".join(map(str, position.hand))
    sizes = [f"{seat_name(position, seat)} {size}" for seat, size in position.tiles.items()]
    if boneyard_size := position.round.table.boneyard_size:
        sizes.append(f"boneyard {boneyard_size}")
    yield "Tiles", ", ".join(sizes)
    lacks = {seat: " ".join(map(str, numbers)) for seat, numbers in position.lacks.items()}
    yield "Lacks", "; ".join(f"{seat.capitalize()} {text}" for seat, text in lacks.items() if text)
    yield "Styles", write_styles(tuple(position.styles.items())).capitalize()
    yield "Score", score_line(position)
    yield "Turn", turn_line(position)


def position_text(position: Position) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    for label, value in _facts(position):
        if value:
            grid.add_row(Text(label, "dim"), Text(value))
    return grid


def _plain_position(position: Position) -> str:
    return plain_text(position_text(position), position.warnings)
