"""A photograph's reading as a record."""

from advisor.photo.reading import PhotoReading
from advisor.records import write
from advisor.records.game import Comment
from advisor.views.words.photo import guess_sentences, next_sentence


def photo_text(reading: PhotoReading) -> str:
    remarks = *reading.doubts, *guess_sentences(reading), next_sentence(reading)
    entry = reading.game.rounds[0].with_notes(comments=tuple(Comment(0, text) for text in remarks))
    return write(reading.game.with_round(0, entry)).rstrip("\n")
