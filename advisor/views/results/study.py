"""The blocks of a study."""

from advisor.study.arena.tournament import Tournament
from advisor.study.openings.explorer import Opening
from advisor.study.openings.results import OpeningStudy
from advisor.views.blocks import Block
from advisor.views.html import study as html
from advisor.views.terminal import study as terminal


def tournament_blocks(result: Tournament) -> list[Block]:
    return [Block(lambda: terminal._plain_tournament(result), lambda: html.tournament_html(result))]


def opening_blocks(result: Opening) -> list[Block]:
    return [Block(lambda: terminal._plain_opening(result), lambda: html.opening_html(result))]


def study_blocks(result: OpeningStudy) -> list[Block]:
    return [Block(lambda: terminal._plain_study(result), lambda: html.study_html(result))]
