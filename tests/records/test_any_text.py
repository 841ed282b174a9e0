"""Whatever the text, reading it gives a position that holds together, or an AdvisorError."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from advisor import AdvisorError, parse
from advisor.game.tiles import SET
from advisor.records import read_rules, read_tiles
from advisor.records.reading.keys import KEYS
from advisor.text.samples import sample_names, sample_text

fuzz = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=500,
    suppress_health_check=list(HealthCheck),
)

WORDS = [
    *map(str, SET),
    *(f"\n{key}:" for key in KEYS),
    *"01234567?-+LRUD\n",
    *("28", "51", "-1", "@3", "pass", "draw", "draw=6-4", "pips", "none", "\n---\n"),
    *("left", "top", "right", "me", "left:", "boneyard", "plain", "branching", "muggins", "end"),
]
RECORDS = [re.sub("(?m)^#.*\n", "", sample_text(name)) for name in sample_names()]


def read(text):
    try:
        position = parse(text)
    except AdvisorError as error:
        assert str(error).isprintable()
        assert len(str(error)) < 600
        return
    assert position.dealer.total > 0
    assert position.to_dict()["hand"] == list(map(str, position.hand))
    assert parse(position.to_text()) == position
    assert bool(position.possible_actions()) == (position.turn is not None)


@st.composite
def damaged_records(draw):
    words = re.findall(r"\n?[^ \n]+", draw(st.sampled_from(RECORDS)))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 2))] = draw(
            st.lists(st.sampled_from(WORDS), max_size=2)
        )
    return " ".join(words)


@pytest.mark.slow
@fuzz
@given(st.text() | st.binary())
def test_arbitrary_text(text):
    read(text)


@pytest.mark.slow
@fuzz
@given(st.sampled_from(KEYS), st.text())
def test_arbitrary_values(key, value):
    read(f"hand: 5-5 2-0 6-2 1-0 5-0\nline: 0-4 4-3 3-3 3-0 0-6 6-1 1-2 2-4\n{key}: {value}")


@pytest.mark.slow
@settings(fuzz, max_examples=1000)
@given(damaged_records())
def test_damaged_records(text):
    read(text)


@pytest.mark.parametrize("reader", [read_rules, read_tiles])
@settings(fuzz, max_examples=200)
@given(st.text() | st.lists(st.sampled_from(WORDS)).map(",".join))
def test_the_small_readers(reader, text):
    try:
        assert reader(text) == reader(text + " ")
    except AdvisorError as error:
        assert str(error).isprintable()
