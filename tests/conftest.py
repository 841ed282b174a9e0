import gc
import os

import pytest

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # `importorskip` imports onnxruntime before the advisor
gc.set_threshold(50_000)  # a full collection is slow once Numba, pandas and Streamlit are loaded


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the games of whoever runs it."""
    monkeypatch.setenv("ZNIF_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"
