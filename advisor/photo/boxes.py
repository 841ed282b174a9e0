"""A tile's face in a picture.

A box is an array of three points in pixels: the centre, the way from there to the middle of a short
edge, and the way to the middle of a long edge. The first half of the tile lies behind the centre
and the second ahead of it. In a box's own coordinates its corners are at plus and minus one.
"""

import math

import numpy as np

CROP = 64, 40  # the size of the straightened picture that the reader takes
CROP_TILE = 48, 24  # the size of the tile in the middle of it
CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
_CROP_PIXELS = np.indices(CROP).T.reshape(-1, 2) + 0.5
_CROP_POINTS = (2 * _CROP_PIXELS - CROP) / CROP_TILE  # in a box's own coordinates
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


def straightened(pixels: np.ndarray, box: np.ndarray) -> np.ndarray:
    """The face and a little around it, with the first half on the left. Outside is black."""
    height, width, _ = pixels.shape
    x, y = (box[0] + _CROP_POINTS @ box[1:]).T.astype(np.float32)
    is_inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    x, y = (x - 0.5).clip(0, width - 1), (y - 0.5).clip(0, height - 1)
    left, top = x.astype(np.int32), y.astype(np.int32)
    right, bottom = np.minimum(left + 1, width - 1), np.minimum(top + 1, height - 1)
    around = [row * width + column for row in (top, bottom) for column in (left, right)]
    across, down = x - np.floor(x), y - np.floor(y)
    shares = np.array([a * b * is_inside for a in (1 - down, down) for b in (1 - across, across)])
    crop = (pixels.reshape(-1, 3).take(around, axis=0) * shares[..., None]).sum(axis=0)
    return crop.round().astype(np.uint8).reshape(CROP[1], CROP[0], 3)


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
