"""The presets and their settings in a player's words, and the tables that a user has saved."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from advisor.errors import AdvisorError
from advisor.game.rules import SETTINGS, Rules, Value
from advisor.messages import is_message, messages_of, say
from advisor.pages.controls import Button, Field, Group, Menu, Number
from advisor.pages.request import Request
from advisor.records import last_position, read_rules
from advisor.records.cures import Cure
from advisor.text.grammar import LONGEST_NAME
from advisor.views.blocks import Blocks, Fold, Text, note
from advisor.views.words.names import side_name

# Those that go back to the preset's when another changes, unless they are set again.
_FOLLOW = {"players": ("teams", "hand size", "lead pass bonus"), "teams": ("lead pass bonus",)}
_LONG_MENU = 40  # a setting with more values is typed as a number


def in_order(last: str) -> list[str]:
    """The presets by their "how", or the settings by their "question", as they are offered."""
    return [id.split(".")[2] for id in messages_of("chooser") if id.endswith(f".{last}")]


def question(key: str, rules: Rules) -> tuple[str, dict[Value, str]]:
    ids = {value: f"chooser.setting.{key}.{value}" for value in ("question", *SETTINGS[key])}
    if key == "unit" and rules.scoring == "threes":
        ids["fifths"] = "chooser.threes-unit"
    if key == "stuck" and not rules.has_draws:
        ids["question"] = "chooser.no-play"
    if key == "target" and rules.counts_hands:
        ids["question"] = "chooser.hands-target"
    words = {value: say(id) if is_message(id) else str(value) for value, id in ids.items()}
    return words.pop("question"), words


def answers_line(rules: Rules, settings: dict[str, Value]) -> str:
    """These settings as the chooser asks and answers them."""
    asked = ((*question(key, rules), value) for key, value in settings.items())
    return "; ".join(f"{label}: {words[value]}" for label, words, value in asked)


def cure_buttons(cures: Sequence[Cure], take: Callable[[int], object], key: str = "") -> Blocks:
    """For a game that does not fit. `take` is given the index of the one that is chosen."""
    for index, (game, settings, number) in enumerate(cures):
        end, extra = last_position(game), enumerate(game.rounds[number].extra)
        added = ", ".join(f"{side_name(end, side)} {n:+}" for side, n in extra if n and end)
        id = "chooser.cure.extra" if added else "chooser.cure.no-extra"
        gaps = {"round": number + 1, "points": added, "answers": answers_line(game.rules, settings)}
        label = say("chooser.cure.rule" if settings else id, **gaps)
        yield Button(label, take, index, key=key, is_primary=not index)


def asked_settings(rules: Rules) -> list[str]:
    """Those that make a difference to this game, and any that have been changed."""
    has_winner, may_draw = rules.end_bonus != "one point", rules.drawing != "none"
    applies = {
        "teams": rules.players == 4,
        "direction": rules.players > 2,
        "scoring": Rules.preset(rules.name).scores_plays,
        "unit": rules.scoring in ("fives", "threes"),
        "first score": rules.scoring == "fives",
        "drawing": rules.boneyard,
        **dict.fromkeys(("keep", "draw limit"), rules.boneyard and may_draw),
        **dict.fromkeys(("next lead", "after block"), rules.target),
        **dict.fromkeys(("rounding", "bonus from", "block"), rules.end_bonus in ("fifths", "pips")),
        "tie": has_winner,
        "block winner": has_winner and rules.teams,
        "both ends doubles": rules.both_ends_bonus,
        "lead pass bonus": rules.teams,
        "streak": rules.target and rules.counts_hands,
        "finish": rules.target and rules.scores_plays,
    }
    return [key for key in in_order("question") if applies.get(key, True) or key in rules.changes]


def _house_rules(rules: Rules, choose: Callable[[Rules], object]) -> Blocks:
    def answer(key: str, value: Value) -> None:
        follow = _FOLLOW.get(key, ())
        kept = {name: each for name, each in rules.changes.items() if name not in follow}
        try:
            changed = Rules.preset(rules.name, **kept | {key: value})
        except AdvisorError as error:
            raise error.with_remedy(say("chooser.again")) from None
        choose(changed)

    for key in asked_settings(rules):
        label, options = question(key, rules)
        asked, most = (label, partial(answer, key), rules.settings[key]), len(options) - 1
        yield is_message(heading := f"chooser.setting.{key}.heading") and Text(lead=say(heading))
        yield Number(*asked, ends=(0, most)) if most > _LONG_MENU else Menu(*asked, options=options)


def _own_table(request: Request, rules: Rules, name: str) -> Blocks:
    """`name` is that of the saved table with these rules, if there is one."""
    library, known = request.library, name or request.session.notes.get("table", "")
    box = Field(say("chooser.own.name"), partial(library.tables.save, rules=rules), known)
    box = replace(box, placeholder=say("chooser.own.placeholder"), button=say("chooser.own.save"))
    yield note(say("chooser.own.help"))
    yield replace(box, refusal=say("chooser.own.refused"), longest=LONGEST_NAME)
    yield name and Button(say("chooser.own.remove"), library.tables.remove, name)


def rules_panel(request: Request, rules: Rules, choose: Callable[[Rules], object]) -> Group:
    """`choose` is told of a change. A game that is chosen again has its house rules still."""
    notes, tables = request.session.notes, request.library.tables.by_name()
    saved = {f"table {name}": name for name in tables}
    own = next((key for key, name in saved.items() if tables[name] == rules), "")
    if own:
        notes["table"] = saved[own]  # to save it again after a change

    def other_game(key: str) -> None:
        if not own:
            notes["rules", rules.name] = rules
        known = tables[saved[key]] if key in saved else notes.get(("rules", key))
        choose(known or Rules.preset(key))

    places = {key: say("chooser.own.place", name=name) for key, name in saved.items()}
    places |= {name: say(f"chooser.game.{name}.place") for name in in_order("how")}
    keep, typed = request.noted("sought", "")

    def find(text: str) -> None:
        keep(text)
        choose(read_rules(text) if text.strip() else rules)

    search = Field(say("chooser.search"), find, typed, button=say("chooser.find"))
    search = replace(search, placeholder=say("chooser.examples"), refusal=say("chooser.not-found"))
    changes = answers_line(rules, rules.changes)
    blocks = (
        Menu(say("chooser.where"), other_game, own or rules.name, options=places),
        note(say(f"chooser.game.{rules.name}.how")),
        changes and Text(f"{changes}.", say("chooser.changed"), "note"),
        Fold(say("chooser.elsewhere"), [search]),
        Fold(say("chooser.house"), _house_rules(rules, choose)),
        Fold(say("chooser.own.title"), _own_table(request, rules, saved.get(own, ""))),
    )
    return Group("rules", blocks)
