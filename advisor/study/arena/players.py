"""The players of the arena: levels, built-in strategies, and users' own."""

import hashlib
import inspect
import random
import re
import runpy
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tokenize import TokenError
from typing import Any

from advisor.analysis.checks import checked_rollouts
from advisor.analysis.engine import choose_move
from advisor.analysis.levels import LEVELS, Level
from advisor.analysis.weights import read_weights
from advisor.errors import NotationError
from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.study.arena.strategies import (
    STRATEGIES,
    GeneratorPlayer,
    ScoringPlayer,
    Strategy,
    StrategyError,
)
from advisor.study.runs.batches import described
from advisor.text.grammar import listed, quoted, suggestion

# Parts of a level that can be switched off, to measure what they add.
_PARTS = {
    "no-network": "learned",
    "no-reading": "reads_plays",
    "no-styles": "learns_styles",
    "no-match": "plays_for_match",
    "no-adaptive": "adaptive",
}


@dataclass(frozen=True)
class LevelPlayer:
    name: str
    level: Level

    @property
    def simulates(self) -> bool:
        return self.level.rollouts > 0

    @property
    def remembers(self) -> bool:
        """Whether it has a use for the match's earlier rounds."""
        return self.level.learns_styles

    def choose(self, position: Position, rng: random.Random) -> Move:
        return choose_move(position, self.level, rng.getrandbits(63), threads=1)


StrategyPlayer = ScoringPlayer | GeneratorPlayer
SinglePlayer = LevelPlayer | StrategyPlayer


@dataclass(frozen=True)
class Team:
    """Partners who play differently."""

    name: str
    members: tuple[SinglePlayer, ...]

    @property
    def simulates(self) -> bool:
        return any(member.simulates for member in self.members)


Player = SinglePlayer | Team
Entrant = str | Strategy | Sequence[str | Strategy]


def members_of(player: Player) -> tuple[SinglePlayer, ...]:
    return player.members if isinstance(player, Team) else (player,)


def _strategy_player(name: str, strategy: Any, source: bytes) -> StrategyPlayer:  # noqa: ANN401
    digest = hashlib.sha256(source).hexdigest()[:12]
    bodies = strategy, inspect.unwrap(strategy), type(strategy).__call__
    if any(map(inspect.isgeneratorfunction, bodies)):
        return GeneratorPlayer(name, strategy, digest)
    return ScoringPlayer(name, strategy, digest)


def _from_file(path: Path, name: str) -> StrategyPlayer:
    if not path.is_file():
        raise NotationError(
            f"There is no file {path}", remedy="write a strategy as FILE.py:FUNCTION"
        )
    try:
        found = runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        raise StrategyError(
            f"{path} raised {described(error)} on loading", remedy="fix that"
        ) from None
    if not callable(found.get(name)):
        names = ", ".join(key for key, value in found.items() if inspect.isfunction(value))
        remedy = f"choose from {names}" if names else "define one that takes a position and a move"
        raise NotationError(f"{path} has no function {name!r}", remedy=remedy)
    return _strategy_player(f"{path.name}:{name}", found[name], path.read_bytes())


def _from_function(strategy: Strategy) -> StrategyPlayer:
    name = source = getattr(strategy, "__name__", type(strategy).__name__)
    with suppress(OSError, TypeError, SyntaxError, TokenError):  # the last two if its file changed
        source = inspect.getsource(strategy)
    return _strategy_player(name, strategy, source.encode())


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
            raise NotationError(
                f"A level has no option {quoted(option)}",
                remedy="use a number of rollouts, a weight such as BlkVal=400, "
                f"or {listed(_PARTS, 'or')}",
            )
    return LevelPlayer(spec, level)


def player_for(spec: Entrant) -> Player:
    """One player, or a mixed team: "champion+greedy", or a pair of players."""
    is_file = isinstance(spec, str) and Path(spec.rpartition(":")[0].strip()).is_file()
    parts = re.split(r"(?<!=)\+", spec) if isinstance(spec, str) and not is_file else spec
    if not isinstance(parts, list | tuple):
        return _single(spec)  # type: ignore[arg-type]
    if len(parts) not in (1, 2):
        raise NotationError(f"A team has two players, not {len(parts)}", remedy="write it like a+b")
    members = tuple(map(_single, parts))
    return Team("+".join(m.name for m in members), members) if members[1:] else members[0]


def _single(spec: str | Strategy) -> SinglePlayer:
    """A level such as "legend" or "champion/200", a strategy's name, FILE.py:NAME or a function."""
    if callable(spec):
        return _from_function(spec)
    if inspect.isgenerator(spec):
        raise StrategyError(
            f"The generator {spec.__name__} has been called already, "
            "but each match needs a new one",
            remedy="enter the function itself, without brackets",
        )
    text = str(spec).strip()
    file, colon, function = text.rpartition(":")
    if colon:
        return _from_file(Path(file), function)
    name = text.lower()
    if name in STRATEGIES:
        return ScoringPlayer(name, STRATEGIES[name])
    if name.split("/")[0] in LEVELS:
        return _from_level(name)
    remedy = suggestion(name, [*STRATEGIES, *LEVELS, "FILE.py:FUNCTION"])
    raise NotationError(f"There is no player {quoted(text)}", remedy=remedy)
