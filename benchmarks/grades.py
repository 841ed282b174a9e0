"""The review's thresholds: what novice's worst 25%, 10% and 3% of choices lose in self-play.

python -m benchmarks.grades [CHOICES] [FAMILY ...]
"""

import sys
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

import advisor
from advisor.analysis.models import FAMILIES
from advisor.analysis.review.grading import judge
from advisor.game.match import Match
from advisor.game.rules import Rules
from advisor.study.arena.play import turns
from advisor.study.arena.players import player_for
from benchmarks.positions import choices_in

WORST = np.array([0.25, 0.10, 0.03])


def losses(rules: Rules) -> Iterator[tuple[float, float]]:
    players = [player_for("novice")] * rules.sides
    for number in count():
        for before, after in choices_in(
            list(turns(Match.begin(rules, f"grades/{number}"), players))
        ):
            position, action = before.position(before.round.turn), after.round.steps[-1].action
            advice = advisor.analyse(position, "champion", rollouts=1000, threads=1)
            judged = judge(advice, next(m for m in advice.moves if m.action == action))
            yield judged.points_lost.size, judged.win_lost.size


def main(choices: str = "600", *families: str) -> None:
    for family in families or FAMILIES:
        found = list(islice(losses(FAMILIES[family]), int(choices)))
        points, win = np.quantile(found, 1 - WORST, axis=0).T
        print(f"{family}: points {points.round(2)}, win {win.round(4)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
