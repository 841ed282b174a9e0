"""A photograph's reading: the marked photographs, and the game as a record."""

from advisor.photo.reading import PhotoReading
from advisor.records import write
from advisor.records.game import Comment
from advisor.views.blocks import Blocks, Picture, Text
from advisor.views.svg.photo import photo_svg
from advisor.views.words.photo import guess_sentences, next_sentence


def photo_blocks(reading: PhotoReading) -> Blocks:
    remarks = *reading.doubts, *guess_sentences(reading), next_sentence(reading)
    entry = reading.game.rounds[0].with_notes(comments=tuple(Comment(0, text) for text in remarks))
    yield Picture(lambda: [photo_svg(reading, index) for index in range(len(reading.pictures))])
    yield Text(write(reading.game.with_round(0, entry)).rstrip("\n"), look="record")
