"""The heuristic's factors in a player's words."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from advisor.analysis.weights import switched_off
from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.game.rules import Rules
from advisor.text.grammar import listed


class Factor(NamedTuple):
    name: str
    meaning: str


FACTORS = {
    "ScoreVal": Factor("Points now", "Points scored now."),
    "PrvOpp": Factor("Risk of a reply", "Points the next opponent can expect to score in reply."),
    "BlkVal": Factor("Forces a pass", "The chance that the next opponent has nothing to play."),
    "HvyDump": Factor(
        "Sheds a double", "Gets rid of a double; more for a heavy one, and early in the round."
    ),
    "SelfDom": Factor("Keeps your suit open", "Keeps the number you hold most of open."),
    "TeamDom": Factor(
        "Helps your partner", "Your partner is likely to be able to play, or to score."
    ),
    "ArmAln": Factor(
        "Controls the ends", "Leaves numbers open of which you hold most of the remaining tiles."
    ),
    "Kill5": Factor("Covers a 5", "Covers a 5 on which the next opponent might have scored."),
    "SelfDbl": Factor(
        "Spoils a double", "Spoils the best double that the next opponent might have scored with."
    ),
    "BlkChain": Factor(
        "Wins a block", "Shuts everyone else out while your side should hold fewer pips."
    ),
    "NoReply": Factor(
        "Safe big score", "A big score that the next opponent probably cannot answer."
    ),
}
_OF_SCORES = ("ScoreVal", "PrvOpp", "Kill5", "SelfDbl", "NoReply")
_WITHOUT_SCORES = {
    "HvyDump": Factor("Sheds weight", "Gets rid of pips, and of a double early in the round."),
    "TeamDom": Factor("Helps your partner", "Your partner is likely to be able to play."),
}


def factors_in(rules: Rules) -> dict[str, Factor]:
    """Those that apply to a game, as they work in it."""
    factors = FACTORS if rules.scores_plays else FACTORS | _WITHOUT_SCORES
    left_out: tuple[str, ...] = () if rules.scores_plays else _OF_SCORES
    left_out += ("BlkChain",) * rules.kernel.one_point
    return {key: factor for key, factor in factors.items() if key not in left_out}


def left_out_line(rules: Rules) -> str:
    """Empty if all factors apply."""
    names = [factor.name for key, factor in FACTORS.items() if key not in factors_in(rules)]
    verb = "do" if names[1:] else "does"
    return f"{listed(f'“{name}”' for name in names)} {verb} not apply to this game." * bool(names)


def off_line(position: Position, moves: Sequence[Move], name: str) -> str:
    """Why a factor is switched off for some of the moves; empty if it is not."""
    switch = next(filter(None, (switched_off(position, move).get(name) for move in moves)), None)
    if switch == "endgame":
        points = -(-4 * position.rules.target // 5)
        return f"Off for a move that scores, once a side has {points} points."
    return {"goes out": "Off for the last tile.", "no partner": "Off with no partner."}.get(
        switch or "", ""
    )


def off_lines(position: Position, moves: Sequence[Move]) -> list[str]:
    """To go under a table whose rows have no room for them."""
    names = defaultdict(list)
    for key, factor in factors_in(position.rules).items():
        names[off_line(position, moves, key)].append(factor.name)
    lines = (
        f"{found[0]}: {line.lower()}" if len(found) == 1 else f"Most factors are {line.lower()}"
        for line, found in names.items()
        if line
    )
    return [*lines, *filter(None, [left_out_line(position.rules)])]
