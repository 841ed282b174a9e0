"""How often an explanation is concrete, and whether it holds on other deals.

python -m benchmarks.reasons [--rules NAME] [--level NAME] [--positions N] [--seed TEXT] [--ideas]

With --ideas: how often the partner's lead is named, and a block is counted.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np

import advisor
from advisor.analysis import Facts, groups_of
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.explanation.events import CERTAIN, change, gains, is_good
from advisor.analysis.explanation.reasons import Reason, gap_without
from advisor.analysis.explanation.traces import Pair
from advisor.analysis.facts import lead_of, suits_shown
from advisor.analysis.levels import checked_rules
from advisor.analysis.simulation.estimates import Z95
from advisor.game import Move, Position
from advisor.views.words.names import name_of
from benchmarks.positions import random_choices

CONCRETE = re.compile(r"\d-\d|\b\ds\b|blank|\b(?:a|the last) \d\b|Left|Top|Right|Bottom|partner")
COUNTED = re.compile(r"\d+ pips are left|of the \d+ pips")


def is_concrete(reason: Reason) -> bool:
    """It is about a tile's score, or names a tile, a number or a seat besides the two moves."""
    text, moves = reason.text, (reason.move, reason.other)
    for move in moves:
        text = text.replace(name_of(reason.advice.position, move), "")
    return bool(reason.tiles) or bool(CONCRETE.search(text))


def keeps_its_sign(reason: Reason, again: Comparison) -> bool:
    """Both the change in its event and its gain."""
    index, claim = again.moves.index(reason.move), reason.claim
    pair = Pair(again.traces[index], again.traces[1 - index])
    if claim.event == "wins round":
        return gap_without(pair, claim.number).size < pair.gap("points").size
    way = 1 if is_good(again.advice.position, claim) else -1
    changes = claim.kind == "deny" or way * pair.shared[0].estimate(change(pair, claim)).size > 0
    return changes and pair.shared[0].estimate(gains(pair, claim)[0]).size > 0


def hinge_agrees(comparison: Comparison) -> bool:
    hinge, position = comparison.hinge, comparison.advice.position
    shown = position.with_shown({hinge.seat: hinge.tile.mask})
    given = advisor.explain(advisor.analyse(shown, comparison.advice.level, 2), *comparison.moves)
    error = np.hypot(given.gap_stderr, hinge.points.held.stderr)
    return abs(given.gap - hinge.gap_if) <= Z95 * error + 1e-9


def measure(position: Position, level: str) -> Iterator[tuple[str, float]]:
    advice = advisor.analyse(position, level)
    comparison = advisor.explain(advice)
    if abs(comparison.gap) >= position.rules.kernel.unit:
        own = [reason for reason in comparison.reasons if reason.move == comparison.moves[0]]
        yield "a gap of a point has a concrete reason", any(map(is_concrete, own))
    if advice.exact:  # another seed would give the very same figures
        return
    again = advisor.explain(advisor.analyse(position, level, 1), *comparison.moves)
    for reason in comparison.reasons:
        if reason.claim.event not in CERTAIN:
            yield "a sampled reason keeps its sign", keeps_its_sign(reason, again)
    if comparison.hinge:
        yield "a sampled hinge agrees with the tile shown", hinge_agrees(comparison)


def covering_the_lead(position: Position) -> list[Move]:
    """Empty unless some move covers the partner's lead and some other keeps it open."""
    moves, shown = position.legal_moves(), suits_shown(position, groups_of(position)[1])
    led = {number for number, seat in shown.items() if number in (lead_of(position, seat) or ())}
    led &= {*position.round.layout.numbers}
    covers = [move for move in moves if not led <= {*Facts(position, move).numbers}]
    return covers if len(covers) < len(moves) else []


def measure_ideas(position: Position, level: str) -> Iterator[tuple[str, float]]:
    """The lead decides where every move that keeps it open is clearly better than all others."""
    closes = any(Facts(position, move).count for move in position.legal_moves())
    if not ((covers := covering_the_lead(position)) or closes) or len(position.hand) == 1:
        return
    advice = advisor.analyse(position, level, threads=1)
    if closes:
        told = advisor.explain(advice).sentences
        yield "a decision on closing has the count", any(map(COUNTED.search, told))
    last = len(advice.moves) - len(covers)
    is_split = covers and {*advice.moves[last:]} == {*covers}
    if is_split and not advice.is_even(advice.gap(*advice.moves[last - 1 : last + 1]), "points"):
        comparison = advisor.explain(advice, advice.moves[last])
        ideas = [reason.claim.idea for reason in comparison.reasons]
        yield "the partner's lead decides, and is a reason", "partner's lead" in ideas
        yield (
            "the partner's lead decides, and is named",
            "'s lead" in " ".join(comparison.sentences),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="znif")
    parser.add_argument("--level", default="champion")
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--seed", default="reasons")
    parser.add_argument("--ideas", action="store_true")
    options = parser.parse_args()
    found = defaultdict(list)
    positions = random_choices(
        checked_rules(options.rules), options.seed, 20 if options.ideas else 1
    )
    for position in islice(positions, options.positions):
        for name, value in (measure_ideas if options.ideas else measure)(position, options.level):
            found[name].append(value)
    for name, values in found.items():
        print(f"{name}: {sum(values)} of {len(values)}, {np.mean(values):.1%}")


if __name__ == "__main__":
    main()
