"""Blocks as Streamlit's own elements."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from typing import Any

import streamlit as st

from advisor.messages import in_english, language, say, shown, speaking
from advisor.pages import controls
from advisor.pages.address import Redirect
from advisor.pages.controls import Button, Camera, Control, Field, Menu, Number
from advisor.pages.request import Request
from advisor.table.controls import row
from advisor.views.blocks import Blocks, Chart, Fold, Link, Section, Still, flattened
from advisor.views.html.render import to_html
from advisor.views.markup import tag
from dashboard import component
from dashboard.state import session


def show(*blocks: object) -> None:
    """As HTML. Plain text is escaped, so users' words go through here and never into Markdown."""
    if markup := to_html(blocks):
        # `st.html` would strip the drawings. On one line, none of it is taken for Markdown.
        st.markdown(" ".join(tag("div.znif.panel", markup).splitlines()), unsafe_allow_html=True)


def _is_still(block: object) -> bool:
    return isinstance(block, Still)


def _unboxed(blocks: Blocks) -> Blocks:
    """A card is HTML, so a section that holds a widget becomes a heading and its blocks."""
    for block in flattened(blocks):
        if not isinstance(block, Section):
            yield block
        elif all(map(_is_still, inside := list(flattened(block.blocks)))):
            yield Section(block.title, inside)
        else:
            yield from (tag("h2", block.title), *inside)


def _plain(label: str) -> str:
    """A widget's label is Markdown, and may hold a player's name."""
    return re.sub(r"[\\`*_~$<\[]|:(?=\S)", r"\\\g<0>", shown(label))


def _pick(menu: Menu, key: str) -> Any:
    """What the menu's widget holds."""
    label, value, values = _plain(menu.label), menu.value, list(menu.options)
    names = {each: (_plain if menu.look else shown)(name) for each, name in menu.options.items()}
    key = f"{key}-{language.get()}"  # as the browser knows an option by its name
    shared: dict[str, Any] = {"format_func": lambda each: names.get(each, each), "key": key}
    if menu.look == "several":
        return st.pills(label, values, selection_mode="multi", default=value, **shared)
    if menu.look == "radio":
        return st.radio(label, values, values.index(value), **shared)
    if menu.look:
        widget = st.pills if menu.look == "pills" else st.segmented_control
        return widget(label, values, default=value, required=True, **shared)
    if value is None:
        shared |= {"placeholder": label, "label_visibility": "collapsed"}
    index = None if value is None else values.index(value)
    return st.selectbox(label, values, index, filter_mode=None, **shared)


