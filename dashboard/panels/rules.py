"""A preset and its settings, in a player's words."""

from typing import Any

import streamlit as st

from advisor.errors import AdvisorError
from advisor.game.rules import MAX_TARGET, PRESETS, SETTINGS, Rules, Value
from advisor.records import write_rules
from advisor.views.words.games import game_name
from dashboard.panels.markup import folded, show, show_problem
from dashboard.table.controls import note

_GAMES = {
    "znif": "Four players in two teams, all tiles dealt, a point for each five, to 51.",
    "all-fives": "Draw from the boneyard, a spinner, score the count, to 150.",
    "bones": "All Fives in which your first score must be 10 or more.",
    "muggins": "No spinner, the last two tiles are never drawn, to 200.",
    "diederich": "One round in which every double adds two more ends.",
}

# Each setting's question, and words for the values that do not speak for themselves.
_WORDS: dict[str, tuple[str, dict[Any, str]]] = {
    "players": ("Players", {}),
    "teams": ("Partners", {True: "Two teams", False: "No partners"}),
    "direction": ("Play goes", {"clockwise": "To the left", "counter-clockwise": "To the right"}),
    "hand size": ("Tiles dealt to each", {}),
    "doubles": (
        "Doubles",
        {"spinner": "One spinner", "plain": "No spinner", "branching": "Each branches"},
    ),
    "unit": ("A count of 15 scores", {"fifths": "3 points", "pips": "15 points"}),
    "first score": ("Lowest count for a first score", {}),
    "keep": ("Tiles never drawn", {}),
    "drawing": ("Drawing", {"when stuck": "Only when stuck", "at will": "Also when able to play"}),
    "draw limit": ("Draw limit in a turn", {"none": "No limit"}),
    "stuck": ("With no play and no draw", {"pass": "You pass", "end": "The round ends"}),
    "first lead": (
        "The first lead is",
        {
            "highest double": "Highest double",
            "heaviest": "Heaviest tile",
            "any": "Any tile",
        },
    ),
    "next lead": ("Later rounds are led by", {"rotate": "The next seat", "winner": "The winner"}),
    "after block": (
        "The round after a block opens",
        {"next lead": "Like any later round", "first lead": "Like the first round"},
    ),
    "end bonus": ("25 pips left give", {"fifths": "5 points", "pips": "25 points"}),
    "rounding": (
        "Pips left are rounded",
        {"nearest": "To the nearest 5", "up": "Up, each hand", "none": "Not at all: exact pips"},
    ),
    "block": ("A block scores", {"loser": "The losers' pips", "difference": "The difference"}),
    "tie": ("A tied block scores", {"none": "Nothing", "each": "Each lightest side"}),
    "target": ("Points to win", {}),
    "finish": ("At the target", {"round": "Finish the round", "at once": "Stop at once"}),
}


def _setting(key: str, rules: Rules) -> Value:
    (question, words), current = _WORDS[key], rules.settings[key]
    name = f"rule-{key}-{write_rules(rules)}"  # other rules, as after Undo, make it a new widget
    if key == "target":
        label = f"{question} (0 is a single round)"
        return st.number_input(label, 0, MAX_TARGET, rules.target, key=name)
    options = list(SETTINGS[key])
    return st.selectbox(
        question,
        options,
        options.index(current),
        lambda value: words.get(value, str(value)),
        key=name,
        filter_mode=None,
    )


def _changed(rules: Rules, changes: dict[str, Value]) -> Rules:
    kept = rules.changes
    if "players" in changes:  # these two follow from the players, unless they are set again
        kept = {key: value for key, value in kept.items() if key not in ("teams", "hand size")}
    return Rules.preset(rules.name, **kept | changes)


def rules_panel(rules: Rules) -> Rules:
    """The rules that the user has chosen, which are `rules` until something is changed."""
    names = list(PRESETS)
    preset = st.selectbox(
        "Game",
        names,
        names.index(rules.name),
        lambda name: game_name(Rules.preset(name)),
        key=f"game-{rules.name}",
        filter_mode=None,
    )
    if preset != rules.name:
        return Rules.preset(preset)
    changed = "; ".join(_WORDS[key][0].lower() for key in rules.changes)
    show(note(_GAMES[rules.name], f" Changed: {changed}." if changed else None))
    with (house := folded("House rules")):
        for key in _WORDS if house.open else ():
            if (value := _setting(key, rules)) != rules.settings[key]:
                try:
                    return _changed(rules, {key: value})
                except AdvisorError as error:
                    show_problem("Not changed", f"{error.cause}; choose again.")
    return rules
