"""The phone app in Chromium, beside the native engine.

python -m benchmarks.phone SITE [POSITIONS]

DevTools slows only a page's main thread, and the app's work is in workers. So a slow phone is made
here by stopping the browser's renderers for three quarters of every few milliseconds.
"""

import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

import numpy as np
import psutil

import advisor
from advisor.text.samples import sample_names, sample_text
from benchmarks.positions import choices_in_every_game
from phone.site.build import assemble
from tests.dashboard.chromium import browser
from tests.phone.browser import App, device, hosted
from tests.phone.twins import differences

SAMPLES = (
    "opening-lead",
    "opening-shortcut",
    "reading-the-plays",
    "close-the-block",
    "all-fives-draws",
)
SLICE = 0.002  # seconds
WATCH = """{
    window.seen = {};
    window.jobs = [];
    new MutationObserver(() => {
        const has = (mark) => document.querySelector(mark);
        if (has(".board")) seen.board ??= performance.now();
        if (has(".first-look")) seen.first ??= performance.now();
        if (seen.first && !has(".first-look")) seen.advice ??= performance.now();
    }).observe(document, { childList: true, subtree: true });
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        const start = performance.now();
        const note = ({ data }) => {
            if (!("result" in data)) return;
            jobs.push(performance.now() - start);
            this.removeEventListener("message", note);
        };
        if (message.call) this.addEventListener("message", note);
        post.call(this, message);
    };
}"""
OPEN = """(address) => {
    jobs = [];
    history.pushState(null, "", address);
    dispatchEvent(new Event("popstate"));
}"""
TAP = """(tap) => new Promise((resolve) => {
    const [start, board] = [performance.now(), document.querySelector("[data-region=board]")];
    const drawn = () => requestAnimationFrame(() => resolve(performance.now() - start));
    new MutationObserver(drawn).observe(board, { childList: true });
    document.querySelector(`[data-tap="${tap}"]`).click();
})"""


@contextmanager
def slowed(times: int) -> Iterator[None]:
    children, done = psutil.Process().children(recursive=True), threading.Event()
    renderers = [each for each in children if "--type=renderer" in " ".join(each.cmdline())]

    def pulse() -> None:
        while times > 1 and not done.is_set():
            for act, slices in (("suspend", times - 1), ("resume", 1)):
                for each in renderers:
                    with suppress(psutil.NoSuchProcess):
                        getattr(each, act)()
                time.sleep(SLICE * slices)

    thread = threading.Thread(target=pulse)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def native_seconds(name: str) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        advisor.analyse(advisor.sample(name), "champion", threads=1)
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def measure(app: App, address: str, native: dict[str, float]) -> None:
    visits = []
    for _ in range(5):
        app.page.goto(address)
        visits.append(app.settle().page.evaluate("seen"))
    for name in ("board", "first", "advice"):
        print(f"  A later visit, to the {name}: {np.median([v[name] for v in visits]):.0f} ms")
    idle, busy = [], []
    for _ in range(15):
        for tap in ("redo", "undo"):
            idle.append(app.page.evaluate(TAP, tap))
            app.settle()
    print(f"  A tap: median {np.median(idle):.0f} ms, nine in ten {np.quantile(idle, 0.9):.0f}")
    for name, seconds in native.items():
        app.page.evaluate(OPEN, f"?sample={name}")
        taken = app.settle().page.evaluate("jobs[1]") / 1000
        print(f"  Champion on {name}: {taken:.2f} s, {taken / seconds:.1f} times {seconds:.2f} s")
    app.page.goto(f"{address}?sample=played-match&at=1.1")
    app.settle()
    for _ in range(60):
        is_thinking = app.page.evaluate("!document.querySelector('#progress').hidden")
        taken = app.page.evaluate(TAP, "forward")
        busy += [taken] * is_thinking
    print(f"  A tap during an analysis: median {np.median(busy):.0f} ms, of {len(busy)}")


def compare(count: int) -> None:
    samples = [
        text for text in map(sample_text, sample_names()) if advisor.parse(text).legal_moves()
    ]
    matches = islice(choices_in_every_game("phone"), count)
    with tempfile.TemporaryDirectory() as folder:
        assemble(app := Path(folder, "app"))
        records = samples + [match.position(match.round.turn).to_text() for match in matches]
        _, gaps, errors = np.array(list(differences(app, records))).T
    exact, sampled = gaps[errors < 1e-9], gaps[errors >= 1e-9] / errors[errors >= 1e-9]
    print(f"{len(records)} positions. {len(exact)} exact values, at most {exact.max():.1g} apart.")
    print(f"{len(sampled)} sampled values, at most {sampled.max():.2g} standard errors apart.")


def main(site: str, positions: str = "300") -> None:
    native = {name: native_seconds(name) for name in SAMPLES}
    with hosted(site) as host, browser() as chromium:
        for times in (1, 4):
            with device(chromium) as context:
                context.add_init_script(WATCH)
                app = App(context, f"{host.address}?sample=tempting-score").settle()
                app.tap("tile:3-1", "undo")
                with slowed(times):
                    print(f"Slowed {times} times")
                    measure(app, host.address, native)
        size = sum(
            (Path(site) / path.removeprefix("/some/app/")).stat().st_size
            for path in set(host.requests)
            if "files/" in path
        )
        print(f"Downloaded: {size / 1e6:.2f} MB")
    if int(positions):
        compare(int(positions))


if __name__ == "__main__":
    main(*sys.argv[1:])
