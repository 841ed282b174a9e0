"""The Games page: starting a game, and the ones that are kept."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta, timezone

import streamlit as st

from advisor.errors import AdvisorError
from advisor.records import write_rules
from advisor.storage import library as limits
from advisor.storage.history import Saved
from advisor.storage.library import Library, Listed
from advisor.storage.transfer import archive_of, file_name, stamped_text
from advisor.table.controls import note
from advisor.text.grammar import counted
from advisor.text.samples import sample_names
from advisor.views.markup import Markup, tag
from advisor.views.words.games import copy_line, hand_line, summary_line, version_line
from dashboard import address, sources
from dashboard.panels.importing import paste_panel, upload_panel
from dashboard.panels.markup import folded, show, show_problem
from dashboard.visitor import library

STARTS = {
    "photo": ("From a photo", "Photograph the table and your hand."),
    "plays": ("Follow a game", "Tap each tile as it is played."),
    "line": ("Set up a position", "Your hand, the board, and who passed."),
    "ends": ("Just the ends", "In a hurry: your hand and the open ends."),
}
AT_A_TIME = 10


def new_games() -> None:
    rules = write_rules(sources.latest_rules())
    with st.container(key="starts", gap="xsmall"):
        for start, (title, hint) in STARTS.items():
            if st.button(f"**{title}**  \n{hint}", key=f"start-{start}", width="stretch"):
                address.go("analyse", new=start, game=rules)


def other_games() -> None:
    with st.expander("Import a record"):
        upload_panel()
        paste_panel()
    sample = st.selectbox(
        "Samples",
        sample_names(),
        None,
        lambda name: name.replace("-", " ").capitalize(),
        placeholder="Open a sample",
        label_visibility="collapsed",
        filter_mode=None,
    )
    if sample:
        address.go("analyse", sample=sample)


def options(mine: Library, listed: Listed, saved: Saved | None) -> None:
    with st.form(f"rename-{listed.id}", border=False):
        name = st.text_input("Name", listed.name, max_chars=limits.LONGEST_NAME)
        if st.form_submit_button("Rename", width="stretch"):
            try:
                mine.rename(listed.id, name)
                st.rerun()
            except AdvisorError as error:
                show_problem("Not renamed", str(error))
    if saved and sources.has_plays(saved):
        is_match = saved.game.kind == "match"
        if (
            st.toggle("A match that counts in Habits", is_match, key=f"kind-{listed.id}")
            != is_match
        ):
            with mine.editing(saved) as history:
                history.revise(
                    replace(history.saved.game, kind="position" if is_match else "match")
                )
            st.rerun()
        if st.button("Review", width="stretch"):
            address.go("review", id=listed.id)
    if saved:
        text = stamped_text(mine.version(saved.id))
        st.download_button("Download", text, file_name(saved), on_click="ignore", width="stretch")
    if st.button("Delete", key=f"delete-{listed.id}", width="stretch"):
        mine.delete(listed.id)
        st.session_state["deleted"] = listed.id
        st.rerun()


def described(listed: Listed, saved: Saved | None, more: str) -> Markup:
    zone = timezone(timedelta(minutes=-(st.context.timezone_offset or 0)))
    when = f"{datetime.fromtimestamp(listed.changed, zone):%d %b %Y, %H:%M}. "
    summary = summary_line(saved.game) if saved else "Damaged, and cannot be opened"
    return note(when, summary, ". ", more)


def game_row(mine: Library, listed: Listed) -> None:
    saved = next(mine.readable([listed]), None)
    with st.container(key=f"game-{listed.id}", horizontal=True, wrap=False, gap="xsmall"):
        show(tag("h2", listed.label), described(listed, saved, version_line(listed)))
        if st.button("Open", key=f"open-{listed.id}", disabled=not saved):
            address.go("play" if listed.kind == "practice" else "analyse", id=listed.id)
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
        hand = hand_line(saved.game) if saved else ""
        show(tag("p", words, tag("b", listed.label)), described(listed, saved, hand))
        if st.button(label, key=f"{label}-{listed.id}"):
            mine.restore(listed.id)
            st.rerun()


@st.dialog("Erase for good?")
def confirm_erasing(mine: Library, count: int) -> None:
    show(tag("p", f"This erases {counted(count, 'deleted game')}, and cannot be undone."))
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
    show(note("Games are saved at every tap. ", where))
    if mine.is_owner and (copy := mine.database.old_copy):
        show(note(copy_line(copy)))


left, right = st.columns([2, 3], gap="medium")
with left.container(gap="xsmall"):
    show(tag("h2", "New"))
    new_games()
    other_games()
with right.container(gap="xsmall"):
    kept_games(library())
