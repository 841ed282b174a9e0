"""Makes the studies of openings that ship. They resume in DIR.

python -m benchmarks.studies DIR [NAME ...]
"""

import sys
from pathlib import Path

import advisor
from advisor.study.openings.results import SHIPPED, shipped_situations


def main(folder: str, *names: str) -> None:
    situations = shipped_situations()
    for name in names or situations:
        each, out = situations[name], Path(folder) / name
        if each.plays:
            where = {"after": each.after, "first_round": each.is_forced, "turn": each.turn}
            hands = 3000 if each.is_forced else 2000
            study = advisor.study_openings(hands, out, seed=1, rollouts=600, **where)
        elif each.rules.name != "znif":
            effort = {"level": "champion", "rollouts": 400, "seed": 1}
            study = advisor.study_openings(3000, out, rules=each.rules, **effort)
        else:
            study = advisor.study_openings(20_000, out, level="average", seed=1)
        study.save(SHIPPED / f"{name}.parquet")
        print(repr(study), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
