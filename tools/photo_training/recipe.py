"""From a seed to the two files that ship: scenes, the finder, its mistakes, then the reader."""

import pickle
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from numpy.random import Generator

from advisor.photo import boxes
from advisor.photo.finder import peaks
from tools.photo_training.descent import descend, finder_loss, reader_loss
from tools.photo_training.examples import finder_batch, is_on_a_face, reader_batch
from tools.photo_training.networks import Finder, Reader, export, load
from tools.scenes.drawing import PATCH, Scene, training_scene

SCENES = 14_000
FINDER_STEPS, FINDER_BATCH = 4_000, 12
READER_STEPS, READER_BATCH = 8_000, 96
SCENES_TO_A_FILE = 500
SCENE_STREAM, FINDER_STREAM, READER_STREAM = 1, 2, 3
Item = TypeVar("Item")


def train(
    seed: int, effort: float, start: Path | None, work: Path, output: Path
) -> Iterator[tuple[str, int, float]]:
    """Yields the stage, how far it has come, and its loss. `work` keeps what a rerun can skip.

    `start` is a folder with two networks to go on from.
    """

    def stream(kind: int, index: int) -> Generator:
        return np.random.default_rng([seed, kind, index])

    torch.set_num_threads(1)  # the sums of several threads depend on their number
    scenes: list[Scene] = []
    for first in range(0, round(SCENES * effort), SCENES_TO_A_FILE):
        indices = range(first, first + SCENES_TO_A_FILE)
        drawn = (training_scene(stream(SCENE_STREAM, index)) for index in indices)
        scenes += _kept(work / f"scenes-{first}.pickle", drawn)
        yield "scenes", len(scenes), 0

    torch.manual_seed(seed)
    finder = Finder()
    if start:
        pictures = finder_batch(stream(FINDER_STREAM, 0), scenes, 64).pictures
        load(finder, start / "finder.onnx", torch.from_numpy(pictures))

    def finder_loss_at(step: int) -> torch.Tensor:
        return finder_loss(finder, finder_batch(stream(FINDER_STREAM, step), scenes, FINDER_BATCH))

    steps = round(FINDER_STEPS * effort)
    for step, loss in descend(finder, finder_loss_at, steps, work / "finder.pt"):
        yield "finder", step, loss
    export(finder, (PATCH, PATCH), str(output / "finder.onnx"))
    mistakes = _kept(work / "mistakes.pickle", (_mistakes(finder, scene) for scene in scenes))

    torch.manual_seed(seed)
    reader = Reader()
    if start:
        crops = reader_batch(stream(READER_STREAM, 0), scenes, mistakes, 1024).crops
        load(reader, start / "reader.onnx", torch.from_numpy(crops))

    def reader_loss_at(step: int) -> torch.Tensor:
        batch = reader_batch(stream(READER_STREAM, step), scenes, mistakes, READER_BATCH)
        return reader_loss(reader, batch)

    steps = round(READER_STEPS * effort)
    for step, loss in descend(reader, reader_loss_at, steps, work / "reader.pt"):
        yield "reader", step, loss
    export(reader, boxes.CROP, str(output / "reader.onnx"))


def _kept(file: Path, items: Iterator[Item]) -> list[Item]:
    """The items are made only if no earlier run has left them in the file."""
    if not file.exists():
        file.with_suffix(".part").write_bytes(pickle.dumps(list(items)))
        file.with_suffix(".part").replace(file)
    return pickle.loads(file.read_bytes())


@torch.no_grad()
def _mistakes(finder: Finder, scene: Scene) -> np.ndarray:
    """The boxes where the finder suspects a face and there is none."""
    cells = finder.eval()(torch.from_numpy(np.array(scene.image())[None]))[0].numpy()
    found, _ = peaks(cells, 0.1)
    return found[[not is_on_a_face(box, scene.labels) for box in found]]
