"""What comes between the table and the file: fingers, uneven light, glare, blur and noise."""

import io
import math

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFilter

from tools.scenes.paints import ink, noise, picture


def draw_fingers(
    random: Generator, colours: Image.Image, owners: Image.Image, width: float
) -> None:
    """Reach in from an edge with fingers about `width` pixels wide."""
    pen, owner_pen = ImageDraw.Draw(colours), ImageDraw.Draw(owners)
    skin = np.array([230, 175, 145]) * random.uniform(0.3, 1.05) + random.normal(0, 6, 3)
    inward = np.exp(1j * random.uniform(0, math.tau))
    middle = complex(*colours.size) / 2
    knuckle = middle - inward * abs(middle)
    reach = abs(middle) * random.uniform(0.45, 0.95)
    for index in range(random.integers(1, 5)):
        root = knuckle + inward * 1j * width * 1.05 * index
        heading = inward * np.exp(1j * random.normal(0.06 * index, 0.05))
        tip = root + heading * (reach + random.normal(0, width / 2))
        stroke = [root.real, root.imag, tip.real, tip.imag]
        for target, paint, share in (
            (owner_pen, 255, 1),
            (pen, ink(skin * 0.7), 1),
            (pen, ink(skin * 0.88), 0.85),
            (pen, ink(skin), 0.55),
        ):
            target.line(stroke, paint, int(width * share))
            target.circle((tip.real, tip.imag), width * share / 2, paint)
        pen.circle((tip.real, tip.imag), width * 0.28, ink(skin * 0.9 + 35))


def expose(random: Generator, pixels: np.ndarray, gloss: np.ndarray, harshness: float) -> bytes:
    """A JPEG file of the scene. `gloss` is how much each pixel glares; `harshness` is 0 to 1."""
    size = pixels.shape[1], pixels.shape[0]
    light = np.exp(noise(random, (3, 3), size) * (random.uniform(0, 0.3) * harshness))
    if random.random() < 0.3 * harshness:  # somebody's shadow
        edge = np.clip(noise(random, (3, 3), size) * random.uniform(3, 40), 0, 1)
        light = light * (1 - edge * random.uniform(0.1, 0.6))
    tint = random.normal(1, 0.08 * harshness, 3) * random.uniform(0.45, 1.3) ** harshness
    pixels = pixels * light * tint.astype(np.float32)
    if random.random() < 0.4 * harshness:
        bumps = int(random.integers(3, 14))
        glare = np.clip(noise(random, (bumps, bumps), size) - 0.5, 0, 1) * gloss
        pixels += np.maximum(255 - pixels, 0) * (glare * random.uniform(0.2, 0.75))
    image = picture(pixels + random.uniform(-12, 25) * harshness)
    image = image.filter(ImageFilter.GaussianBlur(0.2 + random.random() ** 2 * 1.1 * harshness))
    if random.random() < 0.3:  # phones sharpen
        image = image.filter(ImageFilter.UnsharpMask(2, int(random.integers(30, 130)), 0))
    grain = random.standard_normal((size[1], size[0], 1), dtype=np.float32)
    image = picture(np.asarray(image) + grain * (random.random() ** 2 * 8 * harshness))
    file = io.BytesIO()
    image.save(file, "JPEG", quality=int(95 - random.uniform(0, 50) * harshness))
    return file.getvalue()
