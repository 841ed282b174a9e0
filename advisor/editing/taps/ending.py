"""What taps do at the end of a round: the pips or tiles left, the score, and the next round."""

from advisor.editing.editor import Editor, Place
from advisor.editing.problems import TapError
from advisor.editing.taps.entry import typed, with_side
from advisor.editing.taps.kinds import AnyTap, FinalTap, Key, PipsTap, Seats, ShowingTap, TileTap
from advisor.editing.taps.plays import after_play_tap
from advisor.game.position import Position
from advisor.game.rules import Seat
from advisor.game.tiles import Tile
from advisor.records.game import RoundEntry


def holders(end: Position) -> list[Seats]:
    """The other seats that end the round with tiles, the opponents first.

    Partners are together, unless a single hand decides a block.
    """
    rules = end.rules
    seats = [seat for seat in rules.clockwise if seat != end.seat and end.tiles[seat]]
    sides = sorted(range(rules.sides), key=lambda side: side == rules.side_of(end.seat))
    groups = [tuple(seat for seat in seats if rules.side_of(seat) == side) for side in sides]
    if rules.block_winner == "hand" and end.result and end.result.how == "block":
        return [(seat,) for group in groups for seat in group]
    return [group for group in groups if group]


def _seats(end: Position) -> list[Seat]:
    return [seat for side in holders(end) for seat in side]


def after_ending_tap(editor: Editor, tap: AnyTap) -> Editor:
    end, entry = editor.position, editor.entry
    match tap:
        case PipsTap(seats, text) if seats in (*holders(end), *dict(entry.pips)):
            pips = {**dict(entry.pips), seats: typed(text)}
            kept = tuple(pair for pair in pips.items() if pair[1] != "")
            return editor.with_entry(pips=kept, final_score=())
        case FinalTap(side, text):
            before = end.round.score
            score = with_side(entry.final_score or before, side, text, before)
            return editor.with_entry(final_score=score if score != before or text.strip() else ())
        case TileTap(tile):
            return _show(editor, tile)
        case ShowingTap(seat) if seat in _seats(end):
            return editor.looking(showing=None if seat == editor.cursor.showing else seat)
        case Key.UNSHOW:
            return editor.with_entry(shown=(), pips=(), final_score=())
        case Key.NEXT:
            return _next_round(editor)
    return after_play_tap(editor, tap)


def _show(editor: Editor, tile: Tile) -> Editor:
    end, showing, shown = editor.position, editor.cursor.showing, dict(editor.entry.shown)
    if not showing:
        remedy = "to enter the tiles left, choose whose they are first"
        raise TapError("The round is over", remedy=remedy)
    seat = next((seat for seat, tiles in shown.items() if tiles & tile.mask), showing)
    shown[seat] = shown.get(seat, 0) ^ tile.mask
    if shown[seat] & tile.mask:
        if tile in end.hand:
            raise TapError(
                f"{tile} is in your hand", remedy=f"tap a tile that {seat.title()} shows"
            )
        end.with_shown({seat: shown[seat]})  # refuses a tile that the seat cannot hold
    lacking = [s for s in (seat, *_seats(end)) if shown.get(s, 0).bit_count() < end.tiles[s]]
    kept = tuple(pair for pair in shown.items() if pair[1])
    return editor.with_entry(shown=kept).looking(showing=(*lacking, seat)[0])


def _next_round(editor: Editor) -> Editor:
    following = editor.here.round + 1
    if editor.problem:
        raise TapError(editor.problem.message)
    if following < len(editor.rounds):
        return editor.at(Place(following, 0))
    if editor.round.ends_match:
        raise TapError("The match is over", remedy="tap New for another")
    if not editor.round.final_score:
        given = dict(editor.entry.pips)
        side = next((side for side in holders(editor.position) if side not in given), ())
        whose = " and ".join(seat.title() for seat in side) or "the others"
        remedy = f"enter the pips left with {whose} below"
        raise TapError("The end bonus is not known yet", remedy=remedy)
    return Editor(
        editor.game.with_round(
            following, RoundEntry(editor.entry.seat, is_hand_open=True, leader="?")
        )
    )
