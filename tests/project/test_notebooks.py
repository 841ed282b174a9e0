"""The notebooks run, draw, and keep to the public API. So do the docs' Python examples."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import advisor

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_draws(path, monkeypatch):
    if "read_photo" in path.read_text("utf-8"):
        pytest.importorskip("onnxruntime")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.chdir(path.parent)
    notebook = NotebookClient(nbformat.read(path, 4), timeout=600).execute()
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    shown = [output.get("data", {}) for cell in cells for output in cell.outputs]
    assert any("<svg" in data.get("text/html", "") for data in shown)
    assert any("application/vnd.plotly.v1+json" in data for data in shown)
    used = re.findall(r"\badvisor\.(\w+)", "\n".join(cell.source for cell in cells))
    assert set(used) <= set(advisor.__all__)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/arena.md"])
def test_the_examples_in_the_docs_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})


def test_the_public_api_is_documented():
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in advisor.__all__ if f"`{name}" not in page] == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_stored_with_outputs_that_a_code_host_shows(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    shown = [output.get("data", {}) for cell in cells for output in cell.outputs]
    assert sum("image/png" in data for data in shown) >= 2
    assert not any("<script" in data.get("text/html", "") for data in shown)
    assert path.stat().st_size < 400_000
