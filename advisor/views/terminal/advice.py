"""Advice for a terminal."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from advisor.analysis.advice import Advice
from advisor.analysis.ranked_move import RankedMove
from advisor.analysis.weights import switched_off
from advisor.game.position import Position
from advisor.views.terminal.layout import BLANK_LINE, plain_text, table
from advisor.views.terminal.position import position_text
from advisor.views.words.advice import (
    disagreements,
    endings_in,
    headline,
    method_line,
    ranking_value,
    supposing_line,
)
from advisor.views.words.beliefs import reading_changes
from advisor.views.words.comparison import main_reason_line
from advisor.views.words.factors import factors_in, off_lines
from advisor.views.words.names import end_words, percent, signed
from advisor.views.words.styles import against_line, style_lines

_MOVES_ACROSS = 6  # fit in 80 columns beside the factors' names


def _move_row(advice: Advice, move: RankedMove) -> list[object]:
    row: list[object] = [
        move.move + "".join(f"/{arm}" for arm in move.arms[1:]),
        "" if move.matches is None else end_words(move),
    ]
    if advice.position.rules.scores_plays:
        row += [move.count, "void" if advice.position.round.void_points(move) else move.points]
    if values := move.simulated:
        gap = f"{values.behind:.2f} ±{values.behind_stderr:.2f}"
        if advice.rank == "win":
            gap = f"{percent(values.win_behind, 1)} ±{100 * values.win_behind_stderr:.1f}"
        gap += " ~" if values.close else "  "
        expected = f"{signed(values.expected, 2)} ±{values.stderr:.2f}"
        row += [expected, "" if move is advice.best else gap, percent(values.win, 1)]
    return [*row, f"{move.heuristic:.0f}"]


def factors_text(position: Position, moves: Sequence[RankedMove]) -> RenderableType:
    def cell(move: RankedMove, key: str) -> object:
        return "off" if key in switched_off(position, move) else round(move.factors[key])

    rows = [
        [f"{factor.name} ({key})", *(cell(move, key) for move in moves)]
        for key, factor in factors_in(position.rules).items()
    ]
    total = ["Sum", *(round(move.heuristic) for move in moves)]
    grid = table("The heuristic", ["Factor", *(m.move for m in moves)], [*rows, total])
    return Group(grid, *(Text(line, "dim") for line in off_lines(position, moves)))


def moves_text(advice: Advice) -> RenderableType:
    simulated = ["Expected", "Behind", "Win"] if advice.estimates else []
    rows = (_move_row(advice, move) for move in advice.moves)
    scores = ["Count", "Points"] * advice.position.rules.scores_plays
    moves = table("Moves", ["Move", "On", *scores, *simulated, "Heuristic"], rows)
    key = Text("± is one standard error; ~ is too close to call.", "dim")
    return Group(moves, key) if advice.estimates else moves


def _outlook_text(advice: Advice) -> RenderableType:
    """How often the next player scores or is stuck after each move, and how the round ends."""
    position = advice.position
    who = position.rules.seats_after(position.seat)[0].title()
    stuck = "draws" if position.round.draws_remain else "passes"
    has_scores, endings = position.rules.scores_plays, endings_in(position.rules, is_short=True)
    rows = []
    for move in advice.moves:
        values = advice.simulated(move)
        chances = [values.reply.scores] * has_scores + [values.reply.stuck]
        chances += [getattr(values.endings, key) for key in endings]
        rows.append([move, *map(percent, chances)])
    header = ["Move", *[f"{who} scores"] * has_scores, f"{who} {stuck}", *endings.values()]
    return table("The next turn, and how the round ends", header, rows)


def _what_if_text(advice: Advice, before: Advice) -> RenderableType:
    def standing(each: Advice, move: RankedMove) -> list[str]:
        return [str(each.moves.index(move) + 1), ranking_value(each, move)]

    rows = ([move, *standing(before, move), *standing(advice, move)] for move in advice.moves)
    return table("What if", ["Move", "Rank before", "Value", "Rank after", "Value"], rows)


def advice_text(advice: Advice) -> RenderableType:
    lines = [supposing_line(advice), main_reason_line(advice), *disagreements(advice)]
    lines += [against_line(advice), *style_lines(advice)]
    parts: list[RenderableType] = [Text(headline(advice), "bold"), *map(Text, filter(None, lines))]
    parts += [BLANK_LINE, position_text(advice.position)]
    if advice.moves:
        parts += [_what_if_text(advice, advice.before)] if advice.before else []
        parts.append(moves_text(advice))
        parts += [_outlook_text(advice)] if advice.estimates else []
        for first in range(0, len(advice.moves), _MOVES_ACROSS):
            parts.append(factors_text(advice.position, advice.moves[first:][:_MOVES_ACROSS]))
    parts += [BLANK_LINE, *map(Text, [method_line(advice), *reading_changes(advice)])]
    return Group(*parts)


def _plain_advice(advice: Advice) -> str:
    return plain_text(advice_text(advice), advice.position.warnings)
