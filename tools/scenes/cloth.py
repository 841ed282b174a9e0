"""What the tiles lie on: felt, wood, stone, squared and patterned cloth, and the things on it."""

import math

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from tools.scenes.paints import colour, ink, noise, picture

SIDE = 384


def draw_cloth(
    random: Generator, size: tuple[int, int], tilt: float, tile_colour: np.ndarray
) -> np.ndarray:
    """The pixels of an empty table. Some are the colour of the tiles."""
    grounds = [
        colour(random, (0, 0.9), (0.1, 1)),
        colour(random, (0, 0.4), (0.02, 0.25)),
        np.array([170, 120, 75]) * random.uniform(0.3, 1.4) + random.normal(0, 8, 3),
        tile_colour * random.uniform(0.7, 1.1) + random.normal(0, 10, 3),
    ]
    cloth = Image.new("RGB", (SIDE, SIDE), ink(grounds[random.choice(4, p=[0.5, 0.15, 0.2, 0.15])]))
    pen = ImageDraw.Draw(cloth, "RGBA")
    for pattern, chance in ((_stripes, 0.25), (_dots, 0.1), (_flowers, 0.15), (_clutter, 0.4)):
        if random.random() < chance:
            pattern(random, pen)
    pixels = np.asarray(cloth, dtype=np.float32)
    if random.random() < 0.3:  # the grain of wood, or folds
        cells = int(random.integers(2, 12)), int(random.integers(15, 160))
        pixels = pixels * (1 + noise(random, cells, cloth.size) * random.uniform(0.03, 0.2))
    pixels = np.asarray(_laid_flat(random, picture(pixels), size, tilt), dtype=np.float32)
    for bumps in random.choice([5, 14, 40, 100, 200], 2).tolist():
        pixels = pixels + noise(random, (bumps, bumps), size) * (32 * random.random() ** 3)
    return pixels


def _laid_flat(
    random: Generator, cloth: Image.Image, size: tuple[int, int], tilt: float
) -> Image.Image:
    """A part of the cloth, turned at random and narrowing into the distance."""
    near = 1 - 0.4 * math.sin(tilt)
    corners = np.array([-1 - 1j, -near + 1j, near + 1j, 1 - 1j])
    angle = random.normal(0, 0.05) if random.random() < 0.3 else random.uniform(0, math.tau)
    corners = corners * np.exp(1j * angle) * SIDE * 0.35 + (1 + 1j) * SIDE / 2
    quad = np.stack([corners.real, corners.imag], axis=1).ravel().tolist()
    return cloth.transform(size, Image.Transform.QUAD, quad, Image.Resampling.BILINEAR)


def _stripes(random: Generator, pen: ImageDraw.ImageDraw) -> None:
    """Squared paper, planks, gingham or tartan."""
    for _ in range(random.integers(1, 3)):
        step = int(random.integers(8, 70))
        width = int(random.integers(1, 4)) if random.random() < 0.55 else step // 2
        paint = (*ink(colour(random)), int(random.integers(50, 256)))
        across = step * int(random.choice([0, 1, 1, 1, 2]))
        for x in range(int(random.integers(step)), SIDE, step):
            pen.line([x, 0, x, SIDE], paint, width)
        for y in range(0, SIDE, across) if across else ():
            pen.line([0, y, SIDE, y], paint, width)


def _dots(random: Generator, pen: ImageDraw.ImageDraw) -> None:
    step, paint = int(random.integers(10, 45)), ink(colour(random))
    radius, stagger = step * random.uniform(0.1, 0.35), random.choice([0, step / 2])
    for row, y in enumerate(range(0, SIDE, step)):
        for x in range(0, SIDE, step):
            pen.circle((x + stagger * (row % 2), y), radius, paint)


def _flowers(random: Generator, pen: ImageDraw.ImageDraw) -> None:
    paints = [ink(colour(random)) for _ in range(4)]
    for _ in range(random.integers(8, 70)):
        x, y = random.uniform(0, SIDE, 2)
        radius, petals = random.uniform(4, 26), int(random.integers(3, 9))
        petal, heart = paints[random.integers(4)], paints[random.integers(4)]
        for angle in np.linspace(0, math.tau, petals, endpoint=False) + random.random():
            centre = x + radius * math.cos(angle), y + radius * math.sin(angle)
            pen.circle(centre, radius * random.uniform(0.3, 0.7), petal)
        pen.circle((x, y), radius * 0.4, heart)


def _clutter(random: Generator, pen: ImageDraw.ImageDraw) -> None:
    """Shapes like cups, cards, pens and writing, many of about a tile's size."""
    paints = [ink(colour(random)) for _ in range(random.integers(2, 7))] + [(235, 235, 230)]
    font = ImageFont.load_default(int(random.integers(9, 40)))
    for _ in range(int(3 * 30 ** random.random())):
        x, y = random.uniform(-20, SIDE, 2)
        width, height = 4 * 28 ** random.random(2)
        box = [x, y, x + width, y + height]
        paint, other = paints[random.integers(len(paints))], paints[random.integers(len(paints))]
        stroke = int(random.integers(1, 6))
        match random.integers(6):
            case 0:
                pen.ellipse(box, paint, other, stroke)
            case 1:
                pen.rounded_rectangle(box, int(min(width, height) / 5), paint, other, stroke // 2)
            case 2:
                pen.line([x, y, *(random.normal(0, 60, 2) + box[:2])], paint, stroke * 2 - 1)
            case 3:
                pen.arc(box, random.uniform(0, 360), random.uniform(0, 360), paint, stroke)
            case 4:
                pen.polygon((random.normal(0, width, (4, 2)) + box[:2]).ravel().tolist(), paint)
            case _:
                pen.text((x, y), "".join(map(chr, random.integers(40, 122, 7))), paint, font)
