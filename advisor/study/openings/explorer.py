"""One opening hand: its leads or first replies, and how it stands among all hands."""

import random
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from advisor.analysis import MEASURES, Advice, Opposition, Rank, Simulator, analyse, evaluate
from advisor.analysis.levels import DEFAULT_LEVEL, Level, level_for
from advisor.analysis.workers import all_cores, run_all
from advisor.display import Displayed
from advisor.errors import IllegalError
from advisor.game import Move, Position, Rules, Tile, json_of
from advisor.study.openings.situation import Score, Situation, situation_of

# A hand's standing compares it with so many others, each played out so many times.
_BASELINE_HANDS = 500
_BASELINE_DEALS = 120
_OWN_DEALS = 4000


@dataclass(frozen=True)
class Opening(Displayed, view="study:opening_blocks"):
    """A hand's first move. Get one from `opening`."""

    advice: Advice
    lead: Tile | None  # the tile that it answers; None when the hand leads
    better_than: float  # the share of all hands in the same seat, within about 0.04
    situation: Situation

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `znif openings --hand`."""
        after = self.situation.after
        return self.advice.to_dict() | json_of(self, "lead better_than", after=after)

    def __repr__(self) -> str:
        hand = " ".join(map(str, self.advice.position.hand))
        return f"<Opening {hand}: best {self.advice.best}, better than {self.better_than:.0%}>"


def _value(position: Position, level: Level, rank: Rank, move: Move | None = None) -> float:
    """After a move, or after the simulated players' own choice."""
    run = Simulator(Opposition(position, level, seed=position.held, threads=1), [move])
    return float(evaluate(run).estimates.means[0, MEASURES[rank]])


@lru_cache(maxsize=64)
def _baseline(situation: Situation, level: Level, rank: Rank) -> tuple[np.ndarray, np.ndarray]:
    """The values of random hands, and their weights: after a pass, some hands are likelier."""
    rng, positions = random.Random(0), []
    for _ in range(_BASELINE_HANDS):
        with suppress(IllegalError):
            hand = rng.sample(situation.free, situation.rules.hand_size)
            positions.append(situation.position(hand))
    values = run_all(lambda each: _value(each, level, rank), positions, all_cores())
    weights = np.array([float(position.dealer.total) for position in positions])
    return np.array(values), weights * len(weights) / max(weights.sum(), 1)


def _standing(situation: Situation, advice: Advice) -> float:
    """Of the hand with the move that is advised, by the measure that ranks its moves."""
    best, rank = advice.best, advice.rank
    level = Level("legend", _BASELINE_DEALS, learned=level_for(advice.level).learned)
    if best and best.simulated and not advice.read_plays:
        own = best.simulated.win if rank == "win" else best.simulated.expected
    else:  # measured like the other hands, which do not read the plays
        own = _value(advice.position, replace(level, rollouts=_OWN_DEALS), rank, best)
    values, weights = _baseline(situation, level, rank)
    beaten = np.where(np.isclose(values, own), 0.5, values < own)  # many hands may win for sure
    # The added half keeps a hand from beating, or losing to, every hand there is.
    return float((weights @ beaten + 0.5) / (len(values) + 1))


def opening(
    hand: Iterable[Tile] | str,
    lead: Tile | str | None = None,
    rules: str | Rules = "znif",
    level: str = DEFAULT_LEVEL,
    seed: int | None = 0,
    *,
    after: str | None = None,
    first_round: bool = False,
    score: Score | None = None,
    rollouts: int | None = None,
    threads: int | None = None,
) -> Opening:
    """Rank a hand's leads, its replies to a `lead`, or its first play `after` "6-6 6-3".

    `first_round` says that the lead was the forced one, so nothing is inferred from it. At a
    `score` such as "30 49", own side first, the moves are ranked by the chance of the match.
    """
    situation = situation_of(rules, lead, after, first_round, score)
    rank = "win" if situation.ranks_by_win and level_for(level, rollouts).rollouts else "points"
    position = situation.position(hand)
    advice = analyse(position, level, seed, rollouts=rollouts, threads=threads, rank=rank)
    return Opening(advice, situation.lead, _standing(situation, advice), situation)


def swapped(hand: Iterable[Tile], old: Tile, new: Tile) -> tuple[Tile, ...]:
    """The hand with one tile exchanged."""
    tiles = set(hand)
    if old not in tiles or new in tiles:
        raise IllegalError("analysis.study.swap", old=old, new=new)
    return tuple(sorted((tiles - {old}) | {new}, reverse=True))


def dealt_hand(situation: Situation, seed: int) -> tuple[Tile, ...]:
    """A random hand, without the tiles that were played."""
    hand = random.Random(seed).sample(situation.free, situation.rules.hand_size)
    return tuple(sorted(hand, reverse=True))
