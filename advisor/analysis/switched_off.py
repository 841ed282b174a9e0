"""The factors that the heuristic leaves out for a move, as against those that come to nothing."""

from typing import Literal

from advisor.core.policy.factors import Factors, outlook_of
from advisor.game.moves import Move
from advisor.game.position import Position

Switch = Literal["goes out", "no partner", "endgame"]

_WHEN_GOING_OUT = ("ScoreVal", "NoReply")


def switched_off(position: Position, move: Move) -> dict[str, Switch]:
    """By a factor's name, why it is off."""
    off: dict[str, Switch] = {}
    if len(position.hand) == 1:
        off = {name: "goes out" for name in Factors._fields if name not in _WHEN_GOING_OUT}
    elif move.points and outlook_of(position.rules.kernel, position.view).endgame:
        off["PrvOpp"] = "endgame"
    return off if position.rules.teams else off | {"TeamDom": "no partner"}
