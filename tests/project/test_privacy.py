"""Nothing leaves the computer, and nothing is written outside the advisor's own folders.

Libraries do such things in native code, so the system calls are watched. The watched process has
no network, so that a failing test sends nothing either.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest

from tests.photo.pictures import HAND, LINE, photo

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
CACHE = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("znif-advisor")
OFFLINE = ["unshare", "--map-root-user", "--net"]
WRITES = re.compile(r"O_WRONLY|O_RDWR|O_CREAT|^\d+ +(creat|mkdir|mknod|rename|link|symlink)")


@pytest.fixture
def traces(tmp_path):
    """Runs Python as a new user would. Gives its connections, and the foreign paths it wrote."""
    if not (shutil.which("strace") and shutil.which("unshare")):
        pytest.skip("needs strace and unshare")
    if subprocess.run([*OFFLINE, "strace", "true"], capture_output=True).returncode:
        pytest.skip("may not make a network namespace, or trace a process")
    home, log = tmp_path / "home", tmp_path / "calls"
    home.mkdir()
    # Nothing is inherited, least of all a variable that switches a library's telemetry off.
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "NUMBA_CACHE_DIR": CACHE}
    own = CACHE, str(home / ".cache/znif-advisor"), "/dev/", "/proc/"

    def run(*arguments):
        strace = ["strace", "-f", "--seccomp-bpf", "-o", log, "-e", "trace=%network,%file"]
        command = [*OFFLINE, *strace, sys.executable, "-B", *arguments]
        subprocess.run(command, cwd=ROOT, env=environment, check=True)
        calls = log.read_text().splitlines()
        connections = [call for call in calls if re.search(r"AF_INET| connect\(", call)]
        written = {re.findall(r'"(.*?)"', call)[-1] for call in calls if WRITES.search(call)}
        return connections, {path for path in written if not path.startswith(own)}

    return run


def test_the_watch_sees_a_connection_and_a_file(traces, tmp_path):
    script = (
        "import socket, sys; socket.socket().connect_ex(('127.0.0.1', 9)); open(sys.argv[1], 'w')"
    )
    connections, written = traces("-c", script, tmp_path / "device")
    assert connections
    assert written == {str(tmp_path / "device")}


def test_analysing_leaves_no_trace(traces):
    assert traces("-m", "advisor.cli", "explain", "block", "--level=novice") == ([], set())


def test_reading_a_photograph_leaves_no_trace(traces, tmp_path):
    pytest.importorskip("onnxruntime")
    (tmp_path / "table.jpg").write_bytes(photo(LINE, HAND))
    # onnxruntime would first look for its server about nine seconds after it is imported.
    script = "import advisor, sys, time; print(advisor.read_photo(sys.argv[1])); time.sleep(12)"
    assert traces("-c", script, tmp_path / "table.jpg") == ([], set())


STARTED_BY_STREAMLIT = """
import subprocess, sys
command = "-B -u -m streamlit run dashboard/app.py --server.headless=true".split()
with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE) as server:
    next(line for line in server.stdout if b"URL" in line)
    server.kill()
"""
CALLED_BY_ANOTHER_SITE = """
import runpy
from streamlit.web import cli
from streamlit.web.server.server_util import is_url_from_allowed_origins
from dashboard import warm_up
cli.main = warm_up.start = lambda *_, **__: None
runpy.run_module("dashboard", run_name="__main__")
assert not is_url_from_allowed_origins("http://another.invalid")
"""


@pytest.mark.parametrize(
    "script", [STARTED_BY_STREAMLIT, CALLED_BY_ANOTHER_SITE], ids=["started", "called"]
)
def test_the_dashboard_asks_nobody_for_its_address(traces, script):
    connections, written = traces("-c", script)
    # A server listens. It finds its own interface by routing to port 1, which sends nothing.
    assert [call for call in connections if "connect(" in call and "htons(1)" not in call] == []
    assert written == set()
