"""The players of the arena: levels, built-in strategies, and users' own."""

import hashlib
import inspect
import math
import re
import runpy
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path
from random import Random
from tokenize import TokenError
from typing import Any

import numpy as np

from advisor.analysis import choose_move, read_weights
from advisor.analysis.levels import LEVELS, Level, checked_rollouts
from advisor.core.policy.club import club_value
from advisor.errors import AdvisorError, NotationError
from advisor.game import Move, Position, greed
from advisor.study.runs.batches import described
from advisor.text.grammar import listed, quoted, unknown

# A function that scores a move in a position, or a generator function that yields moves.
Strategy = Callable[..., Any]
Entrant = str | Strategy | Sequence[str | Strategy]

# Parts of a level that can be switched off, to measure what they add.
_PARTS = {
    "no-network": "learned",
    "no-reading": "reads_plays",
    "no-styles": "learns_styles",
    "no-match": "plays_for_match",
    "no-adaptive": "adaptive",
}


def random(position: Position, move: Move) -> None:
    """All moves are equal, so one is chosen at random."""


def greedy(position: Position, move: Move) -> float:
    return greed(position.rules, move)


def blocker6(position: Position, move: Move) -> float:
    """Jack Diederich's best: take the points, then leave open what is scarce."""
    if move.matches is None:
        return 100 * move.points
    halves = [half for tile in position.played for half in tile]
    opened = move.tile.other(move.matches)
    return 100 * move.points + halves.count(opened) - halves.count(move.matches)


def club(position: Position, move: Move) -> float:
    return club_value(position.rules.kernel, position.view, move.code)


STRATEGIES: dict[str, Strategy] = {each.__name__: each for each in (random, greedy, club, blocker6)}


class StrategyError(AdvisorError):
    @property
    def record(self) -> str:
        """The position in which a user's strategy failed."""
        return str(self.gaps["record"])


@dataclass
class LevelPlayer:
    name: str
    level: Level

    def choose(self, position: Position, rng: Random) -> Move:
        return choose_move(position, self.level, rng.getrandbits(63), threads=1)


@dataclass
class StrategyPlayer:
    """Each seat gets a copy for each match, so that no generator sees two hands."""

    name: str
    strategy: Strategy
    source: str = ""  # a digest, if it is a user's
    is_generator: bool = False
    _running: Generator[object, Position, object] | None = None

    def choose(self, position: Position, rng: Random) -> Move:
        """Ties are broken by the same draws in both forms, which then have the same results."""
        moves = position.legal_moves()
        if self.is_generator:
            at_random = max(moves, key=lambda _: rng.random())
            return self._yielded(position, moves) or at_random
        return max(moves, key=lambda move: (self._score(position, move), rng.random()))

    def _score(self, position: Position, move: Move) -> tuple[Any, ...]:
        try:
            score = self.strategy(position, move)
            if key := _sort_key(score if isinstance(score, tuple) else (score,)):
                return key
            fault, what = "returned", repr(score)[:60]
        except (Exception, SystemExit) as error:
            fault, what = "raised", described(error)
        raise self._failure(fault, what, position, [move])

    def _yielded(self, position: Position, moves: Sequence[Move]) -> Move | None:
        try:
            if self._running is None:
                self._running = self.strategy()
                next(self._running)
            answer = self._running.send(position)
            if answer is None or (isinstance(answer, Move) and answer in moves):
                return answer
            if isinstance(answer, str):
                with suppress(AdvisorError):
                    return position.find_move(answer)
            fault, what = "yielded", repr(answer)[:60]
        except StopIteration:
            fault, what = "stopped", ""
        except (Exception, SystemExit) as error:
            fault, what = "generator-raised", described(error)
        raise self._failure(fault, what, position, moves)

    def _failure(self, fault: str, what: str, at: Position, moves: Sequence[Move]) -> StrategyError:
        id, record = f"commands.strategy.{fault}", at.to_text()
        named = listed(moves, "more")
        return StrategyError(id, name=self.name, what=what, moves=named, record=record)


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


SinglePlayer = LevelPlayer | StrategyPlayer


