"""The blocks of a advice."""

from advisor.analysis.advice import Advice
from advisor.views.blocks import Block
from advisor.views.html import advice as html
from advisor.views.terminal import advice as terminal


def advice_blocks(result: Advice) -> list[Block]:
    return [Block(lambda: terminal._plain_advice(result), lambda: html.advice_html(result))]
