"""Which of the faces outside the chain are the player's hand."""

import numpy as np

from advisor.photo import boxes
from advisor.photo.fitting.joins import distance
from advisor.photo.reader import Face

FURTHEST_NEIGHBOUR = 4.5  # in widths of a tile, between centres
SURELY_LYING = 0.04  # a chance of standing
MOST_TILES = 21  # in a game for two, after drawing the whole boneyard


def hand_among(faces: list[Face], free: list[int], chain: list[int]) -> list[int]:
    """The row that is nearest to the camera, from left to right. It is empty if there is none."""
    free = [index for index in free if not _lies_against(faces, index, chain)]
    rows = [row for row in _groups(faces, free) if _may_be_a_hand(faces, row)]
    if not rows:
        return []

    def nearness(row: list[int]) -> tuple[bool, float]:
        return len(row) > 1, max(faces[index].box[0, 1] for index in row)

    hand = max(rows, key=nearness)
    if _stands(faces, hand):  # only their owner sees the faces of standing tiles
        hand = [index for row in rows if _stands(faces, row) for index in row]
        hand = [index for index in hand if faces[index].stands > SURELY_LYING]
    return sorted(hand, key=lambda index: faces[index].box[0, 0])


def hand_alone(faces: list[Face], free: list[int]) -> list[int]:
    """Where there is no chain: a clear row, or else all the tiles, however they are scattered."""
    row = hand_among(faces, free, [])
    if len(row) > 2 or len(free) > MOST_TILES or any(faces[index].stands > 0.5 for index in row):
        return row
    return sorted(free, key=lambda index: faces[index].box[0, 0])


def lone_lead(faces: list[Face], free: list[int]) -> list[int]:
    """Where no two tiles are joined: the one that lies beyond a row of all the others, if any."""
    if len(free) < 2:
        return [index for index in free if faces[index].stands < 0.5]
    lead, *rest = sorted(free, key=lambda index: faces[index].box[0, 1])
    row = hand_among(faces, rest, [lead])
    if len(row) < len(rest) or faces[lead].stands > 0.5:
        return []
    first, last, place = (complex(*faces[index].box[0]) for index in (row[0], row[-1], lead))
    along = (last - first) / abs(last - first) if len(row) > 1 else 1
    is_beyond = abs(((place - first) / along).imag) > 1.5 * boxes.tile_width(faces[lead].box)
    return [lead] if is_beyond else []


def _groups(faces: list[Face], free: list[int]) -> list[list[int]]:
    groups: list[list[int]] = []
    for index in free:
        near = [g for g in groups if any(_are_neighbours(faces[index], faces[i]) for i in g)]
        groups = [group for group in groups if group not in near]
        groups.append([index, *(other for group in near for other in group)])
    return groups


def _are_neighbours(face: Face, other: Face) -> bool:
    width = max(boxes.tile_width(face.box), boxes.tile_width(other.box))
    return bool(np.linalg.norm(face.box[0] - other.box[0]) < FURTHEST_NEIGHBOUR * width)


def _lies_against(faces: list[Face], index: int, chain: list[int]) -> bool:
    face = faces[index]
    return face.stands < 0.5 and any(distance(face, faces[other]) < 2.2 for other in chain)


def _stands(faces: list[Face], row: list[int]) -> bool:
    return bool(np.mean([faces[index].stands for index in row]) > 0.5)


def _may_be_a_hand(faces: list[Face], row: list[int]) -> bool:
    """Standing tiles may be untidy, but lying ones must be roughly parallel."""
    if len(row) > MOST_TILES:
        return False
    if _stands(faces, row):
        return True
    lengths = np.array([complex(*faces[index].box[1]) for index in row])
    return bool(abs(np.exp(2j * np.angle(lengths)).mean()) > 0.65)
