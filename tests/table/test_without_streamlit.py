"""The pages' logic where only the library's own needs are installed, as on a phone."""

import pickle
import subprocess
import sys
from importlib import resources

import pytest

from tests.dashboard import chromium
from tests.table.host import Host
from tests.tapping import offers_in, tiles

BLOCKED = "streamlit", "dashboard", "pandas", "pyarrow", "PIL"
FOLLOWED = [*tiles("6-6 5-0 3-3 2-1 6-1 4-1 4-0"), "leader:bottom", "done"]
PAGE = """const table = startTable();
const draw = (data) => table.draw({ root: document.querySelector("main"), data, send });
const send = (message) => answer(message).then(draw);
send(null);"""


def without_the_packages(code):
    """The value of `result` after the code has run."""
    block = f"import pickle, sys; sys.modules.update(dict.fromkeys({BLOCKED}))"
    script = f"{block}\n{code}\nsys.stdout.buffer.write(pickle.dumps(result))"
    done = subprocess.run([sys.executable, "-c", script], cwd=chromium.ROOT, capture_output=True)
    assert not done.returncode, done.stderr.decode()
    return pickle.loads(done.stdout)


def test_analyse_and_play_are_tapped_saved_and_drawn():
    followed, hinted, kinds = without_the_packages(f"""
from tests.table.host import Host
followed, hinted = Host("analyse").tap(*{FOLLOWED}), Host("play").tap("hint")
result = followed, hinted, [each.kind for each in Host("analyse").library.games()]""")
    for drawn in (followed, hinted):
        regions = dict(drawn["regions"])
        assert "notice" not in regions
        assert regions["hand"].count('aria-label="best"') == 1
    assert "undo" in offers_in(dict(followed["regions"])["controls"])
    assert (followed["seen"]["revision"], "practice" in kinds) == (9, True)


@pytest.mark.slow
@pytest.mark.skipif(not chromium.BROWSER, reason="no chromium on the PATH")
def test_the_script_needs_only_a_way_to_send():
    host = Host("analyse")
    script = (resources.files("advisor.table") / "table.js").read_text(encoding="utf-8")
    with chromium.browser() as browser:
        page = browser.new_page()
        page.expose_function("answer", host.answer)
        page.set_content(f"<main></main><script type=module>{script}{PAGE}</script>")
        for tap in FOLLOWED:
            page.locator(f'[data-tap="{tap}"]').dispatch_event("click")
        page.locator("[data-region=hand] [aria-label=best]").wait_for(timeout=chromium.PATIENCE)
    entry = host.library.game(host.visit.saved.id).game.rounds[0]
    assert (len(entry.hand), entry.leader) == (7, "bottom")
