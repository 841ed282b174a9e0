"""Whose games these are. A library belongs to a random key, which the browser keeps in a cookie."""

import hashlib
import re

import streamlit as st

from advisor.errors import AdvisorError
from advisor.storage.database import new_key
from advisor.storage.library import Library
from dashboard.state import database, library, session

_COOKIE = "znif-library"  # the whole name in earlier releases, which is still read
_KEY = re.compile("[0-9a-f]{32}")
_SET_COOKIE = """document.cookie = "{name}={key}; path=/; max-age=34560000; samesite=lax"
    + (location.protocol === "https:" ? "; secure" : "");"""
_DROP_KEY = """{ const url = new URL(location); url.searchParams.delete("key");
    location.replace(url); }"""


def cookie_name() -> str:
    """Cookies ignore the port, so two dashboards on one host need a name each."""
    owner = database().owner_key
    return f"{_COOKIE}-{hashlib.sha256(f'cookie {owner}'.encode()).hexdigest()[:8]}"


def sign_in() -> None:
    """Take the key from the cookie or make one. The owner's key comes once, in the address."""
    tab, name = session(), cookie_name()
    if not tab.key:
        cookies = (str(st.context.cookies.get(each)) for each in (name, _COOKIE))
        tab.key = next(filter(_KEY.fullmatch, cookies), None) or new_key()
    offered = st.query_params.get("key")
    if offered is not None:
        owners = Library(database(), offered)
        if not owners.is_owner:
            raise AdvisorError(
                "The key in this address is not this server's",
                remedy="use the address that znif printed",
            )
        owners.take_over(library())  # what this browser saved as a visitor
        tab.key = offered
    script = _SET_COOKIE.format(name=name, key=tab.key) + (_DROP_KEY if offered else "")
    with st.container(key="cookie"):
        st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
    if offered:
        st.stop()
