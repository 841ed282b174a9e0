"""The table and the camera, as Streamlit components."""

import json
from importlib import resources

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from advisor.errors import AdvisorError
from advisor.messages import say
from advisor.pages.controls import Board, Camera
from advisor.pages.request import Request
from advisor.photo.host import MAX_MEGABYTES
from advisor.photo.photographs import read_with
from dashboard.state import session

_TABLE = resources.files("advisor.table").joinpath("table.js").read_text(encoding="utf-8")
_HOST = resources.files("dashboard").joinpath("component.js").read_text(encoding="utf-8")
_CAMERA = resources.files("dashboard").joinpath("camera.js").read_text(encoding="utf-8")


def draw_table(request: Request, board: Board) -> None:
    tab, visit = session(), request.session.visit
    assert visit
    data = tab.channel.drawing(visit, board.regions, board.keys, board.then, bool(request.pending))
    table = st.components.v2.component("znif_table", js=_TABLE + _HOST, isolate_styles=False)
    state = table(key=tab.table_key, data=data, on_sent_change=lambda: None)
    if tab.channel.unanswered(state.get("sent")):  # a new session learns of a message only here
        st.rerun()


def close_table() -> None:
    """After a page that drew none, so that no tap waits for an answer from it."""
    receipt = json.dumps(session().channel.receipt()).replace("<", "\\u003c")
    st.html(f"<script>window.znifTable?.close({receipt})</script>", unsafe_allow_javascript=True)


def draw_camera(request: Request, camera: Camera) -> None:
    """The browser offers a new photograph until it is told that this one was received."""
    received = st.session_state.get("photo-received", "")
    data = {"subject": camera.name, "received": received, "isNext": camera.is_next}
    data["label"] = say(f"controls.photograph.{camera.label}", name=camera.whose)
    shutter = st.components.v2.component("znif_camera", js=_CAMERA, isolate_styles=False)
    shutter(key="shutter", data=data)
    label, key = say(f"controls.photo-of.{camera.label}", name=camera.whose), f"photo-{received}"
    file = st.file_uploader(label, "image/*", key=key, max_upload_size=MAX_MEGABYTES)
    if not file:
        return
    try:
        with st.spinner(say("controls.reading-photo")):
            reading = read_with(camera.read, file.getvalue())
    except AdvisorError as error:
        request.session.refused, reading = (camera.name, error), None
    st.session_state["photo-received"] = file.file_id
    if context := get_script_run_ctx():  # Streamlit would keep the file until the tab is closed
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    if reading:
        request.use(camera, reading)
    st.rerun()
