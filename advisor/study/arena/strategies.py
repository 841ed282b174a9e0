"""Strategies: functions that score moves, generators that pick them, and the built-in ones."""

import inspect
import math
from collections.abc import Callable, Generator
from dataclasses import dataclass
from numbers import Real
from random import Random
from typing import Any

import numpy as np

from advisor.errors import AdvisorError
from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.game.styles import greed
from advisor.study.runs.batches import described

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


class StrategyError(AdvisorError):
    """A user's strategy failed. `record` is the position that it was given."""

    def __init__(self, message: str, record: str = "", *, remedy: str = "") -> None:
        super().__init__(message, remedy=remedy)
        self.record = record


def _failure(name: str, fault: str, remedy: str, position: Position) -> StrategyError:
    record = position.to_text()
    return StrategyError(f"The strategy {name} {fault}", record, remedy=f"{remedy}:\n\n{record}")


def _sort_key(score: object) -> tuple[Any, ...] | None:
    """A key that compares with that of any other score, or None if this is not a score."""
    if score is None:
        return (0,)
    if isinstance(score, tuple):
        keys = [_sort_key(part) for part in score]
        return None if None in keys else (2, *keys)
    if isinstance(score, Real | np.bool_) and not math.isnan(score):
        return (1, float(score))
    return None


@dataclass(frozen=True)
class ScoringPlayer:
    name: str
    strategy: ScoringStrategy
    source: str = ""  # a digest, if it is a user's
    simulates: bool = False

    def choose(self, position: Position, rng: Random) -> Move:
        """The move that scores highest, ties at random."""
        return max(position.legal_moves(), key=lambda m: (self._score(position, m), rng.random()))

    def _score(self, position: Position, move: Move) -> tuple[Any, ...]:
        try:
            score = self.strategy(position, move)
            if key := _sort_key(score if isinstance(score, tuple) else (score,)):
                return key
            fault = f"returned {repr(score)[:60]}"
            remedy = "make it return a number, a tuple of numbers or None in this position"
        except (Exception, SystemExit) as error:
            fault = f"raised {described(error)}"
            remedy = "fix it so that, called with this position and a move, it returns a score"
        raise _failure(self.name, f"{fault} for the move {move}", remedy, position)


@dataclass(frozen=True)
class GeneratorPlayer:
    name: str
    strategy: GeneratorStrategy
    source: str
    simulates: bool = False

    def __post_init__(self) -> None:
        try:
            inspect.signature(self.strategy).bind()
        except TypeError:
            raise StrategyError(
                f"The strategy {self.name} is a generator that needs arguments",
                remedy="give it none, "
                "and have it begin with `position = yield` and go on with `position = yield move`",
            ) from None


class SeatedGenerator:
    """One seat's generator for one match. Partners have one each, so neither sees both hands."""

    def __init__(self, player: GeneratorPlayer) -> None:
        self._player = player
        self._running: Generator[Move | str | None, Position, object] | None = None

    def choose(self, position: Position, rng: Random) -> Move:
        moves, answer = position.legal_moves(), self._answer(position)
        # Always drawn, so that a strategy has the same results in this form as in the other.
        at_random = max(moves, key=lambda _: rng.random())
        if answer is None:
            return at_random
        if isinstance(answer, Move) and answer in moves:
            return answer
        if isinstance(answer, str):
            try:
                return position.find_move(answer)
            except AdvisorError:
                pass
        remedy = f"make it yield None or a legal move ({', '.join(map(str, moves))}) here"
        raise _failure(self._player.name, f"yielded {repr(answer)[:60]}", remedy, position)

    def _answer(self, position: Position) -> object:
        try:
            if self._running is None:
                self._running = self._player.strategy()
                next(self._running)
            return self._running.send(position)
        except StopIteration:
            fault = "returned before the match was over"
            remedy = "put its `yield` in a `while True` loop. It had no move for this position"
        except (Exception, SystemExit) as error:
            fault, remedy = f"raised {described(error)}", "fix it so that it yields a move here"
        raise _failure(self._player.name, fault, remedy, position)