@dataclass
class Screen:
    """One drawing of a page. Its controls act after it, as a rerun resets what was not drawn."""

    request: Request
    used: list[tuple[Control, object]] = field(default_factory=list)
    has_table: bool = False
    _links: Counter[str] = field(default_factory=Counter)

    def draw(self, *blocks: object, width: Any = "stretch") -> None:
        for is_still, group in groupby(_unboxed(blocks), _is_still):
            if is_still:
                show(*group)
            for block in () if is_still else group:
                self._widget(block, width)

    def act(self) -> None:
        with session().lock:
            for control, value in self.used:
                self.request.use(control, value)
        if self.used:
            st.rerun()

    def _widget(self, block: object, width: Any) -> None:
        match block:
            case controls.Board():
                component.draw_table(self.request, block)
                self.has_table = True
            case controls.Columns(first, second, widths):
                columns = st.columns(widths, gap="medium")
                for column, part in zip(columns, (first, second), strict=True):
                    with column.container(gap="xsmall"):
                        self.draw(part)
            case controls.Group(name, blocks, key, look):
                key, is_row = f"{name}-{key}" if key else name, bool(look)
                with st.container(key=key, horizontal=is_row, wrap=not is_row, gap="xsmall"):
                    self.draw(blocks, width="content" if look == "row" else "stretch")
            case controls.Tabs():
                self._tabs(block)
            case controls.Panel(title, blocks):
                with st.expander(title, key=f"panel-{in_english(title)}"):
                    self.draw(blocks)
            case Fold():
                self._fold(block)
            case Chart():
                st.plotly_chart(block.figure(), config={"displayModeBar": False})
            case Link(_, parameters, label, remark, is_primary):
                key = f"go-{in_english(label)}-{hash(frozenset(parameters.items()))}"
                self._links[key] += 1
                label, look = f"**{label}** *{remark}*" if remark else label, _look(is_primary)
                if st.button(label, f"{key}-{self._links[key]}", type=look, width=width):
                    raise Redirect(block)
            case controls.Download(what, file, content, kind):
                # It is made when it is asked for, in another thread.
                label, content = say(f"controls.download.{what}"), speaking(language.get())(content)
                st.download_button(label, content, file, kind, on_click="ignore", width=width)
            case controls.Copy(what, text):  # Streamlit's own button needs a mouse, and HTTPS
                with st.container(key=f"copy-{what}", gap="xsmall"):
                    label, is_link = say(f"controls.copy.{what}"), what == "link"
                    show(row(tag("button.btn", label, type="button", data_copy=True)))
                    st.code(text, None, wrap_lines=is_link, height=120 if is_link else "content")
            case Control():
                self._control(block, width)
                show(self.request.refusal(block))

    def _control(self, control: Control, width: Any) -> None:
        """Another value, as after Undo, makes a new widget. So does a use, which may be refused."""
        label, value, uses = control.label, control.value, session().uses
        first = f"{control.name}-{value}"
        key = f"{first}-{uses[first]}"
        match control:
            case Button():
                return self._button(control, width)
            case Field():
                return self._field(control, key)
            case Camera():
                with st.container(key="camera", gap="xsmall"):
                    return component.draw_camera(self.request, control)
            case Menu():
                value = _pick(control, control.name if control.look == "several" else key)
            case Number(is_slider=True):
                value = st.slider(label, *control.ends, value, key=control.name)
            case Number():
                value = st.number_input(label, *control.ends, value, key=key)
            case controls.Switch():
                value = st.toggle(label, value, key=key)
            case controls.Upload() if files := st.file_uploader(
                label, key=key, accept_multiple_files=True, max_upload_size=control.megabytes
            ):
                with st.spinner(say("controls.importing")), session().lock:
                    uses[first] += 1
                    self.request.use(control, [(file.name, file.getvalue()) for file in files])
                st.rerun()
        if value != control.value and value is not None:

            def act(value: object) -> object:
                uses[first] += 1
                return control.act(value)

            self.used.append((replace(control, act=act), value))
        return None

    def _button(self, button: Button, width: Any) -> None:
        @speaking(language.get())  # a dialog runs again by itself
        def ask(warning: str, no: str, yes: str) -> None:
            show(warning)
            if st.button(no, type="primary", width="stretch"):
                st.rerun()
            if st.button(yes, width="stretch"):
                self.request.use(button, button.value)
                st.rerun()

        if st.button(button.label, button.name, type=_look(button.is_primary), width=width):
            if button.confirm:
                st.dialog(button.label)(ask)(*button.confirm)
            else:
                self.used.append((button, button.value))

    def _field(self, field: Field, key: str) -> None:
        more: dict[str, Any] = {"max_chars": field.longest, "placeholder": field.placeholder}
        if not field.button:  # by a callback, so that it comes before a tap that is sent with it
            more["on_change"] = lambda: self.request.use(field, st.session_state[key])
            st.text_input(_plain(field.label), field.value, key=key, autocomplete="off", **more)
            return
        with st.form(field.name, border=False):
            box: Any = partial(st.text_area, height=150) if field.has_lines else st.text_input
            text = box(field.label, field.value, key=f"{field.name}-{field.value}", **more)
            if st.form_submit_button(field.button, width="stretch"):
                self.used.append((field, text))

    def _fold(self, fold: Fold) -> None:
        """Its content is drawn only while it is open. The address remembers one that has an id."""
        name = re.sub(r"\W", "-", fold.id)
        key = f"fold-{name}" if name else f"folded-{in_english(fold.title)}"
        if name:
            st.session_state.setdefault(key, f"view-{name}" in self.request.given)
        panel = st.expander(fold.title, key=key, on_change="rerun")
        if name:
            self.request.keep(f"view-{name}", "open" if panel.open else "")
        if panel.open:
            with panel:
                self.draw(fold.blocks)

    def _tabs(self, block: controls.Tabs) -> None:
        """The open one is kept in the address."""
        key, titles = block.parameter, block.titles
        before = self.request.chosen(key, titles, block.default)
        if st.session_state.get(key) not in titles.values():  # at first, or in another language
            st.session_state[key] = titles[before]
        tabs = st.tabs(list(titles.values()), key=key, on_change="rerun")
        name, tab = next((name, tab) for name, tab in zip(titles, tabs, strict=True) if tab.open)
        self.request.keep(key, name, "" if block.default else next(iter(titles)))
        if block.changes_page and name != before:
            st.rerun()
        with tab.container(gap="xsmall"):
            self.draw(block.content(name))


def _look(is_primary: bool) -> Any:
    return "primary" if is_primary else "secondary"
