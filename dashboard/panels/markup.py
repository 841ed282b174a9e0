"""The library's HTML and figures as Streamlit elements."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from advisor.table.controls import banner
from advisor.views.markup import join, tag
from dashboard import address


def show(*content: Any) -> None:
    """Plain text is escaped, so users' words go through here and never into Markdown."""
    if markup := join(*content):
        # `st.html` would strip the drawings. On one line, none of it is taken for Markdown.
        st.markdown(" ".join(tag("div.znif.panel", markup).splitlines()), unsafe_allow_html=True)


def show_problem(headline: str, message: str) -> None:
    show(banner(headline, message, "problem"))


def chart(figure: Any, key: str, **options: Any) -> Any:
    return st.plotly_chart(figure, key=key, config={"displayModeBar": False}, **options)


def open_tab(
    parameter: str, titles: Mapping[str, str], default: str | None = None
) -> tuple[str, Any]:
    """Tabs whose choice is kept in the address. Returns the open one's name, and its container."""
    st.session_state.setdefault(parameter, titles[address.chosen(parameter, titles, default)])
    tabs = st.tabs(list(titles.values()), key=parameter, on_change="rerun")
    name, tab = next((name, tab) for name, tab in zip(titles, tabs, strict=True) if tab.open)
    address.keep(parameter, name, "" if default else next(iter(titles)))
    return name, tab.container(gap="xsmall")


def folded(title: str) -> Any:
    """An expander whose `open` says whether its content needs drawing."""
    return st.expander(title, key=f"folded-{title}", on_change="rerun")
