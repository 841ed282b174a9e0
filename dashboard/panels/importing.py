"""Records that are uploaded or pasted, and what became of them."""

from typing import NoReturn

import streamlit as st

from advisor.storage.importing import Refused, Taken, import_file, import_text
from advisor.table.controls import banner
from advisor.text.grammar import counted, quoted
from advisor.views.markup import join, tag
from advisor.views.words.games import imported_lines
from dashboard import address
from dashboard.state import library, request, session
from dashboard.widgets import show, show_problem

MOST_FILES, _MOST_PROBLEMS = 50, 10


def paste_panel(text: str = "") -> None:
    """A text that is refused stays in the box, above the reason."""
    with st.form("paste", border=False):
        example = "hand: 6-4 5-0 3-3 2-1 6-1 4-1 4-0\nplays: 4-4 4-2 4-3"
        text = st.text_area("A record as text", text, height=150, placeholder=example)
        if st.form_submit_button("Read this text"):
            st.session_state["pasted"] = text, import_text(library(), text)
    match st.session_state.get("pasted"):
        case (read, Refused(error=error)) if read == text:
            show_problem("This text cannot be read", str(error))
        case (read, Taken() as taken) if read == text:
            _report([taken], "pasted")


def upload_panel() -> None:
    """Each file is read once, however often the page is drawn."""
    tab, mine = session(), library()
    label = "Record files of up to 1 MB, or a zip of them"
    files = st.file_uploader(label, accept_multiple_files=True)
    if len(files) > MOST_FILES:
        show_problem("Too many files", f"{MOST_FILES} can be read at a time; remove some.")
        return
    with st.spinner("Importing…"), tab.lock:
        for file in (file for file in files if file.file_id not in tab.uploads):
            tab.uploads[file.file_id] = import_file(mine, file.name, file.getvalue())
    outcomes = [outcome for file in files for outcome in tab.uploads[file.file_id]]
    problems = [each for each in outcomes if isinstance(each, Refused)]
    for name, error in problems[:_MOST_PROBLEMS]:
        show_problem(f"{quoted(name, 40)} cannot be imported", str(error))
    if more := len(problems[_MOST_PROBLEMS:]):
        headline = f"{counted(more, 'more file')} cannot be imported"
        show_problem(headline, "Add them one by one to see why.")
    if taken := [each for each in outcomes if isinstance(each, Taken)]:
        _report(taken, "uploaded", is_alone=len(outcomes) == 1)


def _report(taken: list[Taken], key: str, is_alone: bool = True) -> None:
    """One new game opens at once."""
    mine, first = library(), taken[0]
    if is_alone and first.result == "added":
        _open(first)
    lines = imported_lines(taken)
    if taken[1:]:
        details = join(tag("div", line) for line in lines)
        show(banner(f"{counted(len(taken), 'record')} read", details, "answer"))
    else:
        show(banner(lines[0], look="answer"))
    gone = {each.id for each in taken if each.result == "deleted"}
    if gone := gone and gone & {each.id for each in mine.games(deleted=True)}:
        if st.button(f"Restore {counted(len(gone), 'deleted game')}", key=f"restore-{key}"):
            for game_id in gone:
                mine.restore(game_id)
            st.rerun()
    elif is_alone and st.button("Open it", key=f"open-{key}"):
        _open(first)
    if (
        is_alone
        and first.result == "older"
        and st.button("Add this one as another game", key=f"add-{key}")
    ):
        _open(first._replace(id=mine.add(first.game).id))


def _open(taken: Taken) -> NoReturn:
    st.session_state.pop("pasted", None)
    address.go(request().link("play" if taken.game.is_practice else "analyse", id=taken.id))
