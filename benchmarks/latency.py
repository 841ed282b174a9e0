"""How long champion takes over an analysis, by the way that it values the moves, and over why.

python -m benchmarks.latency [--positions N] [--threads N] [--seed TEXT]

The positions come from all presets in turn, each with the earlier rounds of its match. The engine
is compiled, and each game's table of winning chances built, before the clock starts.
"""

import argparse
import time
from collections import defaultdict
from itertools import islice

import numpy as np

import advisor
from benchmarks.positions import choices_in_every_game


def clocks() -> np.ndarray:
    return np.array([time.perf_counter(), time.process_time()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=600)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--seed", default="latency")
    options = parser.parse_args()
    matches = islice(choices_in_every_game(options.seed), options.positions)
    positions = [match.record(match.round.turn) for match in matches]
    kinds = {(each.rules, each.round.table.boneyard_size == 0): each for each in positions}
    for position in kinds.values():
        _ = advisor.explain(advisor.analyse(position, "champion", rollouts=100)).sentences
    seconds = defaultdict(list)
    for position in positions:
        start = clocks()
        advice = advisor.analyse(position, "champion", threads=options.threads)
        analysed = clocks()
        _ = advisor.explain(advice).sentences
        for name in ("analysis", advice.method):
            seconds[name].append(analysed - start)
        seconds["sentences"].append(clocks() - analysed)
    print("Seconds at the median, the 99th percentile and the most, then the same in CPU time:")
    for name, times in seconds.items():
        figures = np.percentile(times, (50, 99, 100), axis=0).T.ravel()
        print(f"{name:>10} {len(times):5}", *(f"{figure:6.3f}" for figure in figures))


if __name__ == "__main__":
    main()
