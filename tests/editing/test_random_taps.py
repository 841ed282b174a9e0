"""Seeded random taps: nothing breaks, and Undo brings back whatever a tap took away."""

import random
import re

import msgspec
import pytest

import advisor
from advisor.editing.exercises.opening import OpeningView, after_opening_tap
from advisor.editing.exercises.practice import Practice, PracticeLog, PracticeView
from advisor.editing.exercises.quiz import QuizView, after_quiz_tap
from advisor.editing.log import GameLog
from advisor.editing.problems import TapError
from advisor.game.rules import PRESETS, Rules
from advisor.game.tiles import SET, tiles_in
from advisor.text.samples import sample_names
from advisor.views.markup import join
from dashboard.saving import apply_to_practice
from dashboard.table.practice import practice_table
from tests.tapping import ListHistory, User, offers_in, tiles

KEYS = [*tiles(SET), *(f"aim:{arm}" for arm in "LRUD"), "pass", "cancel", "back", "forward"]
FIELDS = ["score:0=", "score:1=", "pips:left+right=", "pips:top=", "final:0=", "final:1="]
RECORD_KEYS = re.compile(r"'(?!top')[a-z ]+(: [a-z0-9 ]+)?'|\brecord\b|\bwrite\b|---")
STARTS = [
    *sample_names(),
    *(f"{start} {game}" for start in ("plays", "line", "ends") for game in PRESETS),
]


def any_tap(me, rng):
    offered, chance = offers_in(me.html), rng.random()
    if chance < 0.04:
        return rng.choice(FIELDS) + rng.choice(["", "7", "23", "2o", "60"])
    if chance < 0.05:
        return f"rules:{rng.choice([*PRESETS, 'znif, players: 3'])}"
    if chance < 0.15:
        return rng.choice([*KEYS, *offers_in(me.html, dimmed=True)])
    verb = rng.choice([*{tap.partition(":")[0]: 0 for tap in offered}, *["tile"] * 6])
    return rng.choice([tap for tap in offered if tap.partition(":")[0] == verb] or offered)


def count_plays(log):
    return sum(len(entry.plays) for entry in log.rounds)


@pytest.mark.parametrize("start", STARTS)
def test_on_the_analyse_page(start, taps=150, seed=0):
    rng = random.Random(f"{start} {seed}")
    me = User.new(*start.split()) if " " in start else User.of(advisor.sample(start))
    for _ in range(taps):
        tap, before, depth = any_tap(me, rng), me.game.log, me.history.at
        after = me.send(tap).game.log
        assert not RECORD_KEYS.search(f"{me.notice} {me.text}"), (tap, me.notice, me.text)
        if tap not in ("undo", "redo", "remove"):
            assert count_plays(after) >= count_plays(before) - (tap == "repair:delete"), tap
        if tap not in ("undo", "redo"):
            assert me.history.logs[depth] == before
        assert msgspec.json.decode(msgspec.json.encode(after), type=GameLog) == after
        if record := me.game.record:
            assert advisor.parse(record.to_text()).to_dict() == record.to_dict()
    me.send("cancel", *["undo"] * taps)
    assert me.game.log == me.history.logs[0]


@pytest.mark.parametrize("preset", PRESETS)
def test_on_the_play_page_which_never_shows_a_hidden_tile(preset):
    rng, view = random.Random(preset), PracticeView()
    history = ListHistory(PracticeLog(Rules.preset(preset), "7", "novice", warns=True))
    for _ in range(500):
        game = Practice(history.game.log, view)
        match, shown = game.log.match, str(join(practice_table(game, history.game).values()))
        tap = rng.choice([*offers_in(shown), rng.choice(KEYS), "insist", "insist", "aim:3"])
        if turn := match.round.turn:
            hidden = (t for seat in game.position.lacks for t in tiles_in(match.held(seat)))
            assert not any(str(tile) in re.sub(' d="[^"]*"', "", shown) for tile in hidden)
            if turn != "bottom" and rng.random() < 0.8:
                move = next(map(str, match.round.moves(match.held(turn))), match.when_stuck.kind)
                tap = f"ai:{len(game.log.moves)}={move}"
        try:
            view, _ = apply_to_practice(history, view, tap)
        except TapError as error:
            assert not RECORD_KEYS.search(error.message)
        if tap not in ("undo", "redo"):
            assert history.game.log.moves[: len(game.log.moves)] == game.log.moves
    assert max(len(log.moves) for log in history.logs) > 8


def test_on_the_quiz_page_only_the_first_answer_stands():
    rng, position = random.Random(0), advisor.sample("tempting-score")
    view, answers = QuizView("dealt", 0, position.rules), {}
    for tap in rng.choices([*KEYS, *tiles(position.hand), "next"], k=600):
        try:
            view = after_quiz_tap(view, tap, position)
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
        try:
            view = after_opening_tap(view, tap, rng)
        except TapError:
            continue
        if tap == "lead":
            view = view.with_plays(rng.choice(SET), False)
            view = view.with_plays(view.lead, False, (rng.choice(view.next_plays(0)),))
        assert view.lead not in view.hand
        assert not any(play.startswith(str(tile)) for play in view.then for tile in view.hand)
        assert len(view.hand) <= 7
