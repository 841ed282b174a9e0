import pytest

from tests.dashboard import chromium
from tests.dashboard.chromium import PHONE, Visitor, dashboard


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with dashboard(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    if not chromium.BROWSER:
        pytest.skip("no chromium on the PATH")
    with chromium.browser() as browser:
        yield browser


@pytest.fixture
def visit(browser, server):
    def visit(page="", size=PHONE, **parameters):
        return Visitor(browser, server.address, size).open(page, **parameters)

    yield visit
    for context in browser.contexts:
        context.close()
