"""What was read from a photograph, as a game like any other that is entered."""

from dataclasses import replace

from advisor.editing.editor import Editor
from advisor.editing.position.guesses import with_guesses
from advisor.editing.problems import EntryStep
from advisor.editing.taps.ending import holders
from advisor.editing.taps.entry import new_game
from advisor.game.rules import Rules, Seat
from advisor.game.tiles import Tile, mask_of, tiles_in
from advisor.photo.fitting.chain import Chain, halves_of
from advisor.photo.images import PhotoError
from advisor.records import Game
from advisor.records.game import RoundEntry
from advisor.records.laid import LaidBoard
from advisor.records.snapshot import Ends, Snapshot
from advisor.text.grammar import counted


def game_of(chain: Chain, hand: tuple[Tile, ...], rules: Rules) -> Game:
    """With the tile counts, and a spinner that the chain leaves open, marked as guesses."""
    game, held = new_game(rules, "line"), tuple(sorted(set(hand), reverse=True))
    entry = replace(game.rounds[0], hand=held, snapshot=_snapshot(chain, rules))
    return replace(game, name="", rounds=(with_guesses(rules, entry),))


def _snapshot(chain: Chain, rules: Rules) -> Snapshot:
    if rules.doubles == "branching":
        played = sorted((Tile.of(*laid.halves) for laid in chain.laid), reverse=True)
        return Snapshot("ends", ends=Ends(chain.ends, None, tuple(played)))
    line, up, down = map(halves_of, (chain.line, chain.up, chain.down))
    spinner = Tile.of(*chain.spinner.halves) if chain.spinner else None
    guessed = frozenset(["spinner"] if chain.is_spinner_guessed else [])
    return Snapshot("line", LaidBoard.of(line, spinner, up, down), guessed=guessed)


def opening_step(game: Game) -> EntryStep:
    """Where the user checks a game from a photograph."""
    entry = game.rounds[0]
    return "board" if entry.hand and entry.snapshot and entry.snapshot.tiles else "hand"


def with_hand(editor: Editor, hand: tuple[Tile, ...]) -> Editor:
    return _checking(editor, replace(editor.entry, hand=tuple(sorted(set(hand), reverse=True))))


def with_board(editor: Editor, photographed: Game) -> Editor:
    """The passes, and the counts that were entered, stay."""
    old, new = editor.entry.snapshot, photographed.rounds[0].snapshot
    assert old and new
    guessed = (old.guessed - {"spinner"}) | (new.guessed & {"spinner"})
    snapshot = replace(old, form=new.form, laid=new.laid, ends=new.ends, guessed=guessed)
    return _checking(editor, replace(editor.entry, snapshot=snapshot))


def _checking(editor: Editor, entry: RoundEntry) -> Editor:
    game = editor.game.with_round(editor.here.round, with_guesses(editor.game.rules, entry))
    return Editor(game, replace(editor.cursor, step=opening_step(game), aim=""))


def next_to_show(editor: Editor) -> Seat | None:
    """At a round's end: the chosen seat, or else the first whose tiles are not all known."""
    end, shown = editor.position, dict(editor.entry.shown)
    seats = [seat for side in holders(end) for seat in side]
    lacking = (seat for seat in seats if shown.get(seat, 0).bit_count() < end.tiles[seat])
    return editor.cursor.showing or next(lacking, None)


def known_elsewhere(editor: Editor, seat: Seat) -> set[Tile]:
    """At a round's end: the tiles that this seat cannot have."""
    others = (tiles_in(mask) for who, mask in editor.entry.shown if who != seat)
    return {*editor.position.played, *editor.position.hand}.union(*others)


def with_shown(editor: Editor, seat: Seat, tiles: tuple[Tile, ...]) -> Editor:
    """At a round's end, with a seat's tiles. If there are too few, the rest can be tapped."""
    end = editor.position
    if len(tiles) > end.tiles[seat]:
        found = f"The photo shows {counted(len(tiles), 'tile')}"
        remedy = "photograph one hand at a time, or choose whose it is first"
        raise PhotoError(f"{found}, but {seat.title()} has {end.tiles[seat]}", remedy=remedy)
    if not tiles:
        cause = "Every tile in the photo is known to be elsewhere"
        raise PhotoError(cause, remedy=f"photograph the tiles that {seat.title()} has left")
    end.with_shown({seat: mask_of(tiles)})  # refuses a tile that the seat cannot hold
    shown = {**dict(editor.entry.shown), seat: mask_of(tiles)}
    is_whole = len(tiles) == end.tiles[seat]
    return editor.with_entry(shown=tuple(shown.items())).looking(showing=None if is_whole else seat)
