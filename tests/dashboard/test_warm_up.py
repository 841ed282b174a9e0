"""Compiling the engine as the server starts."""

import logging
import threading
from functools import cache

from dashboard import results, warm_up
from tests.dashboard.app import App


def test_a_waiting_page_says_so_only_while_the_engine_compiles(monkeypatch):
    began, ended = threading.Event(), threading.Event()

    def compile_slowly():
        logging.getLogger("advisor.compiling").info("Compiling")
        began.set()
        ended.wait()

    monkeypatch.setattr(warm_up, "_analyse_a_sample", compile_slowly)
    monkeypatch.setattr(warm_up, "_compiling", threading.Event())
    monkeypatch.setattr(warm_up, "start", cache(warm_up.start.__wrapped__))
    monkeypatch.setattr(results, "finish", lambda *_: None)
    thread = warm_up.start()
    began.wait()
    assert "being compiled" in App().text
    ended.set()
    thread.join()
    assert "being compiled" not in App().text
