"""Fits how closely champion follows the network, for reading plays. Writes the file that ships.

python -m benchmarks.temperatures [CHOICES] [FAMILY ...]
"""

import json
import sys
from collections.abc import Iterator
from itertools import count, islice, pairwise, product

import numpy as np

from advisor.analysis.models import FAMILIES, TEMPERATURES_FILE, network_for
from advisor.core.policy.features import others_of
from advisor.core.policy.network import move_value, turn_layer
from advisor.core.search.inference import SLIP, TEMPERATURE
from advisor.game import Rules
from advisor.game.match import Match
from advisor.study.arena.play import turns
from advisor.study.arena.players import player_for

PLAYER = "champion/500/no-styles"
FIRST = np.geomspace(0.1, 1.6, 29).round(3)  # before any tile is played
GROWTH = np.linspace(1, 1.2, 41).round(3)  # with each tile


def choices(rules: Rules) -> Iterator[tuple[int, np.ndarray]]:
    """The tiles played so far, and each move's value less that of the one that champion made."""
    kernel, net = rules.kernel, network_for(rules)
    for number in count():
        states = turns(Match.begin(rules, f"fit/{number}"), [player_for(PLAYER)] * rules.sides)
        for before, after in pairwise(states):
            position = before.position(before.round.turn or "bottom")
            if len(moves := position.legal_moves()) > 1:
                view, made = position.view, after.round.steps[-1].move
                others = others_of(kernel, view)
                shared = turn_layer(kernel, net, view, others)
                values = [move_value(kernel, net, view, others, shared, m.code) for m in moves]
                gaps = np.subtract(values, values[moves.index(made)])
                yield before.round.played.bit_count(), gaps


def fitted(family: str, wanted: int) -> list[float]:
    played, gaps = zip(*islice(choices(FAMILIES[family]), wanted), strict=True)
    sizes, flat = np.array([len(each) for each in gaps]), np.concatenate(gaps)

    def loss(pair: tuple[float, float]) -> float:
        appeals = np.exp(flat / np.repeat(pair[0] * pair[1] ** np.array(played), sizes))
        chances = 1 / np.add.reduceat(appeals, sizes.cumsum() - sizes)
        return -np.log((1 - SLIP) * chances + SLIP / sizes).mean()

    with np.errstate(over="ignore"):
        best = min(product(FIRST.tolist(), GROWTH.tolist()), key=loss)
        fixed, blind = loss((TEMPERATURE, 1)), np.log(sizes).mean()
        print(f"{family}: {best}, log loss {loss(best):.3f}; fixed {fixed:.3f}, blind {blind:.3f}")
    return list(best)


def main(wanted: str = "3000", *families: str) -> None:
    new = {family: fitted(family, int(wanted)) for family in families or FAMILIES}
    found = json.loads(TEMPERATURES_FILE.read_text(encoding="utf-8")) | new
    lines = (f"  {json.dumps(family)}: {json.dumps(each)}" for family, each in found.items())
    TEMPERATURES_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
