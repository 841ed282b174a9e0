"""Links of earlier releases open whole. Never edit their fixtures."""

import json
import re
from pathlib import Path

import pytest

from tests.dashboard.app import App

FIXTURES = Path(__file__).parent / "fixtures"
LINKS = [json.loads(line) for line in (FIXTURES / "links.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("released", LINKS, ids=range(len(LINKS)))
def test_a_link_opens_the_same_page_and_position(released):
    app = App(link=released["link"])
    shown = app.html
    assert app.page == released["page"]
    assert "cannot be" not in app.text
    assert re.findall(r'"tile:(\d-\d)" aria-pressed="true"', shown) == released["picked"]
    if released["hand"]:
        hand = re.search('<div class="hand"(.*?)</div>', shown)[1]
        assert re.findall(r'aria-label="(\d-\d)"', hand) == released["hand"]
    if released["board"] and not released["picked"]:
        assert f'aria-label="{released["board"]}"' in shown
