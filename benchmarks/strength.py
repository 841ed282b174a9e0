"""The arena runs behind docs/strength.md. They resume in the folder given.

python -m benchmarks.strength DIR [ladder] [styles] [games] [other] [tables] [draw] [parts]
"""

import re
import sys
from pathlib import Path

import advisor
from advisor.study.arena.ratings import Pairing, ratings_of

SEED = 101  # never used for tuning or training
MIDDLE_LEVELS = ("beginner", "casual", "average", "skilled", "sharp", "expert", "master")
PARTS = {"no-reading": 200, "no-network": 300}  # `accuracy.py` measures the two smaller ones
OTHER_GAMES = {"block": 100, "puerto-rico": 80, "fives-and-threes": 300}
TABLES = {"draw": 100, "dominican": 80, "jamaican": 40, "brazilian": 80}

GROUPS = {
    "ladder": [
        ("champion", "legend", 160, "znif"),
        ("legend", "novice", 2000, "znif"),
        ("novice", "greedy", 2000, "znif"),
        ("greedy", "random", 2000, "znif"),
        ("blocker6", "greedy", 2000, "znif"),
        *((level, "novice", 200, "znif") for level in MIDDLE_LEVELS),
    ],
    "draw": [
        ("greedy", "random", 5000, "diederich"),
        ("blocker6", "random", 5000, "diederich"),
        ("blocker6", "greedy", 5000, "diederich"),
        ("legend", "blocker6", 5000, "diederich"),
        ("legend", "greedy", 400, "all-fives"),
    ],
    "styles": [("champion/200", "greedy", 800, "znif")],
    "games": [
        ("champion/500", "legend", 100, "znif, end bonus: pips"),
        *(("champion/500", "legend", 120, game) for game in ("all-fives", "bones")),
        ("champion/500", "legend", 400, "muggins"),
        ("champion/500", "legend", 1200, "diederich"),
    ],
    "other": [
        *(("legend", "novice", 400, game) for game in OTHER_GAMES),
        *(("champion/500", "legend", n, game) for game, n in OTHER_GAMES.items()),
    ],
    "tables": [("champion/500", "legend", n, game) for game, n in TABLES.items()],
    "parts": [("champion/200", f"champion/200/{part}", n, "znif") for part, n in PARTS.items()],
}


def pairing(root: Path, a: str, b: str, matches: int, rules: str) -> Pairing:
    name = re.sub(r"[^\w-]+", "_", f"{a}-{b}-{rules}")
    found = advisor.tournament([a, b], matches, rules, SEED, out=root / name)
    (result,) = found.results
    print(
        f"{rules}: {a} v {b}, {matches} matches: {result.win_rate:.1%} "
        f"±{result.win_rate_ci:.1%}, {result.margin:+.2f} ±{result.margin_ci:.2f} a round",
        flush=True,
    )
    return result


def main(root: str, *groups: str) -> None:
    for group in groups or GROUPS:
        results = [pairing(Path(root), *run) for run in GROUPS[group]]
        if group == "ladder":
            for player, rating, error in ratings_of(results):
                print(f"{player}: {rating:.0f} ±{error:.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
