"""The one interface for valuing moves, and the choice among its three ways."""

from collections.abc import Sequence
from typing import Protocol

from advisor.analysis.levels import Level
from advisor.analysis.simulation.deals import Sample
from advisor.analysis.simulation.enumeration import Enumeration, can_enumerate
from advisor.analysis.simulation.estimates import Estimates
from advisor.analysis.simulation.sampling import Sampling
from advisor.analysis.simulation.simulator import Progress, Simulator, no_progress
from advisor.analysis.simulation.solving import solving_for
from advisor.analysis.simulation.styles import Opposition
from advisor.game.moves import Move
from advisor.game.position import Position


class Valuation(Protocol):
    def estimate_all(self) -> Estimates:
        """Every move's value."""

    def estimate_best(self) -> Estimates:
        """Values that are good enough to choose by, for less work."""

    @property
    def sample(self) -> Sample:
        """The deals behind the last `estimate_all`, for an explanation to replay."""


def valuation_for(
    position: Position,
    moves: Sequence[Move],
    level: Level,
    seed: int,
    threads: int,
    progress: Progress = no_progress,
    opposition: Opposition | None = None,
) -> Valuation:
    """The nine levels always sample. Champion solves if it can, and enumerates if deals are few."""
    opposition = opposition or Opposition(position, level, seed, threads)
    simulator = Simulator(position, moves, level, seed, threads, progress, opposition)
    if not level.adaptive:
        return Sampling(simulator)
    faces_weak_play = any(style != "skilled" for style in position.styles.values())
    if not faces_weak_play and (solving := solving_for(simulator)):
        return solving
    return Enumeration(simulator) if can_enumerate(simulator) else Sampling(simulator)
