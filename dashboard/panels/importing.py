"""Records that are uploaded or pasted. Each becomes a new game."""

from collections.abc import Iterator
from pathlib import PurePath

import streamlit as st

from advisor.editing.exchange import imported, shared_text
from advisor.errors import AdvisorError
from advisor.storage import transfer
from advisor.storage.library import Library, cleaned
from advisor.text.grammar import counted, quoted
from dashboard import address
from dashboard.panels.markup import show, show_problem
from dashboard.state import session
from dashboard.table.controls import banner
from dashboard.visitor import library

MOST_FILES, _MOST_PROBLEMS = 50, 10
Outcome = tuple[str, str | AdvisorError]  # a file's name, and its game's id: empty if it was there


def paste_panel(text: str = "") -> None:
    """A text that is refused stays in the box, above the reason."""
    with st.form("paste", border=False):
        example = "hand: 6-4 5-0 3-3 2-1 6-1 4-1 4-0\nplays: 4-4 4-2 4-3"
        text = st.text_area("A record as text", text, height=150, placeholder=example)
        is_submitted = st.form_submit_button("Read this text")
    if is_submitted:
        try:
            game, warnings = imported(text)
            saved = library().add(game.named("Pasted game"), warnings)
        except AdvisorError as error:
            show_problem("This text cannot be read", str(error))
        else:
            address.go("analyse", id=saved.id)


def _added(mine: Library, name: str, data: bytes, known: set[str]) -> Outcome:
    try:
        game, warnings = imported(data)
        game = game.named(cleaned(PurePath(name).stem))
        return name, "" if shared_text(game) in known else mine.add(game, warnings).id
    except AdvisorError as error:
        return name, error


def _uploaded(mine: Library, name: str, data: bytes) -> Iterator[Outcome]:
    """An archive is a backup, so a game in it that is here already is not added again."""
    if not transfer.is_archive(data):
        yield _added(mine, name, data, set())
        return
    known = {shared_text(saved.game) for saved in mine.readable(mine.games())}
    try:
        yield from (_added(mine, *file, known) for file in transfer.files_in(data))
    except AdvisorError as error:
        yield name, error


def upload_panel() -> None:
    """Each file is read once, however often the page is drawn."""
    tab, mine = session(), library()
    label = "Record files of up to 1 MB, or a zip of them"
    files = st.file_uploader(label, accept_multiple_files=True)
    if len(files) > MOST_FILES:
        show_problem("Too many files", f"{MOST_FILES} can be read at a time; remove some.")
        return
    with tab.lock:
        for file in (file for file in files if file.file_id not in tab.uploads):
            tab.uploads[file.file_id] = list(_uploaded(mine, file.name, file.getvalue()))
    outcomes = [outcome for file in files for outcome in tab.uploads[file.file_id]]
    ids = [found for _, found in outcomes if isinstance(found, str)]
    if len(outcomes) == 1 and any(ids):
        address.go("analyse", id=ids[0])
    problems = [(name, found) for name, found in outcomes if isinstance(found, AdvisorError)]
    for name, error in problems[:_MOST_PROBLEMS]:
        show_problem(f"{quoted(name, 40)} cannot be read", str(error))
    if more := len(problems[_MOST_PROBLEMS:]):
        show_problem(
            f"{counted(more, 'more file')} cannot be read", "Add them one by one to see why."
        )
    if ids:
        there = f"Already here: {counted(ids.count(''), 'game')}." if "" in ids else None
        show(banner(f"{counted(sum(map(bool, ids)), 'game')} added", there, "answer"))
