"""Drawn photographs of chosen tiles, for the tests that go through the networks."""

import io
from functools import cache

import numpy as np
from PIL import Image

from tools.scenes.arrangement import Arrangement, Piece
from tools.scenes.camera import Camera
from tools.scenes.drawing import draw

SIZE = 640, 480
LINE, HAND = "2-6 6-6 6-3 3-1", "5-0 4-4 4-1 3-2 2-0 1-0"


def _halves(tiles):
    return [(int(tile[0]), int(tile[2])) for tile in tiles.split()]


@cache
def photo(line="", hand=""):
    """A straight chain with its doubles crosswise and `?-?` for a gap, and a hand in front."""
    pieces, x = [], 0.0
    for tile in line.split():
        length = 1 if tile[0] == tile[2] != "?" else 2
        if tile != "?-?":
            place, direction = complex(x + length / 2, 2), 1 if length == 2 else 1j
            pieces.append(Piece(*_halves(tile), place, direction))
        x += length + 0.03
    pieces = [piece._replace(place=piece.place - x / 2) for piece in pieces]
    held = _halves(hand)
    for index, halves in enumerate(held):
        pieces.append(Piece(halves, complex((index - len(held) / 2 + 0.5) * 1.2, -2.5), 1j))
    camera = Camera(0.4, 25, scale=42, shift=(SIZE[0] / 2, SIZE[1] / 2))
    return draw(np.random.default_rng(7), Arrangement(pieces), camera, SIZE, harshness=0.2).jpeg


def on_its_side(jpeg):
    """As a phone saves it: larger, turned, and with a note on how to turn it back."""
    image = Image.open(io.BytesIO(jpeg)).resize((4000, 3000)).transpose(Image.Transpose.ROTATE_90)
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    image.save(file, "JPEG", exif=exif)
    return file.getvalue()
