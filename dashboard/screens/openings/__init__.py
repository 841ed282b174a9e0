"""The Openings page: one hand's first move, or what a study of many hands says of each tile."""

from dashboard.jobs import Jobs
from dashboard.page import Page, Screen, State, chosen
from dashboard.parts.controls import choice
from dashboard.screens.openings import explorer, study

_VIEWS = {"hand": "One hand", "study": "All hands"}


def _draw(state: State, jobs: Jobs) -> Screen:
    view = chosen(state, "openings", list(_VIEWS))
    screen = (explorer if view == "hand" else study).draw(state, jobs)
    tabs = choice("Openings", "set:openings=", _VIEWS, view, "even")
    return Screen([tabs, *screen.main], screen.side)


PAGE = Page("Openings", _draw, taps=explorer.TAPS)
