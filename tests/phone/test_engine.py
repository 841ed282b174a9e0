"""The engine under Pyodide gives what it gives natively."""

import pickle
import shutil
from collections import defaultdict
from itertools import islice

import numpy as np
import pytest

import advisor
from advisor.analysis.models import network_for
from advisor.analysis.simulation import match_equity
from advisor.core import jit
from advisor.core.policy.choice import NETWORK, Policy
from advisor.study import descent
from advisor.text.samples import sample_names, sample_text
from benchmarks.positions import choices_in_every_game
from phone.site.build import assemble
from tests.phone.twins import differences, in_pyodide

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("npm"), reason="needs Node.js")]

CALL = """(getattr(__import__(given[0], fromlist=["*"]), given[1])(*given[2]), given[2])"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("phone") / "app"
    assemble(folder)
    return folder


def some_work():
    for level in ("beginner", "champion"):
        for name in ("reading-the-plays", "finish-near-51"):
            str(
                advisor.explain(
                    advisor.analyse(advisor.sample(name), level, rollouts=100, threads=1)
                )
            )
    advisor.review(advisor.sample("played-match"), rollouts=4, threads=1).to_dict()
    for rules in (
        advisor.Rules.preset("all-fives", target=40),
        advisor.Rules.preset("jamaican", double_bonus=1, both_ends_bonus=2),
        advisor.Rules.preset("fives-and-threes", target=4),
    ):
        match_equity._built(rules, False)
    descent.examples_for(rules, network_for(rules), 0, 0)


def arrays_in(value):
    if isinstance(value, tuple):
        for item in value:
            yield from arrays_in(item)
    elif isinstance(value, np.ndarray):
        yield from (value[name] for name in value.dtype.names) if value.dtype.names else [value]


def test_every_kernel_does_what_its_native_twin_does(app, monkeypatch):
    calls, call = defaultdict(list), jit.Kernel.__call__

    def noting(kernel, *arguments):
        by_network = any(isinstance(each, Policy) and each.kind == NETWORK for each in arguments)
        noted = calls[kernel, by_network]
        before = len(noted) < 4 and pickle.loads(pickle.dumps(arguments))
        result = call(kernel, *arguments)
        if before:
            noted.append((before, result, pickle.loads(pickle.dumps(arguments))))
        return result

    monkeypatch.setattr(jit.Kernel, "__call__", noting)
    some_work()
    assert {kernel for kernel, _ in calls} == set(jit.KERNELS)
    made = [(*key, *each) for key, noted in calls.items() for each in noted]
    work = [(CALL, (each[0].function.__module__, each[0].name, each[2])) for each in made]
    for (kernel, _, _, result, after), twin in zip(made, in_pyodide(app, work), strict=True):
        assert twin[0] == result, kernel.name
        for ours, theirs in zip(arrays_in(after), arrays_in(twin[1]), strict=True):
            rounds = 1e-3 if ours.dtype.kind == "f" else 0
            assert np.allclose(ours, theirs, rounds, rounds / 10, equal_nan=True), kernel.name


def test_the_samples_and_random_positions_have_the_same_values(app):
    samples = [
        text for text in map(sample_text, sample_names()) if advisor.parse(text).legal_moves()
    ]
    matches = islice(choices_in_every_game("phone test", a_match=1), 10)
    found = list(differences(app, samples + [m.position(m.round.turn).to_text() for m in matches]))
    assert {is_exact for is_exact, _, _ in found} == {True, False}
    assert [each for each in found if each[1] > each[2] + 1e-4] == []
