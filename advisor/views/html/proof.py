"""The proof of a small ending, as HTML."""

from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.explanation.examples import Example
from advisor.analysis.explanation.proof import Proof
from advisor.views.html.advice import explained, figures_table
from advisor.views.html.sheet import on_request
from advisor.views.html.table import table_html
from advisor.views.markup import Markup, join, prose, tag
from advisor.views.words.lines import example_line, hands_line
from advisor.views.words.names import chance
from advisor.views.words.proof import (
    assumption_line,
    case_name,
    case_size,
    proof_title,
    result_words,
)


def cases_html(comparison: Comparison, proof: Proof) -> Markup:
    """Each case with its chance and each move's result, and what those assume."""
    rows = (
        [
            explained(
                prose(case_name(case)),
                f"{chance(case.chance)}, {case_size(case)}" if proof.deals > 1 else "",
            ),
            *(explained(*result_words(result, proof.rank)) for result in case.results),
        ]
        for case in proof.cases
    )
    moves = (prose(str(move)) for move in comparison.moves)
    table = figures_table(["Case", *moves], rows, proof_title(proof))
    return join(table, tag("p", tag("small", assumption_line(proof))))


def _line_html(line: Example) -> Markup:
    return join(tag("p", prose(example_line(line))), table_html(line.position))


def proof_html(comparison: Comparison, proof: Proof) -> Markup:
    """With every line, for a page that has no buttons."""
    lines = (
        on_request(
            f"The lines: {case_name(case)}",
            tag("p", prose(hands_line(case.results[0].line))),
            (_line_html(result.line) for result in case.results),
        )
        for case in proof.cases
    )
    return join(tag("p", tag("b", proof_title(proof))), cases_html(comparison, proof), lines)
