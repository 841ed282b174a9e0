"""The address says what is in view: the page, the game, the place and the advisor's settings.

It never holds the only copy of a game, so Back and Forward cannot change one. `page.js` makes a
change within a page replace the browser's history entry, so each page keeps its address up to date.

Messages cross on a slow link, so parameters travel with the name of their page, which `page.js`
keeps out of the address bar. Neither side then takes one page's parameters for another's.
"""

import hashlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple, NoReturn, TypeVar

import streamlit as st

from advisor.analysis.levels import DEFAULT_LEVEL, LEVELS
from advisor.errors import AdvisorError
from advisor.text.grammar import quoted
from advisor.text.samples import sample_names

SECTIONS = ("analyse", "games", "review", "play", "learn", "openings")  # in the navigation
LEARNING = {"learn": "Lessons", "quiz": "Quiz", "habits": "Habits"}  # the pages under Learn
PAGES = tuple(dict.fromkeys((*SECTIONS, *LEARNING)))
SOURCES = ("id", "record", "sample", "file")  # the ways to name a game
SAMPLE_MATCH = "played-match"
_SETTINGS = ("level", "rank", "reading")
_OF_WIDGETS = ("tab", "view", "openings", "study")  # how the names of such parameters begin
_OPENS = "opens"  # the page that the parameters are for

Option = TypeVar("Option", bound=str)


class Settings(NamedTuple):
    level: str = DEFAULT_LEVEL
    rank: str = ""  # as the rules have it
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
        cause = f"{what} in this link, {quoted(text)}, is not a number"
        raise AdvisorError(cause, remedy="check the link")
    return int(text)


def settings() -> Settings:
    level = chosen("level", LEVELS, DEFAULT_LEVEL)
    rank = chosen("rank", ["", "points", "win"] if LEVELS[level].rollouts else [""])
    return Settings(level, rank, chosen("reading", ["on", "off"]))


def review_level() -> str:
    return chosen("level", (name for name in LEVELS if LEVELS[name].rollouts), DEFAULT_LEVEL)


def change_setting(key: str, value: str) -> NoReturn:
    keep(key, value)
    st.rerun()


def _picked(keys: Iterable[str]) -> dict[str, str]:
    return {key: st.query_params[key] for key in keys if key in st.query_params}


def parameters() -> dict[str, str]:
    """All that the address bar shows."""
    return _picked(key for key in st.query_params if key != _OPENS)


def _of_visit() -> dict[str, str]:
    """Those that a visit reads on arriving. Settings and widgets read theirs at every run."""
    keys = (key for key in sorted(parameters()) if not key.startswith(_OF_WIDGETS))
    return _picked(key for key in keys if key not in _SETTINGS)


def identity() -> str:
    return hashlib.sha256(repr(_of_visit()).encode()).hexdigest()[:16]


def _for_page(page: str, given: Mapping[str, str]) -> dict[str, str]:
    return {key: value for key, value in given.items() if value} | {_OPENS: page}


def _set(given: Mapping[str, str]) -> None:
    if {key: value for key, value in given.items() if value} != parameters():
        st.query_params.from_dict(_for_page(st.session_state["page"], given))


def write(given: Mapping[str, str]) -> None:
    """These in place of all of the visit's."""
    _set({**given, **_picked(key for key in parameters() if key not in _of_visit())})


def keep(key: str, value: str, default: str = "") -> None:
    """A widget's value."""
    _set(parameters() | {key: "" if value == default else value})


def script_of(page: str) -> str:
    return f"app_pages/{page}.py"


def _switch(page: str, given: Mapping[str, str]) -> NoReturn:
    st.switch_page(script_of(page), query_params=_for_page(page, given))


def go(page: str, **given: str) -> NoReturn:
    """Open a page, with the settings in force unless `given` has others."""
    _switch(page, _picked(_SETTINGS) | given)


def open_choice(source: dict[str, str], graded_by: Settings, move: str = "") -> NoReturn:
    """Open a position in Analyse, with the settings that give the same figures."""
    _switch("analyse", {**source, **graded_by.changes, "move": move, "tab": "why" if move else ""})


def enter(page: str) -> None:
    """Before a page is drawn."""
    if (meant := chosen(_OPENS, PAGES, page)) != page:  # asked for by a page that is being left
        _switch(meant, parameters())
    st.session_state["page"], here = page, (page, st.query_params.to_dict())
    # The address that was loaded needs no writing, and `page.js` may not be there yet.
    if st.session_state.setdefault("loaded", here) != here:
        st.session_state["loaded"] = None
        if _OPENS not in st.query_params:
            st.query_params[_OPENS] = page
    _redirect_released_link()


def carried_to(page: str, current: str, has_opened: bool) -> dict[str, str]:
    """What a link in the navigation takes along: the settings, the game, and the page's place.

    An address that could not be opened is left behind, so that any link is a way out.
    """
    last = st.session_state.setdefault("last-addresses", {})
    last[current] = parameters() if has_opened else {}
    has_game = current in ("analyse", "review", "quiz") or (current == "play" and page != "analyse")
    has_game = has_game and has_opened
    game = _picked(SOURCES) if has_game and page in ("analyse", "review", "quiz") else {}
    is_first_sample = game.get("sample") == sample_names()[0]
    if (is_first_sample and page != "analyse") or ("record" in game and page == "quiz"):
        game = {}  # a position that is looked at is not the user's last game
    left = last.get(page, {}) if page in ("review", "habits", "quiz", "openings") else {}
    place = {key: value for key, value in left.items() if key not in (*SOURCES, *_SETTINGS)}
    is_about_game = page == "review" or left.get("quiz-from") == "mistakes"
    if is_about_game and not (game and game.items() <= left.items()):
        place = {key: value for key, value in place.items() if key == "quiz-from"}
    return game | place | _picked(_SETTINGS)


def _redirect_released_link() -> None:
    """Links of format 1 name their page in `page`, and mean a sample if they have no record."""
    given = parameters()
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
    _switch(page, given)
