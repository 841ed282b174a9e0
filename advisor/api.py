"""The public names, which the package `advisor` offers as its own."""

from advisor.analysis.advice import Advice
from advisor.analysis.engine import analyse, factors
from advisor.analysis.explanation.comparison import explain
from advisor.analysis.review.reviewer import review
from advisor.errors import AdvisorError, AmbiguousError, IllegalError, NotationError
from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.game.rules import Rules
from advisor.game.tiles import Tile
from advisor.photo.photographs import read_photo
from advisor.records import load, parse, sample
from advisor.study.arena.tournament import tournament
from advisor.study.habits.running import habits
from advisor.study.openings.explorer import opening
from advisor.study.openings.results import load_study
from advisor.study.openings.running import study_openings

__all__ = [
    "Advice",
    "AdvisorError",
    "AmbiguousError",
    "IllegalError",
    "Move",
    "NotationError",
    "Position",
    "Rules",
    "Tile",
    "analyse",
    "explain",
    "factors",
    "habits",
    "load",
    "load_study",
    "opening",
    "parse",
    "read_photo",
    "review",
    "sample",
    "study_openings",
    "tournament",
]
