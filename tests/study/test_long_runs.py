"""Runs that are killed: a study on this machine, and a worker of a real Dask cluster."""

import re
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pandas as pd
import pytest

import advisor
from tests.dashboard.chromium import free_port

ROOT = Path(__file__).parents[2]
STUDY = {"hands": 160, "rollouts": 100, "seed": 2}


def start(stack, *arguments):
    process = subprocess.Popen(
        [sys.executable, "-m", *map(str, arguments)],
        cwd=ROOT,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    stack.callback(process.wait)
    stack.callback(process.kill)
    return process


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    return advisor.study_openings(out=tmp_path_factory.mktemp("local"), **STUDY).rows


@pytest.mark.slow
def test_a_killed_study_resumes_with_nothing_lost_or_counted_twice(local, tmp_path):
    options = [f"--{key}={value}" for key, value in STUDY.items()]
    with ExitStack() as stack:
        process = start(
            stack, "advisor.cli", "openings", *options, "--threads=1", "--out", tmp_path
        )
        while len(list(tmp_path.glob("part-*"))) < 3:
            assert process.poll() is None
            time.sleep(0.005)
    (tmp_path / ".half-written.tmp").write_text("as a kill can leave it")
    kept, told = len(pd.read_parquet(tmp_path)) // 7, []
    advisor.study_openings(out=tmp_path, progress=lambda done, _: told.append(done), **STUDY)
    assert told[0] == kept < STUDY["hands"] == told[-1]
    stored = pd.read_parquet(tmp_path)
    pd.testing.assert_frame_equal(stored, local[list(stored)])


@pytest.mark.slow
def test_a_cluster_gives_the_local_results_though_a_worker_dies(local, tmp_path):
    distributed = pytest.importorskip("distributed")
    port = free_port()
    address, loopback = f"tcp://127.0.0.1:{port}", ["--host", "127.0.0.1", "--no-dashboard"]
    (tmp_path / "mine.py").write_text("def heavy(position, move):\n    return move.tile.pips\n")
    players = [f"{tmp_path / 'mine.py'}:heavy", "beginner"]
    with ExitStack() as stack:
        hidden_pages = ["--dashboard-address", "127.0.0.1:0"]
        start(stack, "dask", "scheduler", *loopback, *hidden_pages, "--port", port)
        worker = ["dask", "worker", address, *loopback, *hidden_pages, "--nthreads=1", "--no-nanny"]
        workers = [start(stack, *worker) for _ in range(2)]
        with distributed.Client(address, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)

        def kill_one(done, total):
            if done >= total // 4:
                workers[0].kill()

        study = advisor.study_openings(
            out=tmp_path / "out", scheduler=address, progress=kill_one, **STUDY
        )
        assert workers[0].poll() is not None
        result = advisor.tournament(players, 20, "diederich", scheduler=address)
    pd.testing.assert_frame_equal(study.rows, local)
    assert result == advisor.tournament(players, 20, "diederich")


def test_no_scheduler_is_a_plain_error(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("advisor.study.runs.batches._CONNECT_SECONDS", 0.5)
    address = f"tcp://127.0.0.1:{free_port()}"
    with pytest.raises(advisor.AdvisorError, match=re.escape(address)):
        advisor.tournament(["greedy", "random"], 2, scheduler=address)
