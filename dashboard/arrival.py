"""What the Analyse page shows on arriving at an address."""

from dataclasses import replace
from typing import get_args

import msgspec
import streamlit as st

from advisor.editing.conversion import log_of, log_of_unfinished
from advisor.editing.exercises.practice import PracticeLog
from advisor.editing.followed import Followed, View
from advisor.editing.log import GameLog, Place, Start, Variation
from advisor.editing.problems import Step
from advisor.errors import AdvisorError
from advisor.records import read_rules
from advisor.records.writer import plays_of
from advisor.storage.history import Game
from advisor.text.samples import sample_names
from advisor.views.words.games import first_name
from dashboard import address, sources
from dashboard.state import session
from dashboard.visitor import library


def _game() -> Game:
    given = st.query_params
    if "new" in given:
        log = GameLog.new(read_rules(given.get("game", "")), address.chosen("new", get_args(Start)))
        return Game("", first_name(log), log)
    if "draft" in given:
        log = log_of_unfinished(given["draft"])
        return Game("", first_name(log), log)
    if game := sources.named_game():
        return game
    if session().is_first_page and [each.kind for each in library().games()[:1]] == ["practice"]:
        address.go("play")
    game = sources.latest_game("followed") or sources.served_file()
    return game or sources.sample_game(sample_names()[0])


def _place(game: Followed) -> Place | None:
    if "at" not in st.query_params:
        return None
    numbers = st.query_params["at"].partition(".")[::2]
    place = Place(*(address.whole_number(number, "The play") - 1 for number in numbers))
    return game.at(place).view.place if place in game.places else None


def _with_variation(game: Followed, written: list[str]) -> Followed:
    position = game.position
    for play in written:
        position = position.play(play)
    tried = Variation(game.here, plays_of(position)[game.here.step :])
    return Followed(replace(game.log, variations=(tried,)), View(variation=0))


def arrive() -> tuple[View, Game]:
    given, saved = st.query_params, _game()
    if isinstance(saved.log, PracticeLog):  # a copy, so that the match itself stays as it is
        saved = Game("", f"From {saved.name}", log_of(saved.log.match.record("bottom")))
    assert isinstance(saved.log, GameLog)
    game = Followed(saved.log)
    game = game.looking(place=_place(game))
    if saved.view and "at" not in given:  # carry on with a position that was being entered
        left = msgspec.json.decode(saved.view, type=View)
        game = game.looking(place=left.place, step=left.step) if left.step else game
    if not saved.id:
        if "at" in given and given["at"] not in map(str, game.places):
            raise AdvisorError("The game in this link has no such play", remedy="check the link")
        if "counts" in given and game.entry.draft:
            game = game.with_entry(draft=replace(game.entry.draft, sizes=()), leader=None)
        if written := given.get("try", "").split():
            game = _with_variation(game, written)
    if "draft" in given:
        game = game.looking(step=address.chosen("step", get_args(Step)))
    return replace(game.view, move=given.get("move", "")), saved._replace(log=game.log)
