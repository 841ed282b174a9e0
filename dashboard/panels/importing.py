"""Records that are uploaded or pasted. Each becomes a new game."""

from pathlib import PurePath

import streamlit as st

from advisor.editing.conversion import log_of
from advisor.errors import AdvisorError
from advisor.records import parse
from advisor.text.grammar import counted, quoted
from dashboard import address
from dashboard.panels.markup import show, show_problem
from dashboard.state import session
from dashboard.table.controls import banner
from dashboard.visitor import library

MOST_FILES = 50


def paste_panel(text: str = "") -> None:
    """A text that is refused stays in the box, above the reason."""
    with st.form("paste", border=False):
        example = "hand: 6-4 5-0 3-3 2-1 6-1 4-1 4-0\nplays: 4-4 4-2 4-3"
        text = st.text_area("A record as text", text, height=150, placeholder=example)
        is_submitted = st.form_submit_button("Read this text")
    if is_submitted:
        try:
            log = log_of(parse(text))
            game = library().add(log, log.heading.title or "Pasted game")
        except AdvisorError as error:
            show_problem("This text cannot be read", str(error))
        else:
            address.go("analyse", id=game.id)


def upload_panel() -> None:
    """Each file is read once, however often the page is drawn."""
    tab, mine = session(), library()
    files = st.file_uploader("Record files, up to 1 MB each", accept_multiple_files=True)
    if len(files) > MOST_FILES:
        show_problem("Too many files", f"{MOST_FILES} can be read at a time; remove some.")
        return
    with tab.lock:
        new = [file for file in files if file.file_id not in tab.uploads]
        for file in new:
            try:
                log, name = log_of(parse(file.getvalue())), PurePath(file.name).stem.strip()
                tab.uploads[file.file_id] = mine.add(log, log.heading.title or name or "Game").id
            except AdvisorError as error:
                tab.uploads[file.file_id] = error
    outcomes = [tab.uploads[file.file_id] for file in files]
    if len(files) == 1 and isinstance(outcomes[0], str):
        address.go("analyse", id=outcomes[0])
    for file, outcome in zip(files, outcomes, strict=True):
        if isinstance(outcome, AdvisorError):
            show_problem(f"{quoted(file.name, 40)} cannot be read", str(outcome))
    if added := sum(isinstance(outcome, str) for outcome in outcomes):
        show(banner(f"{counted(added, 'game')} added", look="answer"))
