"""A move with its values, and the heuristic's factors: their weights, and which are left out."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

from advisor.analysis.levels import WeightChanges
from advisor.analysis.models import weights_for
from advisor.analysis.simulation.estimates import Endings, Parts, Reply, Simulated
from advisor.core.policy.factors import Factors, factors_of, heuristic, outlook_of, shortcut_double
from advisor.errors import AdvisorError, NotationError
from advisor.game import Move, Position, Tile, json_of, tidy, tiles_in
from advisor.text.grammar import quoted, suggestion

_JSON_KEYS = (
    "move tile arms count points expected stderr parts behind behind_stderr close win win_stderr "
    "win_behind win_behind_stderr endings reply rollouts factors heuristic"
)

GivenWeights = str | Iterable[str] | Mapping[str, float]
Switch = Literal["goes out", "no partner", "endgame"]

FACTORS = Factors._fields
LARGEST = 100_000
_NAMES = {name.lower(): name for name in Factors._fields}
_WHEN_GOING_OUT = ("ScoreVal", "NoReply")


@dataclass(frozen=True, eq=False, repr=False)
class RankedMove(Move):
    """A move with its factors, and with its simulated values unless the level has no rollouts.

    Inside the package, use `simulated`. Its fields are attributes too, for the public API.
    """

    factors: Mapping[str, float]
    heuristic: float
    simulated: Simulated | None = None

    @property
    def move(self) -> str:
        return str(self)

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        if name not in Simulated._fields:
            raise AttributeError(f"A move has no attribute {name!r}")
        without = {"rollouts": 0, "close": False}
        return getattr(self.simulated, name) if self.simulated else without.get(name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *Simulated._fields]

    def to_dict(self) -> dict[str, Any]:
        return json_of(self, _JSON_KEYS)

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
        return f"<Move {self}: expected {self.expected:+.2f}, win {self.win:.1%}>"


def read_weights(given: GivenWeights | None) -> WeightChanges:
    """From {"BlkVal": 400}, or from one text or several such as "BlkVal=400, Kill5=0"."""
    pairs = given.items() if isinstance(given, Mapping) else _pairs(given or ())
    changes = {}
    for name, weight in pairs:
        known = _NAMES.get(str(name).strip().lower())
        if known is None:
            remedy = suggestion(str(name), Factors._fields)
            raise NotationError("factors.unknown", name=quoted(name), remedy=remedy)
        is_number = isinstance(weight, Real) and not isinstance(weight, bool)
        if not (is_number and abs(weight) <= LARGEST):
            raise AdvisorError("factors.too-large", name=known, weight=quoted(weight), most=LARGEST)
        changes[known] = float(weight)
    return tuple((name, changes[name]) for name in Factors._fields if name in changes)


def _pairs(given: str | Iterable[str]) -> Iterable[tuple[str, float]]:
    for text in [given] if isinstance(given, str) or not isinstance(given, Iterable) else given:
        for part in filter(str.strip, re.split("[,;](?![0-9])", str(text))):
            name, _, number = re.sub("[:=]", " ", part).strip().partition(" ")
            if not re.fullmatch(r"[-+]?[0-9]{1,9}(\.[0-9]{1,9})?", number := tidy(number)):
                raise NotationError("factors.no-weight", text=quoted(part.strip()))
            yield name, float(number)


def switched_off(position: Position, move: Move) -> dict[str, Switch]:
    """By a factor's name, why it is off, as against coming to nothing."""
    off: dict[str, Switch] = {}
    if len(position.hand) == 1:
        off = {name: "goes out" for name in Factors._fields if name not in _WHEN_GOING_OUT}
    elif move.points and outlook_of(position.rules.kernel, position.view).endgame:
        off["PrvOpp"] = "endgame"
    return off if position.rules.teams else off | {"TeamDom": "no partner"}


def heuristic_moves(position: Position, changes: WeightChanges = ()) -> list[RankedMove]:
    """The legal moves in their own order, with their factors."""
    rules, view = position.rules.kernel, position.view
    weights = weights_for(position.rules, changes)
    outlook, legal = outlook_of(rules, view), []
    for move in position.legal_moves():
        values = factors_of(rules, weights, view, outlook, move.code)
        # Adding 0.0 turns a negative weight times nothing into a plain zero.
        named = {name: float(value) + 0.0 for name, value in values._asdict().items()}
        legal.append(RankedMove(**vars(move), factors=named, heuristic=float(heuristic(values))))
    return legal


def shortcut_of(position: Position) -> Tile | None:
    """The double that the opening shortcut leads, if it applies."""
    if not position.round.layout.is_empty or position.round.lead_is_forced:
        return None
    return next(iter(tiles_in(shortcut_double(position.held))), None)
