"""The address names the page, the game, the advisor's settings and what to show first.

It never holds the only copy of a game, so Back and Forward cannot change one.
"""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple, NoReturn, TypeVar

import streamlit as st

from advisor.analysis.levels import DEFAULT_LEVEL, LEVELS
from advisor.errors import AdvisorError
from advisor.text.grammar import quoted
from advisor.text.samples import sample_names

PAGES = ("analyse", "games", "review", "habits", "play", "quiz", "openings")
SOURCES = ("id", "record", "sample", "file")  # the ways to name a game
_SETTINGS = ("level", "rank", "reading")
SAMPLE_MATCH = "played-match"

Option = TypeVar("Option", bound=str)


class Settings(NamedTuple):
    level: str = DEFAULT_LEVEL
    rank: str = "points"
    reading: str = "on"

    @property
    def changes(self) -> dict[str, str]:
        return {k: v for k, v in self._asdict().items() if v != self._field_defaults[k]}


def chosen(key: str, options: Iterable[Option], default: Option | None = None) -> Option:
    """A parameter's value, or its default when the address has no sensible one."""
    options = list(options)
    return next((o for o in options if o == st.query_params.get(key)), default or options[0])


def whole_number(text: str, what: str) -> int:
    if not (text.isdecimal() and len(text) < 12):
        raise AdvisorError(
            f"{what} in this link, {quoted(text)}, is not a number", remedy="check the link"
        )
    return int(text)


def settings() -> Settings:
    level = chosen("level", LEVELS, DEFAULT_LEVEL)
    rank = chosen("rank", ["points", "win"] if LEVELS[level].rollouts else ["points"])
    return Settings(level, rank, chosen("reading", ["on", "off"]))


def review_level() -> str:
    return chosen("level", (name for name in LEVELS if LEVELS[name].rollouts), DEFAULT_LEVEL)


def change_setting(key: str, value: str) -> NoReturn:
    st.query_params[key] = value
    st.rerun()


def _picked(keys: Iterable[str]) -> dict[str, str]:
    return {key: st.query_params[key] for key in keys if key in st.query_params}


def identity() -> str:
    """The same for two addresses that differ only in the advisor's settings."""
    named = _picked(sorted(st.query_params.keys() - {*_SETTINGS}))
    return hashlib.sha256(repr(named).encode()).hexdigest()[:16]


def point_to(game_id: str) -> None:
    st.query_params.from_dict({"id": game_id, **_picked((*_SETTINGS, "tab"))})


def script_of(page: str) -> str:
    return f"app_pages/{page}.py"


def go(page: str, **parameters: str) -> NoReturn:
    """Open a page, with the settings in force unless `parameters` has others."""
    given = {key: value for key, value in (_picked(_SETTINGS) | parameters).items() if value}
    st.switch_page(script_of(page), query_params=given)


def open_choice(source: dict[str, str], graded_by: Settings, move: str) -> NoReturn:
    """Open a graded move in Analyse, with the settings that give the same figures."""
    parameters = {**source, **graded_by.changes, "move": move, "tab": "why"}
    st.switch_page(script_of("analyse"), query_params=parameters)


def carried_to(page: str, current: str) -> dict[str, str]:
    """What a link in the navigation takes along: the settings, and the game in view."""
    has_game = current in ("analyse", "review", "quiz") or (current == "play" and page != "analyse")
    return _picked((*_SETTINGS, *SOURCES * (has_game and page in ("analyse", "review", "quiz"))))


def redirect_released_link() -> None:
    """Links of format 1 name their page in `page`, and mean a sample if they have no record."""
    given = st.query_params.to_dict()
    has_source = given.keys() & {*SOURCES, "draft", "new"}
    if "page" not in given and (has_source or not given.keys() & {"at", "try", "move", "tab"}):
        return
    page = chosen("page", PAGES)
    given.pop("page", None)
    if page == "analyse" and not has_source:
        given["sample"] = sample_names()[0]
    elif not has_source and (page == "review" or given.get("quiz-from") == "mistakes"):
        given["sample"] = SAMPLE_MATCH
    elif page == "openings":
        given.setdefault("openings", "hand")
    elif page == "play" and "deal" not in given:
        given["new"] = "yes"
    st.switch_page(script_of(page), query_params=given)
