"""A photograph's reading: what is doubtful or not shown, the marked pictures, and the record."""

import base64
import math

from advisor.messages import say
from advisor.photo.fitting.table import Doubt
from advisor.photo.reading import Corners, PhotoReading, Picture
from advisor.records import replay, write
from advisor.records.game import Comment
from advisor.text.grammar import listed
from advisor.views import blocks
from advisor.views.markup import Markup, tag
from advisor.views.svg.tile import GOLD, INK, label, svg

WIDTH = 1000
_SURE, _HELD = "#7dffb0", "#9fd4ff"


def doubt_sentences(reading: PhotoReading) -> tuple[str, ...]:
    sentences = []
    for doubt in Doubt:
        if tiles := [seen.tile for seen in reading.tiles if seen.doubt == doubt]:
            id = f"photo.doubt.{doubt.replace('_', '-')}"
            sentences.append(say(id, tiles=listed(tiles), count=len(tiles)))
    if gaps := (*reading.line, *reading.up, *reading.down).count(None):
        sentences.append(say("photo.gaps", count=gaps))
    if suspects := sum(len(picture.suspects) for picture in reading.pictures):
        sentences.append(say("photo.suspects", count=suspects))
    if not reading.line and not reading.hand:
        sentences.append(say("photo.nothing", tiles=listed(seen.tile for seen in reading.tiles)))
    return tuple(sentences)


def guess_sentences(reading: PhotoReading) -> list[str]:
    """What a photograph cannot show of the board, and the game has a guess for."""
    snapshot, sentences = reading.game.rounds[0].snapshot, list[str]()
    if snapshot and "spinner" in snapshot.guessed:
        sentences.append(say("photo.guess.spinner", tile=reading.spinner))
    if snapshot and snapshot.ends.ends:
        sentences.append(say("photo.guess.ends"))
    return sentences


def _next_sentence(reading: PhotoReading) -> str:
    """What to add to the record."""
    if reading.hand and reading.line:
        problem = replay(reading.game)[-1].problem
        return problem.message if problem else say("photo.add.score")
    missing = "chain" if reading.hand else "hand" if reading.line else "both"
    key = "ends" if reading.game.rules.doubles == "branching" else "line"
    return say(f"photo.add.{missing}", key=key)


def photo_blocks(reading: PhotoReading) -> blocks.Blocks:
    remarks = *reading.doubts, *guess_sentences(reading), _next_sentence(reading)
    entry = reading.game.rounds[0].with_notes(comments=tuple(Comment(0, text) for text in remarks))
    yield blocks.Picture(lambda: [photo_svg(reading, at) for at in range(len(reading.pictures))])
    yield blocks.Text(write(reading.game.with_round(0, entry)).rstrip("\n"), look="record")


def photo_svg(reading: PhotoReading, photo: int) -> Markup:
    """Green for the table, blue for the hand, and gold with a question mark for a doubt."""
    picture = reading.pictures[photo]
    height = WIDTH * picture.region[3] / picture.region[2]
    tiles = [seen for seen in reading.tiles if seen.photo == photo]
    marks = [(_scaled(corners, picture), "?", GOLD) for corners in picture.suspects]
    for seen in tiles:
        colour = GOLD if seen.doubt else _HELD if seen.tile in reading.hand else _SURE
        name = f"{seen.tile}?" if seen.doubt else str(seen.tile)
        marks.append((_scaled(seen.corners, picture), name, colour))
    data = base64.b64encode(picture.jpeg).decode()
    image = tag("image", href=f"data:image/jpeg;base64,{data}", width=WIDTH, height=height)
    outlines = (_outline(corners, colour) for corners, _, colour in marks)
    names = (_name(*mark) for mark in marks)
    spoken = say("charts.drawing.photo", tiles=", ".join(str(seen.tile) for seen in tiles))
    return svg("photo", (0, 0, WIDTH, height), image, outlines, names, aria_label=spoken)


def _scaled(corners: Corners, picture: Picture) -> Corners:
    left, top, width, _ = picture.region
    return tuple(((x - left) * WIDTH / width, (y - top) * WIDTH / width) for x, y in corners)


def _outline(corners: Corners, colour: str) -> Markup:
    points = " ".join(f"{x:.0f},{y:.0f}" for x, y in corners)
    width = 7 if colour == GOLD else 3
    return tag("polygon", points=points, fill="none", stroke=colour, stroke_width=width)


def _name(corners: Corners, name: str, colour: str) -> Markup:
    """On the bar between the halves, where it hides the fewest pips."""
    x, y = (sum(values) / 4 for values in zip(*corners, strict=True))
    size = min(max(math.dist(corners[0], corners[1]) / 5, 24), 42)
    width, height = size * (0.5 * len(name) + 0.35), size * 1.05
    box = {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height}
    plate = tag("rect", **box, rx=size / 5, fill=colour, fill_opacity=0.92)
    return tag("g", plate, label(name, x, y, size, INK, font_weight=700))
