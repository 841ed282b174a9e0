"""Champion's four parts: the network, reading the plays, the match, and spending rollouts."""

import random

import numpy as np
import pytest

import advisor
from advisor.analysis.models import FAMILIES, policy_for, temperature_at
from advisor.analysis.simulation.match_equity import chance_between_rounds
from advisor.analysis.simulation.opposition import Inference, can_infer, priors_for
from advisor.analysis.simulation.self_play import duel
from advisor.core.policy.choice import HEURISTIC, NETWORK
from advisor.core.search.dealing import draw_deals, holding_chances
from advisor.game.match import Match
from advisor.game.tiles import tiles_in
from advisor.study.arena.play import play_deal, turns
from advisor.study.arena.players import player_for
from advisor.study.training import START, tune
from advisor.views.words.advice import method_line, notes
from advisor.views.words.beliefs import reading_changes
from tests.wording import says

ZNIF = advisor.Rules.preset()
TEMPTING = advisor.sample("tempting-score")
READING = advisor.sample("reading-the-plays")


def quiet(done, total):
    pass


@pytest.mark.parametrize("family", FAMILIES)
def test_each_shipped_network_beats_its_heuristic(family):
    rules = FAMILIES[family]
    leads = duel(rules, policy_for(rules, HEURISTIC)._replace(kind=NETWORK), 99, 4000, 2)
    assert leads.mean() > 3 * leads.std() / len(leads) ** 0.5


@pytest.mark.slow
def test_tuning_moves_the_weights_the_right_way():
    """With the end bonus in pips, blocking is worth far more than it starts at."""
    rules = FAMILIES["znif-pips"]
    tuned = tune(rules, 10, 1, 2, quiet, None)
    assert tuned.BlkVal > 1.5 * START.BlkVal
    policy = policy_for(rules, HEURISTIC)._replace(weights=tuned, rival=START)
    leads = duel(rules, policy, 99, 50_000, 2)
    assert leads.mean() > 3 * leads.std() / len(leads) ** 0.5


def test_whoever_passed_up_a_score_probably_lacks_the_tile():
    advice, tile = advisor.analyse(READING, "champion"), advisor.Tile(6, 6)
    assert advice.holdings[tile]["right"] < advice.unread_holdings[tile]["right"] / 2
    assert "6-6" in reading_changes(advice)[0]
    unread = advisor.analyse(READING, "champion", read_plays=False)
    assert unread.holdings == advice.unread_holdings == advisor.analyse(READING).holdings
    assert not unread.read_plays


@pytest.mark.parametrize("family", ["znif", "block"])
def test_a_late_play_is_read_with_more_doubt_than_an_early_one(family):
    early, late = (temperature_at(FAMILIES[family], tiles) for tiles in (0b10, 0x1FFFE))
    assert 2 * early < late


def test_no_deal_that_fits_has_weight_zero():
    deals = draw_deals(READING.dealer, 0, 0, READING.dealer.total, in_order=True)
    weights = Inference(READING, priors_for(READING), 1).weights(deals)
    assert 0 < weights.min() < weights.max() / 100


def test_skipping_unlikely_deals_keeps_their_weight():
    inference, tile = Inference(READING, priors_for(READING), 1), advisor.Tile(6, 6)
    deals, weights = next(inference.likely_deals(0, 100_000))
    right = np.average(deals[:, 2] & tile.mask != 0, weights=weights)
    assert len(deals) < 80_000
    assert right == pytest.approx(inference.holding_chances(0)[tile.code, 3], abs=0.01)


@pytest.mark.parametrize("rules", [ZNIF, FAMILIES["all-fives"]], ids=["znif", "all-fives"])
def test_inference_predicts_the_true_hands_better(rules):
    gains = []
    for match in turns(Match.begin(rules, "read"), [player_for("novice")] * rules.sides):
        position = match.position("bottom")
        if position.turn == "bottom" and can_infer(position):
            inferred = Inference(position, priors_for(position), 1).holding_chances(0)
            uniform = holding_chances(position.dealer)
            gains += [
                np.log(inferred[tile.code, number] / uniform[tile.code, number])
                for number, seat in list(enumerate(rules.seats))[1:]
                for tile in tiles_in(match.held(seat))
            ]
    assert np.mean(gains) > 0.01


