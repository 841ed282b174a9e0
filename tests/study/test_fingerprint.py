"""What changes a callable's fingerprint, and what does not."""

import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

from advisor.study.runs.pickling import fingerprint


def of(source):
    names = {"__name__": "mine"}
    exec(source, names)
    return fingerprint(names["f"])


@pytest.mark.parametrize(
    "template",
    [
        "f = lambda: {}",
        "def g(): return {}\ndef f(): return g() or f()",
        "W = dict(a=[{}])\nf = lambda: [W for _ in 'a']",
        "import numpy\nW = numpy.full(9000, 0.0)\nW[4000] = {}\nf = lambda: W",
        "import pandas\nW = pandas.DataFrame(dict(a=[{}]))\nf = lambda: W",
        "import numpy\nR = numpy.random.default_rng({})\nf = lambda: R.random()",
        "import functools\n@functools.cache\ndef g(): return {}\nf = lambda: g()",
        "import numba\ng = numba.njit(lambda: {})\nf = lambda: g()",
        "import random\nR = random.Random({})\nf = lambda: R.random()",
        "import advisor\nR = advisor.Rules.preset('bones', keep={})\nf = lambda: R",
        "class A:\n @property\n def w(self): return {}\nclass B(A): pass\nf = B()",
        "import dataclasses\n@dataclasses.dataclass\nclass A:\n w: int\nf = A({})",
        "from functools import *\nf = update_wrapper(partial(max, {}), max)",
        "class A:\n __call__ = staticmethod(lambda: {})\nf = A()",
        "class A:\n w: int = {}\nf = A()",
        "import enum\nclass A(enum.Enum):\n W = {}\nf = lambda: A.W",
        "def f(): return f.weight\nf.weight = {}",
    ],
)
def test_all_that_a_callable_reaches_counts_and_its_lines_do_not(template):
    one, two = template.format(1), template.format(2)
    assert of(one) == of("# A remark.\nunused = 3\n" + one) != of(two)


def test_a_module_that_is_imported_only_in_play_counts_with_those_that_it_imports(
    tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "my_outer.py").write_text("from my_inner import W\n")
    found = []
    for inner in ("W = 1", "W = 1  # a remark", "W = 2"):
        (tmp_path / "my_inner.py").write_text(inner)
        importlib.invalidate_caches()
        found.append(of("def f():\n import my_outer\n return my_outer.W"))
    assert found[0] == found[1] != found[2]


def test_another_process_finds_the_same_fingerprint():
    source = "W = set('abcdefgh')\nf = lambda x: x in W or x in {'i', 'j', 'k', 'l'}"
    program = f"from {__name__} import of; print(of({source!r}))"
    printed = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "1"},
        text=True,
    )
    assert printed.strip() == of(source)
