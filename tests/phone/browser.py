"""The built app in a real browser, for the tests and for `benchmarks/phone.py`."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.dashboard.chromium import PATIENCE, PHONE

SETTLED = """() => document.querySelector("#fault") || (
    document.documentElement.dataset.znif === "idle" && document.querySelector("#progress")?.hidden
)"""


class _Host(SimpleHTTPRequestHandler):
    """A static host, with the app under a sub-path."""

    def do_GET(self):
        self.server.requests.append(self.path)
        if not self.path.startswith("/some/app/") or self.server.refuses(self.path):
            return self.send_error(404)
        self.path = self.path.removeprefix("/some/app")
        del self.headers["If-Modified-Since"]  # which counts whole seconds
        return super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Host, directory=folder)) as server:
        server.requests, server.refuses = [], lambda _: False
        server.address = f"http://127.0.0.1:{server.server_port}/some/app/"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def device(browser, **options):
    context = browser.new_context(**{"viewport": PHONE, "has_touch": True} | options)
    context.set_default_timeout(PATIENCE)
    return context


class App:
    """One tab."""

    def __init__(self, context, address):
        self.page, self.errors = context.new_page(), []
        self.page.on("pageerror", self.errors.append)
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self.page.goto(address)

    def settle(self):
        self.page.wait_for_function(SETTLED)
        assert not self.page.locator("#fault").count(), self.errors
        return self

    def tap(self, *taps):
        for tap in taps:
            self.page.locator(f'[data-tap="{tap}"]:not([aria-disabled])').first.dispatch_event(
                "click"
            )
            self.settle()
        return self

    def click(self, text):
        self.page.locator("a, button, summary").filter(has_text=text).locator(
            "visible=true"
        ).first.click()
        return self.settle()

    def text(self, region):
        return self.page.locator(f"[data-region={region}]").inner_text()
