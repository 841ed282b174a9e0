"""The package loads its public names and its views on first use."""

import ast
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import advisor
from advisor.analysis import DEFAULT_LEVEL
from advisor.cli import options

ROOT = Path(__file__).parents[2]


def test_the_public_names_are_listed_and_imported():
    names = {}
    exec("from advisor import *", names)
    assert set(names) - {"__builtins__"} == set(advisor.__all__) >= {"analyse", "Position"}
    assert set(advisor.__all__) <= set(dir(advisor))
    assert not hasattr(advisor, "analyze_it")


def test_type_checkers_are_given_the_same_names():
    nodes = ast.walk(ast.parse(Path(advisor.__file__).read_text(encoding="utf-8")))
    imports = [n for n in nodes if isinstance(n, ast.ImportFrom) and n.module != "importlib"]
    typed = {name.name: n.module.removeprefix("advisor.") for n in imports for name in n.names}
    assert typed == advisor._MODULES


NOT_FOR_ADVICE = "numba pandas plotly streamlit PIL rich.progress advisor.study advisor.storage"


@pytest.mark.parametrize(
    ("program", "unwanted"),
    [
        ("main(['--help'])", "numpy rich"),
        ("main(['analyse', '--help'])", "numpy rich"),
        ("main(['samples'])", "numpy rich"),
        ("main(['show', 'block'])", f"{NOT_FOR_ADVICE} advisor.analysis.engine"),
        ("main(['analyse', 'block'])", NOT_FOR_ADVICE),
        ("from advisor import analyse", f"{NOT_FOR_ADVICE} rich advisor.views"),
    ],
)
def test_a_program_loads_only_what_it_needs(program, unwanted):
    script = "import atexit, sys; from advisor.cli import main\n"
    script += f"atexit.register(lambda: print(*sys.modules)); {program}"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT)
    loaded = set(printed.decode().splitlines()[-1].split())
    assert "advisor.cli" in loaded
    assert not loaded & set(unwanted.split())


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
    assert "advisor.views.results.position" in loaded
    assert not loaded & {"advisor.analysis", "advisor.study"}


def test_the_commands_have_the_engines_default_level():
    assert options.DEFAULT_LEVEL == DEFAULT_LEVEL


@pytest.mark.parametrize(
    "file",
    ["advisor/cli/__main__.py", "dashboard/__main__.py", "phone/site/prepare.py"],
)
def test_importing_a_script_does_not_run_it(file):
    body = ast.parse((Path(__file__).parents[2] / file).read_text("utf-8")).body
    calls = [s for s in body if isinstance(s, ast.Expr) and isinstance(s.value, ast.Call)]
    assert not calls and ast.unparse(body[-1].test) == "__name__ == '__main__'"
