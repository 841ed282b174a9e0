"""The Games page: starting a game, and the ones that are kept."""

from collections.abc import Iterator
from datetime import timedelta, timezone

import streamlit as st

from advisor.errors import AdvisorError
from advisor.pages import games as page
from advisor.pages.request import has_plays
from advisor.storage import library as limits
from advisor.storage.history import Saved
from advisor.storage.library import Library, Listed
from advisor.storage.transfer import archive_of, file_name, stamped_text
from advisor.text.grammar import counted
from advisor.views.blocks import Text, note
from advisor.views.markup import tag
from advisor.views.words.games import copy_line
from dashboard import address
from dashboard.panels.importing import paste_panel, upload_panel
from dashboard.state import library, request
from dashboard.widgets import folded, show, show_problem

AT_A_TIME = 10


def new_games() -> None:
    with st.container(key="starts", gap="xsmall"):
        for link in page.starts(request()):
            key = f"start-{link.parameters['new']}"
            if st.button(f"**{link.label}**  \n{link.remark}", key=key, width="stretch"):
                address.go(link)


def other_games() -> None:
    with st.expander("Import a record"):
        upload_panel()
        paste_panel()
    sample = st.selectbox(
        "Samples",
        names := page.samples(),
        None,
        names.__getitem__,
        placeholder="Open a sample",
        label_visibility="collapsed",
        filter_mode=None,
    )
    if sample:
        address.go(request().link("analyse", sample=sample))


def options(mine: Library, listed: Listed, saved: Saved | None) -> None:
    with st.form(f"rename-{listed.id}", border=False):
        name = st.text_input("Name", listed.name, max_chars=limits.LONGEST_NAME)
        if st.form_submit_button("Rename", width="stretch"):
            try:
                mine.rename(listed.id, name)
                st.rerun()
            except AdvisorError as error:
                show_problem("Not renamed", str(error))
    if saved and has_plays(saved):
        is_match = saved.game.kind == "match"
        counts = st.toggle("A match that counts in Habits", is_match, key=f"kind-{listed.id}")
        if counts != is_match:
            page.count_in_habits(mine, saved, counts)
            st.rerun()
        if st.button("Review", width="stretch"):
            address.go(request().link("review", id=listed.id))
    if saved:
        text = stamped_text(mine.version(saved.id))
        st.download_button("Download", text, file_name(saved), on_click="ignore", width="stretch")
    if st.button("Delete", key=f"delete-{listed.id}", width="stretch"):
        mine.delete(listed.id)
        st.session_state["deleted"] = listed.id
        st.rerun()


def described(listed: Listed, saved: Saved | None, is_deleted: bool = False) -> Text | None:
    zone = timezone(timedelta(minutes=-(st.context.timezone_offset or 0)))
    return note(page.described(listed, saved, zone, is_deleted))


def game_row(mine: Library, listed: Listed) -> None:
    saved = next(mine.readable([listed]), None)
    with st.container(key=f"game-{listed.id}", horizontal=True, wrap=False, gap="xsmall"):
        show(tag("h2", listed.label), described(listed, saved))
        if st.button("Open", key=f"open-{listed.id}", disabled=not saved):
            address.go(page.link_to(request(), listed))
        is_open = st.session_state.get("more") == listed.id
        if st.button("Less" if is_open else "More", key=f"more-{listed.id}"):
            st.session_state["more"] = None if is_open else listed.id
            st.rerun()
    if is_open:  # in the page, as a menu over it would not fit under a low row
        with st.container(key=f"options-{listed.id}", gap="xsmall"):
            options(mine, listed, saved)


def deleted_row(mine: Library, listed: Listed, words: str, label: str) -> None:
    with st.container(key=f"game-{label}-{listed.id}", horizontal=True, wrap=False):
        saved = next(mine.readable([listed], deleted=True), None)
        show(tag("p", words, tag("b", listed.label)), described(listed, saved, is_deleted=True))
        if st.button(label, key=f"{label}-{listed.id}"):
            mine.restore(listed.id)
            st.rerun()


@st.dialog("Erase for good?")
def confirm_erasing(mine: Library, count: int) -> None:
    show(f"This erases {counted(count, 'deleted game')}, and cannot be undone.")
    if st.button(f"Keep {'it' if count == 1 else 'them'}", type="primary", width="stretch"):
        st.rerun()
    if st.button(f"Erase {counted(count, 'game')}", width="stretch"):
        mine.erase_deleted()
        st.rerun()


def some_of(games: list[Listed], key: str) -> Iterator[Listed]:
    """The first few, and under them a button for more."""
    shown = st.session_state.get(key, AT_A_TIME)
    yield from games[:shown]
    if games[shown:] and st.button("Show older games", key=f"more-{key}"):
        st.session_state[key] = shown + 2 * AT_A_TIME
        st.rerun()


def kept_games(mine: Library) -> None:
    games, deleted = mine.games(), mine.games(deleted=True)
    show(tag("h2", counted(len(games), "game") if games else "No games yet"))
    if deleted and deleted[0].id == st.session_state.get("deleted"):
        deleted_row(mine, deleted[0], "Deleted: ", "Undo")
    for listed in some_of(games, "games-shown"):
        game_row(mine, listed)
    if games:
        st.download_button(
            "Download all",
            lambda: archive_of(mine),
            "znif-games.zip",
            on_click="ignore",
        )
    if deleted:
        with (bin_ := folded("Deleted games")):
            for listed in some_of(deleted, "deleted-shown") if bin_.open else ():
                deleted_row(mine, listed, "", "Restore")
            st.caption(f"A deleted game can be restored for {limits.DAYS_TO_RESTORE} days.")
            if st.button("Erase them for good"):
                confirm_erasing(mine, len(deleted))
    whose = (
        f"They belong to this browser, which can keep {limits.VISITOR_GAMES} games and "
        f"{limits.VISITOR_BYTES // 10**6} MB here. Clearing its cookies loses them."
    )
    where = f"They are in {mine.database.path}." if mine.is_owner else whose
    show(note(f"Games are saved at every tap. {where}"))
    if mine.is_owner and (copy := mine.database.old_copy):
        show(note(copy_line(copy)))


left, right = st.columns([2, 3], gap="medium")
with left.container(gap="xsmall"):
    show(tag("h2", "New"))
    new_games()
    other_games()
with right.container(gap="xsmall"):
    kept_games(library())
