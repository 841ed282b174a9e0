"""What plays show, against a plain reading of the round, and the club player who goes by it."""

import random

import pytest

import advisor
from advisor.core.game import history
from advisor.core.game.board import FIELD
from advisor.game.tiles import SET, mask_of
from advisor.study.arena.players import player_for
from tests.random_play import rules_for, states_of


def signs_by_steps(steps):
    """For one seat's plays: the numbers that have each sign."""
    opened, changed, covered, declined = [], [], [], []
    for step in steps:
        move, ends = step.move, {n for n in range(7) if step.before.moves(advisor.Tile(n, n).mask)}
        is_lead = move.matches is None
        others = set() if is_lead else ends - {move.matches}
        opened.append(set(move.tile) if is_lead else {move.tile.other(move.matches)})
        declined += others
        if not move.tile.is_double:
            changed += opened[-1]
            covered += [move.matches] if others else []
    return {
        history.LED: opened[0] if opened else set(),
        history.LAST: opened[-1] if opened else set(),
        history.OPENED: set(changed),
        history.REPEATED: {n for n in changed if changed.count(n) > 1},
        history.COVERED: set(covered),
        history.DECLINED: set(declined),
        history.DECLINED_AGAIN: {n for n in declined if declined.count(n) > 1},
    }


def spurned_by_steps(steps):
    tiles = set()
    for before, move in ((step.before, step.move) for step in steps):
        counts = before.table.board.total > 0
        if move.matches is not None and not (counts and move.count % 5 == 0):
            for other in before.moves(mask_of(SET)):
                is_tempting = other.tile.is_double and not move.tile.is_double
                tiles |= {other.tile} if is_tempting or (counts and other.count % 5 == 0) else set()
    return mask_of(tiles)


@pytest.mark.parametrize("kind", ["znif", "block", "mixed"])
def test_signs_and_spurned_tiles_are_what_the_plays_show(kind):
    for seed in range(8):
        rules = rules_for(kind, random.Random(seed))
        round_ = next(each.round for each in states_of(rules, seed) if each.round.is_over)
        for number, seat in enumerate(rules.seats):
            steps = [step for step in round_.steps if step.seat == seat and step.move]
            signs = round_.table.signs[number]
            assert signs_by_steps(steps) == {
                sign: {n for n in range(7) if signs >> (n * FIELD + sign) & 1}
                for sign in range(history.SIGNS)
            }
            assert round_.table.spurned[number] == spurned_by_steps(steps)


@pytest.mark.parametrize(
    ("hand", "leader", "plays", "move"),
    [
        ("6-5 6-4 2-2 2-1 2-0 3-2 5-4", "bottom", "", "2-2"),  # leads the long suit
        ("6-2 5-0 4-4 4-1 3-1 3-0 1-1", "top", "2-2 5-2L", "5-0L"),  # spares the partner's 2
        ("6-5 2-0 4-4 4-1 3-1 3-0 1-1", "left", "2-2 6-2L 6-6L", "2-0R"),  # covers the opponents' 2
        ("6-6 6-1 5-4 4-3 3-1 3-0 2-1", "right", "6-5", "6-6L"),  # sheds the heavy double
    ],
)
def test_a_club_player_follows_the_customs(hand, leader, plays, move):
    record = f"rules: block\nround: 2\nhand: {hand}\nleader: {leader}\nplays: {plays}"
    chosen = player_for("club").choose(advisor.parse(record), random.Random(0))
    assert str(chosen) == move
