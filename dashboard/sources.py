"""The game that the address names. One from a link or a sample is not saved until it is changed."""

import os
import sys
from collections.abc import Callable
from functools import lru_cache

import streamlit as st

from advisor.editing.exchange import imported
from advisor.game.rules import Rules
from advisor.records import last_position
from advisor.storage.history import Saved
from advisor.study.habits import matches
from advisor.text.samples import sample_text
from dashboard.address import SAMPLE_MATCH
from dashboard.visitor import library


@lru_cache(maxsize=16)
def _copy(text: str, name: str, origin: tuple[str, str]) -> Saved:
    game, warnings = imported(text, is_saved=origin[0] == "record")
    return Saved("", game.named(name), warnings, origin=origin)


def sample_game(name: str) -> Saved:
    return _copy(sample_text(name), f"Sample: {name.replace('-', ' ')}", ("sample", name))


def sample_name(saved: Saved) -> str | None:
    """Which sample a game is, as long as it has not been changed."""
    return link_to(saved).get("sample")


@st.cache_resource(show_spinner=False)
def served_file() -> Saved | None:
    """The record that the server was started on, which `znif` gives it as standard input."""
    if not os.environ.get("ZNIF_HAS_RECORD"):
        return None
    sys.stdin.buffer.seek(0)
    return _copy(sys.stdin.buffer.read().decode(), "Game from a file", ("file", "yes"))


def named_game() -> Saved | None:
    given = st.query_params
    if "id" in given:
        library().mark_used(given["id"])
        return library().game(given["id"])
    if "record" in given:
        return _copy(given["record"], "Game from a link", ("record", given["record"]))
    if "sample" in given:
        return sample_game(given["sample"])
    return served_file() if "file" in given else None


def latest_game(kind: str | None, fits: Callable[[Saved], bool] = bool) -> Saved | None:
    """The one that was last opened or changed. A damaged one is passed over."""
    mine = library()
    listed = (each for each in mine.games() if kind in (None, each.kind))
    return next(filter(fits, mine.readable(listed)), None)


def latest_rules() -> Rules:
    """Those of the game that was last opened or changed, of whatever kind."""
    saved = latest_game(None)
    return saved.game.rules if saved else Rules.preset()


def has_plays(saved: Saved) -> bool:
    record = last_position(saved.game)
    return bool(record and matches.has_plays(record))


def is_played_match(saved: Saved) -> bool:
    return saved.game.kind == "match" and has_plays(saved)


def reviewed_game() -> Saved:
    served = served_file()
    saved = named_game() or latest_game(None, is_played_match)
    return saved or (served if served and has_plays(served) else sample_game(SAMPLE_MATCH))


def as_it_stands(saved: Saved) -> Saved:
    return library().game(saved.id) if saved.id else saved


def link_to(saved: Saved) -> dict[str, str]:
    """The parameters that name a game; none for a new one that has not been saved."""
    return {"id": saved.id} if saved.id else dict([saved.origin] if saved.origin else [])
