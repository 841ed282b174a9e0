"""Whose games these are. A library belongs to a random key, which the browser keeps in a cookie."""

import re
from pathlib import Path

import streamlit as st

from advisor.errors import AdvisorError
from advisor.storage.database import Database, new_key, usual_path
from advisor.storage.library import Library
from dashboard.state import session

COOKIE = "znif-library"
_KEY = re.compile("[0-9a-f]{32}")
_SET_COOKIE = """document.cookie = "{name}={key}; path=/; max-age=34560000; samesite=lax"
    + (location.protocol === "https:" ? "; secure" : "");"""
_DROP_KEY = """{ const url = new URL(location); url.searchParams.delete("key");
    location.replace(url); }"""


@st.cache_resource(show_spinner=False)
def _database(path: Path) -> Database:
    return Database(path)


def library() -> Library:
    return Library(_database(usual_path()), session().key)


def sign_in() -> None:
    """Take the key from the cookie or make one. The owner's key comes once, in the address."""
    tab = session()
    if not tab.key:
        cookie = str(st.context.cookies.get(COOKIE))
        tab.key = cookie if _KEY.fullmatch(cookie) else new_key()
    offered = st.query_params.get("key")
    if offered is not None:
        owners = Library(_database(usual_path()), offered)
        if not owners.is_owner:
            raise AdvisorError(
                "The key in this address is not this server's",
                remedy="use the address that znif printed",
            )
        owners.take_over(library())  # what this browser saved as a visitor
        tab.key = offered
    script = _SET_COOKIE.format(name=COOKIE, key=tab.key) + (_DROP_KEY if offered else "")
    with st.container(key="cookie"):
        st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
    if offered:
        st.stop()
