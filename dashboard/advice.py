"""The advice for a position, by the settings in the address: `level`, `rank` and `reading`."""

from advisor.analysis.advice import Advice
from advisor.analysis.engine import analyse
from advisor.analysis.levels import DEFAULT_LEVEL, LEVELS
from advisor.game.position import Position
from advisor.views.markup import Markup
from advisor.views.words import headline
from dashboard.jobs import Jobs
from dashboard.page import State, chosen
from dashboard.parts.controls import banner, menu

LEVEL_NAMES = {name: name.title() for name in LEVELS}


def level_of(state: State) -> str:
    return chosen(state, "level", list(LEVELS), DEFAULT_LEVEL)


def rank_of(state: State) -> str:
    return chosen(
        state, "rank", ["points", "win"] if LEVELS[level_of(state)].rollouts else ["points"]
    )


def reads_plays(state: State) -> bool:
    return state.get("reading") != "off"


def _analyse(position: Position, level: str, rank: str, read_plays: bool) -> Advice:
    return analyse(position, level, rank=rank, read_plays=read_plays)


def advice_for(position: Position, state: State, jobs: Jobs) -> Advice | None:
    """None while it is being worked out."""
    return jobs.ask(_analyse, position, level_of(state), rank_of(state), reads_plays(state))


def level_menu(state: State) -> Markup:
    return menu("Advisor's level", "set:level=", LEVEL_NAMES, level_of(state))


def answer_banner(advice: Advice) -> Markup:
    move, _, reason = headline(advice).partition(": ")
    return banner(f"{move}: ", reason, "answer")
