"""What the finder says for each cell of a picture, and the boxes that this stands for.

A cell has a score, whether the tile stands, and eight numbers for its box: the way to its centre,
and each half-axis as a log length and the cosine and sine of twice its angle. Twice, because a face
turned by half a circle has the same outline.
"""

import numpy as np

CELL = 8  # pixels
SCORE, STANDS, BOX = 0, 1, slice(2, 10)
CHANNELS = 10
TYPICAL_LENGTH = 20
LENGTH_WEIGHT = 2


def cell_centres(rows: int, columns: int) -> np.ndarray:
    return (np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=-1) + 0.5) * CELL


def encode(box: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """The eight numbers for one box, as seen from each of these cells' centres."""
    axes = box[1:, 0] + 1j * box[1:, 1]
    lengths = np.log(np.abs(axes) / TYPICAL_LENGTH) * LENGTH_WEIGHT
    doubled = np.exp(2j * np.angle(axes))
    shape = np.concatenate([lengths, doubled.real, doubled.imag])
    return np.hstack([(box[0] - cells) / CELL, np.tile(shape, (len(cells), 1))])


def decode(numbers: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """A box for each row of eight numbers."""
    lengths = TYPICAL_LENGTH * np.exp(numbers[:, 2:4] / LENGTH_WEIGHT)
    angles = np.arctan2(numbers[:, 6:8], numbers[:, 4:6]) / 2
    axes = lengths[..., None] * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    return np.concatenate([(cells + numbers[:, :2] * CELL)[:, None], axes], axis=1)


def peaks(cells: np.ndarray, least: float) -> tuple[np.ndarray, np.ndarray]:
    """The boxes and the outputs of the cells that score at least this, and best of those around."""
    scores = cells[..., SCORE]
    padded = np.pad(scores, 1, constant_values=-np.inf)
    rows, columns = scores.shape
    beside = [padded[1:-1, :-2], padded[1:-1, 2:], padded[:-2, 1:-1], padded[2:, 1:-1]]
    chosen = (scores >= np.max(beside, axis=0)) & (scores > np.log(least / (1 - least)))
    return decode(cells[chosen][:, BOX], cell_centres(rows, columns)[chosen]), cells[chosen]