@dataclass
class Team:
    """Partners who play differently."""

    name: str
    members: tuple[SinglePlayer, ...]


Player = SinglePlayer | Team


def members_of(player: Player) -> tuple[SinglePlayer, ...]:
    return player.members if isinstance(player, Team) else (player,)


def simulates(player: Player) -> bool:
    return any(isinstance(each, LevelPlayer) and each.level.rollouts for each in members_of(player))


def own_code(player: Player) -> list[StrategyPlayer]:
    """Its members that play by a user's own code."""
    return [each for each in members_of(player) if isinstance(each, StrategyPlayer) and each.source]


def player_for(spec: Entrant) -> Player:
    """One player, or a mixed team: "champion+greedy", or a pair of players."""
    file, _, function = str(spec).strip().rpartition(":")
    is_file = "+" not in function and isinstance(spec, str) and Path(file).is_file()  # as a+b.py:f
    parts = re.split(r"(?<!=)\+", spec) if isinstance(spec, str) and not is_file else spec
    if not isinstance(parts, list | tuple):
        return _single(spec)  # type: ignore[arg-type]
    if len(parts) not in (1, 2):
        raise NotationError("commands.player.team-size", given=len(parts))
    members = tuple(map(_single, parts))
    return Team("+".join(m.name for m in members), members) if members[1:] else members[0]


def _single(spec: str | Strategy) -> SinglePlayer:
    """A level such as "legend" or "champion/200", a strategy's name, FILE.py:NAME or a function."""
    if callable(spec):
        name = source = getattr(spec, "__name__", type(spec).__name__)
        with suppress(OSError, TypeError, SyntaxError, TokenError):  # the last two after an edit
            source = inspect.getsource(spec)
        return _users_own(name, spec, source.encode())
    if inspect.isgenerator(spec):
        raise AdvisorError("commands.player.called", name=spec.__name__)
    text = str(spec).strip()
    file, colon, function = text.rpartition(":")
    if colon:
        return _from_file(Path(file), function)
    name = text.lower()
    if name in STRATEGIES:
        return StrategyPlayer(name, STRATEGIES[name])
    if name.split("/")[0] in LEVELS:
        return _from_level(name)
    raise unknown("commands.player.unknown", name, [*STRATEGIES, *LEVELS, "FILE.py:FUNCTION"])


def _from_level(spec: str) -> LevelPlayer:
    name, *options = spec.split("/")
    level = LEVELS[name]
    for option in options:
        if option.isascii() and option.isdigit() and len(option) < 20:
            level = replace(level, rollouts=checked_rollouts(int(option)))
        elif "=" in option:
            changes = dict(level.weights) | dict(read_weights(option))
            level = replace(level, weights=tuple(changes.items()))
        elif option in _PARTS:
            level = replace(level, **{_PARTS[option]: False})  # type: ignore[arg-type]
        else:
            given, parts = quoted(option), listed(_PARTS, "or")
            raise NotationError("commands.player.unknown-option", option=given, parts=parts)
    return LevelPlayer(spec, level)


def _from_file(path: Path, name: str) -> StrategyPlayer:
    if not path.is_file():
        raise NotationError("commands.player.no-file", path=path)
    try:
        found = runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        cause = described(error)
        raise AdvisorError("commands.player.not-loaded", path=path, error=cause) from None
    if not callable(found.get(name)):
        names = ", ".join(key for key, value in found.items() if inspect.isfunction(value))
        id = "commands.player.other-functions" if names else "commands.player.no-functions"
        raise NotationError(id, path=path, name=repr(name), names=names)
    return _users_own(f"{path.name}:{name}", found[name], path.read_bytes())


def _users_own(name: str, strategy: Strategy, source: bytes) -> StrategyPlayer:
    bodies = strategy, inspect.unwrap(strategy), type(strategy).__call__
    if is_generator := any(map(inspect.isgeneratorfunction, bodies)):
        try:
            inspect.signature(strategy).bind()
        except TypeError:
            raise AdvisorError("commands.player.arguments", name=name) from None
    return StrategyPlayer(name, strategy, hashlib.sha256(source).hexdigest()[:12], is_generator)
