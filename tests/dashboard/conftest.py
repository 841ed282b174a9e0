from pathlib import Path

import pytest

from tests.dashboard import chromium
from tests.dashboard.chromium import PHONE, Visitor, dashboard


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with dashboard(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    if not chromium.BROWSER:
        pytest.skip("no chromium on the PATH")
    with chromium.browser() as browser:
        yield browser


@pytest.fixture(scope="module")
def spare():
    """A visitor of each size between tests, as a browser's first load of Streamlit is slow."""
    return {}


@pytest.fixture
def visit(browser, server, spare):
    """Opens a page as a new visitor, who has no cookie and so no games."""
    used = {}

    def visit(page="", size=PHONE, **parameters):
        visitor = spare.pop(size["width"], None) or Visitor(browser, server.address, size)
        used.setdefault(size["width"], visitor).page.set_viewport_size(size)
        return visitor.open(page, **parameters)

    yield visit
    spare.update({width: visitor.forgetting() for width, visitor in used.items()})
    for context in {*browser.contexts} - {visitor.context for visitor in spare.values()}:
        context.close()


def pytest_collection_modifyitems(items):
    """Each of these runs Streamlit or a browser. The pages' quick tests are in `tests/views`."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.slow)
