"""Speed, measured beside the `dominoes` package in the same run."""

import hashlib
import random
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from timeit import timeit
from typing import Any

from advisor.analysis import Progress, all_cores, analyse, play_rounds, policy_for
from advisor.core.policy.choice import HEURISTIC, NETWORK, RANDOM
from advisor.game import FORMAT, Rules
from advisor.records import sample

_REPEATS = 9  # every figure is the fastest of so many, taken in turn: a busy machine only slows
_SIGNATURE_ROUNDS = 2000


def _peer_games(count: int) -> None:
    import dominoes

    rng = random.Random(0)
    for _ in range(count):
        game = dominoes.Game.new()
        while game.result is None:
            game.make_move(*rng.choice(game.valid_moves))


def signature() -> str:
    """A digest of fixed rounds of heuristic play. It changes only when the play does."""
    rules = Rules.preset()
    outcomes = play_rounds(rules, policy_for(rules, HEURISTIC), 0, _SIGNATURE_ROUNDS, 1)
    return hashlib.sha256((outcomes["gains"] + outcomes["bonus"]).tobytes()).hexdigest()[:12]


def bench(progress: Progress, scale: float = 1.0) -> dict[str, Any]:
    """The JSON of `znif bench`. `scale` shortens or lengthens the runs."""
    rules, lead = Rules.preset(), sample("opening-lead")
    sizes = {"random": 200_000, "heuristic": 80_000, "network": 15_000, "dominoes": 2000}
    sizes = {name: max(int(size * scale), 2) for name, size in sizes.items()}
    jobs: dict[str, Callable[[], object]] = {
        name: partial(play_rounds, rules, policy_for(rules, kind), 0, sizes[name], 1)
        for name, kind in (("random", RANDOM), ("heuristic", HEURISTIC), ("network", NETWORK))
    }
    if find_spec("dominoes"):
        jobs["dominoes"] = partial(_peer_games, sizes["dominoes"])
    long_run = partial(analyse, lead, rollouts=max(int(16_000 * scale), 2))
    jobs |= {"one": partial(long_run, threads=1), "two": partial(long_run, threads=2)}
    jobs |= {level: partial(analyse, lead, level) for level in ("legend", "champion")}

    times: dict[str, list[float]] = {name: [] for name in jobs}
    for repeat in range(_REPEATS):
        progress(repeat, _REPEATS)
        for name, job in jobs.items():
            times[name].append(timeit(job, "gc.enable()", number=1))
    seconds = {name: min(taken) for name, taken in times.items()}
    rates = {name: sizes[name] / seconds[name] for name in sizes if name in seconds}
    peer = rates.pop("dominoes", None)
    return {
        "format": FORMAT,
        "cores": all_cores(),
        "rounds_per_second": rates,
        "dominoes_per_second": peer,
        "times_dominoes": peer and {name: rate / peer for name, rate in rates.items()},
        "two_threads_speedup": seconds["one"] / seconds["two"],
        "analysis_seconds": {level: seconds[level] for level in ("legend", "champion")},
        "signature": signature(),
    }
