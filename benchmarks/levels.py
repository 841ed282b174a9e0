"""What the built-in players lose a choice, as champion judges it. Writes the file that ships.

python -m benchmarks.levels [FAMILY ...]
"""

import json
import random
import sys
from itertools import islice

import advisor
from advisor.analysis.models import FAMILIES
from advisor.analysis.review.grading import judge
from advisor.study.arena.players import player_for
from advisor.study.habits.matches import losses_of
from advisor.study.habits.report import LEVELS_FILE, rate_of
from benchmarks.positions import random_choices

PLAYERS = ("random", "greedy", "novice", "beginner", "legend", "champion")


def rates(family: str, count: int) -> dict[str, list[float]]:
    """Every player chooses in the same positions."""
    rng, losses = random.Random(family), {name: [] for name in PLAYERS}
    for position in islice(random_choices(FAMILIES[family], "levels", 4), count):
        advice = advisor.analyse(position, "champion")
        for name, found in losses.items():
            found.append(losses_of(judge(advice, player_for(name).choose(position, rng))))
    return {name: [round(x, 5) for x in tuple(rate_of(found))] for name, found in losses.items()}


def main(*families: str) -> None:
    found = json.loads(LEVELS_FILE.read_text(encoding="utf-8"))
    for family in families or FAMILIES:
        found[family] = rates(family, 600 if family == "znif" else 200)
    lines = (f"  {json.dumps(family)}: {json.dumps(each)}" for family, each in found.items())
    LEVELS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