def test_winning_chances_are_symmetric_and_rise_with_the_score():
    def chance(ours, theirs, leader="bottom", seat="bottom"):
        return chance_between_rounds(ZNIF, True, (ours, theirs), leader, seat)

    assert chance(20, 31) + chance(20, 31, seat="left") == pytest.approx(1)
    assert chance(20, 31) == pytest.approx(chance(31, 20, "right", "left"))
    assert chance(45, 45) > 0.55
    rising = [chance(ours, 25) for ours in range(0, 52, 3)]
    assert rising == sorted(set(rising))
    assert rising[-1] == 1


def test_three_sides_share_the_chance():
    rules = FAMILIES["all-fives-3"]
    chances = [
        chance_between_rounds(rules, False, (100, 60, 20), "left", seat) for seat in rules.seats
    ]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) == pytest.approx(1, abs=0.02)


@pytest.mark.slow
def test_the_table_foretells_self_play():
    rules, novice = advisor.Rules.preset("all-fives", target=40), player_for("novice")
    rules = advisor.Rules.preset(**rules.to_dict() | {"first lead": "any"})
    won = [
        next(play_deal(rules, novice, novice, 1, deal)).row.won
        == ((Match.begin(rules, f"1/{deal}").round.leader == "bottom") != deal % 2)
        for deal in range(600)
    ]
    foretold = chance_between_rounds(rules, False, (0, 0), "bottom", "bottom")
    assert foretold > 0.55
    assert np.mean(won) == pytest.approx(foretold, abs=0.06)


def test_ranking_by_the_match_reorders_and_says_so():
    position = advisor.sample("finish-near-51")
    points, win = (advisor.analyse(position, "champion", rank=rank) for rank in ("points", "win"))
    assert [m.win for m in win.moves] == sorted((m.win for m in points.moves), reverse=True)
    assert (points.best.move, win.best.move) == ("3-0U", "3-0L")
    assert any("disagree" in note for note in notes(points))
    agreed = advisor.analyse(TEMPTING, "champion")
    assert agreed.best == agreed.best_by("win")
    assert not any("disagree" in note for note in notes(agreed))


@pytest.mark.slow
def test_champion_plays_for_the_match_but_not_for_a_chance_too_small_to_matter():
    champion, rng = player_for("champion"), random.Random(0)
    assert str(champion.choose(advisor.sample("finish-near-51"), rng)) == "3-0L"
    decided = advisor.opening("6-6 6-5 6-4 6-3 6-2 3-2 1-0", score="49 10").advice
    assert (str(decided.best_by("win")), str(decided.best_by("points"))) == ("6-4", "6-6")
    assert str(champion.choose(decided.position, rng)) == "6-6"
    assert str(decided.best) == "6-6", "the advice for the match is what champion plays"


def test_rollouts_go_to_the_close_moves():
    first, *_, last = advisor.analyse(TEMPTING, "champion", rollouts=1600).moves
    assert first.rollouts >= 1600 > 400 >= last.rollouts
    assert last.behind > 3 * last.behind_stderr


def test_few_deals_are_all_weighed():
    one, other = (advisor.analyse(READING, "champion", seed) for seed in (1, 2))
    assert one.exact
    assert one.to_dict()["moves"] == other.to_dict()["moves"]
    assert {(m.rollouts, m.stderr, m.behind_stderr) for m in one.moves} == {(one.deals, 0, 0)}
    assert says(method_line(one), "advice.method.exact", count=one.deals)
    sampled = advisor.analyse(READING, "champion", rollouts=one.deals - 1)
    assert not sampled.exact
    for move in sampled.moves:
        assert abs(move.expected - one.find(move).expected) <= 4 * move.stderr
