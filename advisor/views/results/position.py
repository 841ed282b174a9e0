"""The blocks of a position."""

from advisor.game.position import Position
from advisor.views.blocks import Block
from advisor.views.html import position as html
from advisor.views.terminal import position as terminal


def position_blocks(result: Position) -> list[Block]:
    return [Block(lambda: terminal._plain_position(result), lambda: html.position_html(result))]
