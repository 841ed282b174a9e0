"""The built wheel works away from the repository, with or without a place for compiled code."""

import json
import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    with zipfile.ZipFile(next(WheelBuilder(str(ROOT)).build(directory=str(folder)))) as wheel:
        wheel.extractall(folder)
    return folder


def test_the_wheel_has_every_file_that_the_packages_need(installed):
    def files(root):
        found = (
            p
            for top in ("advisor", "dashboard", "phone", "sample_positions")
            for p in (root / top).rglob("*")
        )
        return {p.relative_to(root) for p in found if p.is_file() and "__pycache__" not in p.parts}

    assert files(installed) == files(ROOT)
    assert "znif = advisor.cli:main" in next(installed.glob("*/entry_points.txt")).read_text()
    assert not (installed / "tools").exists()


@pytest.mark.parametrize(
    ("system", "machine", "release", "pythons"),
    [
        ("darwin", "x86_64", "19.6.0", []),  # macOS 10.15
        ("darwin", "arm64", "20.6.0", [11, 12]),
        ("darwin", "arm64", "21.6.0", [11, 12]),  # macOS 12
        ("darwin", "x86_64", "21.6.0", [11, 12]),
        ("darwin", "arm64", "22.6.0", [11, 12, 13]),
        ("darwin", "arm64", "23.0.0", [11, 12, 13, 14]),
        ("darwin", "x86_64", "24.1.0", [11, 12, 13]),
        ("linux", "x86_64", "6.1.0-21-amd64", [11, 12, 13, 14]),
        ("linux", "armv7l", "6.6.20+rpt-rpi-v7", []),
        ("win32", "AMD64", "2022Server", [11, 12, 13, 14]),
    ],
)
def test_onnxruntime_is_asked_for_only_where_it_has_a_wheel(system, machine, release, pythons):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    markers = [
        r.marker for r in map(Requirement, project["dependencies"]) if r.name == "onnxruntime"
    ]
    computer = {"sys_platform": system, "platform_machine": machine, "platform_release": release}
    asked = [
        minor
        for minor in range(11, 16)
        if any(marker.evaluate(computer | {"python_version": f"3.{minor}"}) for marker in markers)
    ]
    assert asked == pythons


@pytest.mark.slow
def test_with_no_writable_cache_it_compiles_and_says_so(installed):
    blocked = installed / "advisor" / "version.py" / "cache"
    done = subprocess.run(
        [sys.executable, "-m", "advisor.cli", "analyse", "block", "--level=novice", "--json"],
        cwd=installed,
        env=os.environ | {"NUMBA_CACHE_DIR": str(blocked)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(done.stdout)["moves"][0]["tile"] == "6-1"
    assert done.stderr.count("Compiling") == 1
