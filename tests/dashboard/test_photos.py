"""From a photograph to advice, in Chromium at a phone's width."""

import pytest

from tests.photo.pictures import HAND, LINE, on_its_side, photo

pytest.importorskip("onnxruntime")

ROUND = """hand: 6-5 6-3 6-0 5-1 5-0 4-3 1-1
leader: bottom
plays: 5-0 5-3L 3-3L 4-0R 6-3L 6-1L 3-0U 0-0U 1-1L 4-4R 2-1L 5-4R 4-3D 4-1D
  4-2L 5-5R 5-1D 5-2R 1-0U 6-2R 6-5R 3-1U 6-4L 6-6L 6-0L"""


def shoot(user, jpeg, then):
    """With the button that opens a phone's camera, until the page has the text `then`."""
    with user.page.expect_file_chooser() as chooser:
        user.page.locator(".shutter").click()
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files({"name": "image.jpg", "mimeType": "image/jpeg", "buffer": jpeg})
    user.page.get_by_text(then).first.wait_for()
    user.settle()


def test_advice_is_one_tap_after_the_shutter_and_the_photo_is_not_kept(visit, server):
    user = visit("games", level="novice").press("From a photo")
    shoot(user, b"hand: 6-4", "This is not a photo")
    shoot(user, on_its_side(photo(LINE, HAND)) + bytes(3_000_000), "at a guess")
    assert user.page.locator("svg.photo polygon").count() == 10
    assert user.tap("done").text().startswith("Play")
    assert not any(
        b"JFIF" in file.read_bytes() for file in server.data.rglob("*") if file.is_file()
    )


def test_a_second_photo_adds_the_hand_and_a_marked_tile_is_replaced_in_two_taps(visit):
    user = visit(new="photo", level="novice")
    shoot(user, photo("2-6 6-6 6-3 5-1"), "Your hand: 0 tiles")
    shoot(user, photo(hand=HAND), "does not match the tile before it")
    marked = user.page.locator("[data-tap]:has(> .doubted)")
    assert marked.count() == 2
    assert "Ready" in user.tap(marked.last.get_attribute("data-tap"), "tile:3-1").text()
    assert marked.count() == 1


def test_a_second_photo_adds_the_board_and_can_be_undone(visit):
    user = visit(new="photo", level="novice")
    shoot(user, photo(hand=HAND), "Your hand: 6 tiles")
    shoot(user, photo(hand=HAND), "No chain was found")
    with user.page.expect_file_chooser() as chooser:  # of saved photos, this time
        user.page.get_by_test_id("stFileUploaderDropzone").locator("button").click()
    assert chooser.value.element.get_attribute("capture") is None
    shoot(user, photo("2-6 6-6 6-3 3-3"), "The spinner 6-6 is a guess")
    assert user.page.locator("svg.board .doubted").count() == 1
    assert "Lay the tiles" in user.tap("undo").text()


def test_photos_of_the_hands_left_settle_a_round(visit):
    user = visit(record=ROUND, level="novice")
    assert "Enter the pips" in user.text()
    shoot(user, photo(hand="3-2 2-0"), "shows 2 tiles, but Left has 1")
    shoot(user, photo(hand="2-0"), "1 tile, 2 pips")
    shoot(user, photo(hand="3-2"), "1 tile, 5 pips")
    assert "Round 2" in user.tap("next").text()
