"""The presets and their settings, in a player's words."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from advisor.errors import AdvisorError
from advisor.game.rules import MAX_TARGET, PRESETS, SETTINGS, Rules, Value
from advisor.pages.controls import Group, Menu, Number
from advisor.pages.request import Request
from advisor.views.blocks import Blocks, Fold, note
from advisor.views.words.names import game_name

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


class Question(NamedTuple):
    key: str
    label: str
    options: dict[Value, str]  # empty for the target, which is a number up to `MAX_TARGET`


def game_line(rules: Rules) -> str:
    changed = "; ".join(_WORDS[key][0].lower() for key in rules.changes)
    return f"{_GAMES[rules.name]} Changed: {changed}." if changed else _GAMES[rules.name]


def questions(rules: Rules) -> list[Question]:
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
    return [
        _question(key, rules) for key in _WORDS if applies.get(key, True) or key in rules.changes
    ]


def _question(key: str, rules: Rules) -> Question:
    label, words = _WORDS[key]
    if key == "target":
        return Question(key, f"{label} (0 is a single round)", {})
    if key == "unit" and rules.scoring == "threes":
        words = words | {"fifths": "5 points"}
    if key == "stuck" and not rules.has_draws:
        label = "With no play"
    return Question(key, label, {value: words.get(value, str(value)) for value in SETTINGS[key]})


def rules_panel(request: Request, rules: Rules, choose: Callable[[Rules], object]) -> Group:
    """`choose` is told of a change. A game that is chosen again has its house rules still."""
    notes = request.session.notes

    def other_game(name: str) -> None:
        notes["rules", rules.name] = rules
        choose(notes.get(("rules", name)) or Rules.preset(name))

    def answer(key: str, value: Value) -> None:
        follow = ("teams", "hand size") if key == "players" else ()  # unless they are set again
        kept = {name: each for name, each in rules.changes.items() if name not in follow}
        try:
            changed = Rules.preset(rules.name, **kept | {key: value})
        except AdvisorError as error:
            raise AdvisorError(error.cause, remedy="choose again") from None
        choose(changed)

    def house_rules() -> Blocks:
        for key, label, options in questions(rules):
            asked = label, partial(answer, key), rules.settings[key]
            yield Menu(*asked, options=options) if options else Number(*asked, ends=(0, MAX_TARGET))

    names = {name: game_name(Rules.preset(name)) for name in PRESETS}
    game = Menu("Game", other_game, rules.name, options=names)
    return Group("rules", [game, note(game_line(rules)), Fold("House rules", house_rules())])
