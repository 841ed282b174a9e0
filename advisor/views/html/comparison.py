"""Two moves side by side, as HTML."""

from collections.abc import Sequence

from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.explanation.lines import Line
from advisor.views.html.advice import factors_table, figures_table, move_html
from advisor.views.html.proof import proof_html
from advisor.views.html.sheet import on_request, sheet
from advisor.views.html.table import table_html
from advisor.views.markup import Markup, join, prose, tag
from advisor.views.svg.holdings import chance_words, holdings_svg
from advisor.views.svg.tile import tile_svg
from advisor.views.words.advice import endings_in, supposing_line
from advisor.views.words.comparison import further_hinge_line
from advisor.views.words.lines import (
    LEDGER_TITLE,
    example_plays,
    example_title,
    ledger_rows,
    likely_line,
    reply_words,
)
from advisor.views.words.names import move_words, percent, signed
from advisor.views.words.position import turn_line


def sentences_html(comparison: Comparison) -> Markup:
    verdict, *rest = comparison.sentences
    return join(tag("p", tag("b", prose(verdict))), list_html(rest))


def outlook_html(comparison: Comparison) -> Markup:
    """What follows the sentences where there is no proof: the hinge, and one likely line."""
    position, lines = comparison.advice.position, comparison.lines
    likely = likely_line(position, lines[comparison.better]) if lines else None
    return join(tag("p", prose(line)) for line in (further_hinge_line(comparison), likely) if line)


def list_html(lines: Sequence[str]) -> Markup | None:
    return tag("ul", (tag("li", prose(line)) for line in lines)) if lines else None


def ledger_table(comparison: Comparison) -> Markup | None:
    if not comparison.ledger:
        return None
    rows = (
        [name, signed(first, 2), signed(second, 2), tag("b", signed(first - second, 2))]
        for name, first, second in ledger_rows(comparison)
    )
    headings = ["Points", *map(str, comparison.moves), "Gap"]
    return figures_table(headings, rows, LEDGER_TITLE)


def line_html(line: Line) -> Markup:
    """The likely replies to a move, and its example rounds."""
    turns = [
        f"{turn.seat.title()}: {', '.join(map(reply_words, turn.replies))}"
        for turn in line.turns
        if turn.replies
    ]
    examples = (
        tag(
            "details",
            tag("summary", f"An example round: {example_title(example).lower()}"),
            tag("p", example_plays(example), ". ", turn_line(example.position)),
            table_html(example.position),
        )
        for example in line.examples
    )
    likeliest = (
        " Each seat's likeliest replies, if the first reply above is played:" if turns else ""
    )
    return join(
        tag("p", tag("b", f"After {move_words(line.move)}."), likeliest), list_html(turns), examples
    )


def endings_table(comparison: Comparison) -> Markup | None:
    """How the round ends after each move; None without a simulation."""
    moves = comparison.moves
    if not comparison.advice.estimates:
        return None
    rows = [
        [name, *(percent(getattr(move.endings, key)) for move in moves)]
        for key, name in endings_in(comparison.advice.position.rules).items()
    ]
    rows.append(
        ["We win the match", *(percent(comparison.advice.simulated(move).win, 1) for move in moves)]
    )
    return figures_table(["How it ends", *map(move_html, moves)], rows, "How the round ends")


def replies_html(comparison: Comparison) -> Markup | None:
    """For each move, the unseen tiles that would score after it; None if no play scores."""
    if not comparison.advice.position.rules.scores_plays:
        return None
    holder, tables = comparison.next_seat.title(), []
    for move, replies in zip(comparison.moves, comparison.replies, strict=True):
        rows = [
            [tile_svg(reply.tile, size=19), f"+{reply.points}", chance_words(reply.chance)]
            for reply in replies
        ]
        headings = [f"After {move}", "Scores", f"{holder} holds it"]
        table = figures_table(headings, rows, f"Replies to {move}")
        tables.append(table if rows else tag("p", f"After {move}, no unseen tile scores."))
    return join(tables)


def comparison_html(comparison: Comparison) -> Markup:
    advice, moves, replies = comparison.advice, comparison.moves, replies_html(comparison)
    return sheet(
        advice.position,
        tag("p", supposing_line(advice)) if advice.before else None,
        sentences_html(comparison),
        proof_html(comparison, comparison.proof) if comparison.proof else outlook_html(comparison),
        on_request(LEDGER_TITLE, ledger_table(comparison)) if comparison.ledger else None,
        on_request("Behind the figures", list_html(comparison.notes)) if comparison.notes else None,
        on_request("How it goes on", map(line_html, comparison.lines))
        if comparison.lines
        else None,
        on_request("How it ends", endings_table(comparison)) if comparison.lines else None,
        on_request("Replies that would score", replies) if replies else None,
        on_request("The heuristic's factors", factors_table(advice.position, *moves)),
        on_request("Who holds what", holdings_svg(advice.holdings, advice.unread_holdings)),
    )
