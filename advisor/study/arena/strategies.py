"""The forms that a strategy can take, and the built-in strategies."""

from collections.abc import Callable, Generator

from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.game.styles import greed

Score = float | tuple["Score", ...] | None
ScoringStrategy = Callable[[Position, Move], Score]
GeneratorStrategy = Callable[[], Generator[Move | str | None, Position, object]]
Strategy = ScoringStrategy | GeneratorStrategy


def random(position: Position, move: Move) -> None:
    """All moves are equal, so one is chosen at random."""


def greedy(position: Position, move: Move) -> float:
    return greed(position.rules, move)


def blocker6(position: Position, move: Move) -> float:
    """Jack Diederich's best: take the points, then leave open what is scarce."""
    if move.matches is None:
        return 100 * move.points
    halves = [half for tile in position.played for half in tile]
    return (
        100 * move.points + halves.count(move.tile.other(move.matches)) - halves.count(move.matches)
    )


STRATEGIES: dict[str, ScoringStrategy] = {"random": random, "greedy": greedy, "blocker6": blocker6}
