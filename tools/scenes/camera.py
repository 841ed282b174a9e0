"""The view of a scene: points above the table to pixels."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np


@dataclass(frozen=True)
class Camera:
    """A camera aimed at the table's origin. `tilt` is 0 from straight above.

    `scale` is the pixels to a tile's width at the origin, which is drawn at `shift`.
    """

    tilt: float
    distance: float
    roll: float = 0.0
    scale: float = 1.0
    shift: tuple[float, float] = (0.0, 0.0)

    @cached_property
    def eye(self) -> np.ndarray:
        return np.array([0, -math.sin(self.tilt), math.cos(self.tilt)]) * self.distance

    @cached_property
    def _axes(self) -> np.ndarray:
        right = np.array([1.0, 0, 0])
        down = np.array([0, -math.cos(self.tilt), -math.sin(self.tilt)])
        cos, sin = math.cos(self.roll), math.sin(self.roll)
        ahead = -self.eye / self.distance
        return np.stack([cos * right + sin * down, cos * down - sin * right, ahead], axis=1)

    def depth(self, point: np.ndarray) -> float:
        return float((point - self.eye) @ self._axes[:, 2])

    def project(self, points: np.ndarray) -> np.ndarray:
        seen = (points - self.eye) @ self._axes
        flat = seen[..., :2] / np.maximum(seen[..., 2:], 1)
        return flat * (self.distance * self.scale) + self.shift

    def centred_on(self, point: np.ndarray, width: float, pixel: np.ndarray) -> "Camera":
        """Zoomed so that a tile at `point` is `width` pixels wide, and lies at `pixel`."""
        scale = width * max(self.depth(point), 1) / self.distance
        zoomed = replace(self, scale=scale, shift=(0, 0))
        return replace(zoomed, shift=tuple(pixel - zoomed.project(point)))

    def framing(self, points: np.ndarray, size: tuple[int, int]) -> "Camera":
        """Zoomed so that the points just fit a picture of this size."""
        flat = replace(self, scale=1, shift=(0, 0)).project(points)
        low, high = flat.min(axis=0), flat.max(axis=0)
        scale = float((np.array(size) / (high - low)).min())
        return replace(self, scale=scale, shift=tuple((size - (low + high) * scale) / 2))
