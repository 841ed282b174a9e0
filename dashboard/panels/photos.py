"""A position from photographs, and a photograph of a hand at a round's end."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from advisor.editing.editor import Cursor, Editor, Place
from advisor.editing.problems import on_screen
from advisor.editing.taps.kinds import AnyTap, Key
from advisor.editing.tidying import tidied
from advisor.errors import AdvisorError
from advisor.game.rules import Rules
from advisor.game.tiles import Tile
from advisor.photo import entry
from advisor.photo.images import PhotoError
from advisor.photo.photographs import read_board, read_hand, read_photo
from advisor.photo.reading import PhotoReading
from advisor.records import read_rules
from advisor.storage.history import History
from advisor.table.controls import banner, note
from advisor.text.grammar import counted
from advisor.views.markup import Markup, prose, tag
from advisor.views.svg.photo import photo_svg
from advisor.views.words.photo import guess_sentences
from advisor.views.words.position import rules_line
from dashboard import address
from dashboard.component import tap_for_widget
from dashboard.panels.camera import camera
from dashboard.panels.markup import show
from dashboard.state import Visit
from dashboard.visitor import library

HOW = "Get the whole chain into view. Your hand can be in this photo, or in a second."
KEPT = "The photo goes only to the computer that runs this dashboard, and is not saved."


@dataclass
class Photos:
    """The marked photographs of one moment of a game. A tab keeps the latest, in memory."""

    game_id: str = ""
    place: Place | None = None
    readings: list[PhotoReading] = field(default_factory=list)


def _readings(visit: Visit[Cursor], place: Place) -> list[PhotoReading]:
    kept = st.session_state.get("photos", Photos())
    is_of_here = visit.saved and (kept.game_id, kept.place) == (visit.saved.id, place)
    return kept.readings if is_of_here else []


def _marked(readings: list[PhotoReading], rules: Rules) -> Markup:
    """A guess holds only under the rules that it was made for."""
    doubts: list[str] = []
    for reading in readings:
        doubts += reading.doubts
        doubts += guess_sentences(reading) if reading.game.rules == rules else []
    return tag(
        "div.photos",
        tag("div.pictures", (photo_svg(reading, 0) for reading in readings)),
        tag("ul.doubts", (tag("li", prose(text)) for text in doubts)) if doubts else None,
    )


def first_photo_page() -> None:
    rules = read_rules(st.query_params.get("game", ""))
    with st.container(key="entry", gap="xsmall"):
        show(banner("From a photo", HOW))
        reading = camera("the table", partial(read_photo, rules=rules))
        show(note(KEPT), note(rules_line(rules), ". You can change the rules next."))
    if reading:
        saved, start = library().add(reading.game.named("Position from a photo")), Place(0, 0)
        with library().editing(saved) as history:
            history.keep_view(Cursor(start, step=entry.opening_step(saved.game)))
        st.session_state["photos"] = Photos(saved.id, start, [reading])
        address.go("analyse", id=saved.id)


def doubted_tiles(visit: Visit[Cursor], editor: Editor) -> set[Tile]:
    """Those that the photographs left in doubt, and a spinner that is still a guess."""
    readings, snapshot = _readings(visit, editor.here), editor.entry.snapshot
    doubted = {seen.tile for reading in readings for seen in reading.tiles if seen.doubt}
    spinner = (
        snapshot and "spinner" in snapshot.guessed and snapshot.laid.spinner(editor.game.rules)
    )
    return doubted | ({spinner} if spinner else set())


def beside_photos(visit: Visit[Cursor], editor: Editor) -> DeltaGenerator:
    """Show the position's photographs, if it has any. Returns the place for the entry screen."""
    readings, snapshot = _readings(visit, editor.here), editor.entry.snapshot
    if not readings or not snapshot:
        return st.container()
    left, right = st.columns(2, gap="medium")
    rules = editor.game.rules
    with left.container(gap="xsmall"):
        show(_marked(readings, rules))
        if not any(reading.hand for reading in readings):
            if read := camera("your hand", lambda photo: read_hand(photo, snapshot.tiles, rules)):
                _enter(visit, editor, read, partial(entry.with_hand, hand=read.hand))
        elif not any(reading.line for reading in readings):
            held = editor.entry.hand
            if read := camera("the table", lambda photo: read_board(photo, held, rules)):
                _enter(visit, editor, read, partial(entry.with_board, photographed=read.game))
    return right


def shown_hand_panel(visit: Visit[Cursor], editor: Editor) -> None:
    """At a round's end, for as long as some seat's tiles are not known."""
    readings, seat = _readings(visit, editor.here), entry.next_to_show(editor)
    if readings:
        hand = readings[-1].hand
        pips = sum(tile.pips for tile in hand)
        total = note(f"{counted(len(hand), 'tile')}, {counted(pips, 'pip')}.")
        show(_marked(readings[-1:], editor.game.rules), total)
    if not seat:
        return

    def read(photo: bytes) -> PhotoReading:
        reading = read_hand(photo, entry.known_elsewhere(editor, seat), editor.game.rules)
        try:
            entry.with_shown(editor, seat, reading.hand)
        except PhotoError:
            raise
        except AdvisorError as error:
            raise on_screen(error, "check whose hand it is, or tap its tiles") from None
        return reading

    if found := camera(f"{seat.title()}'s tiles", read):
        _enter(visit, editor, found, partial(entry.with_shown, seat=seat, tiles=found.hand))


def _enter(
    visit: Visit[Cursor], editor: Editor, reading: PhotoReading, change: Callable[[Editor], Editor]
) -> None:
    """Save what a photograph adds as one edit, which Undo takes back."""

    def apply(history: History, cursor: Cursor, _: AnyTap) -> tuple[Cursor, list[AnyTap]]:
        if history.saved.game.rounds != editor.game.rounds:
            raise AdvisorError("The game changed meanwhile", remedy="give the photo again")
        after = change(Editor(history.saved.game, cursor))
        history.push(tidied(after.game, history.saved.game))
        return after.cursor, []

    earlier = _readings(visit, editor.here)[:1] if editor.step else []
    tap_for_widget(visit, apply, Key.EDIT)
    if visit.saved and not visit.has_failed:
        st.session_state["photos"] = Photos(visit.saved.id, editor.here, [*earlier, reading])
    st.rerun()
