"""Comparing a view with its text in `snapshots/`.

After a change that is meant, renew the files and read the difference:

    ZNIF_RENEW_SNAPSHOTS=1 pytest tests/views && git diff tests/views/snapshots
"""

import html
import os
import re
from pathlib import Path

FOLDER = Path(__file__).with_name("snapshots")
# In this order: a drawing becomes its description, and each block or row a line.
_AS_TEXT = (
    (r"<style>.*?</style>|<title>.*?</title>", ""),
    (r'<span aria-hidden="true">.*?</span>', ""),
    (r'<svg[^>]* aria-label="([^"]*)".*?</svg>', r"[\1]"),
    (r'<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>', r"\n(\2 -> \1)\n"),
    (r'</?span( class="tile-name")?>(?=\W)|<span class="tile-name">', ""),
    (r"<h\d>", "\n# "),
    (r"<summary>", "\n> "),
    (r"<li>", "\n- "),
    (r"</t[dh]>(?!</tr>)", " | "),
    (r"</(p|tr|h\d|summary|div|pre|label|ul|ol|section)>", "\n"),
    (r"<[^>]*>", " "),
)


def as_text(markup):
    text = str(markup)
    for pattern, replacement in _AS_TEXT:
        text = re.sub(pattern, replacement, text, flags=re.DOTALL)
    lines = (" ".join(line.split()) for line in html.unescape(text).splitlines())
    return "\n".join(filter(None, lines))


def assert_snapshot(name, **parts):
    text = "\n".join(f"==== {title} ====\n{part}\n" for title, part in parts.items())
    path = FOLDER / f"{name}.txt"
    if os.environ.get("ZNIF_RENEW_SNAPSHOTS"):
        path.write_text(text, encoding="utf-8", newline="\n")
    assert text == path.read_text(encoding="utf-8")
