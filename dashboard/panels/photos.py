"""The camera, and the photographs beside the game that they are of."""

from importlib import resources

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

from advisor.editing.editor import Cursor, Editor
from advisor.errors import AdvisorError
from advisor.pages import photos
from advisor.pages.photos import Photos, Shot
from advisor.photo.images import MAX_MEGABYTES
from advisor.photo.photographs import read_with
from advisor.photo.reading import PhotoReading
from advisor.views.blocks import note
from dashboard import address
from dashboard.component import tap_for_widget
from dashboard.state import Visit, request
from dashboard.widgets import show, show_problem

KEPT = "The photo goes only to the computer that runs this dashboard, and is not saved."
_SCRIPT = (resources.files("dashboard") / "camera.js").read_text(encoding="utf-8")


def _photos() -> Photos:
    kept: Photos = st.session_state.setdefault("photos", Photos())
    return kept


def _camera(shot: Shot, editor: Editor | None, is_next: bool = True) -> PhotoReading | None:
    """The reading of a new photograph. The file is then dropped, and the control is empty."""
    subject, received = shot.subject, st.session_state.get("photo-received", "")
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
                found = read_with(shot.read, file.getvalue())
            if editor:
                shot.change(editor, found)  # raises if it does not fit the game
        except AdvisorError as error:
            st.session_state["photo-problems"] = {(subject, file.file_id): error.message}
            found = None
    st.session_state["photo-received"] = file.file_id
    if context := get_script_run_ctx():  # Streamlit would keep the file until the tab is closed
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    if found is None:
        st.rerun()
    return found


def first_photo_page() -> None:
    shot, under = photos.first_shot(request())
    with st.container(key="entry", gap="xsmall"):
        show(photos.INVITATION)
        reading = _camera(shot, None)
        show(note(KEPT), under)
    if reading:
        address.go(_photos().start_game(request(), reading))


def beside_photos(visit: Visit[Cursor], editor: Editor) -> DeltaGenerator:
    """Show the round's photographs, if it has any. Returns the place for the entry screen."""
    if not (pictures := _photos().marked(visit, editor)):
        return st.container()
    left, right = st.columns(2, gap="medium")
    with left.container(gap="xsmall"):
        show(pictures)
        photo_panel(visit, editor, is_next=True)
    return right


def photo_panel(visit: Visit[Cursor], editor: Editor, is_next: bool) -> None:
    """The camera: above the open step if it `is_next`, or else below."""
    shot, has_pictures = photos.shot_in(editor), bool(_photos().marked(visit, editor))
    if (
        shot
        and is_next == photos.is_next(editor, has_pictures)
        and (reading := _camera(shot, editor, is_next))
    ):
        _photos().add(visit, editor, shot, reading, tap_for_widget)
        st.rerun()


def shown_hand_panel(visit: Visit[Cursor], editor: Editor) -> None:
    """At a round's end: for the chosen seat, or for one whose tiles are not known."""
    show(_photos().marked(visit, editor))
    photo_panel(visit, editor, is_next=True)
