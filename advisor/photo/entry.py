"""What was read from a photograph, as a game like any other that is entered."""

from collections.abc import Collection
from dataclasses import replace

from advisor.editing.editor import Cursor, Editor, Place, on_screen
from advisor.editing.taps.entry import new_game
from advisor.editing.taps.plays import holding
from advisor.errors import AdvisorError
from advisor.game import Rules, Seat, Tile, mask_of, tiles_in
from advisor.messages import say
from advisor.photo.fitting.chain import Chain
from advisor.photo.fitting.table import Doubt
from advisor.photo.host import PhotoError
from advisor.photo.reading import PhotoReading, SeenTile
from advisor.records import Ends, Game, LaidBoard, RoundEntry, Snapshot, with_guesses
from advisor.text.grammar import seat_word


def game_of(chain: Chain, hand: tuple[Tile, ...], rules: Rules) -> Game:
    """With the tile counts, and a spinner that the chain leaves open, marked as guesses."""
    game, held = new_game(rules, "line"), tuple(sorted(set(hand), reverse=True))
    entry = replace(game.rounds[0], hand=held, snapshot=_snapshot(chain, rules))
    return replace(game, name="", rounds=(with_guesses(rules, entry),))


def _snapshot(chain: Chain, rules: Rules) -> Snapshot:
    if rules.doubles == "branching":
        played = sorted((Tile.of(*laid.halves) for laid in chain.laid), reverse=True)
        return Snapshot("ends", ends=Ends(chain.ends, None, tuple(played)))
    guessed = frozenset(["spinner"] if chain.is_spinner_guessed else [])
    return Snapshot("line", LaidBoard.of(*chain.as_entered), guessed=guessed)


def doubts_of(reading: PhotoReading) -> tuple[Tile | None, ...]:
    """The tiles that may be misread, and None if one may be missing."""
    snapshot = reading.game.rounds[0].snapshot
    entered = {*reading.hand, *(snapshot.tiles if snapshot else ())}
    doubted = [seen for seen in reading.tiles if seen.doubt]
    named = [s.tile for s in doubted if s.tile in entered and s.doubt != Doubt.AT_EDGE]
    may_lack = len(named) < len(doubted) or any(each.suspects for each in reading.pictures)
    return tuple(dict.fromkeys([*named, None] if may_lack else named))


def doubted_game(reading: PhotoReading) -> Game:
    return reading.game.with_round(0, reading.game.rounds[0].with_notes(doubts=doubts_of(reading)))


def _doubting(editor: Editor, reading: PhotoReading, replaced: Collection[Tile]) -> Editor:
    """With a photograph's doubts in place of those on the tiles that it replaces."""
    entry = editor.entry
    is_all = {*replaced} >= {*entry.hand, *(entry.snapshot.tiles if entry.snapshot else ())}
    kept = () if is_all else editor.without_doubts(*replaced).entry.notes.doubts
    doubts = tuple(dict.fromkeys((*kept, *doubts_of(reading))))
    return editor.with_entry(entry.with_notes(doubts=doubts))


def with_hand(editor: Editor, reading: PhotoReading) -> Editor:
    if not reading.hand:
        raise PhotoError("photo.hand.on-board")
    entry = _doubting(editor, reading, editor.entry.hand).entry
    after = _checking(editor, replace(entry, hand=tuple(sorted(set(reading.hand), reverse=True))))
    has_board = entry.snapshot and entry.snapshot.tiles
    return after.looking(step="board") if has_board and not editor.entry.hand else after


def with_board(editor: Editor, reading: PhotoReading) -> Editor:
    """The passes, and the counts that were entered, stay."""
    old, new = editor.entry.snapshot, reading.game.rounds[0].snapshot
    assert old and new
    guessed = (old.guessed - {"spinner"}) | (new.guessed & {"spinner"})
    snapshot = replace(old, form=new.form, laid=new.laid, ends=new.ends, guessed=guessed)
    entry = _doubting(editor, reading, old.tiles).entry
    return _checking(editor, replace(entry, snapshot=snapshot))


def _checking(editor: Editor, entry: RoundEntry) -> Editor:
    game = editor.game.with_round(editor.here.round, with_guesses(editor.game.rules, entry))
    return Editor(game, Cursor(Place(editor.here.round, 0), step=editor.step))


def next_to_show(editor: Editor) -> Seat | None:
    """At a round's end: the chosen seat, or else the first whose tiles are not all known."""
    end, shown = editor.position, dict(editor.entry.end.shown)
    lacking = (seat for seat in holding(end) if shown.get(seat, 0).bit_count() < end.tiles[seat])
    return editor.cursor.showing or next(lacking, None)


def known_elsewhere(editor: Editor, seat: Seat) -> set[Tile]:
    """At a round's end: the tiles that this seat cannot have."""
    others = (tiles_in(mask) for who, mask in editor.entry.end.shown if who != seat)
    return {*editor.position.played, *editor.position.hand}.union(*others)


def with_shown(editor: Editor, reading: PhotoReading, seat: Seat) -> Editor:
    """At a round's end, with a seat's tiles. If there are too few, the rest can be tapped."""
    end, tiles = editor.position, reading.hand
    if len(tiles) > (held := end.tiles[seat]):
        raise PhotoError("photo.hand.too-many", count=len(tiles), seat=seat_word(seat), held=held)
    if not tiles:
        raise PhotoError("photo.hand.elsewhere", seat=seat_word(seat))
    try:
        end.with_shown({seat: mask_of(tiles)})  # refuses a tile that the seat cannot hold
    except AdvisorError as error:
        raise on_screen(error, say("photo.whose-hand")) from None
    shown = dict(editor.entry.end.shown)
    # How many tiles the seat holds is known, so whether one is missing is no doubt.
    after = _doubting(editor, reading, tiles_in(shown.get(seat, 0))).without_doubts(None)
    shown[seat] = mask_of(tiles)
    after = after.with_entry(after.entry.with_end(shown=tuple(shown.items())))
    return after.looking(showing=None if len(tiles) == held else seat)


def standing(reading: PhotoReading, entry: RoundEntry) -> PhotoReading | None:
    """With only the doubts that are still open. None if none of its tiles is in the round."""
    if not entry.with_notes(doubts=tuple(seen.tile for seen in reading.tiles)).open_doubts:
        return None
    named, may_lack = doubts_of(reading), None in entry.notes.doubts
    laid = (entry.snapshot or Snapshot("line")).laid

    def doubt(seen: SeenTile) -> Doubt | None:
        if not (seen.tile in entry.notes.doubts if seen.tile in named else may_lack):
            return None
        return Doubt.UNCLEAR if seen.doubt == Doubt.MISFIT and not laid.misfits else seen.doubt

    tiles = (seen._replace(doubt=doubt(seen)) for seen in reading.tiles)
    pictures = (each if may_lack else replace(each, suspects=()) for each in reading.pictures)
    if None not in laid.slots.values():  # no gap is left
        rows = reading.line, reading.up, reading.down
        line, up, down = (tuple(filter(None, row)) for row in rows)
        reading = replace(reading, line=line, up=up, down=down)
    return replace(reading, tiles=tuple(tiles), pictures=tuple(pictures))


def has_guesses_of(editor: Editor, reading: PhotoReading) -> bool:
    """Whether the board still rests on what was guessed for this photograph."""
    now, then = editor.entry.snapshot, reading.game.rounds[0].snapshot
    if not (now and then and editor.game.rules == reading.game.rules):
        return False
    return "spinner" in now.guessed or (now.form == "ends" and now.ends == then.ends)
