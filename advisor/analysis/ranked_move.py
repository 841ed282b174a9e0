"""A move together with what an analysis found out about it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from advisor.game.moves import Move
from advisor.game.tiles import Tile

_JSON_KEYS = (
    "move tile arms count points expected stderr parts behind behind_stderr close win win_stderr "
    "win_behind win_behind_stderr endings reply rollouts factors heuristic"
)


def as_json(value: object) -> Any:  # noqa: ANN401
    """Tiles and moves as they are written, and named tuples by their fields.

    msgspec would make a list of every named tuple, tiles included, and has no hook for them.
    """
    if isinstance(value, Tile | Move):
        return str(value)
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): as_json(each) for key, each in value.items()}
    return [as_json(each) for each in value] if isinstance(value, tuple) else value


class Parts(NamedTuple):
    """Where the expected score difference comes from. They add up to it."""

    now: float
    ours_later: float
    theirs_later: float  # negative
    end_bonus: float


class Endings(NamedTuple):
    """How often the round ends in each way. Reaching the target at once counts as going out."""

    we_go_out: float
    they_go_out: float
    we_win_block: float
    they_win_block: float
    tied_block: float


class Reply(NamedTuple):
    """What the next player does on the turn after the move."""

    scores: float  # how often
    points: float  # on average over all deals
    stuck: float  # how often it must pass or draw


@dataclass(frozen=True)
class Simulated:
    """What the rollouts measured for one move."""

    rollouts: int
    expected: float  # the mean score difference to the end of the round
    stderr: float
    parts: Parts
    behind: float  # how far it trails the first move, in points
    behind_stderr: float
    win: float  # the chance of winning the match
    win_stderr: float
    win_behind: float
    win_behind_stderr: float
    close: bool  # too close to call against the first move, by the measure that ranks
    endings: Endings
    reply: Reply
    spread: Mapping[int, float]  # the chance of each score difference


@dataclass(frozen=True, eq=False, repr=False)
class RankedMove(Move):
    """A move with its factors, and with its simulated values unless the level has no rollouts.

    Inside the package, use `simulated`. The properties repeat its fields for the public API.
    """

    factors: Mapping[str, float]
    heuristic: float
    simulated: Simulated | None = None

    @property
    def move(self) -> str:
        return str(self)

    @property
    def rollouts(self) -> int:
        return self.simulated.rollouts if self.simulated else 0

    @property
    def close(self) -> bool:
        return self.simulated.close if self.simulated else False

    @property
    def expected(self) -> float | None:
        return self.simulated.expected if self.simulated else None

    @property
    def stderr(self) -> float | None:
        return self.simulated.stderr if self.simulated else None

    @property
    def parts(self) -> Parts | None:
        return self.simulated.parts if self.simulated else None

    @property
    def behind(self) -> float | None:
        return self.simulated.behind if self.simulated else None

    @property
    def behind_stderr(self) -> float | None:
        return self.simulated.behind_stderr if self.simulated else None

    @property
    def win(self) -> float | None:
        return self.simulated.win if self.simulated else None

    @property
    def win_stderr(self) -> float | None:
        return self.simulated.win_stderr if self.simulated else None

    @property
    def win_behind(self) -> float | None:
        return self.simulated.win_behind if self.simulated else None

    @property
    def win_behind_stderr(self) -> float | None:
        return self.simulated.win_behind_stderr if self.simulated else None

    @property
    def endings(self) -> Endings | None:
        return self.simulated.endings if self.simulated else None

    @property
    def reply(self) -> Reply | None:
        return self.simulated.reply if self.simulated else None

    @property
    def spread(self) -> Mapping[int, float] | None:
        return self.simulated.spread if self.simulated else None

    def to_dict(self) -> dict[str, Any]:
        return {key: as_json(getattr(self, key)) for key in _JSON_KEYS.split()}

    def to_row(self) -> dict[str, Any]:
        """`to_dict` with its nested values spread out."""
        row = self.to_dict()
        parts, factors = row.pop("parts") or dict.fromkeys(Parts._fields), row.pop("factors")
        endings = row.pop("endings") or dict.fromkeys(Endings._fields)
        reply = row.pop("reply") or dict.fromkeys(Reply._fields)
        # The factors come last, so that a slice from ScoreVal on has just them.
        return row | parts | endings | {f"reply_{k}": v for k, v in reply.items()} | factors

    def __repr__(self) -> str:
        if self.simulated is None:
            return f"<Move {self}: heuristic {self.heuristic:.0f}>"
        return (
            f"<Move {self}: expected {self.simulated.expected:+.2f}, win {self.simulated.win:.1%}>"
        )
