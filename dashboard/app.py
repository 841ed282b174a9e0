"""The script that Streamlit runs: the navigation, and what every page needs before and after it."""

import json
from importlib import resources
from pathlib import Path

import streamlit as st

from advisor.errors import AdvisorError
from advisor.game import Tile
from advisor.messages import for_scripts, language, languages, name_of, say
from advisor.pages.address import LEARNING, PAGES, SECTIONS, Redirect
from advisor.pages.sections import PAGE_OF, title_of
from advisor.table.controls import banner
from advisor.views.markup import style_sheet, tag
from advisor.views.svg.tile import tile_svg
from dashboard import address, openings, state, warm_up
from dashboard.component import close_table
from dashboard.widgets import Screen, show

HERE = Path(__file__).parent
ICON = tile_svg(Tile(3, 2), upright=True)


def draw_page() -> None:
    assert screen
    screen.draw({**PAGE_OF, "openings": openings.page}[current](screen.request))
    screen.act()


state.speak()
st.set_page_config(page_icon=str(ICON), layout="wide")
pages = {name: address.page_named(name, draw_page) for name in PAGES}
page = st.navigation(list(pages.values()), position="hidden")
current = next(name for name, each in pages.items() if each.url_path == page.url_path)
st.set_page_config(page_title=say("controls.title", page=title_of(current)))
styles = HERE / "page.css", resources.files("advisor.table") / "table.css"
sheets = (path.read_text(encoding="utf-8") for path in styles)
st.html(f"<style>{style_sheet()}{''.join(sheets)}</style>")
address.enter(current)


def link(name: str, label: str, kind: str, is_current: bool) -> None:
    with st.container(key=f"{kind}-{name}{'-current' * is_current}", width="content"):
        st.page_link(pages[name], label=label, query_params=tab.carried_to(name))


with st.container(key="page", gap="xsmall"):
    with (scripts := st.container(key="scripts")):
        words = json.dumps(for_scripts(language.get())).replace("<", "\\u003c")
        script = f"window.znifWords = {words};" + (HERE / "page.js").read_text(encoding="utf-8")
        st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
    navigation = st.container(key="navigation", horizontal=True, wrap=False, gap=None)
    is_learning = current in LEARNING
    section = is_learning and st.container(key="section", horizontal=True, wrap=False, gap=None)
    progress = st.container(key="progress").empty()
    if warm_up.is_compiling():  # no game can be read until that is done
        with st.container(key="entry"):
            show(banner(say("controls.compiling"), say("controls.compiling-time"), "wait"))
        warm_up.start().join()
        st.rerun()
    tab, screen = state.session(), None
    tab.turn_to(current)
    try:
        state.sign_in()
        screen = Screen(state.new_request())
        page.run()
    except Redirect as other:
        address.go(other.link)
    except AdvisorError as error:
        screen = None
        show(banner(say("controls.cannot-open"), str(error), "problem"))
        st.page_link(pages["games"], label=say("controls.to-games"), icon=":material/list:")
    tab.leave(address.parameters(), has_opened=bool(screen))
    if not (screen and screen.has_table):
        with scripts:
            close_table()
    with st.container(key="languages", gap="xsmall"):
        codes, now = languages(), language.get()
        label, key = say("scripts.language"), f"language-{now}"
        code = st.pills(label, codes, default=now, required=True, format_func=name_of, key=key)
        st.caption(say("scripts.translations"))
    if code != now:
        tab.language = code
        st.rerun()
    with navigation:  # last, as its links take along what the page has put in the address
        with st.container(key="brand", width="content"):
            show(tag("h1", tile_svg(Tile(3, 2)), "Znif Advisor"))
        for name in SECTIONS:
            link(name, title_of(name), "link", name == ("learn" if is_learning else current))
    if section:
        with section:
            for name in LEARNING:
                link(name, title_of(name, is_part=True), "part", name == current)

if screen and (jobs := screen.request.pending):
    state.work_on(jobs[0], progress)
