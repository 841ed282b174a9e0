"""The address in Streamlit. `advisor/pages/address.py` says what it means.

`page.js` makes a change within a page replace the browser's history entry, so each page keeps its
address up to date. Messages cross on a slow link, so parameters travel with the name of their page,
which `page.js` keeps out of the address bar. Neither side then takes one page's for another's.
"""

from collections.abc import Callable
from typing import Any, NoReturn

import streamlit as st

from advisor.pages import address
from advisor.pages.address import Parameters
from advisor.views.blocks import Link

_OPENS = "opens"  # the page that the parameters are for


def parameters() -> dict[str, str]:
    """All that the address bar shows."""
    return {key: st.query_params[key] for key in st.query_params if key != _OPENS}


def write(given: Parameters) -> None:
    if given != parameters():
        st.query_params.from_dict({**given, _OPENS: st.session_state["page"]})


def page_named(name: str, draw: Callable[[], None] = lambda: None) -> Any:
    return st.Page(draw, title=name.title(), url_path=name, default=name == "analyse")


def go(link: Link) -> NoReturn:
    given = {key: value for key, value in link.parameters.items() if value}
    st.switch_page(page_named(link.page), query_params=given | {_OPENS: link.page})


def enter(page: str) -> None:
    """Before a page is drawn."""
    meant = address.chosen(st.query_params.to_dict(), _OPENS, address.PAGES, page)
    if meant != page:  # asked for by a page that is being left
        go(Link(meant, parameters()))
    st.session_state["page"], here = page, (page, st.query_params.to_dict())
    # The address that was loaded needs no writing, and `page.js` may not be there yet.
    if st.session_state.setdefault("loaded", here) != here:
        st.session_state["loaded"] = None
        if _OPENS not in st.query_params:
            st.query_params[_OPENS] = page
    if link := address.released_link(parameters()):
        go(link)
