"""A link to the position in view, and the game as a record."""

import ipaddress
from typing import Any
from urllib.parse import urlencode, urlsplit

import streamlit as st

from advisor.editing.editor import Editor
from advisor.editing.exchange import shared_text
from advisor.pages.address import Settings
from advisor.pages.arrival import is_too_long, link_parameters
from advisor.storage.history import Saved
from advisor.storage.transfer import file_name, stamped_text
from advisor.table.controls import row
from advisor.views.blocks import note
from advisor.views.markup import tag
from dashboard.state import library
from dashboard.widgets import show


def reach_of(host: str) -> str:
    """Who can open an address on this host; empty if anyone may."""
    try:
        number = ipaddress.ip_address(host)
        is_here, is_near = number.is_loopback or number.is_unspecified, not number.is_global
    except ValueError:
        is_here = host.rpartition(".")[2] == "localhost"
        is_near = "." not in host or host.endswith((".local", ".lan", ".home", ".internal"))
    if is_here:
        return "It works only on this computer. For anyone else, send the record below."
    return (
        "It works only on this network. For anyone else, send the record below." if is_near else ""
    )


def copyable(name: str, text: str, **options: Any) -> None:
    """With a button for `table.js`. Streamlit's own needs a mouse, and HTTPS."""
    with st.container(key=f"copy-{name}", gap="xsmall"):
        show(row(tag("button.btn", f"Copy the {name}", type="button", data_copy=True)))
        st.code(text, language=None, **options)


def share_panel(editor: Editor, saved: Saved, settings: Settings) -> None:
    base = st.context.url or "http://localhost"
    reach = reach_of(urlsplit(base).hostname or "")
    what = "this round of a long match" if is_too_long(editor) else "the game"
    show(note(f"This link carries a copy of {what}, the place in view and the settings. {reach}"))
    link = f"{base.rstrip('/')}/?{urlencode(link_parameters(editor, settings))}"
    copyable("link", link, wrap_lines=True, height=120)
    text = stamped_text(library().version(saved.id)) if saved.id else shared_text(editor.game)
    copyable("record", text)
    st.download_button("Download the record", text, file_name(saved), on_click="ignore")
