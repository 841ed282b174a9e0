"""Buttons and fields. Each names the tap that it sends, as `verb:value`."""

from collections.abc import Mapping
from typing import Any

from advisor.views.markup import Markup, tag


def button(label: Any, tap: str, look: str = "", dimmed: bool = False, **attributes: Any) -> Markup:
    """A dimmed button still sends its tap, as an earlier one may be about to make it right."""
    if dimmed:
        attributes |= {"aria_disabled": "true", "tabindex": -1}
    return tag(f"button.btn.{look}", label, type="button", data_tap=tap, **attributes)


def toggle(label: Any, tap: str, is_on: bool, look: str = "", **attributes: Any) -> Markup:
    return button(label, tap, look, aria_pressed=str(is_on).lower(), **attributes)


def row(*controls: Any, look: str = "", **attributes: Any) -> Markup:
    return tag(f"div.row.{look}", *controls, **attributes)


def choice(
    name: str, prefix: str, options: Mapping[Any, Any], current: Any, look: str = ""
) -> Markup:
    """One of a few labelled values, side by side. The tap is `prefix` and then the value."""
    buttons = (
        toggle(text, f"{prefix}{value}", value == current) for value, text in options.items()
    )
    return tag(f"div.choice.{look}", buttons, role="group", aria_label=name)


def labelled(name: str, control: Markup, hint: str = "", element: str = "div") -> Markup:
    words = tag("span.name", name, tag("small", hint) if hint else None)
    return tag(f"{element}.field", words, control)


def menu(
    name: str, prefix: str, options: Mapping[Any, str], current: Any, hint: str = ""
) -> Markup:
    entries = (
        tag("option", text, value=str(value), selected=value == current)
        for value, text in options.items()
    )
    return labelled(name, tag("select", entries, data_change=prefix), hint, "label")


def number_field(name: str, prefix: str, value: int | None, hint: str = "") -> Markup:
    shown = "" if value is None else str(value)
    field = tag("input", inputmode="numeric", value=shown, data_change=prefix, autocomplete="off")
    return labelled(name, field, hint, "label")


def stepper(name: str, prefix: str, value: int) -> Markup:
    """A small number. Its taps are steps, not values, so that quick ones add up."""
    return tag(
        "div.stepper",
        button("−", f"{prefix}-1", aria_label=f"{name}: one fewer"),
        tag("output", value, aria_label=name),
        button("+", f"{prefix}1", aria_label=f"{name}: one more"),
    )


def switch(name: str, key: str, is_on: bool, hint: str = "") -> Markup:
    options = {"on": "On", "off": "Off"}
    return labelled(name, choice(name, f"set:{key}=", options, "on" if is_on else "off"), hint)


def card(title: str, *content: Any, **attributes: Any) -> Markup:
    return tag("section.card", tag("h2", title) if title else None, *content, **attributes)


def on_request(title: str, *content: Any, is_open: bool = False) -> Markup:
    name = "details-" + "".join(filter(str.isalpha, title))
    return tag("details.card", tag("summary", title), *content, id=name, open=is_open)


def note(*words: Any) -> Markup:
    return tag("p.note", *words)


def banner(headline: Any, detail: Any = None, look: str = "", action: Any = None) -> Markup:
    """The first thing on a page: the answer, what to do next, or what is wrong."""
    words = tag("div.words", tag("strong", headline), tag("span", detail) if detail else None)
    return tag(f"div.banner.{look}", words, action, role="status")


def waiting(headline: str, progress: float | None = None) -> Markup:
    slow = tag("span.late", "The very first analysis compiles the engine.")
    bar = tag("progress", value=progress, aria_label="Done so far")
    return banner(headline, bar if progress else slow, "waiting")
