"""The blocks of a comparison."""

from advisor.analysis.explanation.comparison import Comparison
from advisor.views.blocks import Block
from advisor.views.html import comparison as html
from advisor.views.terminal import comparison as terminal


def comparison_blocks(result: Comparison) -> list[Block]:
    return [Block(lambda: terminal._plain_comparison(result), lambda: html.comparison_html(result))]
