"""Blocks as Streamlit's own elements, and the widgets that several pages share."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import groupby
from typing import Any, TypeVar

import streamlit as st

from advisor.errors import AdvisorError
from advisor.game.rules import MAX_TARGET, Rules
from advisor.pages import rules as house
from advisor.pages.address import chosen
from advisor.records import write_rules
from advisor.table.controls import banner
from advisor.views.blocks import Blocks, Chart, Choice, Fold, Link, Section, flattened, note
from advisor.views.html.render import to_html
from advisor.views.markup import tag
from dashboard import address
from dashboard.state import session

K = TypeVar("K")
Widgets = Mapping[str, Callable[[], object]]  # by its id, what draws a fold in place of its blocks


def show(*blocks: object) -> None:
    """As HTML. Plain text is escaped, so users' words go through here and never into Markdown."""
    if markup := to_html(blocks):
        # `st.html` would strip the drawings. On one line, none of it is taken for Markdown.
        st.markdown(" ".join(tag("div.znif.panel", markup).splitlines()), unsafe_allow_html=True)


def show_problem(headline: str, message: str) -> None:
    show(banner(headline, message, "problem"))


def _needs_widget(block: object) -> bool:
    return isinstance(block, Fold | Chart | Link | Choice)


def _unboxed(blocks: Blocks) -> Blocks:
    """A card is HTML, so a section that holds a widget becomes a heading and its blocks."""
    for block in flattened(blocks):
        if not isinstance(block, Section):
            yield block
        elif any(map(_needs_widget, inside := list(flattened(block.blocks)))):
            yield from (tag("h2", block.title), *inside)
        else:
            yield Section(block.title, inside)


def draw(*blocks: object, widgets: Widgets | None = None, within: str = "") -> None:
    """`within` tells a button from one just like it that another call draws."""
    drawn: Counter[str] = Counter()
    for is_widget, group in groupby(_unboxed(blocks), _needs_widget):
        if not is_widget:
            show(*group)
        for block in group if is_widget else ():
            match block:
                case Fold():
                    _fold(block, widgets or {})
                case Chart():
                    st.plotly_chart(block.figure(), config={"displayModeBar": False})
                case Link():
                    key = f"go-{within}-{block.label}-{hash(frozenset(block.parameters.items()))}"
                    drawn[key] += 1
                    _button(block, f"{key}-{drawn[key]}")
                case Choice():
                    if choose(block, f"{block.parameter}-{block.current}") != block.current:
                        st.rerun()


def _fold(fold: Fold, widgets: Widgets) -> None:
    """Its content is drawn only while it is open. The address remembers one that has an id."""
    name = re.sub(r"\W", "-", fold.id)
    if name and fold.id not in widgets:
        st.session_state.setdefault(f"fold-{name}", f"view-{name}" in st.query_params)
        panel = st.expander(fold.title, key=f"fold-{name}", on_change="rerun")
        address.keep(f"view-{name}", "open" if panel.open else "")
    else:
        panel = folded(fold.title)
    if panel.open:
        with panel:
            widgets[fold.id]() if fold.id in widgets else draw(fold.blocks, within=name)


def _button(link: Link, key: str) -> None:
    label = f"**{link.label}** *{link.remark}*" if link.remark else link.label
    if st.button(label, key, type="primary" if link.is_primary else "secondary", width="stretch"):
        address.go(link)


def menu(label: str, names: Mapping[K, str], current: K, key: str | None = None) -> K:
    values = list(names)
    return st.selectbox(
        label, values, values.index(current), names.__getitem__, key, filter_mode=None
    )


def choose(choice: Choice, key: str) -> str:
    """What is picked, which the address then has too."""
    label, names, picked = choice.label, choice.options, choice.current
    if choice.is_short:
        shown: dict[str, Any] = {"required": True, "format_func": names.__getitem__, "key": key}
        picked = st.segmented_control(label, list(names), default=picked, **shown) or picked
    else:
        picked = menu(label, names, picked, key)
    if picked != choice.current:
        address.keep(choice.parameter, picked, choice.default)
    return picked


def open_tab(
    parameter: str, titles: Mapping[str, str], default: str | None = None
) -> tuple[str, Any]:
    """Tabs whose choice is kept in the address. Returns the open one's name, and its container."""
    first = chosen(address.parameters(), parameter, titles, default)
    st.session_state.setdefault(parameter, titles[first])
    tabs = st.tabs(list(titles.values()), key=parameter, on_change="rerun")
    name, tab = next((name, tab) for name, tab in zip(titles, tabs, strict=True) if tab.open)
    address.keep(parameter, name, "" if default else next(iter(titles)))
    return name, tab.container(gap="xsmall")


def folded(title: str) -> Any:
    """An expander whose `open` says whether its content needs drawing."""
    return st.expander(title, key=f"folded-{title}", on_change="rerun")


def rules_panel(rules: Rules) -> Rules:
    """The rules that the user has chosen, which are `rules` until something is changed."""
    if (preset := menu("Game", house.game_names(), rules.name, f"game-{rules.name}")) != rules.name:
        visit = session().visit
        earlier = visit.house_rules if visit else {}
        earlier[rules.name] = rules
        return earlier.get(preset) or Rules.preset(preset)
    show(note(house.game_line(rules)))
    with (panel := folded("House rules")):
        for key, label, options in house.questions(rules) if panel.open else ():
            name = f"rule-{key}-{write_rules(rules)}"  # other rules, as after Undo, make a new one
            if options:
                value = menu(label, options, rules.settings[key], name)
            else:
                value = st.number_input(label, 0, MAX_TARGET, rules.target, key=name)
            try:
                if value != rules.settings[key]:
                    return house.answered(rules, key, value)
            except AdvisorError as error:
                show_problem("Not changed", f"{error.cause}; choose again.")
    return rules
