"""The blocks of a habits."""

from advisor.study.habits.report import Habits
from advisor.views.blocks import Block
from advisor.views.html import habits as html
from advisor.views.terminal import habits as terminal


def habits_blocks(result: Habits) -> list[Block]:
    return [Block(lambda: terminal._plain_habits(result), lambda: html.habits_html(result))]
