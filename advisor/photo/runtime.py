"""Runs the two trained networks."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np

from advisor.photo.images import PhotoError

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

TRAINED = Path(__file__).parent / "trained"
Name = Literal["finder", "reader"]


def run(name: Name, pictures: np.ndarray) -> list[np.ndarray]:
    """A network's outputs for a batch of 8-bit pictures."""
    return _network(name).run(None, {"pictures": pictures})


def chance(logits: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(logits / 2)) / 2


@cache
def _network(name: Name) -> "InferenceSession":
    try:
        import onnxruntime
    except ImportError:
        cause = "Reading photos needs onnxruntime, which is missing or does not load here"
        remedy = "try 'pip install onnxruntime', or enter the position by hand"
        raise PhotoError(cause, remedy=remedy) from None
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # or a server would keep the largest picture's memory
    model = (TRAINED / f"{name}.onnx").read_bytes()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
