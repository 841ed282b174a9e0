"""Runs the notebooks and stores their outputs, with boards and charts as small pictures.

A code host runs no scripts and drops style sheets, so it would show neither otherwise.

python -m benchmarks.notebooks
"""

import base64
import io
from pathlib import Path

import nbformat
import plotly.io
from nbclient import NotebookClient
from PIL import Image
from playwright.sync_api import Page

from tests.dashboard.chromium import browser

FOLDER = Path(__file__).parent.parent / "notebooks"
CHART = "application/vnd.plotly.v1+json"
COLOURS = 256


def picture(page: Page, html: str) -> str:
    page.set_content(f'<body style="margin: 0; padding: 8px; font-family: sans-serif">{html}')
    page.wait_for_function("!window.Plotly || document.querySelector('.main-svg')")
    image, packed = Image.open(io.BytesIO(page.screenshot(full_page=True))), io.BytesIO()
    image.quantize(COLOURS, Image.Quantize.MAXCOVERAGE).save(packed, "png", optimize=True)
    return base64.b64encode(packed.getvalue()).decode()


def stored(page: Page, data: dict) -> dict:
    if CHART in data:
        html = plotly.io.to_html(data[CHART], {"staticPlot": True}, default_height="450px")
    elif 'class="znif' in data.get("text/html", ""):
        html = data["text/html"]
    else:
        return data
    return {"image/png": picture(page, html), "text/plain": data.get("text/plain", "A chart")}


def main() -> None:
    for path in sorted(FOLDER.glob("*.ipynb")):
        notebook = nbformat.read(path, 4)
        metadata = dict(notebook.metadata)
        client = NotebookClient(notebook, record_timing=False, store_widget_state=False)
        client.execute(cwd=FOLDER)
        with browser() as chromium:
            for cell in notebook.cells:
                for output in cell.get("outputs", []):
                    if "data" in output:
                        page = chromium.new_page(viewport={"width": 760, "height": 100})
                        output.data = stored(page, output.data)
        notebook.metadata = metadata
        nbformat.write(notebook, path)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
