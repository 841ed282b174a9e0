"""The results that a finished round can have, where hands are hidden."""

import random
from dataclasses import replace

import pytest

import advisor
from advisor.core.bits import ZEROS, put
from advisor.core.game.settlement import settle
from advisor.core.game.table import BLOCK
from advisor.game.dealing import some_deals
from advisor.game.result import possible_pips, result_with
from advisor.game.round import Round
from advisor.game.rules import Rules
from advisor.game.tiles import tiles_in
from tests.random_play import KINDS, rules_for, states_of

OUT_WITH_FOUR_EACH = """
rules: muggins
players: 4
hand: 6-0
ends: 0 2
tiles: left 4, top 4, right 4
then: 6-0L
"""


def pips_in(end, deal):
    """By seat, in turn order."""
    hands = [end.held, 0, 0, 0]
    for owner, tiles in zip(end.dealer.places.owners, deal, strict=False):
        if owner < end.rules.players:
            hands[owner] |= tiles & ~end.round.table.played
    return tuple(sum(tile.pips for tile in tiles_in(hand)) for hand in hands)


@pytest.mark.parametrize("kind", KINDS)
def test_the_pips_and_results_are_those_of_every_deal(kind):
    checked = 0
    for seed in range(25):
        *_, match = states_of(rules_for(kind, random.Random(seed)), seed)
        end = replace(match.position("bottom"), shown={})
        if end.dealer.total <= 2000:
            wanted = {pips_in(end, deal) for deal in some_deals(end.dealer, 0, 2000).tolist()}
            own = put(ZEROS, 0, sum(tile.pips for tile in end.hand))
            assert {*map(tuple, possible_pips(end.round, end.dealer, own, {}).tolist())} == wanted
            assert end.outcomes == {result_with(end.round, pips) for pips in wanted}
            checked += len(wanted) > 1
    assert checked


def test_a_round_with_a_great_many_deals_has_its_few_results():
    end = advisor.parse(OUT_WITH_FOUR_EACH)
    assert end.dealer.total > 10**11
    assert {result.bonus for result in end.outcomes} == set(range(40, 106, 5))
    assert (end.result.winner, end.result.bonus) == (0, None)


def test_sides_that_tie_a_block_are_paid_on_heavier_sides_alone():
    rules = Rules.preset("block", players=3, bonus_from="all hands", tie="each")
    blocked = Round.begin(rules, "bottom").table._replace(ending=BLOCK)
    assert settle(rules.kernel, blocked, (4, 9, 4, 0)).bonus == (9, 0, 9, 0)
    assert settle(rules.kernel, blocked, (4, 4, 4, 0)).bonus == (0, 0, 0, 0)
    assert settle(rules.kernel, blocked, (4, 9, 5, 0)).bonus == (18, 0, 0, 0)
