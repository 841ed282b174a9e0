"""Two moves side by side, for a terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from advisor.analysis.advice import Advice
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.explanation.lines import Line
from advisor.analysis.ranked_move import Simulated
from advisor.display import as_text
from advisor.views.terminal.advice import factors_text
from advisor.views.terminal.layout import BLANK_LINE, bullets, plain_text, table
from advisor.views.words.advice import ENDINGS, method_line, supposing_line
from advisor.views.words.lines import (
    LIKELIEST_REPLIES,
    example_plays,
    example_title,
    ledger_rows,
    ledger_title,
    reply_words,
)
from advisor.views.words.names import move_words, percent, signed
from advisor.views.words.position import rules_line, turn_line


def _quantile(move: Simulated, share: float) -> int:
    below, points = 0.0, 0
    for points, chance in move.spread.items():
        below += chance
        if below >= share:
            return points
    return points


def _ledger(comparison: Comparison) -> RenderableType:
    rows = [
        [name, signed(first, 2), signed(second, 2), signed(first - second, 2)]
        for name, first, second in ledger_rows(comparison)
    ]
    return table(ledger_title(comparison), ["", *map(str, comparison.moves), "Gap"], rows)


def _outcome_column(move: Simulated) -> list[str]:
    spread = f"{_quantile(move, 0.1):+} to {_quantile(move, 0.9):+}"
    return [*map(percent, move.endings), spread, percent(move.win, 1)]


def _outcomes(comparison: Comparison) -> RenderableType:
    labels = [*ENDINGS.values(), "8 rounds in 10 end at", "We win the match"]
    columns = (_outcome_column(comparison.advice.simulated(move)) for move in comparison.moves)
    rows = zip(labels, *columns, strict=True)
    return table("How it ends", ["", *map(str, comparison.moves)], rows)


def _line(comparison: Comparison, line: Line) -> RenderableType:
    stuck = "Draws" if comparison.advice.position.round.draws_remain else "Passes"
    rows = [
        [
            turn.seat.title(),
            percent(turn.scores),
            percent(turn.stuck),
            ", ".join(map(reply_words, turn.replies)),
        ]
        for turn in line.turns
    ]
    title = f"How it goes on after {move_words(line.move)}"
    header = ["Seat", "Scores", stuck, LIKELIEST_REPLIES]
    examples = Table.grid(padding=(0, 2))
    for example in line.examples:
        plays = f"{example_plays(example)}. {turn_line(example.position)}"
        examples.add_row(Text(example_title(example), "dim"), Text(plays))
    examples.columns[0].no_wrap = True
    return Group(table(title, header, rows, ends_in_text=True), BLANK_LINE, examples)


def _scoring_replies(comparison: Comparison) -> Iterator[RenderableType]:
    holder = f"{comparison.next_seat.title()} holds it"
    for move, replies in zip(comparison.moves, comparison.replies, strict=True):
        if replies:
            cells = [(reply.tile, reply.points, percent(reply.chance)) for reply in replies]
            yield table(f"Tiles that score after {move}", ["Tile", "Points", holder], cells)
        else:
            yield Group(BLANK_LINE, Text(f"No unseen tile scores after {move}."))


def _holdings(advice: Advice) -> RenderableType:
    places = [place.capitalize() for place in next(iter(advice.holdings.values()))]
    held = ([tile, *map(percent, chances.values())] for tile, chances in advice.holdings.items())
    return table("Who holds what", ["Tile", *places], held)


def comparison_text(comparison: Comparison) -> RenderableType:
    advice, (verdict, *rest) = comparison.advice, comparison.sentences
    parts: list[RenderableType] = [Text(line) for line in [supposing_line(advice)] if line]
    parts += [Text(verdict, "bold"), bullets(rest)]
    if comparison.notes:
        parts += [BLANK_LINE, Text("Behind the figures", "bold"), bullets(comparison.notes)]
    if comparison.ledger:
        parts.append(_ledger(comparison))
    if comparison.lines:
        parts.append(_outcomes(comparison))
        parts += (_line(comparison, line) for line in comparison.lines if line.turns)
    parts += [factors_text(comparison.moves), *_scoring_replies(comparison), _holdings(advice)]
    parts += [BLANK_LINE, Text(method_line(advice)), Text(rules_line(advice.position.rules))]
    return Group(*parts)


@as_text.register(Comparison)
def _plain_comparison(comparison: Comparison) -> str:
    return plain_text(comparison_text(comparison), comparison.advice.position.warnings)
