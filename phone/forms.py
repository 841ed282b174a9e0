"""The controls that the dashboard takes from Streamlit. `app.js` sends their forms to the page."""

from collections.abc import Callable, Mapping
from typing import Any

from advisor.editing.taps.kinds import AnyTap
from advisor.errors import AdvisorError
from advisor.game.rules import MAX_TARGET, Rules
from advisor.pages import rules as asking
from advisor.pages.analyse import Field
from advisor.table.controls import Regions, banner, note
from advisor.views.markup import Markup, tag
from phone.tab import Tab, href


def form(action: str, *content: object, at_once: bool = False, **hidden: str) -> Markup:
    """One that is `at_once` is sent as soon as it is changed."""
    values = ({"do": action} if action else {}) | hidden
    fields = (tag("input", type="hidden", name=name, value=v) for name, v in values.items())
    return tag("form", fields, *content, data_at_once=at_once)


def submit(label: str, action: str, look: str = "", confirm: str | None = None) -> Markup:
    return tag(f"button.btn.{look}", label, name="do", value=action, data_confirm=confirm)


def file_button(label: str, look: str = "", **attributes: object) -> Markup:
    return tag(f"label.btn.{look}", label, tag("input", type="file", name="file", **attributes))


def fold(title: str, *content: object) -> Markup:
    return tag("details", tag("summary", title), *content)


def menu(label: str, name: str, options: Mapping[Any, str], current: object) -> Markup:
    each = (tag("option", text, value=str(v), selected=v == current) for v, text in options.items())
    return tag("label.field", tag("span.name", label), tag("select", each, name=name))


def tabs(tab: Tab, parameter: str, names: Mapping[str, str], current: str) -> Markup:
    def link(name: str) -> Markup:
        there = href(tab.page, tab.given | {parameter: name})
        return tag(
            "a",
            names[name],
            href=there,
            data_in_place=True,
            aria_current=name == current and "true",
        )

    return tag("nav.parts", map(link, names))


def typed_tap(tab: Tab, rows: list[list[Field]]) -> AnyTap | None:
    """For the field that has been changed, if one has."""
    sent = tab.asked.form if tab.does("number") else {}
    fields = (field for fields in rows for field in fields if field.label == sent.get("label"))
    return next((field.tap(sent["value"]) for field in fields), None)


def number_fields(rows: list[list[Field]]) -> Regions:
    """Each is a region of its own, so that one is not drawn again while another is saved."""

    def one(field: Field) -> Markup:
        box = tag(
            "input",
            name="value",
            value=str(field.value),
            placeholder=str(field.placeholder),
            inputmode="numeric",
            autocomplete="off",
        )
        labelled = tag("label.field", tag("span.name", field.label), box)
        return form("number", labelled, at_once=True, label=field.label)

    return {
        f"number-{r}-{c}": one(field) for r, each in enumerate(rows) for c, field in enumerate(each)
    }


def rules_panel(tab: Tab, rules: Rules, choose: Callable[[Rules], Rules]) -> Regions:
    """`choose` is told of a change, and gives the rules that are in view after it."""
    sent, problem = tab.asked.form, None
    if tab.does("rules") and "game" in sent:
        earlier = tab.notes.setdefault("house rules", {})  # for a game that is chosen again
        earlier[rules.name] = rules
        rules = choose(earlier.get(sent["game"]) or Rules.preset(sent["game"]))
    for key, _, options in asking.questions(rules) if tab.does("rules") else ():
        if text := sent.get(key):
            typed = int(text) if text.isdecimal() else text
            try:
                changed = asking.answered(
                    rules, key, next((v for v in options if str(v) == text), typed)
                )
            except AdvisorError as error:
                problem = banner("Not changed", f"{error.cause}; choose again.", "problem")
            else:
                rules = choose(changed)

    def control(key: str, label: str, options: Mapping[Any, str]) -> Markup:
        if options:
            return menu(label, key, options, rules.settings[key])
        box = tag(
            "input",
            type="number",
            name=key,
            value=rules.target,
            min=0,
            max=MAX_TARGET,
            required=True,
        )
        return tag("label.field", tag("span.name", label), box)

    game = form("rules", menu("Game", "game", asking.game_names(), rules.name), at_once=True)
    house = (form("rules", control(*each), at_once=True) for each in asking.questions(rules))
    return {
        "rules": tag(
            "div.card", game, note(asking.game_line(rules)), problem, fold("House rules", house)
        )
    }
