"""Photographs: of a position, of a hand as dealt, and of the hands left at a round's end."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from advisor.editing.editor import Cursor, Editor, Place
from advisor.editing.taps.kinds import AnyTap, Key
from advisor.editing.tidying import tidied
from advisor.errors import AdvisorError
from advisor.game.rules import Rules
from advisor.pages.request import Request
from advisor.photo import entry
from advisor.photo.host import Photo, Run
from advisor.photo.photographs import Read, board_in, hand_in, position_in
from advisor.photo.reading import PhotoReading
from advisor.records import read_rules
from advisor.storage.history import History
from advisor.table.controls import banner
from advisor.table.saving import Apply, Visit
from advisor.text.grammar import counted
from advisor.views.blocks import Blocks, Link, note
from advisor.views.markup import prose, tag
from advisor.views.svg.photo import photo_svg
from advisor.views.words.photo import guess_sentences
from advisor.views.words.position import rules_line

HAND, TABLE = "your hand", "the table"
INVITATION = banner(
    "From a photo", "Get the whole chain into view. Your hand can be in this photo, or in a second."
)


class Shot(NamedTuple):
    """A photograph that can be taken now."""

    subject: str
    read: Read
    change: Callable[[Editor, PhotoReading], Editor] = lambda editor, _: editor


async def _position_in(photo: Photo, run: Run, rules: Rules) -> PhotoReading:
    return await position_in([photo], run, rules)


def first_shot(request: Request) -> tuple[Shot, Blocks]:
    """For a new game, with the note that stands under its camera."""
    rules = read_rules(request.given.get("game", ""))
    under = note(f"{rules_line(rules)}. You can change the rules next.")
    return Shot(TABLE, partial(_position_in, rules=rules)), [under]


def shot_in(editor: Editor) -> Shot | None:
    """For the open step or, at a round's end, for a seat whose tiles are wanted."""
    snapshot, rules = editor.entry.snapshot, editor.game.rules
    if editor.cursor.unconfirmed or editor.game.is_practice:
        return None
    if editor.step == "hand":
        laid = snapshot.tiles if snapshot else frozenset()
        return Shot(HAND, partial(hand_in, elsewhere=laid, rules=rules), entry.with_hand)
    if editor.step == "board":
        return Shot(TABLE, partial(board_in, held=editor.entry.hand, rules=rules), entry.with_board)
    if not editor.step and editor.is_ending and (seat := entry.next_to_show(editor)):
        read = partial(hand_in, elsewhere=entry.known_elsewhere(editor, seat), rules=rules)
        return Shot(f"{seat.title()}'s tiles", read, partial(entry.with_shown, seat=seat))
    return None


@dataclass
class Photos:
    """The marked photographs of one moment of a game. A tab keeps the latest, in memory."""

    moment: tuple[str, Place] | None = None  # the game's id, and the place in it
    readings: dict[str, PhotoReading] = field(default_factory=dict)  # by what each is of

    def start_game(self, request: Request, reading: PhotoReading) -> Link:
        game, start = entry.doubted_game(reading).named("Position from a photo"), Place(0, 0)
        saved = request.library.add(game)
        with request.library.editing(saved) as history:
            history.keep_view(Cursor(start, step=entry.opening_step(game)))
        self.moment, self.readings = (saved.id, start), {TABLE if reading.line else HAND: reading}
        return request.link("analyse", id=saved.id)

    def add(
        self,
        visit: Visit[Cursor],
        editor: Editor,
        shot: Shot,
        reading: PhotoReading,
        tap: Callable[[Visit[Cursor], Apply[Cursor], AnyTap], None],
    ) -> None:
        """Save what it adds as one edit, which Undo takes back. Raises if it does not fit."""
        after = shot.change(editor, reading)

        def apply(history: History, _cursor: Cursor, _tap: AnyTap) -> tuple[Cursor, list[AnyTap]]:
            if history.saved.game.rounds != editor.game.rounds:
                raise AdvisorError("The game changed meanwhile", remedy="give the photo again")
            history.push(tidied(replace(history.saved.game, rounds=after.game.rounds), editor.game))
            return after.cursor, []

        earlier = self._of(visit, editor) if editor.step else {}
        tap(visit, apply, Key.EDIT)
        if visit.saved and not visit.has_failed:
            self.moment = visit.saved.id, editor.here
            self.readings = earlier | {shot.subject: reading}

    def _of(self, visit: Visit[Cursor], editor: Editor) -> dict[str, PhotoReading]:
        return self.readings if visit.saved and self.moment == (visit.saved.id, editor.here) else {}

    def marked(self, visit: Visit[Cursor], editor: Editor) -> list[object]:
        """The pictures, with the doubts that are still open. Empty if there are none."""
        found = (entry.standing(each, editor.entry) for each in self._of(visit, editor).values())
        if not (readings := [*filter(None, found)]) or not (editor.step or editor.is_ending):
            return []
        doubts: list[str] = []
        for reading in readings:
            doubts += reading.doubts
            doubts += guess_sentences(reading) if entry.has_guesses_of(editor, reading) else []
        pictures = tag("div.pictures", (photo_svg(reading, 0) for reading in readings))
        listed = tag("ul.doubts", (tag("li", prose(text)) for text in doubts)) if doubts else None
        hand = readings[0].hand
        total = f"{counted(len(hand), 'tile')}, {counted(sum(t.pips for t in hand), 'pip')}."
        return [tag("div.photos", pictures, listed), not editor.step and note(total)]


def is_next(editor: Editor, has_pictures: bool) -> bool:
    """Whether the camera is the next thing to use: at a round's end, or for a second photograph."""
    snapshot = editor.entry.snapshot
    entered = editor.entry.hand if editor.step == "hand" else snapshot and snapshot.tiles
    return not editor.step or (has_pictures and not entered)
