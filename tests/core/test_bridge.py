"""The bridge checks what it hands to a kernel, and compiled code is loaded without Numba."""

import subprocess
import sys

import numpy as np
import pytest

import advisor
from advisor.core.game.settlement import settle, settle_each
from advisor.core.game.table import BLOCK
from advisor.core.search.inference import add_holdings

OWNERS, DEALS = np.array([1, 2], np.int64), np.array([[0b011, 0b100, 0]] * 2, np.int64)


def test_a_kernel_gives_what_its_python_gives():
    compiled, plain, weights = np.zeros((28, 6)), np.zeros((28, 6)), np.array([0.5, 2.0])
    add_holdings(OWNERS, DEALS, weights, compiled)
    add_holdings.function(OWNERS, DEALS, weights, plain)
    assert compiled[0, 1] == compiled[2, 2] == 2.5
    assert (compiled == plain).all()


@pytest.mark.parametrize(
    "deals",
    [
        DEALS.astype(np.int32),
        DEALS.astype(">i8"),
        np.asfortranarray(DEALS),
        DEALS[:, ::2],
        DEALS[0],
        [[3]],
    ],
)
def test_an_array_of_another_type_or_layout_is_refused_by_name(deals):
    with pytest.raises(TypeError, match=r"add_holdings\.deals"):
        add_holdings(OWNERS, deals, np.ones(2), np.zeros((28, 6)))


def test_tuples_and_numbers_are_checked():
    position = advisor.sample("block")
    rules, table = position.rules.kernel, position.round.table._replace(ending=BLOCK)
    pips, settled = np.array([[9, 3, 8, 4]], np.int64), np.zeros((1, 6), np.int64)
    settle_each(rules, table, pips, settled)
    winner, bonus, leader = settle(rules, table, (9, 3, 8, 4))
    assert settled.tolist() == [[winner, leader, *bonus]] == [[1, leader, 0, 3, 0, 0]]
    for wrong in (
        (table, rules),
        (rules, table._replace(score=(0, 0))),
        (rules._replace(target=51.5), table),
        (rules,),
    ):
        with pytest.raises(TypeError, match="settle_each"):
            settle_each(*wrong, pips, settled)


@pytest.mark.slow
def test_once_anything_is_compiled_nothing_imports_numba():
    script = """
import logging, sys, advisor
advisor.sample("block").dealer
logging.getLogger("advisor.compiling").info = lambda notice: sys.exit(notice)
for name in ("tempting-score", "close-the-block"):
    str(advisor.explain(advisor.analyse(advisor.sample(name), "champion")))
advisor.review(advisor.sample("played-match"), "beginner")
sys.exit("numba" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
