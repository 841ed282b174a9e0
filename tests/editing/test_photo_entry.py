"""Which of a photograph's doubts go into the game, and which are still shown on the photograph."""

from dataclasses import replace

import pytest

from advisor.game.tiles import SET
from advisor.photo import entry
from advisor.photo.fitting.table import Doubt
from advisor.photo.reading import PhotoReading, SeenTile
from tests.tapping import User

TILES = {str(tile): tile for tile in SET}
RECORD = "hand: 6-5 5-0 3-3 2-1 1-1 0-0\nline: 4-2 2-6 6-6 6-3 3-1"


def reading_with(doubts, record=RECORD):
    game = User.of(record).game
    tiles = tuple(SeenTile(TILES[name], 0.5, (), 0, doubt) for name, doubt in doubts.items())
    return PhotoReading(tiles, (), (), (), None, game.rounds[0].hand, (), game)


def names(game):
    return " ".join(str(tile or "?") for tile in game.rounds[0].notes.doubts)


@pytest.mark.parametrize(
    ("doubts", "kept"),
    [
        ({"3-1": None}, ""),
        ({"3-1": Doubt.UNCLEAR, "5-0": Doubt.CUT_OFF}, "3-1 5-0"),
        ({"4-4": Doubt.APART, "3-1": Doubt.MISFIT}, "3-1 ?"),
        ({"3-1": Doubt.AT_EDGE}, "?"),
    ],
)
def test_a_tile_that_was_left_out_or_may_lie_outside_is_a_missing_one(doubts, kept):
    assert names(entry.doubted_game(reading_with(doubts))) == kept


def test_another_photo_of_the_hand_replaces_only_the_hands_doubts():
    first = reading_with({"3-1": Doubt.UNCLEAR, "5-0": Doubt.UNCLEAR})
    me = User(entry.doubted_game(first)).tap("edit")
    assert names(entry.with_hand(me.editor, reading_with({"2-1": Doubt.UNCLEAR})).game) == "3-1 2-1"


def test_the_photograph_shows_only_the_doubts_that_are_open():
    reading = reading_with({"3-1": Doubt.UNCLEAR, "5-0": Doubt.UNCLEAR, "4-4": Doubt.APART})
    now = User(entry.doubted_game(reading)).tap("sure:3-1", "sure:?").editor.entry
    assert [str(seen.tile) for seen in entry.standing(reading, now).tiles if seen.doubt] == ["5-0"]
    assert entry.standing(reading, replace(now, hand=(), snapshot=None)) is None
