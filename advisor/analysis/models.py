"""The tuned weights and trained networks that ship with the package, and the choice among them."""

import hashlib
import json
from functools import cache
from pathlib import Path

import numpy as np

from advisor.analysis.levels import WeightChanges
from advisor.core.game.table import View
from advisor.core.learning import HAND
from advisor.core.policy.choice import Policy, by_network
from advisor.core.policy.factors import Factors, Weights
from advisor.core.policy.network import SHAPE
from advisor.core.policy.simd import aligned
from advisor.game import Rules
from advisor.version import VERSION

FOLDER = Path(__file__).parent / "trained"
TEMPERATURES_FILE = FOLDER / "temperatures.json"

# Games that are played alike share one set of weights, made under these rules.
FAMILIES = {
    "znif": Rules.preset("znif"),
    "znif-pips": Rules.preset("znif", end_bonus="pips"),
    "all-fives": Rules.preset("all-fives"),
    "all-fives-3": Rules.preset("all-fives", players=3),
    "muggins": Rules.preset("muggins"),
    "diederich": Rules.preset("diederich"),
    "block": Rules.preset("block"),
    "block-2": Rules.preset("block", players=2),
    **{name: Rules.preset(name) for name in ("draw", "dominican", "jamaican", "brazilian")},
    "fives-and-threes": Rules.preset("fives-and-threes"),
    "fives-and-threes-4": Rules.preset("fives-and-threes", players=4, teams=True, hand_size=6),
}


def _is_by_hands(rules: Rules) -> bool:
    return rules.kernel.one_point and not rules.scores_plays


def _block_family(rules: Rules) -> str:
    if rules.has_draws and not rules.teams:
        return "draw"
    if _is_by_hands(rules) and rules.players > 2:
        return "brazilian" if rules.teams and rules.block_winner == "side" else "jamaican"
    if rules.teams:
        return "dominican" if rules.block_winner == "next hand" else "block"
    return "block-2"


def family_of(rules: Rules) -> str:
    if not rules.scores_plays:
        return _block_family(rules)
    if rules.scoring != "fives":
        return "fives-and-threes-4" if rules.teams else "fives-and-threes"
    if rules.teams:
        return "znif-pips" if rules.kernel.bonus_unit > rules.kernel.unit else "znif"
    if rules.players > 2:
        return "all-fives-3"
    return {"spinner": "all-fives", "plain": "muggins", "branching": "diederich"}[rules.doubles]


def point_scale(rules: Rules) -> float:
    """The points that weigh like a count of five, for any threshold in points."""
    return 1 / HAND if _is_by_hands(rules) else rules.kernel.unit


@cache
def _weights(family: str) -> Weights:
    tuned = json.loads((FOLDER / f"{family}.json").read_text(encoding="utf-8"))
    return Weights(**{name: float(weight) for name, weight in tuned["weights"].items()})


@cache
def _network(family: str) -> np.ndarray:
    with np.load(FOLDER / f"{family}.npz") as stored:
        return aligned(np.broadcast_to(stored["net"], SHAPE))  # one phase may stand for all


@cache
def _temperatures(family: str) -> list[float]:
    return list(json.loads(TEMPERATURES_FILE.read_text(encoding="utf-8"))[family])


def temperature_at(rules: Rules, played: int) -> float:
    """For reading a skilled play after these tiles. The network errs more as the round goes on."""
    first, growth = _temperatures(family_of(rules))
    return first * growth ** (played & ~rules.kernel.removed).bit_count()


def weights_for(rules: Rules, changes: WeightChanges = ()) -> Weights:
    return _weights(family_of(rules))._replace(**dict(changes))


def factor_weights(rules: Rules, changes: WeightChanges) -> dict[str, float]:
    used = weights_for(rules, changes)._asdict()
    return {name: used[name] for name in Factors._fields}


def network_for(rules: Rules) -> np.ndarray:
    return _network(family_of(rules))


def policy_for(rules: Rules, kind: int, changes: WeightChanges = ()) -> Policy:
    """One kind of play at every seat."""
    weights = weights_for(rules, changes)
    return Policy(kind, weights, kind, weights, network_for(rules))


def network_move(rules: Rules, view: View) -> int:
    """The code of the move that the network makes by itself, with no simulation."""
    return by_network(rules.kernel, network_for(rules), view)


@cache
def engine_version() -> str:
    """The release, and a digest of its weights: results can be mixed only where both agree."""
    digest = hashlib.sha256()
    for family in FAMILIES:
        digest.update(repr((_weights(family), _temperatures(family))).encode())
        digest.update(_network(family).tobytes())
    return f"{VERSION}+{digest.hexdigest()[:8]}"
