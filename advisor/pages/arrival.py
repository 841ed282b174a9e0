"""What the Analyse page shows on arriving at an address, and the address of what it shows."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import get_args
from urllib.parse import urlencode

import msgspec

from advisor.editing.editor import Cursor, Editor, EntryStep, Place
from advisor.editing.exchange import editable, shared_text
from advisor.editing.taps.entry import Start, new_game
from advisor.errors import AdvisorError
from advisor.messages import say
from advisor.pages.address import Parameters, Redirect, Settings, whole_number
from advisor.pages.request import Request, naming, sample_game
from advisor.records import Game, Variation, read, read_rules
from advisor.records.positions import plays_of, with_guesses
from advisor.storage.history import Saved
from advisor.text.samples import sample_names

_LONGEST_LINK = 8000  # what common proxies accept


def arrive(request: Request) -> tuple[Cursor, Saved]:
    given, saved = request.given, _saved(request)
    editor = Editor(saved.game)
    if "at" in given:
        numbers = given["at"].partition(".")[::2]
        place = Place(*(whole_number(number) - 1 for number in numbers))
        if not saved.id and place not in editor.places:
            raise AdvisorError("analyse.link.no-play")
        editor = editor.at(place if place in editor.places else None)
    elif saved.view:  # carry on with a position that was being entered
        with suppress(msgspec.MsgspecError):
            left = msgspec.json.decode(saved.view, type=Cursor)
            editor = editor.looking(place=left.place, step=left.step) if left.step else editor
    if "variation" in given:
        editor = editor.looking(variation=whole_number(given["variation"]) - 1)
    editor = editor if saved.id else _with_released_parameters(request, editor)
    return replace(editor.cursor, move=given.get("move", "")), saved._replace(game=editor.game)


def parameters_of(given: Parameters, editor: Editor, saved: Saved) -> dict[str, str]:
    """Those that `arrive` turns into this view."""
    if not saved.id and (not saved.origin or given.keys() & {"try", "counts"}):
        return dict(given)  # what it was made from says more than its origin
    variation = editor.variation and editor.variations.index(editor.variation) + 1
    return naming(saved) | {
        "at": "" if editor.is_at_end or editor.step else str(editor.here),
        "variation": str(variation or ""),
        "move": editor.cursor.move,
    }


def is_too_long(editor: Editor) -> bool:
    return len(urlencode({"record": shared_text(editor.game)})) > _LONGEST_LINK


def link_parameters(editor: Editor, settings: Settings) -> dict[str, str]:
    """A match too long for a link is given by the round in view alone."""
    game, here, variations = editor.game, editor.here, editor.variations
    if is_too_long(editor):
        number = 1 if editor.position.round.opens_as_first else editor.entry.number
        entry = replace(editor.entry, number=number).with_notes(comments=())
        variations = [each for each in variations if each[0].round == here.round]
        game, here = replace(game, rounds=(entry,), seed=None), here._replace(round=0)
    parameters = {
        "record": shared_text(game),
        "at": "" if editor.is_at_end else str(here),
        "variation": str(variations.index(editor.variation) + 1) if editor.variation else "",
        "move": editor.cursor.move,
    }
    return {key: value for key, value in parameters.items() if value} | settings.changes


def _saved(request: Request) -> Saved:
    given = request.given
    if "new" in given:
        start = request.chosen("new", get_args(Start))
        return Saved("", new_game(read_rules(given.get("game", "")), start))
    if "draft" in given:
        return Saved("", _released_draft(given["draft"]))
    if saved := request.named_game():
        return saved
    latest = [each.kind for each in request.library.games()[:1]]
    if request.session.is_first_page and latest == ["practice"]:
        raise Redirect(request.link("play"))
    saved = request.latest_game("followed") or request.served
    return saved or sample_game(sample_names()[0])


def _released_draft(text: str) -> Game:
    """Links of format 1 carry a position being entered with its board's key left empty."""
    typed = read(re.sub(r"(?m)^(line|ends):[ -]*$", r"\1: ?", text))
    *before, last = typed.rounds
    has_no_leader = last.stated.has_no_leader and bool(last.plays)  # or else it is yet to be chosen
    stated = last.stated._replace(is_hand_as_held=False, has_no_leader=has_no_leader)
    last = replace(last, stated=stated)
    game = editable(replace(typed, rounds=(*before, with_guesses(typed.rules, last))))
    if game.rounds[0].snapshot:
        return replace(game, kind="position").named(say("games.name.position"))
    return game.named(say("games.name.game"))


def _with_released_parameters(request: Request, editor: Editor) -> Editor:
    """Links of format 1 say beside their record what a record can now say itself."""
    given, snapshot = request.given, editor.entry.snapshot
    if "counts" in given and snapshot:
        guessed = frozenset(dict(snapshot.sizes)) - {"boneyard"}
        editor = editor.with_entry(snapshot=replace(snapshot, guessed=guessed))
    if written := given.get("try", "").split():
        position, step = editor.position, editor.here.step
        for play in written:
            position = position.play(play)
        tried = editor.entry.with_notes(variations=(Variation(step, plays_of(position)[step:]),))
        editor = Editor(editor.with_entry(tried).game, Cursor(variation=0))
    if "draft" in given:
        editor = editor.looking(step=request.chosen("step", get_args(EntryStep)))
    return editor
