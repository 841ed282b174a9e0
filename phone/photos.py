"""The camera. A photograph is read by the second worker, and never leaves the device."""

from collections.abc import Callable
from typing import cast

from advisor.editing.editor import Cursor, Editor
from advisor.errors import AdvisorError
from advisor.pages import photos
from advisor.pages.photos import Shot
from advisor.photo.photographs import Read
from advisor.photo.reading import PhotoReading
from advisor.table.controls import Regions, banner, waiting
from advisor.table.saving import Visit
from advisor.views.blocks import note
from advisor.views.html.render import to_html
from advisor.views.markup import Markup, join
from phone.forms import file_button, form
from phone.tab import MOST_BYTES, Tab

_KEPT = "The photo is read on this device, and is not saved. The first one downloads 7 MB."


async def _read(read: Read, data: bytes) -> PhotoReading:
    from phone.camera import decoded, run  # which only a browser can import

    if len(data) > MOST_BYTES:
        raise AdvisorError(
            f"The file is over {MOST_BYTES // 2**20} MB", remedy="take a smaller one"
        )
    return await read(await decoded(data), run)


def _camera(tab: Tab, shot: Shot, use: Callable[[PhotoReading], object], look: str) -> Markup:
    """A photograph waits in the tab's notes until it has been read."""
    if tab.does("photo") and tab.asked.files:
        tab.notes.pop("no photo", None)
        tab.notes["photo"] = shot.subject, (shot.read, tab.asked.files[0][1])
    (subject, taken), problem = tab.notes.pop("photo", ("", None)), None
    try:
        if subject == shot.subject and (reading := tab.later(_read, *taken)):
            use(cast(PhotoReading, reading))  # the worker has awaited it
        elif subject == shot.subject:
            tab.notes["photo"] = subject, taken
            return waiting("Reading the photo…")
    except AdvisorError as error:
        tab.notes["no photo"] = shot.subject, error.message
    if (refused := tab.notes.get("no photo")) and refused[0] == shot.subject:
        problem = banner("This photo cannot be used", refused[1], "problem")
    buttons = (
        file_button(f"Photograph {shot.subject}", look, accept="image/*", capture="environment"),
        file_button("Choose a photo", accept="image/*"),
    )
    return join(problem, form("photo", buttons, at_once=True))


def first_page(tab: Tab) -> Regions:
    shot, under = photos.first_shot(tab.request)
    camera = _camera(tab, shot, lambda r: tab.go(tab.photos.start_game(tab.request, r)), "primary")
    return {"banner": photos.INVITATION, "camera": camera, "under": to_html([note(_KEPT), under])}


def panel(tab: Tab, visit: Visit[Cursor]) -> tuple[Regions, Regions]:
    """What stands above the entry screen, and what below it."""
    assert visit.saved
    editor, camera = Editor(visit.saved.game, visit.view), None
    pictures = tab.photos.marked(visit, editor)
    is_next = photos.is_next(editor, bool(pictures))
    if shot := photos.shot_in(editor):
        before = visit.saved

        def use(reading: PhotoReading) -> None:
            tab.photos.add(visit, editor, shot, reading, tab.tap)

        camera = _camera(tab, shot, use, "primary" * bool(is_next and editor.step))
        if visit.saved != before:
            return panel(tab, visit)
    above = {"photos": to_html(pictures), "camera": camera if is_next else None}
    return above, {"later": None if is_next else camera}
