"""Paints tiles as solids: their shadows, edges, faces and backs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw

from tools.scenes.arrangement import Piece
from tools.scenes.camera import Camera
from tools.scenes.paints import ink
from tools.scenes.tile_set import TileSet

FINENESS = 3  # Pillow's polygons have hard edges, so they are painted larger and then reduced
UP = np.array([0.0, 0.0, 1.0])
_ANGLES = np.linspace(0, math.tau, 12, endpoint=False)
CIRCLE = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
_FOUR = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
_SIX = [*_FOUR, (0, -1), (0, 1)]
_TWO_FOURS = [(x, y) for x in (-1.05, -0.35, 0.35, 1.05) for y in (-1, 1)]
PIPS: list[Sequence[tuple[float, float]]] = [
    [],
    [(0, 0)],
    [(-1, -1), (1, 1)],
    [(-1, -1), (0, 0), (1, 1)],
    _FOUR,
    [*_FOUR, (0, 0)],
    _SIX,
    [*_SIX, (0, 0)],
    [*_SIX, (-1, 0), (1, 0)],
    [*_SIX, (-1, 0), (0, 0), (1, 0)],
    [*_TWO_FOURS, (-1.05, 0), (1.05, 0)],
    [*_TWO_FOURS, (-1.05, 0), (0, 0), (1.05, 0)],
    [*_TWO_FOURS, (-1.05, 0), (-0.35, 0), (0.35, 0), (1.05, 0)],
]


@dataclass(frozen=True)
class Solid:
    """A piece in space, described from whichever broad side the camera sees."""

    piece: Piece
    centre: np.ndarray  # of that side
    axes: np.ndarray  # its length and its width
    normal: np.ndarray
    shows_face: bool
    facing: float  # 1 when seen squarely and 0 when seen edge on

    def points(self, flat: np.ndarray) -> np.ndarray:
        """Points of the broad side, from their distances along and across it."""
        return self.centre + flat @ self.axes


def solid_of(piece: Piece, thickness: float, camera: Camera) -> Solid:
    along = np.array([piece.direction.real, piece.direction.imag, 0])
    right = np.array([piece.direction.imag, -piece.direction.real, 0])
    length, width, normal, height = {
        "face up": (along, right, UP, thickness / 2),
        "face down": (along, right, -UP, thickness / 2),
        "on its side": (along, UP, right, 0.5),
        "on its end": (UP, along, right, 1),
    }[piece.pose]
    middle = np.array([piece.place.real, piece.place.imag, height])
    sight = camera.eye - middle
    facing = float(sight @ normal / np.linalg.norm(sight))
    seen = normal if facing > 0 else -normal
    centre = middle + seen * thickness / 2
    return Solid(piece, centre, np.stack([length, width]), seen, facing > 0, abs(facing))


class Painter:
    """Paints one scene's tiles on black. `owners` says which solid each pixel shows, from 1."""

    def __init__(
        self, random: Generator, tiles: TileSet, camera: Camera, size: tuple[int, int]
    ) -> None:
        self.random, self.tiles, self.camera = random, tiles, camera
        fine = size[0] * FINENESS, size[1] * FINENESS
        self.colours, self.owners = Image.new("RGB", fine), Image.new("L", fine)
        self.shadows = Image.new("L", size)
        self._pen, self._owner_pen = ImageDraw.Draw(self.colours), ImageDraw.Draw(self.owners)
        self._shadow_pen = ImageDraw.Draw(self.shadows)
        self._sun = np.array([*random.normal(0, 0.6, 2), 1])
        self._ambient = random.uniform(0.35, 0.9)
        self._rim = random.uniform(0.55, 1.2)
        self._slant = random.choice([-1, 1])
        angles = np.linspace(0, math.pi / 2, 3) + np.arange(4)[:, None] * math.pi / 2
        arcs = np.stack([np.cos(angles), np.sin(angles)], axis=2) * tiles.corner
        centres = SQUARE[[2, 3, 0, 1]] * [0.995 - tiles.corner, 0.495 - tiles.corner]
        self._outline = (arcs + centres[:, None]).reshape(-1, 2)
        steps = np.roll(self._outline, -1, axis=0) - self._outline
        self._outward = steps[:, ::-1] * [1, -1] / np.linalg.norm(steps, axis=1, keepdims=True)

    def paint(self, solids: list[Solid]) -> None:
        """Lying tiles first, all their edges under all their faces, then the rest from afar."""
        order = sorted(enumerate(solids, 1), key=lambda item: -self.camera.depth(item[1].centre))
        lying = [(owner, solid) for owner, solid in order if not solid.piece.stands]
        for owner, solid in lying:
            self._edges(solid, owner)
        for owner, solid in lying:
            self._broad_side(solid, owner)
        for owner, solid in order:
            if solid.piece.stands:
                self._edges(solid, owner)
                self._broad_side(solid, owner)

    def _pixels(self, points: np.ndarray) -> list:
        """Polygons as Pillow takes them."""
        flat = self.camera.project(points) * FINENESS
        return flat.reshape(*flat.shape[:-2], -1).tolist()

    def _light(self, normals: np.ndarray) -> np.ndarray:
        direct = np.clip(normals @ self._sun, 0, 1.3)
        return self._ambient + (1 - self._ambient) * direct

    def _edges(self, solid: Solid, owner: int) -> None:
        front = solid.points(self._outline)
        rear = front - solid.normal * self.tiles.thickness
        front_next, rear_next = np.roll(front, -1, axis=0), np.roll(rear, -1, axis=0)
        strips = np.stack([front, front_next, rear_next, rear], axis=1)
        on_table = strips - strips[..., 2:] * self._sun
        for shadow in self.camera.project(on_table).reshape(-1, 8).tolist():
            self._shadow_pen.polygon(shadow, 255)
        normals = self._outward @ solid.axes
        seen = ((self.camera.eye - front) * normals).sum(axis=1) > 0
        if not seen.any():
            return
        for strip, light in zip(
            self._pixels(strips[seen]), self._light(normals[seen]), strict=True
        ):
            self._pen.polygon(strip, ink(self.tiles.body * light + 14 * self.tiles.gloss * light))
            self._owner_pen.polygon(strip, owner)

    def _broad_side(self, solid: Solid, owner: int) -> None:
        tiles, random = self.tiles, self.random
        light = float(self._light(solid.normal)) * random.normal(1, tiles.unevenness)
        paint = (tiles.body if solid.shows_face else tiles.back) * light
        outline = self._pixels(solid.points(self._outline))
        self._pen.polygon(outline, ink(paint * self._rim))
        self._owner_pen.polygon(outline, owner)
        inner = self._outline * [1 - tiles.bevel, 1 - 2 * tiles.bevel]
        self._fill(solid, inner, paint)
        if random.random() < tiles.gloss:  # a glint along the bevel
            start = int(random.integers(12))
            glint = np.roll(inner, start, axis=0)[: random.integers(2, 6)]
            shine = ink(paint + random.uniform(20, 130))
            self._pen.line(self._pixels(solid.points(glint)), shine, int(random.integers(1, 5)))
        if solid.shows_face:
            self._markings(solid, paint, light)
        else:
            self._emblem(solid, paint)

    def _fill(self, solid: Solid, flat: np.ndarray, paint: np.ndarray) -> None:
        self._pen.polygon(self._pixels(solid.points(flat)), ink(paint))

    def _markings(self, solid: Solid, paint: np.ndarray, light: float) -> None:
        tiles, random = self.tiles, self.random
        bar = SQUARE * tiles.bar_size
        if tiles.bar_glint:
            shine = tiles.bar_glint * random.uniform(0.4, 1.3)
            self._fill(solid, bar + np.array([0.025 * self._slant, 0]), paint + shine)
        self._fill(solid, bar, tiles.bar * light)
        if tiles.pin is not None:
            self._fill(solid, CIRCLE * 0.075, paint * 0.8)
            self._fill(solid, CIRCLE * 0.055, tiles.pin * light * random.uniform(0.6, 1.3))
        for side, number in zip((-1, 1), solid.piece.halves, strict=True):
            if tiles.hollows:
                self._hollows(solid, side, paint)
            if not number:
                continue
            pattern = np.array(PIPS[number])[:, :: -1 if tiles.is_turned else 1]
            centres = pattern * tiles.pip_pitch * [1, self._slant]
            centres += random.normal([side * tiles.half_centre, 0], tiles.pip_wobble, (number, 2))
            pip = tiles.pips[number] * light
            glint = centres + self._sun[:2] * tiles.pip_radius * 0.35
            glint_radius = tiles.pip_radius * random.uniform(0.15, 0.55)
            layers = [(centres, tiles.pip_radius, pip)]
            if random.random() < tiles.gloss * 1.3:
                layers.append((glint, glint_radius, pip + (255 - pip) * random.uniform(0.1, 0.9)))
            for places, radius, shade in layers:
                for circle in self._pixels(solid.points(places[:, None] + CIRCLE * radius)):
                    self._pen.polygon(circle, ink(shade + random.normal(0, 7)))

    def _hollows(self, solid: Solid, side: int, paint: np.ndarray) -> None:
        """Each is a lit rim, mostly covered by a shaded disc."""
        tiles = self.tiles
        centres = np.array(PIPS[9]) * tiles.pip_pitch + [side * tiles.half_centre, 0]
        shine = paint + 70 * tiles.hollows * self.random.uniform(0.3, 1.2)
        rims = centres + self._sun[:2].clip(-0.7, 0.7) * tiles.pip_radius * 0.4
        for places, shade in ((rims, shine), (centres, paint * (1 - 0.22 * tiles.hollows))):
            for circle in self._pixels(solid.points(places[:, None] + CIRCLE * tiles.pip_radius)):
                self._pen.polygon(circle, ink(shade))

    def _emblem(self, solid: Solid, paint: np.ndarray) -> None:
        """A maker's mark on the back: a frame, an oval, a diamond or a scrawl."""
        shade = paint * 0.7 if self._rim < 0.9 else paint * 0.8 + 50
        match self.tiles.emblem:
            case 0:
                self._fill(solid, SQUARE * [0.82, 0.34], shade)
                self._fill(solid, SQUARE * [0.77, 0.29], paint)
            case 1:
                self._fill(solid, CIRCLE * [0.55, 0.28], shade)
                self._fill(solid, CIRCLE * [0.42, 0.18], paint)
            case 2:
                self._fill(solid, CIRCLE[::3] * [0.6, 0.3], shade)
            case 3:
                scrawl = self.random.uniform(-1, 1, (14, 2)) * [0.7, 0.3]
                self._pen.line(self._pixels(solid.points(scrawl)), ink(shade), 3)
