"""Games as b847729 stored, linked and downloaded them keep their meaning. Never edit the fixture.

`typed` is the text that a game was made of, which is what a link of format 1 carries.
"""

import json
from pathlib import Path

import pytest

from advisor.editing.exchange import imported
from advisor.records import last_position, read_written, write
from advisor.records.files import examine
from tests.released.test_released import assert_includes

FIXTURE = Path(__file__).parent / "fixtures" / "saved.jsonl"
SAVED = [json.loads(line) for line in FIXTURE.read_text().splitlines()]


def assert_means(game, released):
    position = last_position(game)
    moves = position and [str(move) for move in position.legal_moves()]
    shown = position and position.to_dict() | {"rules": position.rules.name, "moves": moves}
    assert_includes(shown, released["show"])


@pytest.mark.parametrize("released", SAVED, ids=range(len(SAVED)))
def test_a_stored_game_and_its_download_open_whole(released):
    text = released["text"]
    game = read_written(text)
    assert write(game) == text
    assert_means(game, released)
    mailed = text.replace("\n", "\r\n").encode("utf-8-sig")
    for download in (text, mailed, text.replace("\n  ", "\n").strip()):
        assert examine(download).game == game


@pytest.mark.parametrize("released", [each for each in SAVED if "typed" in each])
def test_a_link_opens_whole_whatever_it_says_beside_the_game(released):
    for text in (released["typed"], released["text"]):
        assert write(imported(text, is_saved=True)[0]) == released["text"]
