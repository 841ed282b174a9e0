import pytest

from tests.dashboard import chromium
from tests.dashboard.chromium import PHONE, Visitor, dashboard


def pytest_collection_modifyitems(items):
    """A browser test may lose a race on a busy machine. The summary names each that ran again."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.flaky(reruns=3))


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
