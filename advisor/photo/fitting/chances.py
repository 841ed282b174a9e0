"""What follows from the faces' being of one set: it has one size, one look and every tile once."""

import math
from dataclasses import replace

import numpy as np

from advisor.photo import boxes
from advisor.photo.host import OtherSetError
from advisor.photo.reader import Face

MOST_PENALTY = 7  # which a clear face survives, as when a hand is held up close to the camera
SURE_ODDS = 2
MOST_TILES = 33  # a set's 28, and a few things that look like them
SURELY_MORE_THAN_SIX = 0.95
CLEAR_ODDS = 5  # of a face for whose pips the whole photograph is refused
SLIP = 2e-4  # the least chance of any number: the reader is never trusted wholly


def check_set(faces: list[Face]) -> None:
    """Refuse what cannot be the tiles of one double-six set."""
    sure = [face for face in compared(faces) if face.odds > SURE_ODDS]
    if any(face.more_than_six > SURELY_MORE_THAN_SIX and face.odds > CLEAR_ODDS for face in sure):
        raise OtherSetError("photo.other-set.pips")
    if len(sure) > MOST_TILES:
        raise OtherSetError("photo.other-set.tiles")


def compared(faces: list[Face]) -> list[Face]:
    """The faces, each with its odds lowered by how unlike it is to the most alike surer one."""
    judged: list[Face] = []
    for face in sorted(faces, key=lambda face: -face.odds):
        penalties = [_unlikeness(face, other) for other in judged if other.odds > SURE_ODDS]
        penalty = min(*penalties, MOST_PENALTY) if penalties else 0
        judged.append(replace(face, odds=face.odds - penalty))
    return judged


def _unlikeness(face: Face, other: Face) -> float:
    """Nothing for what distance and shade explain, and then more and more."""
    size = abs(math.log(boxes.tile_width(face.box) / boxes.tile_width(other.box)))
    shift = np.log((np.array(face.colour) + 25) / (np.array(other.colour) + 25))
    hue, brightness = float(np.ptp(shift)), abs(float(shift.mean()))
    return 12 * max(0, size - 0.3) + 12 * max(0, hue - 0.15) + 6 * max(0, brightness - 0.4)


def shared_chances(faces: list[Face]) -> list[np.ndarray]:
    """The chance that each face is each tile, lowered for tiles that other faces probably are."""
    # By the first half's number and the second's.
    own = [np.outer(*(face.numbers + SLIP) / (1 + 7 * SLIP)) for face in faces]
    left_over = [
        1 - 0.97 * face.chance * (chances + chances.T - np.diag(chances.diagonal()))
        for face, chances in zip(faces, own, strict=True)
    ]
    untaken = np.prod(left_over, axis=0)
    shared = [chances * untaken / left for chances, left in zip(own, left_over, strict=True)]
    return [chances / chances.sum() for chances in shared]
