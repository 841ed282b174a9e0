"""Which faces lie against each other as tiles of a chain do.

A face has eight ports, where a neighbour may touch it: three around each half, and the middles of
its long sides, which only a double uses. A cost is minus the log of a chance, as everywhere here.
"""

import math
from itertools import permutations
from typing import NamedTuple

import numpy as np

from advisor.photo import boxes
from advisor.photo.reader import Face

MOST_COST = 7.5
GAP_COST = 9.0
_SCALE = np.array([[1], [2]])  # times a box's axes: a tile's width in each direction


class Port(NamedTuple):
    place: tuple[float, float]  # in widths of a tile, along it and across it
    side: tuple[int, int]  # the way out
    half: int | None


PORTS = [
    Port((-1, 0), (-1, 0), 0),
    Port((1, 0), (1, 0), 1),
    *(
        Port((along, across / 2), (0, across), half)
        for along, half in ((-0.5, 0), (0.5, 1), (0, None))
        for across in (-1, 1)
    ),
]
_PLACES = np.array([port.place for port in PORTS])
_SIDES = np.array([port.side for port in PORTS])
_IS_LONG_SIDE = _SIDES[:, 0] == 0
_IS_MIDDLE = np.array([port.half is None for port in PORTS])
_IS_CORNER = _IS_LONG_SIDE & ~_IS_MIDDLE
_ARE_LONG_SIDES = _IS_LONG_SIDE[:, None] & _IS_LONG_SIDE  # for each pair of ports


class Join(NamedTuple):
    port: Port
    other: int  # the index of the neighbour
    other_port: Port
    cost: float
    is_gap: bool  # whether a tile that was not found lies between them


def joins_of(faces: list[Face]) -> list[list[Join]]:
    """For each face, the ways in which another may be its neighbour."""
    joins: list[list[Join]] = [[] for _ in faces]
    for one, other in permutations(range(len(faces)), 2):
        if distance(faces[one], faces[other]) < 5:
            joins[one] += _joins_between(faces[one], faces[other], other)
    return joins


def distance(face: Face, other: Face) -> float:
    """Between their centres, in widths of a tile."""
    step = other.box[0] - face.box[0]
    return sum(math.hypot(*step @ np.linalg.inv(f.box[1:] * _SCALE)) for f in (face, other)) / 2


def _joins_between(face: Face, other: Face, index: int) -> list[Join]:
    ahead, aside, turn = (
        (there + back.T) / 2
        for there, back in zip(_seen_from(face, other), _seen_from(other, face), strict=True)
    )
    size = math.log(boxes.tile_width(face.box) / boxes.tile_width(other.box))
    standing = -sum(math.log(1.02 - each.stands) for each in (face, other))
    crooked = (aside / 0.24) ** 2 + (turn / 0.45) ** 2 + (size / 0.25) ** 2 + standing
    crooked += 0.5 * (_IS_CORNER[:, None] + _IS_CORNER)
    # Long sides together is how a hand lies, and only rarely a chain.
    crooked += 5 * _ARE_LONG_SIDES
    touching = crooked + (np.maximum(ahead - 0.15, -ahead) / 0.35) ** 2
    is_level = abs(boxes.own_coordinates(face.box, other.box[0])[0]) < 0.7
    touching[_ARE_LONG_SIDES & is_level] = np.inf
    across_gap = crooked / 2 + (np.maximum(np.abs(ahead - 1.6) - 0.7, 0) / 0.15) ** 2
    across_gap[_IS_CORNER[:, None] | _IS_CORNER] = np.inf
    return [
        Join(PORTS[mine], index, PORTS[theirs], float(costs[mine, theirs]) + extra, extra > 0)
        for costs, most, extra in ((touching, MOST_COST, 0), (across_gap, 1.5, GAP_COST))
        for mine, theirs in np.argwhere(costs < most).tolist()
    ]


def _seen_from(face: Face, other: Face) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each pair of ports: how far the other's is ahead and aside, and how far from opposite."""
    to_own = np.linalg.inv(face.box[1:] * _SCALE)
    axes = other.box[1:] * _SCALE @ to_own
    steps = (other.box[0] - face.box[0]) @ to_own + _PLACES @ axes - _PLACES[:, None]
    ahead = (steps * _SIDES[:, None]).sum(axis=2)
    aside = np.abs((steps * _SIDES[:, None, ::-1]).sum(axis=2))
    ways = _SIDES @ axes
    opposite = -_SIDES @ (ways / np.linalg.norm(ways, axis=1, keepdims=True)).T
    return ahead, aside, np.arccos(opposite.clip(-1, 1))
