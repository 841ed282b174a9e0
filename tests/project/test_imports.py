"""The package loads its public names and its views on first use."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import advisor

ROOT = Path(__file__).parents[2]


def test_the_public_names_are_listed_and_imported():
    names = {}
    exec("from advisor import *", names)
    assert set(names) - {"__builtins__"} == set(advisor.__all__) >= {"analyse", "Position"}
    assert set(advisor.__all__) <= set(dir(advisor))
    assert not hasattr(advisor, "analyze_it")


@pytest.mark.parametrize("command", ["--help", "analyse --help", "samples"])
def test_help_and_samples_load_no_compiler(command):
    arguments = [sys.executable, "-X", "importtime", "-m", "advisor.cli", *command.split()]
    done = subprocess.run(arguments, capture_output=True, text=True, cwd=ROOT, check=True)
    assert "typer" in done.stderr
    assert "numba" not in done.stderr


def fresh_process(script, value):
    script = f"import pickle, sys; value = pickle.load(sys.stdin.buffer); {script}"
    command = [sys.executable, "-X", "utf8", "-c", script]
    printed = subprocess.check_output(command, input=pickle.dumps(value), cwd=ROOT)
    return printed.decode().splitlines()


def test_a_result_prints_in_a_process_that_imported_nothing():
    advice = advisor.analyse(advisor.sample("tempting-score"), "beginner")
    printed = fresh_process("print(value); print(value.position.to_text())", advice)
    assert printed == f"{advice}\n{advice.position.to_text()}\n".splitlines()


def test_showing_a_position_loads_no_analysis_and_no_study():
    script = "str(value), value._repr_html_(), value.to_text(); print(*sys.modules, sep='\\n')"
    loaded = set(fresh_process(script, advisor.sample("tempting-score")))
    assert "advisor.views.html.position" in loaded
    assert not loaded & {"advisor.analysis", "advisor.study"}
