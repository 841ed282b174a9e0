"""Draws a whole scene, and says what can be seen in it."""

import io
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageFilter

from tools.scenes.arrangement import Arrangement, Halves, game_in_play, jumble
from tools.scenes.camera import Camera
from tools.scenes.cloth import draw_cloth
from tools.scenes.exposure import draw_fingers, expose
from tools.scenes.solids import FINENESS, Painter, Solid, solid_of
from tools.scenes.tile_set import random_set

PATCH = 256  # the side of a scene for training
PROBES = np.array([(x, y) for x in (-0.8, -0.5, -0.2, 0.2, 0.5, 0.8) for y in (-0.3, 0, 0.3)])
MIDPOINTS = np.array([[0, 0], [1, 0], [-1, 0], [0, 0.5], [0, -0.5]])


class Label(NamedTuple):
    """The broad side of a tile as the picture shows it. A back has no `halves`."""

    box: np.ndarray  # as in `advisor.photo.boxes`
    halves: Halves | None
    stands: bool
    visible: float  # the share of it that is in the picture and not covered
    facing: float


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    labels: list[Label]

    def image(self) -> Image.Image:
        return Image.open(io.BytesIO(self.jpeg))


def training_scene(random: Generator) -> Scene:
    """A small patch of a table, in any light and from any distance."""
    highest = int(random.choice([6, 9, 12], p=[0.8, 0.16, 0.04]))
    if random.random() < 0.65:
        length, held = int(random.integers(3, 22)), int(random.integers(2, 8))
        table = game_in_play(random, length, held, highest)
    else:
        table = jumble(random, highest)
    tilt = random.uniform(0, 0.35) if random.random() < 0.33 else random.uniform(0.35, 1.22)
    roll = random.normal(0, 0.12) if random.random() < 0.85 else random.uniform(0, math.tau)
    camera = Camera(tilt, random.uniform(10, 32), roll)
    subjects = table.in_play if table.in_play and random.random() < 0.85 else table.pieces
    places = [piece.place for piece in subjects]
    place = places[random.integers(len(places))]
    width = 15 * (54 / 15) ** random.random() if random.random() < 0.96 else random.uniform(60, 150)
    pixel = random.normal(PATCH / 2, 30, 2)
    camera = camera.centred_on(np.array([place.real, place.imag, 0.3]), width, pixel)
    fingers = width * random.uniform(0.6, 1.1) if random.random() < 0.15 else 0
    if width > 40 or random.random() > 0.2:
        return draw(random, table, camera, (PATCH, PATCH), fingers=fingers)
    scene = draw(random, table, camera, (PATCH, PATCH), 0.5, fingers)
    side = round(PATCH * random.uniform(8, 14) / width)
    return _enlarged(scene, side, int(random.integers(70, 96)))


def _enlarged(scene: Scene, side: int, quality: int) -> Scene:
    """As if it had been saved with only so many pixels to a side."""
    small, large = io.BytesIO(), io.BytesIO()
    scene.image().resize((side, side)).save(small, "JPEG", quality=quality)
    Image.open(small).resize((PATCH, PATCH)).save(large, "JPEG", quality=92)
    return Scene(large.getvalue(), scene.labels)


def seat_scene(
    seed: int,
    length: int = 9,
    held: int = 5,
    size: tuple[int, int] = (960, 720),
    harshness: float = 0.4,
    highest: int = 6,
) -> tuple[Scene, Arrangement]:
    """A whole game from a player's seat. Training draws from other streams than any seed here."""
    random = np.random.default_rng(seed)
    table = game_in_play(random, length, held, highest)
    places = [piece.place + margin for piece in table.in_play for margin in (-2 - 1.5j, 2 + 2.5j)]
    points = np.array([[place.real, place.imag, 0] for place in places or [-4 - 4j, 4 + 4j]])
    camera = Camera(random.uniform(0.75, 0.9), random.uniform(28, 36), random.normal(0, 0.04))
    return draw(random, table, camera.framing(points, size), size, harshness), table


def draw(
    random: Generator,
    table: Arrangement,
    camera: Camera,
    size: tuple[int, int],
    harshness: float = 1.0,
    fingers: float = 0.0,
) -> Scene:
    """The table with a random set, cloth and light. `fingers` is their width in pixels, if any."""
    tiles = random_set(random, max((max(piece.halves) for piece in table.pieces), default=6))
    solids = [solid_of(piece, tiles.thickness, camera) for piece in table.pieces]
    solids = [solid for solid in solids if _is_in_view(solid, camera, size)]
    painter = Painter(random, tiles, camera, size)
    painter.paint(solids)
    if fingers:
        draw_fingers(random, painter.colours, painter.owners, fingers * FINENESS)
    shadows = painter.shadows.filter(ImageFilter.GaussianBlur(random.uniform(0.6, 5)))
    cover = _shares(painter.owners.point([0] + [255] * 255).reduce(FINENESS))
    cloth = draw_cloth(random, size, camera.tilt, tiles.body).clip(0, 255)
    cloth *= (1 - _shares(shadows) * random.uniform(0.05, 0.75)) * (1 - cover)
    pixels = cloth + np.asarray(painter.colours.reduce(FINENESS))
    gloss = np.maximum(cover, random.random() ** 2)
    owners = np.asarray(painter.owners)
    labels = [_label(solid, owner, owners, camera) for owner, solid in enumerate(solids, 1)]
    return Scene(expose(random, pixels, gloss, harshness), [x for x in labels if x.visible])


def _shares(mask: Image.Image) -> np.ndarray:
    return np.asarray(mask, dtype=np.float32)[..., None] / 255


def _is_in_view(solid: Solid, camera: Camera, size: tuple[int, int]) -> bool:
    depth = camera.depth(solid.centre)
    if depth < 4:
        return False
    margin = 1.5 * camera.scale * camera.distance / depth
    x, y = camera.project(solid.centre)
    return bool(-margin < x < size[0] + margin and -margin < y < size[1] + margin)


def _label(solid: Solid, owner: int, owners: np.ndarray, camera: Camera) -> Label:
    centre, ahead, behind, right, left = camera.project(solid.points(MIDPOINTS))
    x, y = np.floor(camera.project(solid.points(PROBES)) * FINENESS).astype(int).T
    inside = (x >= 0) & (x < owners.shape[1]) & (y >= 0) & (y < owners.shape[0])
    return Label(
        box=np.array([centre, (ahead - behind) / 2, (right - left) / 2]),
        halves=solid.piece.halves if solid.shows_face else None,
        stands=solid.piece.stands,
        visible=float((owners[y[inside], x[inside]] == owner).sum() / len(PROBES)),
        facing=solid.facing,
    )
