"""The eleven factors: a worked case for each, and all of them against the plain version."""

import random
from collections import Counter

import pytest

import advisor
from advisor.analysis.models import FAMILIES, weights_for
from advisor.core.policy.factors import TUNED, Factors, Weights, factors_of, outlook_of
from advisor.game.match import Match
from advisor.game.tiles import tiles_in
from tests.game.test_rules import reference_for
from tests.random_play import random_action, rules_for
from tests.reference.factors import plain_factors

WEIGHTS = weights_for(advisor.Rules.preset())


def factors(record, move):
    position = advisor.sample(record) if ":" not in record else record
    return advisor.analyse(position, "novice").find(move).factors


LEAD = "hand: 6-6 5-5 6-4 1-1 2-1 3-1 4-0"


def test_score_val_is_100_a_count_of_five_in_any_unit():
    assert factors(LEAD, "5-5")["ScoreVal"] == 200
    assert factors(f"rules: all-fives\n{LEAD}", "5-5")["ScoreVal"] == 200
    assert factors(LEAD, "6-6")["ScoreVal"] == 0


def test_prv_opp_is_the_expected_best_reply():
    # Only 6-3 scores on a lone 6-6, for 3, and Left holds it one time in three.
    assert factors(LEAD, "6-6")["PrvOpp"] == pytest.approx(WEIGHTS.PrvOpp)


@pytest.mark.parametrize(("score", "feared"), [("40 40", True), ("41 0", False), ("0 41", False)])
def test_near_the_end_a_scoring_move_fears_no_reply(score, feared):
    record = f"score: {score}\n{LEAD}"
    assert (factors(record, "6-4")["PrvOpp"] < 0) == feared
    assert factors(record, "6-6")["PrvOpp"] < 0


def test_a_one_round_game_has_no_endgame():
    assert factors(f"rules: diederich\nfirst lead: any\n{LEAD}", "6-4")["PrvOpp"] < 0


def test_blk_val_is_the_chance_of_a_pass():
    # Four 1s are unseen among 21 tiles, and Left holds 7.
    chance = (14 * 13 * 12 * 11) / (21 * 20 * 19 * 18)
    assert factors(LEAD, "1-1")["BlkVal"] == pytest.approx(WEIGHTS.BlkVal * chance)


def test_hvy_dump_grows_with_the_double_and_the_hand():
    dumps = [factors(LEAD, tile)["HvyDump"] for tile in ("6-4", "1-1", "5-5", "6-6")]
    assert dumps == sorted(set(dumps))
    assert (dumps[0], dumps[-1]) == (0, pytest.approx(WEIGHTS.HvyDump))
    later = "doubles: plain\nhand: 6-6 1-1\nends: 6 2\ntiles: left 2, top 2, right 2"
    assert factors(later, "6-6")["HvyDump"] == pytest.approx(WEIGHTS.HvyDump / 6)


def test_self_dom_needs_the_longest_suit_open():
    record = "hand: 1-1 2-1 3-1 4-1 6-6 5-5 0-0"
    assert factors(record, "2-1")["SelfDom"] == WEIGHTS.SelfDom
    assert factors(record, "6-6")["SelfDom"] == 0


def test_team_dom_follows_the_partners_passes():
    record = "hand: 6-3 1-1\nends: 6 3\nlacks: top 3\ntiles: left 2, top 2, right 2"
    assert factors(record, "6-3L")["TeamDom"] == 0
    assert factors(record, "6-3R")["TeamDom"] > 0


def test_arm_aln_counts_the_open_numbers_mostly_held():
    record = "hand: 1-0 1-1 2-1 3-1 4-1 6-6 5-5"
    assert factors(record, "1-1")["ArmAln"] == WEIGHTS.ArmAln
    assert factors(record, "5-5")["ArmAln"] == 0


