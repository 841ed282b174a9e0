"""Batches for the two networks, made from drawn scenes."""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from PIL import Image

from advisor.photo import boxes
from advisor.photo.finder import (
    BOX,
    CELL,
    CHANNELS,
    LENGTH_WEIGHT,
    SCORE,
    STANDS,
    TYPICAL_LENGTH,
    cell_centres,
)
from advisor.photo.reader import MORE_THAN_SIX
from tools.scenes.drawing import PATCH, Label, Scene

CELLS = cell_centres(PATCH // CELL, PATCH // CELL)


class FinderBatch(NamedTuple):
    pictures: np.ndarray
    wanted: np.ndarray  # the numbers of `advisor.photo.finder`
    counts: np.ndarray  # whether a cell's score is judged
    weights: np.ndarray  # how much its box is


class ReaderBatch(NamedTuple):
    crops: np.ndarray
    is_face: np.ndarray
    halves: np.ndarray
    changes: np.ndarray


def is_readable(label: Label) -> bool:
    """A face that is partly hidden counts too, so that the reader learns when it cannot tell."""
    width = boxes.tile_width(label.box)
    return (
        label.halves is not None
        and label.visible >= 0.65
        and label.facing > 0.24
        and 12 < width < 75
        and boxes.area(label.box) > 9 * width
    )


def finder_batch(random: Generator, scenes: list[Scene], size: int) -> FinderBatch:
    examples = [_finder_example(random, scenes[i]) for i in random.integers(len(scenes), size=size)]
    return FinderBatch(*(np.stack(part) for part in zip(*examples, strict=True)))


def _finder_example(random: Generator, scene: Scene) -> tuple[np.ndarray, ...]:
    image, labels = scene.image(), [label for label in scene.labels if label.halves is not None]
    if random.random() < 0.5:
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        mirrored = np.array([[PATCH, 0], [0, 0], [0, 0]])
        labels = [label._replace(box=label.box * [-1, 1] + mirrored) for label in labels]
    if random.random() < 0.15:
        image = image.transpose(Image.Transpose.TRANSPOSE)
        labels = [label._replace(box=label.box[:, ::-1]) for label in labels]
    if random.random() < 0.6:
        image = Image.merge("RGB", [image.getchannel(int(i)) for i in random.permutation(3)])
    wanted = np.zeros((*CELLS.shape[:2], CHANNELS), np.float32)
    counts, weights = np.ones(CELLS.shape[:2], np.float32), np.zeros(CELLS.shape[:2], np.float32)
    for label in labels:
        nearness = _nearness(label.box)
        if not is_readable(label):
            counts[nearness > 0.1] = 0
            continue
        nearness /= nearness.max() + 1e-9
        near = (nearness > 0.25) & (nearness > wanted[..., SCORE])
        wanted[..., SCORE] = np.maximum(wanted[..., SCORE], nearness)
        wanted[near, STANDS] = label.stands
        wanted[near, BOX] = _encoded(label.box, CELLS[near])
        weights[near] = nearness[near] / nearness[near].sum()
    return np.asarray(image), wanted, np.maximum(counts, weights > 0), weights


def _encoded(box: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """The eight numbers for one box, as seen from each of these cells' centres."""
    axes = box[1:, 0] + 1j * box[1:, 1]
    lengths = np.log(np.abs(axes) / TYPICAL_LENGTH) * LENGTH_WEIGHT
    doubled = np.exp(2j * np.angle(axes))
    shape = np.concatenate([lengths, doubled.real, doubled.imag])
    return np.hstack([(box[0] - cells) / CELL, np.tile(shape, (len(cells), 1))])


def _nearness(box: np.ndarray) -> np.ndarray:
    """A bell around the centre of a face, which is never much narrower than a cell."""
    axes = box[1:] * [[0.18], [0.36]]
    spread = axes.T @ axes + np.eye(2) * 2.5**2
    offsets = CELLS - box[0]
    return np.exp(-((offsets @ np.linalg.inv(spread)) * offsets).sum(axis=-1) / 2)


def is_on_a_face(box: np.ndarray, labels: list[Label]) -> bool:
    """Whether a box is too like the outline of some face to be an example of no face."""
    for label in labels:
        if label.halves is None or math.dist(label.box[0], box[0]) > math.hypot(*box[1]):
            continue
        offsets = np.array([box[0] - label.box[0], box[1], box[2]])
        centre, length, width = np.abs(offsets @ np.linalg.pinv(label.box[1:]))
        is_as_large = 0.65 < length[0] < 1.45 and 0.55 < width[1] < 1.7
        if is_as_large and centre[0] < 0.4 and centre[1] < 0.75:
            return True
    return False


def reader_batch(
    random: Generator, scenes: list[Scene], mistakes: list[np.ndarray], size: int
) -> ReaderBatch:
    """`mistakes` has, for each scene, the boxes where the finder saw a face that is not there."""
    examples: list[tuple] = []
    while len(examples) < size:
        index = random.integers(len(scenes))
        labels, pixels = scenes[index].labels, np.asarray(scenes[index].image())
        faces = [label for label in labels if is_readable(label)]
        if not faces and not len(mistakes[index]):
            continue
        chosen = [_face(random, faces[i]) for i in random.permutation(len(faces))[:8]]
        wrong = [*random.permutation(mistakes[index])[:2], *_near_misses(random, labels)]
        for box in wrong[: max(2, len(chosen) // 3)]:
            box = _jolted(random, _either_way(random, box)[0], 0.03)
            if not is_on_a_face(box, labels):
                chosen.append((box, False, (0, 0), np.zeros((3, 2))))
        for box, *answers in chosen:
            examples.append((_recoloured(random, boxes.straightened(pixels, box)), *answers))
    return ReaderBatch(*(np.stack(part) for part in zip(*examples[:size], strict=True)))


def _face(random: Generator, label: Label) -> tuple:
    assert label.halves is not None
    true, turned = _either_way(random, label.box)
    box = _jolted(random, true, random.uniform(0.01, 0.085))
    change = (true - box) @ np.linalg.inv(box[1:])
    halves = np.minimum(label.halves, MORE_THAN_SIX)
    return box, True, halves[::-1] if turned else halves, change


def _near_misses(random: Generator, labels: list[Label]) -> list[np.ndarray]:
    """Backs, edges, and boxes across two tiles, where the seam looks like a bar."""
    misses = []
    for index in random.permutation(len(labels))[:2]:
        label = labels[index]
        if label.visible < 0.5 or not 60 < boxes.area(label.box) < 9000:
            continue
        centre, length, width = _either_way(random, label.box)[0]
        choices = [
            [centre + length * random.uniform(0.5, 1.1), length, width],
            [centre + width + length / 2, width * 2, length / 2],
            [centre + width * random.uniform(1, 2), length, width * random.uniform(0.5, 1)],
            [centre + length, length * 2, width * random.uniform(1, 2)],
        ]
        is_plain_back = label.halves is None and random.random() < 0.6
        misses.append(label.box if is_plain_back else np.array(choices[random.integers(4)]))
    return misses


def _either_way(random: Generator, box: np.ndarray) -> tuple[np.ndarray, bool]:
    along, across = random.integers(2, size=2) * 2 - 1
    return box * [[1], [along], [across]], bool(along < 0)


def _jolted(random: Generator, box: np.ndarray, spread: float) -> np.ndarray:
    return boxes.moved(box, random.normal(0, spread, (3, 2)) * [[0.9, 1.7], [1, 1.8], [0.9, 1.4]])


def _recoloured(random: Generator, crop: np.ndarray) -> np.ndarray:
    return crop[..., random.permutation(3)] if random.random() < 0.6 else crop
