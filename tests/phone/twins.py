"""The same work natively and under Pyodide, for the tests and for `benchmarks/phone.py`."""

import pickle

from phone.site.build import run_in_pyodide

_RUN = """
import pickle
from pathlib import Path

work = Path("/app/work.pickle")
values = [eval(code, {"given": given}) for code, given in pickle.loads(work.read_bytes())]
work.write_bytes(pickle.dumps(values))
"""
VALUES = """(lambda advice: (advice.exact, {
    str(move): (move.expected, move.stderr, move.win, move.win_stderr) for move in advice.moves
}))(__import__("advisor").analyse(given, "champion", threads=1))"""


def in_pyodide(app, work):
    """The value of each expression, in which `given` is the value that comes with it."""
    (app / "work.pickle").write_bytes(pickle.dumps(work))
    (app / "work.py").write_text(_RUN)
    run_in_pyodide(app, app / "work.py")
    return pickle.loads((app / "work.pickle").read_bytes())


def differences(app, records):
    """For each move's points and winning chance: whether it is exact, the gap, and its error."""
    twins = in_pyodide(app, [(VALUES, record) for record in records])
    for record, (is_exact, theirs) in zip(records, twins, strict=True):
        was_exact, ours = eval(VALUES, {"given": record})
        assert (is_exact, theirs.keys()) == (was_exact, ours.keys()), record
        for move, values in ours.items():
            for at in (0, 2):
                yield is_exact, abs(values[at] - theirs[move][at]), values[at + 1]
