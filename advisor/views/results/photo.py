"""The blocks of a photo."""

from advisor.photo.reading import PhotoReading
from advisor.views.blocks import Block
from advisor.views.html import photo as html
from advisor.views.terminal import photo as terminal


def photo_blocks(result: PhotoReading) -> list[Block]:
    return [Block(lambda: terminal.photo_text(result), lambda: html.photo_html(result))]
