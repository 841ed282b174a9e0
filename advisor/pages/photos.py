"""Photographs: of a position, of a hand as dealt, and of the hands left at a round's end."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from advisor.editing.editor import Cursor, Editor, Place
from advisor.editing.taps.kinds import AnyTap, Key
from advisor.editing.tidying import tidied
from advisor.errors import AdvisorError
from advisor.messages import in_english, say
from advisor.pages.controls import Camera, Group
from advisor.pages.request import Request
from advisor.photo import entry
from advisor.photo.photographs import Read, board_in, hand_in, position_in
from advisor.photo.reading import PhotoReading
from advisor.records import read_rules
from advisor.storage.history import History
from advisor.table.controls import banner
from advisor.table.entry import player
from advisor.text.grammar import counted
from advisor.views.blocks import Blocks, Link, note
from advisor.views.markup import prose, tag
from advisor.views.results.photo import guess_sentences, photo_svg
from advisor.views.words.position import rules_line

HAND, TABLE = "hand", "table"
Change = Callable[[Editor, PhotoReading], Editor]


def first_page(request: Request) -> Group:
    """For a new game."""
    rules = read_rules(request.given.get("game", ""))

    def start_game(reading: PhotoReading) -> Link:
        game, start = reading.game.named(say("shooting.name")), Place(0, 0)
        saved = request.library.add(game)
        with request.library.editing(saved) as history:
            history.keep_view(Cursor(start, step="board" if reading.hand else "hand"))
        request.session.photos = {(saved.id, start): {TABLE if reading.line else HAND: reading}}
        return request.link("analyse", id=saved.id)

    read = partial(position_in, rules=rules)
    blocks = (
        banner(say("shooting.title"), say("shooting.how")),
        Camera(TABLE, start_game, read=read, is_next=True, refusal=say("shooting.refused")),
        note(say("shooting.on-phone" if request.is_phone else "shooting.on-server")),
        note(say("shooting.rules", rules=rules_line(rules))),
    )
    return Group("entry", blocks)


def _shot(editor: Editor) -> tuple[str, str, Read, Change] | None:
    """For the open step or, at a round's end, for a seat whose tiles are wanted."""
    snapshot, rules = editor.entry.snapshot, editor.game.rules
    if editor.cursor.unconfirmed or editor.game.is_practice:
        return None
    if editor.step == "hand":
        laid = snapshot.tiles if snapshot else frozenset()
        return HAND, "", partial(hand_in, elsewhere=laid, rules=rules), entry.with_hand
    if editor.step == "board":
        return TABLE, "", partial(board_in, held=editor.entry.hand, rules=rules), entry.with_board
    if not editor.step and editor.is_ending and (seat := entry.next_to_show(editor)):
        read = partial(hand_in, elsewhere=entry.known_elsewhere(editor, seat), rules=rules)
        return "tiles", player(editor, seat), read, partial(entry.with_shown, seat=seat)
    return None


def _taken(request: Request, editor: Editor) -> dict[str, PhotoReading]:
    """The photographs of this moment of the visit's game, by what each is of."""
    visit = request.session.visit
    return request.session.photos.get((visit and visit.saved and visit.saved.id, editor.here), {})


def camera(request: Request, editor: Editor, has_pictures: bool) -> Camera | None:
    if not (shot := _shot(editor)):
        return None
    (subject, name, read, change), tab = shot, request.session

    def add(reading: PhotoReading) -> None:
        """As one edit, which Undo takes back."""
        after, earlier = change(editor, reading), _taken(request, editor) if editor.step else {}

        def apply(history: History, _cursor: Cursor, _tap: AnyTap) -> tuple[Cursor, list[AnyTap]]:
            if history.saved.game.rounds != editor.game.rounds:
                raise AdvisorError("shooting.changed")
            history.push(tidied(replace(history.saved.game, rounds=after.game.rounds), editor.game))
            return after.cursor, []

        request.tap(apply, Key.EDIT)
        if tab.visit and tab.visit.saved and not tab.visit.has_failed:
            tab.photos = {(tab.visit.saved.id, editor.here): earlier | {subject: reading}}

    snapshot = editor.entry.snapshot
    entered = editor.entry.hand if editor.step == "hand" else snapshot and snapshot.tiles
    is_next = not editor.step or (has_pictures and not entered)  # at the end, or a second photo
    key, refusal = in_english(name), say("shooting.refused")
    return Camera(subject, add, key=key, read=read, is_next=is_next, refusal=refusal, whose=name)


def marked(request: Request, editor: Editor) -> Blocks:
    """The pictures, with the doubts that are still open. Empty if there are none."""
    found = (entry.standing(each, editor.entry) for each in _taken(request, editor).values())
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
