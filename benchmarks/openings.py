"""The answers in docs/openings.md. The further studies that they need resume in DIR.

python -m benchmarks.openings DIR
"""

import sys
from pathlib import Path

import pandas as pd

import advisor
from advisor.analysis.levels import Level
from advisor.analysis.simulation.estimates import Z95
from advisor.analysis.simulation.opposition import Opposition
from advisor.analysis.simulation.valuation import Simulator, evaluate
from advisor.core.search.tally import POINTS
from advisor.study.openings.results import (
    COMMON_LEADS,
    OpeningStudy,
    shipped_situations,
    shipped_study,
)
from advisor.study.openings.rows import digest
from advisor.study.openings.situation import situation_of
from advisor.views.words.study import gap_words, score_or_double_rows, situation_name, tell_line

VARIANTS = {
    "behind": {"score": "30 49"},
    "ahead": {"score": "49 30"},
    "level": {"score": "45 45"},
    "pips": {"rules": "znif, end bonus: pips"},
}
REPLAY = Level("replay", 600)


def mean(values: pd.Series) -> str:
    return f"{values.mean():+.2f} ±{Z95 * values.sem():.2f}"


def top(rows: pd.DataFrame, by: str) -> pd.DataFrame:
    """Each hand's lead with the highest `by`."""
    return rows.loc[rows.groupby("hand")[by].idxmax()].set_index("hand")


def engine_value(rows: pd.DataFrame) -> pd.Series:
    """By hand: the worth of the lead that one half chose, as the other half measures it."""
    return (top(rows, "half_a")["half_b"] + top(rows, "half_b")["half_a"]) / 2


def replayed(hand: str, double: str, rival: str) -> list[float]:
    """How far the rival is ahead of the double, in two fresh and independent runs."""
    position = situation_of("znif").position(hand)
    moves = [position.find_move(rival), position.find_move(double)]
    runs = (
        Simulator(Opposition(position, REPLAY, digest(hand, run), 1), moves) for run in range(2)
    )
    return [evaluate(run).estimates.gap(POINTS, 0, 1).size for run in runs]


def shortcut(rows: pd.DataFrame) -> None:
    """A double that did not come first is beaten if one replay confirms it; the other measures."""
    is_it = rows["is_double"] & (rows["suit_behind"] >= 4)
    table, rivals = rows[is_it].set_index("hand"), rows[~is_it]
    table["edge"] = table["expected"] - engine_value(rivals)
    table["rival"] = top(rivals, "expected")["lead"]
    doubtful = table[~table["best"]]
    gaps = list(map(replayed, doubtful.index, doubtful["lead"], doubtful["rival"]))
    table = table.join(pd.DataFrame(gaps, doubtful.index, ["confirming", "cost"]))
    for name, group in [*table.groupby("lead"), ("up to 5-5", table[table["lead"] != "6-6"])]:
        beaten = group[group["confirming"] > 0]
        print(
            f"{name}: {len(group)} hands, best in {1 - len(beaten) / len(group):.1%}, "
            f"ahead of the best other lead by {mean(group['edge'])}; "
            f"costs {mean(beaten['cost'])} when beaten, "
            f"by {beaten['rival'].value_counts(normalize=True).head(3).round(2).to_dict()}"
        )


def rules(study: OpeningStudy) -> None:
    found = study.rules_of_thumb
    print(f"\n{situation_name(study.situation)}, {study.rules.end_bonus}:", "; ".join(found.rules))
    print(found.hands, *(f"{way} {loss:.4f} ±{ci:.4f}" for way, loss, ci in found.losses), sep=", ")


def main(folder: str) -> None:
    root, shipped = Path(folder), advisor.load_study()
    shortcut(advisor.study_openings("shortcut", root / "shortcut", rollouts=300, seed=2).rows)
    print(f"In the study that ships, the lead is worth {mean(engine_value(shipped.rows))}.")
    for name in shipped_situations():
        rules(shipped_study(name))
    for lead in COMMON_LEADS:
        print(tell_line(situation_of("znif", lead)))
    for name, changes in VARIANTS.items():
        study = advisor.study_openings(3000, root / name, level="average", seed=3, **changes)
        rules(study)
        for tile, gaps in score_or_double_rows(study)[1].items():
            print(tile, *(gap_words(study, gap) for gap in gaps))


if __name__ == "__main__":
    main(*sys.argv[1:])
