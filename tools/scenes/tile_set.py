"""The look that all tiles of one set share."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from tools.scenes.paints import colour, lightness


@dataclass(frozen=True)
class TileSet:
    """Colours, and sizes in widths of a tile."""

    body: np.ndarray
    back: np.ndarray
    pips: list[np.ndarray]  # by number
    bar: np.ndarray
    bar_glint: float  # how much lighter one side of an unpainted bar is
    hollows: float  # how clearly the places without a pip show, in sets that are moulded with nine
    pin: np.ndarray | None
    emblem: int  # which of four marks the backs have, if it is below 4
    thickness: float
    corner: float
    bevel: float
    pip_radius: float
    pip_pitch: tuple[float, float]  # along the tile and across it
    pip_wobble: float
    is_turned: bool  # whether the rows of a six run across the tile
    half_centre: float
    bar_size: tuple[float, float]
    gloss: float
    unevenness: float  # of the tiles' colour, without which a seam may not show


def random_set(random: Generator, highest: int) -> TileSet:
    """For tiles with up to `highest` pips on a half."""
    bodies = [
        colour(random, (0, 0.12), (0.75, 1)),
        np.array([250, 238, 200]) * random.uniform(0.75, 1) + random.normal(0, 8, 3),
        colour(random, (0, 0.3), (0.03, 0.22)),
        colour(random, (0.45, 1), (0.3, 0.95)),
        np.array([205, 160, 105]) * random.uniform(0.55, 1.15),  # wood
    ]
    body = bodies[random.choice(5, p=[0.3, 0.2, 0.22, 0.22, 0.06])]
    is_light = lightness(body) > random.uniform(125, 160)
    plain = colour(random, (0, 0.4), (0, 0.25)) if is_light else colour(random, (0, 0.15), (0.7, 1))
    coloured = [_standing_out(random, body) for _ in range(13)]
    pips = [[plain] * 13, coloured, coloured[:1] * 13][random.choice(3, p=[0.58, 0.32, 0.1])]
    is_painted = random.random() < (0.85 if is_light else 0.62)
    bars = [plain, pips[0], body * 0.62 if is_light else body + 55]
    groove = body * random.uniform(0.55, 0.88)
    radius = random.uniform(0.06, 0.13 if highest <= 9 else 0.095)
    pitch = random.uniform(max(0.21, radius * (2.1 if highest <= 9 else 3.1)), 0.32)
    brass = np.array([200, 170, 100]) * random.uniform(0.5, 1.25)
    return TileSet(
        body=body,
        back=body if random.random() < 0.75 else colour(random),
        pips=pips,
        bar=bars[random.choice(3, p=[0.7, 0.18, 0.12])] if is_painted else groove,
        bar_glint=0 if is_painted else random.uniform(8, 45),
        hollows=random.uniform(0.3, 1) if not is_painted and random.random() < 0.3 else 0,
        pin=brass if random.random() < (0.45 if is_painted else 0.15) else None,
        emblem=int(random.integers(10)),
        thickness=random.uniform(0.18, 0.52),
        corner=random.uniform(0.03, 0.2),
        bevel=random.uniform(0.015, 0.07),
        pip_radius=radius,
        pip_pitch=(pitch, pitch * random.uniform(0.88, 1.1)),
        pip_wobble=0.005 if random.random() < 0.9 else 0.025,
        is_turned=random.random() < (0.08 if highest <= 6 else 0.3),
        half_centre=random.uniform(0.48, 0.55),
        bar_size=(random.uniform(0.012, 0.05), random.uniform(0.3, 0.48)),
        gloss=max(0, random.uniform(-0.4, 1)),
        unevenness=random.uniform(0, 0.05),
    )


def _standing_out(random: Generator, body: np.ndarray) -> np.ndarray:
    while True:
        paint = colour(random, (0.25, 1), (0.25, 1))
        if np.linalg.norm(paint - body) > 100 and abs(lightness(paint - body)) > 25:
            return paint
