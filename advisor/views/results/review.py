"""The blocks of a review."""

from advisor.analysis.review.reviewer import Review
from advisor.views.blocks import Block
from advisor.views.html import review as html
from advisor.views.terminal import review as terminal


def review_blocks(result: Review) -> list[Block]:
    return [Block(lambda: terminal._plain_review(result), lambda: html.review_html(result))]
