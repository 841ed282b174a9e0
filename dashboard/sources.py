"""The game that the address names. One from a link or a sample is not saved until it is changed."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

import streamlit as st

from advisor.editing.conversion import log_of, record_of
from advisor.editing.log import GameLog
from advisor.errors import StorageError
from advisor.records import parse
from advisor.storage.history import Game, Kind
from advisor.study.habits import matches
from advisor.text.samples import sample_text
from dashboard.address import SAMPLE_MATCH
from dashboard.visitor import library


@lru_cache(maxsize=16)
def _log(text: str) -> GameLog:
    return log_of(parse(text))


def sample_game(name: str) -> Game:
    return Game("", f"Sample: {name.replace('-', ' ')}", _log(sample_text(name)), sample=name)


def sample_name(game: Game) -> str | None:
    """Which sample a game is, as long as it has not been changed."""
    return None if game.id else game.sample


def served_file() -> Game | None:
    """The record that the server was started on."""
    text = os.environ.get("ZNIF_RECORD")
    return Game("", "Game from a file", _log(text)) if text else None


def named_game() -> Game | None:
    given = st.query_params
    if "id" in given:
        library().mark_used(given["id"])
        return library().game(given["id"])
    if "record" in given:
        return Game("", "Game from a link", _log(given["record"]))
    if "sample" in given:
        return sample_game(given["sample"])
    return served_file() if "file" in given else None


def latest_game(kind: Kind | None, fits: Callable[[Game], bool] = bool) -> Game | None:
    """The one that was last opened or changed. A damaged one is passed over."""
    mine = library()
    for listed in mine.games():
        with suppress(StorageError):
            if kind in (None, listed.kind) and fits(game := mine.game(listed.id)):
                return game
    return None


def has_plays(game: Game) -> bool:
    record = record_of(game.log)
    return bool(record and matches.has_plays(record))


def played_game() -> Game | None:
    """The game for Review and for the quiz's mistakes."""
    return named_game() or latest_game(None, has_plays)


def reviewed_game() -> Game:
    served = served_file()
    return played_game() or (served if served and has_plays(served) else sample_game(SAMPLE_MATCH))


def as_it_stands(game: Game) -> Game:
    return library().game(game.id) if game.id else game


def link_to(game: Game) -> dict[str, str]:
    """The parameters that name a game."""
    if game.id:
        return {"id": game.id}
    if name := sample_name(game):
        return {"sample": name}
    if "record" in st.query_params:
        return {"record": st.query_params["record"]}
    return {"file": "yes"}
