"""The control that takes a photograph, or a file of one."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from advisor.errors import AdvisorError
from advisor.photo.images import MAX_MEGABYTES
from advisor.views.markup import tag
from dashboard.panels.markup import show, show_problem

Result = TypeVar("Result")

# Plain HTTP has no live camera, but a file input with `capture` opens the phone's own. It would
# then offer no saved photos, so only the button's click has it.
_SCRIPT = """export default ({ parentElement }) => {
    const control = parentElement.closest(".st-key-camera");
    const click = (event) => {
        if (!event.target.closest(".shutter")) return;
        const input = control.querySelector("input[type=file]");
        input.setAttribute("capture", "environment");
        // Streamlit's drop zone would answer the input's click with one of its own.
        input.addEventListener("click", (own) => own.stopPropagation(), { once: true });
        input.click();
    };
    const choose = (event) => {
        if (!event.target.closest(".shutter, input"))
            control.querySelector("input[type=file]")?.removeAttribute("capture");
    };
    parentElement.dataset.listening = ""; // the button waits for this, and for the input
    control.addEventListener("click", click);
    control.addEventListener("click", choose, true);
    return () => {
        delete parentElement.dataset.listening;
        control.removeEventListener("click", click);
        control.removeEventListener("click", choose, true);
    };
}"""


def camera(subject: str, read: Callable[[bytes], Result]) -> Result | None:
    """What `read` makes of a new photograph. The file is then dropped, and the control is empty."""
    taken = st.session_state.get("photos-taken", 0)
    with st.container(key="camera", gap="xsmall"):
        if problem := st.session_state.get("photo-problems", {}).get((subject, taken)):
            show_problem("This photo cannot be used", problem)
        with st.container(key="shutter"):
            show(tag("button.btn.primary.shutter", f"Photograph {subject}", type="button"))
        file = st.file_uploader(
            f"Choose a photo of {subject}",
            type="image/*",
            key=f"photo-{taken}",
            max_upload_size=MAX_MEGABYTES,
        )
        st.components.v2.component("znif_camera", js=_SCRIPT, isolate_styles=False)(key="lens")
        if file is None:
            return None
        try:
            with st.spinner("Reading the photo…"):
                result = read(file.getvalue())
        except AdvisorError as error:
            st.session_state["photo-problems"] = {(subject, taken + 1): error.message}
            result = None
    st.session_state["photos-taken"] = taken + 1
    if context := get_script_run_ctx():  # Streamlit would keep the file until the tab is closed
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    if result is None:
        st.rerun()
    return result
