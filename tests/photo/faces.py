"""Faces made without the networks, so that a test chooses what the eyes get wrong."""

import numpy as np

from advisor.game.tiles import Tile
from advisor.photo.reader import Face
from tools.scenes.camera import Camera
from tools.scenes.drawing import MIDPOINTS
from tools.scenes.solids import solid_of

SIZE = 4000, 4000
WIDTH = 40


def chances(number):
    """Of one half: a number that is certain, or the chance of each of some numbers."""
    given = number if isinstance(number, dict) else {number: 1}
    return np.array([given.get(each, 0) for each in range(7)], dtype=float)


def face(first, second, x, y, upright=False, odds=12, stands=0.0, size=1, **more):
    """Seen from above at (x, y), in widths of a tile. The first half is on the left or on top."""
    axes = np.array([[0, 1], [0.5, 0]] if upright else [[1, 0], [0, 0.5]]) * WIDTH * size
    box = np.array([np.array([x, y]) * WIDTH + 2000, *axes])
    return Face(box, odds, np.array([chances(first), chances(second)]), stands, **more)


def seen_from_a_seat(arrangement, tilt=0.8):
    camera = Camera(tilt, 30, scale=WIDTH, shift=(2000, 2000))
    faces = []
    for piece in arrangement.in_play:
        centre, ahead, behind, right, left = camera.project(
            solid_of(piece, 0.35, camera).points(MIDPOINTS)
        )
        box = np.array([centre, (ahead - behind) / 2, (right - left) / 2])
        faces.append(Face(box, 12, np.array([*map(chances, piece.halves)]), float(piece.stands)))
    return faces


def touching(line, up, down, spinner):
    """The pairs of tiles that touch, which is the same whatever the arms are called."""
    rows = line, [spinner, *up] if up else [], [spinner, *down] if down else []
    rows = [[Tile.of(*halves) for halves in row] for row in rows]
    return {frozenset(row[at : at + 2]) for row in rows for at in range(len(row) - 1)}
