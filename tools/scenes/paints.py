"""Random colours and noise."""

import colorsys

import numpy as np
from numpy.random import Generator
from PIL import Image

Range = tuple[float, float]


def colour(random: Generator, saturation: Range = (0, 1), value: Range = (0, 1)) -> np.ndarray:
    """A colour of any hue, as red, green and blue from 0 to 255."""
    hsv = random.random(), random.uniform(*saturation), random.uniform(*value)
    return np.array(colorsys.hsv_to_rgb(*hsv)) * 255


def ink(rgb: np.ndarray) -> tuple[int, ...]:
    """A colour as Pillow takes it."""
    return tuple(min(255, max(0, int(part))) for part in rgb.tolist())


def lightness(rgb: np.ndarray) -> float:
    return float(rgb @ [0.3, 0.6, 0.1])


def noise(random: Generator, cells: tuple[int, int], size: tuple[int, int]) -> np.ndarray:
    """Smooth noise with so many bumps across and down, to add to a picture of this size."""
    coarse = Image.fromarray(random.standard_normal(cells[::-1], dtype=np.float32))
    return np.asarray(coarse.resize(size, Image.Resampling.BICUBIC))[..., None]


def picture(pixels: np.ndarray) -> Image.Image:
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
