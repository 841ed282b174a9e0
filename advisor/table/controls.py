"""The table's buttons, its banner and its questions. A button names the tap that it sends."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from advisor.editing.editor import Editor
from advisor.editing.taps.kinds import AdviceTap, AimTap, AnyTap, Key, SureTap
from advisor.game import ARMS, Play
from advisor.messages import say
from advisor.records import Plays
from advisor.storage.history import Saved
from advisor.text.grammar import listed
from advisor.views.markup import Markup, prose, tag

Regions = dict[str, Markup | None]  # from the top down; each is redrawn only if it has changed
TapOf = Callable[[Any], AnyTap]  # the tap for a value
ARM_KEYS: dict[str, AnyTap] = {"escape": Key.CANCEL, **{arm.lower(): AimTap(arm) for arm in ARMS}}
KEYS = ARM_KEYS | {"p": Key.PASS, "z": Key.UNDO, "y": Key.REDO}


def button(
    label: object, tap: AnyTap, look: str = "", dimmed: bool = False, **attributes: object
) -> Markup:
    """A dimmed button still sends its tap, as an earlier one may be about to make it right."""
    if dimmed:
        attributes |= {"aria_disabled": "true", "tabindex": -1}
    return tag(f"button.btn.{look}", label, type="button", data_tap=str(tap), **attributes)


repeating = partial(button, data_repeat=True)  # a quick second tap on it is meant, and not a slip


def toggle(
    label: object, tap: AnyTap, is_on: bool, look: str = "", dimmed: bool = False, **more: object
) -> Markup:
    return button(label, tap, look, dimmed, aria_pressed=str(is_on).lower(), **more)


def undo_and_redo(saved: Saved) -> list[Markup]:
    return [
        repeating(say("tap.undo"), Key.UNDO, dimmed=not saved.can_undo),
        repeating(say("tap.redo"), Key.REDO, dimmed=not saved.can_redo),
    ]


def key_button(key: Key, look: str = "", dimmed: bool = False, **more: object) -> Markup:
    """With the usual words for its key."""
    return button(say(f"tap.key.{key.value}"), key, look, dimmed, **more)


def advice_switch(saved: Saved) -> Markup | None:
    """For a match that is followed, as advice during a real hand is cheating."""
    game, is_on = saved.game, saved.game.hides_advice
    if not is_on and (game.kind != "match" or game.is_practice or saved.origin):
        return None
    label = say("tap.advice-hidden" if is_on else "tap.hide-advice")
    return row(toggle(label, AdviceTap(not is_on), is_on))


def row(*controls: object, look: str = "", **attributes: object) -> Markup:
    return tag(f"div.row.{look}", *controls, **attributes)


def group(look: str, name: str, *controls: object, **attributes: object) -> Markup:
    return tag(f"div.{look}", *controls, role="group", aria_label=name, **attributes)


def choice(
    name: str, tap: TapOf, options: Mapping[Any, Any], current: object, look: str = ""
) -> Markup:
    """One of a few labelled values, side by side."""
    buttons = (toggle(text, tap(value), value == current) for value, text in options.items())
    return group(f"choice.{look}", name, buttons)


def labelled(name: str, control: object, hint: str = "") -> Markup:
    return tag("div.field", tag("span.name", name, tag("small", hint) if hint else None), control)


def stepper(name: str, tap: TapOf, value: int) -> Markup:
    """A small number. Its taps are steps, not values, so that quick ones add up."""
    fewer = repeating("−", tap(-1), aria_label=say("tap.one-fewer", name=name))
    more = repeating("+", tap(1), aria_label=say("tap.one-more", name=name))
    return tag("div.stepper", fewer, tag("output", value, aria_label=name), more)


def note(*words: object) -> Markup:
    return tag("p.note", map(prose, words))


def banner(
    headline: object, detail: object = None, look: str = "", action: object = None
) -> Markup:
    """The first thing on a page: the answer, what to do next, or what is wrong."""
    detail = tag("span", prose(detail)) if detail else None
    words = tag("div.words", tag("strong", prose(headline)), detail)
    return tag(f"div.banner.{look}", words, action, role="status")


def waiting(headline: str = "") -> Markup:
    return banner(headline or say("tap.thinking"), look="wait")


def play_name(play: Play) -> str:
    return str(play.tile) if play.tile else say(f"tap.turn.{play.kind}")


def sentences(*said: object) -> str:
    """Those that are given, in a row."""
    return " ".join(str(each).strip() for each in said if each)


def plays_line(plays: Plays) -> str:
    return " ".join(map(play_name, plays))


def asking(headline: str, detail: str, yes: str, no: str) -> Regions:
    answers = button(no, Key.CANCEL, "primary"), button(yes, Key.INSIST)
    buttons = row(answers, look="even", data_home=True)
    return {"banner": banner(headline, detail, "problem"), "controls": buttons}


def question(editor: Editor) -> Regions:
    """The table while a tap waits to be confirmed."""
    number, has_later = editor.here.round + 1, bool(editor.game.rounds[editor.here.round + 1 :])
    if editor.cursor.unconfirmed == Key.REMOVE:
        headline, answer = say("tap.ask.delete", number=number), say("tap.ask.delete-yes")
        detail = sentences(say("tap.ask.deleted"), has_later and say("tap.ask.moved-up"))
    elif editor.variation:
        place, plays = editor.variation
        real = plays_line(editor.entry.plays[place.step :][: len(plays)])
        headline, answer = say("tap.ask.plays"), say("tap.ask.plays-yes")
        detail = say("tap.ask.replaced", new=plays_line(plays), old=real)
    else:
        headline, answer = say("tap.ask.rules"), say("tap.ask.rules-yes")
        losses = listed(say(f"tap.loss.{loss}") for loss in editor.cursor.losses)
        detail = say("tap.ask.lost", losses=losses)
    return asking(headline, detail, answer, say("tap.key.cancel"))


def doubts(editor: Editor) -> Markup | None:
    """Each lasts until its tile is corrected, played or confirmed."""
    answers = [
        button(prose(say("tap.doubt.tile" if tile else "tap.doubt.none", tile=tile)), SureTap(tile))
        for tile in editor.entry.notes.doubts
    ]
    is_here = editor.step or editor.is_ending
    words = tag("p", say("tap.doubt.here" if is_here else "tap.doubt.under-edit"))
    return tag("div.warnings", tag("div", words, row(answers))) if answers else None
