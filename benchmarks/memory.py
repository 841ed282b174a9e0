"""Time and peak memory of `znif analyse` as the rollouts grow, and the one-time compile.

python -m benchmarks.memory
"""

import os
import subprocess
import sys
import tempfile
import time


def run(label: str, *arguments: str, **environment: str) -> None:
    command = [sys.executable, "-m", "advisor.cli", "analyse", *arguments]
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | environment)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    print(f"{label}: {time.perf_counter() - start:.2f} s, {usage.ru_maxrss / 1024:.0f} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        run("first run, compiling", "tempting-score", NUMBA_CACHE_DIR=cache)
        for level in ("legend", "champion"):
            run(level, "tempting-score", f"--level={level}", NUMBA_CACHE_DIR=cache)
        for rollouts in (10**5, 10**6, 10**7):
            arguments = "finish-near-51", "--level=legend", f"--rollouts={rollouts}"
            run(f"{rollouts:,} rollouts a move", *arguments, NUMBA_CACHE_DIR=cache)


if __name__ == "__main__":
    main()
