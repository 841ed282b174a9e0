"""A preset and its settings, in a player's words."""

from typing import Any

import streamlit as st

from advisor.errors import AdvisorError
from advisor.game.rules import MAX_TARGET, PRESETS, SETTINGS, Rules, Value
from advisor.records import write_rules
from advisor.table.controls import note
from advisor.views.words.names import game_name
from dashboard.panels.markup import folded, show, show_problem
from dashboard.state import session

_GAMES = {
    "znif": "Four players in two teams, all tiles dealt, a point for each five, to 51.",
    "all-fives": "Draw from the boneyard, a spinner, score the count, to 150.",
    "bones": "All Fives in which your first score must be 10 or more.",
    "muggins": "No spinner, the last two tiles are never drawn, to 200.",
    "diederich": "One round in which every double adds two more ends.",
    "block": "Two teams, no score in play: the winners of a round get the losers' pips, to 100.",
    "puerto-rico": "The block game to 200. The winners get every pip left, and lead next.",
    "fives-and-threes": "Two players, no drawing, a point for each five and three, to exactly 61.",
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
    "scoring": (
        "A count scores for",
        {
            "fives": "Fives",
            "threes": "Threes",
            "fives and threes": "Fives and threes",
            "none": "Nothing",
        },
    ),
    "unit": ("A count of 15 scores", {"fifths": "3 points", "pips": "15 points"}),
    "first score": ("Lowest count for a first score", {}),
    "drawing": (
        "Drawing",
        {"when stuck": "Only when stuck", "at will": "Also when able to play", "none": "Never"},
    ),
    "keep": ("Tiles never drawn", {}),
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
    "end bonus": (
        "25 pips left give",
        {"fifths": "5 points", "pips": "25 points", "one point": "1 point for going out"},
    ),
    "rounding": (
        "Pips left are rounded",
        {
            "nearest": "To the nearest 5",
            "up": "Up, each hand",
            "down": "Down to a 5",
            "none": "Not at all: exact pips",
        },
    ),
    "bonus from": (
        "Pips are counted in",
        {"opponents": "The losers' hands", "all hands": "All hands"},
    ),
    "block winner": (
        "A block is won by",
        {"side": "The lighter team", "hand": "The team with the lightest hand"},
    ),
    "block": ("A block scores", {"loser": "The losers' pips", "difference": "The difference"}),
    "tie": ("A tied block scores", {"none": "Nothing", "each": "Each lightest side"}),
    "target": ("Points to win", {}),
    "finish": (
        "At the target",
        {
            "round": "Finish the round",
            "at once": "Stop at once",
            "exact": "Stop, but only on the exact number",
        },
    ),
}


def _questions(rules: Rules) -> list[str]:
    """The settings that make a difference to this game, and any that have been changed."""
    pips_count, may_draw = rules.end_bonus != "one point", rules.drawing != "none"
    applies = {
        "teams": rules.players == 4,
        "direction": rules.players > 2,
        "scoring": Rules.preset(rules.name).scores_plays,
        "unit": rules.scoring in ("fives", "threes"),
        "first score": rules.scoring == "fives",
        "drawing": rules.boneyard,
        **dict.fromkeys(("keep", "draw limit"), rules.boneyard and may_draw),
        **dict.fromkeys(("next lead", "after block"), rules.target),
        **dict.fromkeys(("rounding", "bonus from", "block", "tie"), pips_count),
        "block winner": pips_count and rules.teams,
        "finish": rules.target and rules.scores_plays,
    }
    return [key for key in _WORDS if applies.get(key, True) or key in rules.changes]


def _setting(key: str, rules: Rules) -> Value:
    (question, words), current = _WORDS[key], rules.settings[key]
    name = f"rule-{key}-{write_rules(rules)}"  # other rules, as after Undo, make it a new widget
    if key == "target":
        label = f"{question} (0 is a single round)"
        return st.number_input(label, 0, MAX_TARGET, rules.target, key=name)
    if key == "unit" and rules.scoring == "threes":
        words = words | {"fifths": "5 points"}
    if key == "stuck" and not rules.has_draws:
        question = "With no play"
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
        visit = session().visit
        earlier = visit.house_rules if visit else {}
        earlier[rules.name] = rules
        return earlier.get(preset) or Rules.preset(preset)
    changed = "; ".join(_WORDS[key][0].lower() for key in rules.changes)
    show(note(_GAMES[rules.name], f" Changed: {changed}." if changed else None))
    with (house := folded("House rules")):
        for key in _questions(rules) if house.open else ():
            if (value := _setting(key, rules)) != rules.settings[key]:
                try:
                    return _changed(rules, {key: value})
                except AdvisorError as error:
                    show_problem("Not changed", f"{error.cause}; choose again.")
    return rules
