"""The strict reader takes what `write` makes, and nothing else."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas import DataFrame

from advisor import AdvisorError, NotationError, parse
from advisor.display import csv_text
from advisor.editing.exercises.practice import new_match
from advisor.game.rules import PRESETS, Rules
from advisor.records import read, read_written, write
from advisor.text.samples import sample_names, sample_text
from tests.records.test_any_text import WORDS, fuzz
from tests.records.test_whole_games import DEAD, HAND, OUT

GAMES = [
    *(read(sample_text(name)) for name in sample_names()),
    *(new_match(Rules.preset(name), "A b/#1", "novice", warns=True) for name in PRESETS),
    read(f"{DEAD} blocked\nseat: top\nteams: no\nstyles: left greedy\ndoubts: 3-0 ?"),
    read(OUT.replace("6-5 5-4 4-3", "6-5 5-4 4-3 muggins") + "final score: <1, o> 10"),
]
TEXT = write(read(HAND + "leader: right\nplays: 4-4 4-1R"))
AWKWARD = [
    *("=A", ":A", "= A", ": A", "-A", "+A", "@A", "#1", "*A*", "_A_", "'A'", "A=B", "top", "6-6"),
    *("Top Cat", "---", "-", "none", "?", "<b>", "[19:30] A", "Round 2", "Muggins", "Ñ", "דני"),
]


@pytest.mark.parametrize("game", GAMES, ids=range(len(GAMES)))
def test_a_game_reads_back(game):
    assert read_written(write(game)) == game


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("rules", "Club night\nrules"),
        ("rules: znif\n", ""),
        ("hand:", "Hand:"),
        ("6-4", "64"),
        ("6-4 5-0", "6-4, 5-0"),
        ("right", "partner"),
        ("4-1R", "4-1 right"),
        ("4-1R", "4-1R (9)"),
        ("4-1R", "4-1R\ncount: 9"),
        ("leader: right", "leader: right\nleader: left"),
    ],
)
def test_other_spellings_are_for_the_forgiving_reader(written, typed):
    assert written in TEXT
    with pytest.raises(NotationError):
        read_written(TEXT.replace(written, typed))


@settings(fuzz, max_examples=300)
@given(st.sampled_from(GAMES), st.integers(0, 400), st.integers(0, 6), st.sampled_from(WORDS))
def test_a_damaged_text_is_refused_or_read_as_the_game_it_has_become(game, at, length, word):
    text = write(game)
    try:
        damaged = read_written(text[:at] + word + text[at + length :])
    except AdvisorError:
        return
    assert read_written(write(damaged)).rules == damaged.rules


@pytest.mark.parametrize("text", AWKWARD)
def test_any_name_or_title_reads_back_as_written(text):
    typed = f"title: {text}\ndate: {text}\nnames: {text}, B, C, D\nname: {text}\n{HAND}"
    game, position = read(typed), parse(typed)
    assert (game.name, *game.heading[:2], game.heading.names[0][1]) == (text,) * 4
    assert read(write(game)) == read_written(write(game)) == game
    assert parse(position.to_text()).heading == game.heading
    if text[:2] not in ("= ", ": "):  # in a table, that is what follows a key
        assert parse(str(position)).heading == game.heading


def test_a_name_cannot_add_a_line():
    game = replace(read(HAND), name="A\nscore: 9 9")
    assert read_written(write(game)) == replace(game, name="A score: 9 9")


@pytest.mark.parametrize("name", ["=A", "+A", "-A", "@A", "\uff1dA"])
def test_a_name_that_was_saved_stays_text_in_csv(name):
    saved = parse(parse(f"names: {name}, B, C, D\n{HAND}").to_text())
    assert csv_text(DataFrame({"player": [saved.names["bottom"]]})) == f"player\n'{name}\n"
