"""What reading a photograph asks of a browser: its decoder, its canvas and onnxruntime-web."""

from dataclasses import dataclass
from typing import Any

import js
import numpy as np
from pyodide.ffi import JsException, to_js

from advisor.photo.host import LONGEST_SIDE, Network, PhotoError

_sessions: dict[str, Any] = {}


def _canvas(source: Any, part: tuple[int, int, int, int], size: tuple[int, int]) -> Any:
    left, top, right, bottom = part
    canvas = js.OffscreenCanvas.new(*size)
    pen = canvas.getContext("2d", willReadFrequently=True)
    pen.imageSmoothingQuality = "high"
    pen.drawImage(source, left, top, right - left, bottom - top, 0, 0, *size)
    return canvas


def _shrunk(width: int, height: int, longest: int) -> tuple[int, int]:
    by = max(1, width / longest, height / longest)
    return max(1, round(width / by)), max(1, round(height / by))


@dataclass
class _Photo:
    canvas: Any
    size: tuple[int, int]
    scale: float

    def pixels(self, size: tuple[int, int]) -> np.ndarray:
        pen = _canvas(self.canvas, (0, 0, *self.size), size).getContext("2d")
        rgba = np.frombuffer(pen.getImageData(0, 0, *size).data.to_bytes(), np.uint8)
        return rgba.reshape(size[1], size[0], 4)[..., :3].copy()

    async def jpeg(self, part: tuple[int, int, int, int], longest: int) -> bytes:
        canvas = _canvas(self.canvas, part, _shrunk(part[2] - part[0], part[3] - part[1], longest))
        blob = await canvas.convertToBlob(type="image/jpeg", quality=0.8)
        return bytes((await blob.arrayBuffer()).to_bytes())


async def decoded(data: bytes) -> _Photo:
    """Upright, as the browser turns it."""
    try:
        bitmap = await js.createImageBitmap(js.Blob.new(to_js([data])))
    except JsException:
        raise PhotoError("controls.unreadable-photo") from None
    whole = bitmap.width, bitmap.height
    size = _shrunk(*whole, LONGEST_SIDE)
    photo = _Photo(_canvas(bitmap, (0, 0, *whole), size), size, max(whole) / max(size))
    bitmap.close()
    return photo


async def run(name: Network, pictures: np.ndarray) -> list[np.ndarray]:
    try:
        onnx = await js.loadOnnxRuntime()
        if name not in _sessions:
            _sessions[name] = await onnx.InferenceSession.create(f"{name}.onnx")
    except JsException:
        raise PhotoError("controls.no-reader") from None
    given = onnx.Tensor.new("uint8", to_js(pictures.tobytes()), to_js(pictures.shape))
    found = await _sessions[name].run(pictures=given)
    outputs = (getattr(found, output) for output in _sessions[name].outputNames)
    return [np.frombuffer(out.data.to_bytes(), np.float32).reshape([*out.dims]) for out in outputs]
