"""What changes a callable's fingerprint, and what does not."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from advisor.study.runs.fingerprint import fingerprint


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
        "class A:\n w: int = {}\nf = A()",
        "import enum\nclass A(enum.Enum):\n W = {}\nf = lambda: A.W",
        "def f(): return f.weight\nf.weight = {}",
    ],
)
def test_all_that_a_callable_reaches_counts_and_its_lines_do_not(template):
    one, two = template.format(1), template.format(2)
    assert of(one).obstacle is None
    assert of(one).digest == of("# A remark.\nunused = 3\n" + one).digest != of(two).digest


@pytest.mark.parametrize(
    ("source", "obstacle"),
    [
        ("f = lambda: eval('W')", "a call of `eval`"),
        ("G = (n for n in 'ab')\nf = lambda: next(G)", "a generator in `G`"),
        ("W = []\nfor _ in range(9999): W = [W]\nf = lambda: W", "nested too deeply"),
    ],
)
def test_what_cannot_be_compared_is_named(source, obstacle):
    assert of(source).digest is None
    assert obstacle in of(source).obstacle


def test_another_process_finds_the_same_fingerprint():
    source = "W = set('abcdefgh')\nf = lambda x: x in W or x in {'i', 'j', 'k', 'l'}"
    program = f"from {__name__} import of; print(of({source!r}).digest)"
    printed = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "1"},
        text=True,
    )
    assert printed.strip() == of(source).digest


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="a digest is of one Python's bytecode")
def test_a_digest_is_the_one_that_released_folders_hold():
    source = (
        "import advisor\nR, W = advisor.Rules.preset(), {'a': [1.5]}\n"
        "class A:\n def __call__(self, position, move, n=2): return W and R and n * move.points\n"
        "f = A()"
    )
    assert of(source).digest == "e9ad714017837d92"
