"""Photographs: of a position, of a hand as dealt, and of the hands left at a round's end."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import resources

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

from advisor.editing.editor import Cursor, Editor, Place
from advisor.editing.taps.kinds import AnyTap, Key
from advisor.editing.tidying import tidied
from advisor.errors import AdvisorError
from advisor.photo import entry
from advisor.photo.images import MAX_MEGABYTES
from advisor.photo.photographs import read_board, read_hand, read_photo
from advisor.photo.reading import PhotoReading
from advisor.records import read_rules
from advisor.storage.history import History
from advisor.table.controls import banner
from advisor.text.grammar import counted
from advisor.views.blocks import note
from advisor.views.markup import Markup, prose, tag
from advisor.views.svg.photo import photo_svg
from advisor.views.words.photo import guess_sentences
from advisor.views.words.position import rules_line
from dashboard import address
from dashboard.component import tap_for_widget
from dashboard.state import Visit, library, request
from dashboard.widgets import show, show_problem

HOW = "Get the whole chain into view. Your hand can be in this photo, or in a second."
KEPT = "The photo goes only to the computer that runs this dashboard, and is not saved."
HAND, TABLE = "your hand", "the table"
_SCRIPT = (resources.files("dashboard") / "camera.js").read_text(encoding="utf-8")

Read = Callable[[bytes], PhotoReading]


@dataclass
class Photos:
    """The marked photographs of one moment of a game. A tab keeps the latest, in memory."""

    game_id: str = ""
    place: Place | None = None
    readings: dict[str, PhotoReading] = field(default_factory=dict)  # by what each is of


def _camera(subject: str, read: Read, is_next: bool = True) -> PhotoReading | None:
    """The reading of a new photograph. The file is then dropped, and the control is empty."""
    received = st.session_state.get("photo-received", "")
    with st.container(key="camera", gap="xsmall"):
        data = {"subject": subject, "received": received, "isNext": is_next}
        shutter = st.components.v2.component("znif_camera", js=_SCRIPT, isolate_styles=False)
        shutter(key="shutter", data=data)
        label, key = f"Choose a photo of {subject}", f"photo-{received}"
        file = st.file_uploader(label, "image/*", key=key, max_upload_size=MAX_MEGABYTES)
        if problem := st.session_state.get("photo-problems", {}).get((subject, received)):
            show_problem("This photo cannot be used", problem)
        if file is None:
            return None
        try:
            with st.spinner("Reading the photo…"):
                found = read(file.getvalue())
        except AdvisorError as error:
            st.session_state["photo-problems"] = {(subject, file.file_id): error.message}
            found = None
    st.session_state["photo-received"] = file.file_id
    if context := get_script_run_ctx():  # Streamlit would keep the file until the tab is closed
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    if found is None:
        st.rerun()
    return found


def _kept(visit: Visit[Cursor], editor: Editor) -> dict[str, PhotoReading]:
    kept = st.session_state.get("photos", Photos())
    is_of_here = visit.saved and (kept.game_id, kept.place) == (visit.saved.id, editor.here)
    return kept.readings if is_of_here else {}


def _readings(visit: Visit[Cursor], editor: Editor) -> list[PhotoReading]:
    found = (entry.standing(reading, editor.entry) for reading in _kept(visit, editor).values())
    return [reading for reading in found if reading]


def _marked(readings: list[PhotoReading], editor: Editor) -> Markup:
    doubts: list[str] = []
    for reading in readings:
        doubts += reading.doubts
        doubts += guess_sentences(reading) if entry.has_guesses_of(editor, reading) else []
    return tag(
        "div.photos",
        tag("div.pictures", (photo_svg(reading, 0) for reading in readings)),
        tag("ul.doubts", (tag("li", prose(text)) for text in doubts)) if doubts else None,
    )


def first_photo_page() -> None:
    rules = read_rules(st.query_params.get("game", ""))
    with st.container(key="entry", gap="xsmall"):
        show(banner("From a photo", HOW))
        reading = _camera(TABLE, partial(read_photo, rules=rules))
        show(note(KEPT), note(f"{rules_line(rules)}. You can change the rules next."))
    if reading:
        game, start = entry.doubted_game(reading).named("Position from a photo"), Place(0, 0)
        saved = library().add(game)
        with library().editing(saved) as history:
            history.keep_view(Cursor(start, step=entry.opening_step(game)))
        st.session_state["photos"] = Photos(
            saved.id, start, {TABLE if reading.line else HAND: reading}
        )
        address.go(request().link("analyse", id=saved.id))


def beside_photos(visit: Visit[Cursor], editor: Editor) -> DeltaGenerator:
    """Show the round's photographs, if it has any. Returns the place for the entry screen."""
    if not (readings := _readings(visit, editor)):
        return st.container()
    left, right = st.columns(2, gap="medium")
    with left.container(gap="xsmall"):
        show(_marked(readings, editor))
        photo_panel(visit, editor, is_next=True)
    return right


def photo_panel(visit: Visit[Cursor], editor: Editor, is_next: bool) -> None:
    """The camera for the open step: above it if a second photograph `is_next`, or else below."""
    snapshot, rules, held = editor.entry.snapshot, editor.game.rules, editor.entry.hand
    laid = snapshot.tiles if snapshot else frozenset()
    is_empty = not (held if editor.step == "hand" else laid)
    if is_next != bool(is_empty and _readings(visit, editor)):
        return
    if editor.step == "hand":
        read = partial(read_hand, elsewhere=laid, rules=rules)
        _enter(visit, editor, HAND, read, entry.with_hand, is_next)
    elif editor.step == "board":
        read = partial(read_board, held=held, rules=rules)
        _enter(visit, editor, TABLE, read, entry.with_board, is_next)


def shown_hand_panel(visit: Visit[Cursor], editor: Editor) -> None:
    """At a round's end: for the chosen seat, or for one whose tiles are not known."""
    for reading in _readings(visit, editor):
        pips = sum(tile.pips for tile in reading.hand)
        total = note(f"{counted(len(reading.hand), 'tile')}, {counted(pips, 'pip')}.")
        show(_marked([reading], editor), total)
    if seat := entry.next_to_show(editor):
        known = entry.known_elsewhere(editor, seat)
        read = partial(read_hand, elsewhere=known, rules=editor.game.rules)
        _enter(visit, editor, f"{seat.title()}'s tiles", read, partial(entry.with_shown, seat=seat))


def _enter(
    visit: Visit[Cursor],
    editor: Editor,
    subject: str,
    read: Read,
    change: Callable[[Editor, PhotoReading], Editor],
    is_next: bool = True,
) -> None:
    """Offer the camera, and save what a photograph adds as one edit, which Undo takes back."""

    def checked(photo: bytes) -> PhotoReading:
        reading = read(photo)
        change(editor, reading)  # raises if it does not fit the game
        return reading

    if not (reading := _camera(subject, checked, is_next)):
        return
    after = change(editor, reading)

    def apply(history: History, _cursor: Cursor, _tap: AnyTap) -> tuple[Cursor, list[AnyTap]]:
        if history.saved.game.rounds != editor.game.rounds:
            raise AdvisorError("The game changed meanwhile", remedy="give the photo again")
        history.push(tidied(replace(history.saved.game, rounds=after.game.rounds), editor.game))
        return after.cursor, []

    earlier = _kept(visit, editor) if editor.step else {}
    tap_for_widget(visit, apply, Key.EDIT)
    if visit.saved and not visit.has_failed:
        st.session_state["photos"] = Photos(
            visit.saved.id, editor.here, earlier | {subject: reading}
        )
    st.rerun()