def test_kill5_needs_a_five_that_the_opponent_might_score_on():
    # With ends 5 and 4, both 5-1 and 6-5 would score on the 5.
    record = "doubles: plain\nhand: 5-2 4-0\nends: 5 4\ntiles: left 2, top 2, right 2"
    assert factors(record, "5-2")["Kill5"] == 60
    assert factors(record, "4-0")["Kill5"] == 0
    assert factors(f"{record}\nlacks: left 5", "5-2")["Kill5"] == 0


def test_self_dbl_needs_the_threatening_double_spoilt():
    # With ends 6 and 3, 6-6 would score 3. The 6-3 on the left leaves it nowhere to go.
    record = "hand: 6-3 1-1\nends: 6 3\ntiles: left 2, top 2, right 2"
    assert factors(record, "6-3L")["SelfDbl"] == 50
    assert factors(f"{record}\nlacks: left 6", "6-3L")["SelfDbl"] == 0


def test_blk_chain_needs_a_certain_block_and_the_lighter_hands():
    record = (
        "doubles: plain\nhand: 6-3 {}\n"
        "ends: 6 3\nlacks: left 3; top 3; right {}\ntiles: left 1, top 1, right 1"
    )
    assert factors(record.format("0-0", 3), "6-3L")["BlkChain"] == 500
    assert factors(record.format("0-0", 2), "6-3L")["BlkChain"] == 0
    assert factors(record.format("6-6", 3), "6-3L")["BlkChain"] == 0


def test_no_reply_rewards_a_big_score_that_cannot_be_answered():
    record = "doubles: plain\nhand: 6-6 1-1\nends: 6 3\ntiles: left 2, top 2, right 2"
    assert 0 < factors(record, "6-6")["NoReply"] < 100
    assert factors(f"{record}\nlacks: left 6 3", "6-6")["NoReply"] == 100
    assert factors(LEAD, "5-5")["NoReply"] == 0


@pytest.mark.parametrize("family", FAMILIES)
def test_the_shipped_weights_keep_their_signs(family):
    rules = FAMILIES[family]
    weights = weights_for(rules)._asdict()
    assert (weights.pop("PrvOpp") < 0) == rules.scores_plays
    assert (weights.pop("TeamDom") > 0) == rules.teams
    assert min(weights.values()) > 0


def compare_factors(match, reference, varied):
    view, rules = match.position(reference.turn).view, match.rules
    lacks = {seat: tiles_in(view.table.lacks[n]) for n, seat in enumerate(rules.seats)}
    found = []
    for move in match.round.moves(view.hand):
        ones, outlook = Weights(*[1.0] * TUNED), outlook_of(rules.kernel, view)
        found.append(factors_of(rules.kernel, ones, view, outlook, move.code))
        place = move.arms[0] if move.arms else move.matches
        plain = plain_factors(reference, lacks, tuple(move.tile), place)
        wanted = {name: float(plain.get(name, 0)) for name in Factors._fields}
        assert found[-1]._asdict() == pytest.approx(wanted, abs=1e-9)
    varied.update(name for name in Factors._fields if len({getattr(f, name) for f in found}) > 1)


@pytest.mark.parametrize("kind", ["znif", "mixed"])
def test_factors_match_the_plain_version_and_each_one_varies(kind):
    varied = Counter()
    for seed in range(30):
        rng = random.Random(seed)
        match = Match.begin(rules_for(kind, rng), seed)
        reference = reference_for(match)
        while match.round.turn:
            compare_factors(match, reference, varied)
            action = random_action(match, rng)
            if action.kind == "play":
                lead = match.round.layout.is_empty
                halves = (action.number, action.tile.other(action.number)) if lead else action.tile
                reference.play(halves, None if lead else action.arm or action.number, action.call)
            else:
                reference.draw_or_pass()
            match = match.play_unchecked(action)
    assert set(varied) >= set(Factors._fields) - ({"BlkChain"} if kind == "mixed" else set())
