"""A tile's face in a picture.

A box is an array of three points in pixels: the centre, the way from there to the middle of a short
edge, and the way to the middle of a long edge. The first half of the tile lies behind the centre
and the second ahead of it. In a box's own coordinates its corners are at plus and minus one.
"""

import math

import numpy as np
from PIL import Image

CROP = 64, 40  # the size of the straightened picture that the reader takes
CROP_TILE = 48, 24  # the size of the tile in the middle of it
CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
_SPREAD = np.array([(x, y) for x in np.linspace(-0.85, 0.85, 6) for y in (-0.67, 0, 0.67)])


def corners(box: np.ndarray) -> np.ndarray:
    return box[0] + CORNERS @ box[1:]


def own_coordinates(box: np.ndarray, points: np.ndarray) -> np.ndarray:
    return (points - box[0]) @ np.linalg.inv(box[1:])


def moved(box: np.ndarray, change: np.ndarray) -> np.ndarray:
    """The box with a change to each of its three points, given in its own coordinates."""
    return box + change @ box[1:]


def area(box: np.ndarray) -> float:
    return float(4 * abs(box[1, 0] * box[2, 1] - box[1, 1] * box[2, 0]))


def tile_width(box: np.ndarray) -> float:
    """How wide the tile would be if it faced the camera."""
    length, width = complex(*box[1]), 2 * complex(*box[2])
    return (abs(length + 1j * width) + abs(length - 1j * width)) / 2  # the larger singular value


def straightened(image: Image.Image, box: np.ndarray) -> np.ndarray:
    """The pixels of the face and a little around it, with the first half on the left."""
    across, down = 2 * box[1] / CROP_TILE[0], 2 * box[2] / CROP_TILE[1]
    origin = box[0] - across * CROP[0] / 2 - down * CROP[1] / 2
    matrix = np.stack([across, down, origin], axis=1).ravel().tolist()
    crop = image.transform(CROP, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
    return np.asarray(crop)


def are_alike(box: np.ndarray, other: np.ndarray) -> bool:
    """Whether two boxes outline the same thing."""
    if math.dist(box[0], other[0]) > math.hypot(*box[1]) / 2:
        return False
    offsets = np.array([other[0] - box[0], other[1]])
    centre, length = np.abs(offsets @ np.linalg.inv(box[1:]))
    return bool(centre[0] < 0.3 and centre[1] < 0.6 and 0.7 < length[0] < 1.4 and length[1] < 0.8)


def overlap(box: np.ndarray, other: np.ndarray) -> float:
    """Roughly the share of the smaller box that the larger covers."""
    small, large = sorted((box, other), key=area)
    inside = np.abs(own_coordinates(large, small[0] + _SPREAD @ small[1:])) < 1
    return float(inside.all(axis=1).mean())
