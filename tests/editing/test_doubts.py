"""Correcting a board that was laid or photographed, and how long its doubts last."""

import pytest

from advisor.records import read, write
from tests.tapping import User, offers_in

BOARD = """hand: 6-5 5-0 3-3 2-1 1-1 0-0
line: 4-2 2-6 6-6 6-3 3-1
doubts: 4-2 3-1 5-0 ?"""


def editing(record=BOARD):
    return User.of(record).tap("edit", "step:board")


def slot_of(me, name):
    slots = me.editor.entry.snapshot.laid.slots
    return next(f"aim:{slot}" for slot, tile in slots.items() if str(tile) == name)


def line(me):
    return " ".join(f"{h[0]}-{h[1]}" if h else "?" for h in me.editor.entry.snapshot.laid.line)


def doubts(me):
    """As they are stored, and as the page offers to settle them."""
    stored = [str(tile or "?") for tile in read(write(me.game)).rounds[0].notes.doubts]
    assert [tap[5:] for tap in offers_in(me.html) if tap.startswith("sure:")] == stored
    return " ".join(stored)


def test_a_laid_tile_is_swapped_with_the_one_that_is_being_replaced():
    me = editing()
    me.tap(slot_of(me, "6-2"), "tile:6-3")
    assert (line(me), me.cursor.aim) == ("4-2 3-6 6-6 6-2 3-1", "")
    assert line(me.tap(slot_of(me, "4-2"), "tile:3-1")) == "1-3 3-6 6-6 6-2 2-4"
    assert doubts(me) == "5-0 ?"


def test_a_laid_tile_moves_into_the_gap_that_is_selected():
    me = editing().tap("tile:6-3", "tile:4-2")
    assert line(me) == "2-6 6-6 4-2 3-1"


@pytest.mark.parametrize(
    ("taps", "left"),
    [
        (["done"], "4-2 3-1 5-0 ?"),
        (["done", "edit", "score:0=5", "lack:left=0"], "4-2 3-1 5-0 ?"),
        (["sure:3-1", "done"], "4-2 5-0 ?"),
        (["sure:3-1", "undo"], "4-2 3-1 5-0 ?"),
        (["done", "sure:?"], "4-2 3-1 5-0"),
        (["aim:R1", "tile:3-2"], "4-2 5-0 ?"),
        (["aim:R1", "tile:3-1"], "4-2 5-0 ?"),
        (["aim:R1", "tile:3-2", "aim:R1", "tile:3-1"], "4-2 5-0 ?"),
        (["tile:4-4"], "4-2 3-1 5-0"),
        (["step:hand", "tile:5-0", "tile:5-0"], "4-2 3-1 ?"),
    ],
)
def test_a_doubt_lasts_until_its_tile_is_corrected_or_confirmed(taps, left):
    me = editing().send(*taps)
    assert (me.notice, doubts(me)) == ("", left)


def test_playing_a_tile_confirms_it():
    me = User.of(BOARD.replace("5-0 ?", "2-1")).tap("tile:2-1")
    assert doubts(me) == "4-2 3-1"
