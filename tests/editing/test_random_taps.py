"""Seeded random taps: nothing breaks, Undo brings all back, and the game is the same anywhere."""

import random
import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import pytest

import advisor
from advisor.editing.editor import Editor, TapError
from advisor.editing.exchange import imported, shared_text
from advisor.editing.exercises.opening import OpeningView, after_opening_tap
from advisor.editing.exercises.practice import Practice, PracticeView, new_match, plays_in
from advisor.editing.taps.kinds import read_tap
from advisor.game.rules import PRESETS, Rules
from advisor.game.tiles import SET, tiles_in
from advisor.records import last_position, read, replay, write
from advisor.storage.history import with_settings_of
from advisor.study.course.quiz import QuizView, after_quiz_tap
from advisor.table.play import apply_in_play, practice_table
from advisor.text.samples import sample_names, sample_text
from advisor.views.markup import join
from tests.tapping import KEYS, ListHistory, User, any_tap, offers_in, text_of, tiles
from tests.wording import check_wording, refused

RECORD_KEYS = re.compile(r"'(?!top')[a-z ]+(: [a-z0-9 ]+)?'|\brecord\b|\bwrite\b|---")
STARTS = [
    *sample_names(),
    *(f"{start} {game}" for start in ("plays", "line", "ends") for game in PRESETS),
]


@lru_cache(32)  # Undo and Redo come back to games that have been checked
def assert_is_the_same_as_text(game):
    text = shared_text(game)
    assert read(text) == game, text
    assert imported(text)[0] == game, text
    position = last_position(game)
    if position:
        assert advisor.parse(position.to_text()) == position, text
    if not replay(game)[-1].problem:
        assert advisor.parse(text) == position, text


@pytest.mark.slow
@pytest.mark.parametrize("start", STARTS)
def test_on_the_analyse_page(start, taps=150, seed=0):
    rng = random.Random(f"{start} {seed}")
    me = User.new(*start.split()) if " " in start else User.of(sample_text(start))
    for _ in range(taps):
        tap, before, depth = any_tap(me, rng), me.game, me.history.at
        after = me.send(tap).game
        page = re.sub("<q>.*?</q>", "", me.html)
        assert not RECORD_KEYS.search(f"{me.notice} {text_of(page)}"), (tap, me.notice, me.text)
        if tap not in ("undo", "redo", "insist"):
            assert plays_in(after) >= plays_in(before) - (tap == "repair:delete"), tap
        if tap not in ("undo", "redo"):
            assert me.history.games[depth] == with_settings_of(after, before)
        if after != before:
            assert_is_the_same_as_text(after)
    me.send("cancel", *["undo"] * taps)
    assert me.game == me.history.games[0]


@lru_cache(8)  # most taps are refused, and leave the same page
def checked_page(practice, saved):
    match, shown = practice.match, str(join(practice_table(practice, saved).values()))
    if match.round.turn:
        hidden = (t for seat in practice.position.lacks for t in tiles_in(match.held(seat)))
        without_paths = re.sub(' d="[^"]*"', "", shown)
        assert not any(str(tile) in without_paths for tile in hidden)
        assert "seed" not in shared_text(practice.game)
    return match, offers_in(shown)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [*map(Rules.preset, PRESETS), Rules.preset("muggins", drawing="at will")]
)
def test_on_the_play_page_which_never_shows_a_hidden_tile(rules):
    rng, view = random.Random(rules.name), PracticeView()
    history = ListHistory(new_match(rules, "seed 7", "novice", warns=True))
    for _ in range(500):
        practice = Practice(history.saved.game, view)
        match, offers = checked_page(practice, history.saved)
        tap = rng.choice([*offers, rng.choice(KEYS), "insist", "insist", "aim:3"])
        if (turn := match.round.turn) not in ("bottom", None) and rng.random() < 0.8:
            move = next(map(str, match.round.moves(match.held(turn))), match.when_stuck.kind)
            tap = f"ai:{plays_in(practice.game)}={move}"
        try:
            view, _ = apply_in_play(history, view, read_tap(tap))
        except TapError as error:
            assert not RECORD_KEYS.search(error.message)
        game = history.saved.game
        if game != practice.game:
            assert tap in ("undo", "redo") or plays_in(game) >= plays_in(practice.game)
            assert read(write(game)) == game
            assert Editor(game).position == Practice(game).position
            assert_is_the_same_as_text(
                game if "seed" in shared_text(game) else replace(game, seed=None)
            )
    assert max(map(plays_in, history.games)) > 8


def test_on_the_quiz_page_only_the_first_answer_stands():
    rng, position = random.Random(0), advisor.sample("tempting-score")
    view, answers = QuizView("dealt", 0, position.rules), {}
    for tap in rng.choices([*KEYS, *tiles(position.hand), "next"], k=600):
        try:
            view = after_quiz_tap(view, read_tap(tap), position)
        except TapError:
            continue
        if answer := view.answer_to(position):
            assert answers.setdefault(view.number, answer) == answer
            assert not view.answer_to(advisor.sample("block"))
    assert len(answers) > 3
    assert set(answers.values()) <= set(map(str, position.legal_moves()))


def test_on_the_openings_page_a_played_tile_is_never_in_the_hand():
    rng, view = random.Random(0), OpeningView(Rules.preset(), ())
    for tap in rng.choices([*KEYS, "deal", "clear", "lead"], k=600):
        if tap == "lead":
            view = view.with_plays(rng.choice(SET), False)
            view = view.with_plays(view.lead, False, (rng.choice(view.next_plays(0)),))
        with suppress(TapError):
            view = after_opening_tap(view, read_tap(tap), rng)
        assert view.lead not in view.hand
        assert not any(play.startswith(str(tile)) for play in view.then for tile in view.hand)
        assert len(view.hand) <= 7


@pytest.mark.parametrize(
    "text",
    ["", "jump", "tile", "tile:7-1", "pass:now", "end:L", "end:M=1", "size:left=2", "goto:x"],
)
def test_an_unknown_tap_is_an_error(text):
    with refused(TapError):
        read_tap(text)


def test_a_tap_for_another_screen_is_refused_with_a_message():
    check_wording(User.new("plays").send("pass").notice)
    check_wording(User.of(sample_text("block")).send("lack:left=3").notice)
