"""The levels of the AI."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from advisor.errors import NotationError
from advisor.text.grammar import quoted, suggestion

if TYPE_CHECKING:
    from advisor.game.rules import Rules

MAX_ROLLOUTS = 10_000_000

WeightChanges = tuple[tuple[str, float], ...]  # by a factor's name


@dataclass(frozen=True)
class Level:
    name: str
    rollouts: int  # for each move; 0 ranks by the heuristic alone
    # The arena can switch each of champion's parts off by itself.
    learned: bool = False  # the simulated players are the network, not the heuristic
    reads_plays: bool = False
    adaptive: bool = False  # drops hopeless moves early, and weighs every deal when few remain
    plays_for_match: bool = False  # when it plays; an analysis is told how to rank
    learns_styles: bool = False  # from the plays that it reads, through the match
    takes_shortcut: bool = True
    weights: WeightChanges = ()


LEVELS: dict[str, Level] = {
    level.name: level
    for level in (
        Level("novice", 0),
        Level("beginner", 200),
        Level("casual", 350),
        Level("average", 500),
        Level("skilled", 650),
        Level("sharp", 800),
        Level("expert", 950),
        Level("master", 1100),
        Level("legend", 1250),
        Level(
            "champion",
            4000,
            learned=True,
            reads_plays=True,
            adaptive=True,
            plays_for_match=True,
            learns_styles=True,
            takes_shortcut=False,
        ),
    )
}

DEFAULT_LEVEL = "champion"  # of the dashboard and the terminal


def usual_rank(rules: "Rules") -> Literal["points", "win"]:
    """What leads unless the user chooses. Under an exact finish, more points can be worse."""
    return "win" if rules.kernel.exact else "points"


def level_named(name: str) -> Level:
    key = str(name).strip().lower()
    if key not in LEVELS:
        raise NotationError(f"There is no level {quoted(key)}", remedy=suggestion(key, LEVELS))
    return LEVELS[key]
