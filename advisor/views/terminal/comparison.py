"""Two moves side by side, for a terminal."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from advisor.analysis.advice import Advice
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.explanation.lines import Line
from advisor.analysis.explanation.proof import Case, Proof
from advisor.analysis.ranked_move import Simulated
from advisor.views.terminal.advice import factors_text
from advisor.views.terminal.layout import BLANK_LINE, bullets, plain_text, table
from advisor.views.words.advice import endings_in, method_line, supposing_line
from advisor.views.words.comparison import further_hinge_line
from advisor.views.words.lines import (
    LEDGER_TITLE,
    LIKELIEST_REPLIES,
    example_line,
    example_plays,
    example_title,
    hands_line,
    ledger_rows,
    likely_line,
    reply_words,
)
from advisor.views.words.names import chance, move_words, percent, signed
from advisor.views.words.position import rules_line, turn_line
from advisor.views.words.proof import assumption_line, case_name, proof_title, result_words


def _quantile(move: Simulated, share: float) -> int:
    below, points = 0.0, 0
    for points, part in move.spread.items():
        below += part
        if below >= share:
            return points
    return points


def _ledger(comparison: Comparison) -> RenderableType:
    rows = [
        [name, signed(first, 2), signed(second, 2), signed(first - second, 2)]
        for name, first, second in ledger_rows(comparison)
    ]
    return table(LEDGER_TITLE, ["", *map(str, comparison.moves), "Gap"], rows)


def _outcome_column(move: Simulated, endings: Iterable[str]) -> list[str]:
    spread = f"{_quantile(move, 0.1):+} to {_quantile(move, 0.9):+}"
    return [*(percent(getattr(move.endings, key)) for key in endings), spread, percent(move.win, 1)]


def _outcomes(comparison: Comparison) -> RenderableType:
    endings = endings_in(comparison.advice.position.rules)
    labels = [*endings.values(), "8 rounds in 10 end at", "We win the match"]
    columns = (_outcome_column(comparison.advice.simulated(m), endings) for m in comparison.moves)
    rows = zip(labels, *columns, strict=True)
    return table("How it ends", ["", *map(str, comparison.moves)], rows)


def _line(comparison: Comparison, line: Line) -> RenderableType:
    stuck = "Draws" if comparison.advice.position.round.draws_remain else "Passes"
    has_scores = comparison.advice.position.rules.scores_plays
    rows = [
        [
            turn.seat.title(),
            *[percent(turn.scores)] * has_scores,
            percent(turn.stuck),
            ", ".join(map(reply_words, turn.replies)),
        ]
        for turn in line.turns
    ]
    title = f"How it goes on after {move_words(line.move)}"
    header = ["Seat", *["Scores"] * has_scores, stuck, LIKELIEST_REPLIES]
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


def _cases(comparison: Comparison, proof: Proof) -> RenderableType:
    def cells(case: Case) -> list[object]:
        results = (result_words(result, comparison.measure) for result in case.results)
        figures = [f"{result} ({span})" if span else result for result, span in results]
        return [case_name(case), case.deals, chance(case.chance), *figures]

    title, assumed = proof_title(proof), Text(assumption_line(proof), "dim")
    if proof.deals == 1:
        return Group(BLANK_LINE, Text(title, "bold"), assumed)
    header = ["Case", "Deals", "Chance", *map(str, comparison.moves)]
    return Group(table(title, header, map(cells, proof.cases)), assumed)


def _case_lines(comparison: Comparison, case: Case, moves: slice) -> RenderableType:
    """One deal of the case, played out after each of these moves."""
    grid = Table.grid(padding=(0, 2))
    for result in case.results[moves]:
        figure, span = result_words(result, comparison.measure)
        label = f"{result.move}" if span else f"{result.move}: {figure}"
        grid.add_row(Text(label, "bold"), Text(example_line(result.line)))
    grid.columns[0].no_wrap = True
    hands = hands_line(case.results[0].line)
    return Group(Text(f"For example: {hands}" if case.deals > 1 else hands), grid)


def _opening(comparison: Comparison, *more: str | None) -> list[RenderableType]:
    verdict, *rest = comparison.sentences
    parts: list[RenderableType] = [Text(x) for x in [supposing_line(comparison.advice)] if x]
    rest += filter(None, more)
    return [*parts, Text(verdict, "bold"), *([bullets(rest)] if rest else [])]


def comparison_text(comparison: Comparison) -> RenderableType:
    """For one screen: the verdict, the reasons, the hinge or the proof, and one line."""
    position, proof, better = comparison.advice.position, comparison.proof, comparison.better
    parts = _opening(comparison, further_hinge_line(comparison))
    if proof:
        moves = slice(None) if proof.deals == 1 else slice(better, better + 1)
        parts += [_cases(comparison, proof), _case_lines(comparison, proof.cases[0], moves)]
    elif comparison.lines and (line := likely_line(position, comparison.lines[better])):
        parts += [BLANK_LINE, Text(line)]
    return Group(*parts, BLANK_LINE, Text(f"{rules_line(position.rules)}.", "dim"))


def whole_comparison_text(comparison: Comparison) -> RenderableType:
    advice, parts = comparison.advice, _opening(comparison)
    if proof := comparison.proof:
        parts.append(_cases(comparison, proof))
        for case in proof.cases:
            parts += [BLANK_LINE, Text(case_name(case), "bold")] if case.conditions else []
            parts.append(_case_lines(comparison, case, slice(None)))
    if comparison.notes:
        parts += [BLANK_LINE, Text("Behind the figures", "bold"), bullets(comparison.notes)]
    if comparison.ledger:
        parts.append(_ledger(comparison))
    if comparison.lines:
        parts.append(_outcomes(comparison))
        parts += (_line(comparison, line) for line in comparison.lines if line.turns)
    parts.append(factors_text(advice.position, comparison.moves))
    parts += _scoring_replies(comparison) if advice.position.rules.scores_plays else ()
    parts.append(_holdings(advice))
    parts += [BLANK_LINE, Text(method_line(advice)), Text(rules_line(advice.position.rules))]
    return Group(*parts)


def _plain_comparison(comparison: Comparison) -> str:
    return plain_text(comparison_text(comparison), comparison.advice.position.warnings)
