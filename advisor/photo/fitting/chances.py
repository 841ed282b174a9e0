"""The chance that each face is each tile, given that the set has every tile once."""

import numpy as np

from advisor.photo.reader import Face

SLIP = 2e-4  # the least chance of any number: the reader is never trusted wholly


def own_chances(face: Face) -> np.ndarray:
    """By the first half's number and the second's."""
    first, second = (face.numbers + SLIP) / (1 + 7 * SLIP)
    return np.outer(first, second)


def shared_chances(faces: list[Face]) -> list[np.ndarray]:
    """As `own_chances`, but lower for the tiles that other faces probably are."""
    own = [own_chances(face) for face in faces]
    left_over = [
        1 - 0.97 * face.chance * (chances + chances.T - np.diag(chances.diagonal()))
        for face, chances in zip(faces, own, strict=True)
    ]
    untaken = np.prod(left_over, axis=0)
    shared = [chances * untaken / left for chances, left in zip(own, left_over, strict=True)]
    return [chances / chances.sum() for chances in shared]
