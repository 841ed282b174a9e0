"""The ideas of partnership play are named where they decide a move, and a block is counted."""

from functools import cache
from itertools import pairwise

import pytest

import advisor
from advisor.analysis import Gap
from advisor.analysis.explanation.claims import table_claims
from advisor.analysis.explanation.prospect import Prospect
from advisor.analysis.facts import Facts
from advisor.messages import say
from advisor.views.words.advice import is_contested
from advisor.views.words.comparison import main_reason_line, own_line, verdict_lines
from advisor.views.words.reasons import claim_text, count_lines
from tests.analysis.explanation.records import RECORDS
from tests.wording import check_wording, says

CLOSING = """
rules: block
start score: 72 12
hand: 6-5 6-3 4-4 4-1 3-1 3-0 1-1
leader: bottom
plays: 4-4 4-2L 4-0R 3-2L 3-1L 0-0R 1-0L pass 3-0L 4-3L 5-0R 6-4L 6-5L 5-5L 5-1L 5-3R 1-1L pass
  6-1L 6-6L
"""


@cache
def explained(record, *moves):
    return advisor.explain(advisor.analyse(RECORDS.get(record, record), "champion"), *moves)


def claims(comparison):
    return [(reason.claim.idea, reason.claim.number) for reason in comparison.reasons]


def ids(comparison):
    return [each.id.removeprefix("reasons.") for each in comparison.sentences]


def test_the_last_of_a_number_is_kept():
    assert claims(explained("last-of-a-number"))[0] == ("last", 3)


def test_the_double_goes_and_the_partners_lead_stays_open():
    found = claims(explained("shed-the-double", "5-0R"))
    assert sorted(found, key=str) == [("partner's lead", 5), ("sheds double", None)]


def test_level_moves_are_named_first_and_each_has_its_aim():
    comparison = explained("partners-lead")
    assert claims(comparison)[0] == ("partner's lead", 2)
    (level,) = comparison.level_moves
    assert {str(move) for move in (level, comparison.moves[0])} == {"5-4L", "5-1L"}
    assert ids(comparison)[2:4] == ["idea.partners-lead.you", "verdict.same-aim"]
    assert {each.gaps["move"] for each in comparison.sentences[4:]} == {"5-4", "5-1"}
    assert str(level.tile) in verdict_lines(comparison)[0]


def test_squaring_is_compared_with_the_natural_double_and_breaks_a_custom():
    comparison = explained("squaring")
    assert [str(move) for move in comparison.moves] == ["6-0R", "0-0L"]
    assert claims(comparison)[0] == ("squares", 0)
    assert ids(comparison)[1:3] == ["custom.double-waits", "idea.squares"]


def test_the_best_move_has_its_say_before_the_other():
    comparison = explained("only-their-fact")
    moves = [each.gaps["move"] for each in comparison.sentences if ".idea." in each.id]
    assert moves[0] == str(comparison.moves[0].tile)


@pytest.mark.parametrize(
    "rule", ["", "block winner: hand", "block winner: next hand", "teams: no", "names: A, B, C, D"]
)
def test_a_block_is_counted_by_the_tables_own_rule(rule):
    record = CLOSING.replace("start score: 72 12", f"round: 2\n{rule}")
    advice = advisor.analyse(record, "novice")
    check_wording(*count_lines(Prospect(advice, advice.find("6-3L"))))


def test_a_block_is_counted_whichever_moves_are_compared():
    comparison = explained(CLOSING)
    assert claims(comparison) == [("closes", None)]
    count = Facts(comparison.advice.position, comparison.moves[0]).count
    assert (count.left, count.own, count.partners_limit) == (44, 5, 16)
    assert all(id.startswith("count.") for id in ids(comparison)[2:])
    check_wording(*comparison.sentences)


def test_where_hands_are_counted_nothing_is_said_in_points():
    comparison = explained(RECORDS["partners-lead"].replace("puerto-rico", "jamaican"))
    told = " ".join(comparison.sentences)
    assert "points" not in told and says(told, "reasons.verdict.hand")
    chance = f"{comparison.moves[0].endings.won:.0%}"
    assert say("advice.value.hand", chance=chance) in str(comparison.advice)


def record_of(hand, leader, plays, rules="block"):
    return f"rules: {rules}\nround: 2\nhand: {hand}\nleader: {leader}\nplays: {plays}"


def claims_in(record, move, other):
    """Those without a like one for the other move, the largest first. Novice reads no plays."""
    advice = advisor.analyse(record, "novice")
    found = table_claims(Prospect(advice, advice.find(move)), Prospect(advice, advice.find(other)))
    return sorted((claim for claim in found if claim.mirror < 0.8), key=lambda claim: -claim.worth)


def ideas_in(hand, leader, plays, move, other):
    found = claims_in(record_of(hand, leader, plays), move, other)
    return [(claim.idea, claim.number) for claim in found]


def test_of_two_suits_of_one_length_only_that_with_the_double_is_claimed():
    deal = "6-4 4-4 4-2 3-0 2-0 1-1 1-0", "right", "5-2"
    assert ("own double", 4) in ideas_in(*deal, "4-2R", "2-0R")
    assert 0 not in {number for _, number in ideas_in(*deal, "2-0R", "4-2R")}


def test_what_is_as_true_of_the_other_move_is_not_claimed():
    deal = "6-4 6-6 5-3 5-2 4-1 1-1 3-3", "right", "4-4"
    assert not {"way out", "own double"} & {idea for idea, _ in ideas_in(*deal, "4-1L", "6-4L")}


def test_leaving_ones_long_suit_alone_is_control():
    deal = "5-4 5-0 4-4 4-0 2-1 0-0 3-0", "left", "3-3 4-3L 4-1L 3-0R 6-1L 6-4L 2-0R"
    assert ("controls", 4) in ideas_in(*deal, "2-1R", "4-4L")


def test_no_seat_is_feared_to_hold_tiles_that_its_passes_rule_out():
    feared = [(each.seats, each.number) for each in claims_in(RECORDS["ruled-out"], "4-4R", "5-4R")]
    assert feared and (("top",), 5) not in feared


def test_of_two_doubles_the_one_with_less_support_goes():
    deal = "6-2 5-5 5-2 5-1 3-1 2-2 1-1", "bottom", "5-5 5-3L 4-3L 5-4L 5-2L 5-0R 4-0R 4-1R"
    assert ("harder double", None) in ideas_in(*deal, "2-2L", "1-1R")
    assert ("harder double", None) not in ideas_in(*deal, "1-1R", "2-2L")


def test_a_number_that_the_mover_holds_most_of_is_not_the_partners():
    plays = "6-6 6-5L 6-1R 5-5L 5-1L 3-1L 3-0L 2-0L 2-2L 6-2L 6-0L 2-1R pass 0-0L 1-0L"
    found = ideas_in("5-5 5-4 5-3 5-2 4-1 2-1 2-0", "left", plays, "5-2R", "4-1L")
    assert [idea for idea, number in found if number == 5] == ["controls"]


def test_the_opponents_lead_is_not_called_the_movers_suit():
    deal = "6-5 6-3 5-4 4-0 3-3 2-2 2-0", "left", "6-6 6-2L 3-2L"
    assert ("own suit", 6) not in ideas_in(*deal, "3-3L", "6-5R")


def test_of_two_doubles_that_need_an_end_the_heavier_is_served():
    deal = "6-2 5-5 5-4 5-0 4-4 4-0 2-2", "left", "0-0 2-0L 3-2L"
    assert ideas_in(*deal, "5-0R", "4-0R") == [("heavier room", 4)]
    assert not {"own double", "heavier room"} & {
        idea for idea, _ in ideas_in(*deal, "4-0R", "5-0R")
    }


TWO_DOUBLES = record_of(
    "6-0 5-5 5-1 4-0 3-3 2-0 1-1",
    "right",
    "6-6 6-0L 6-1R 3-1R 0-0L 3-3R 3-0L 3-2L 2-2L 2-0L 4-3R 4-4R 1-0L",
)


def test_a_heavy_double_counts_for_more_than_a_number_opened_once():
    first = claims_in(TWO_DOUBLES, "5-1L", "1-1L")[0]
    assert (first.idea, first.number) == ("way out", 5)


def test_a_cause_that_a_level_move_does_without_is_not_given_for_both():
    """Both 6s are level, and only one of them makes room for the double."""
    record = record_of("6-1 6-0 5-2 4-2 4-0 3-1 0-0", "top", "6-6 6-2L")
    told = ids(explained(record, "6-0R", "4-2L"))
    assert ("idea.way-out.you", "verdict.same-aim") not in pairwise(told)


ONE_TILE_LEFT = record_of(
    "6-3 5-2 5-1 4-1 3-3 1-1 1-0",
    "right",
    "6-6 6-3L 3-2L 4-2L 6-5R 5-1R 6-4L 6-1L 3-1L 3-3L pass 4-3L 5-4L 5-2L 6-2L 2-1R 2-0R 1-0R\n"
    "  6-0L 0-0L 3-0L",
)


def test_where_the_winner_is_the_same_only_the_pips_are_given():
    assert ids(explained(ONE_TILE_LEFT))[-2:] == ["idea.same-winner", "idea.heavy"]


def test_a_tile_that_the_passes_place_is_named_and_a_fixed_result_has_no_aims():
    plays = "6-6 6-5L 6-3R 5-3R 5-2L 5-1R 2-1R 4-2L 4-3L pass 3-0L 6-2R 2-0L 6-0R 0-0R 3-2L 3-3L"
    plays += " 5-0R 3-1L 6-1L pass 5-4R 4-0R pass 1-0R"
    comparison = explained(record_of("6-5 5-1 6-0 5-0 5-4 4-1 1-1", "left", plays, "jamaican"))
    assert ids(comparison)[1:] == ["idea.last-tile", "idea.either-exit.named", "sure.line"]
    assert [str(comparison.sentences[1].gaps[gap]) for gap in ("who", "tile")] == ["Right", "6-4"]


def test_in_a_lost_round_the_partners_tile_that_may_be_saved_is_named():
    plays = "4-4 5-4L 5-3L 4-3L 4-1L 3-1L 3-2L 2-2L 4-2L pass pass 4-0L 5-0L 5-5L 5-1L 1-0L 6-4R"
    plays += " 6-6R 6-2R 6-0L pass 6-5L 2-0R 5-2L pass 0-0R"
    comparison = explained(record_of("5-3 3-2 5-1 6-2 2-0 3-0 2-1", "top", plays, "dominican"))
    assert ids(comparison)[-2:] == ["idea.either-loses", "idea.saves-pips.you"]
    assert str(comparison.sentences[-1].gaps["tile"]) == "3-3"


def test_a_pass_that_only_the_count_of_tiles_proves_is_certain():
    plays = "5-5 5-2L 2-1L 5-1R pass 4-1L 5-4L 6-1R 6-5R pass 5-3L 3-3L 5-0R 3-2L 6-0R 6-3R 6-2L"
    hand = "5-1 6-1 3-3 6-3 4-3 3-0 1-0"
    assert ("must pass", None) in ideas_in(hand, "left", f"{plays} 6-6L 6-4L", "4-3L", "3-0R")


def test_a_square_says_whose_number_it_is():
    deal = "6-6 6-0 5-1 4-3 4-2 3-0 1-0", "top", "5-5 5-4L 4-3L 5-2R 5-3L 2-1R"
    assert ideas_in(*deal, "5-1R", "1-0R")[0] == ("square on lead", 5)


def test_no_guard_is_claimed_where_each_move_lets_in_as_much():
    plays = "6-6 pass 6-0L 6-5R 5-0L 5-5L"
    record = record_of("6-4 6-2 6-0 4-0 3-3 3-0 2-0", "top", plays, "znif")
    for moves in (("6-2U", "6-4U"), ("6-4U", "6-2U")):
        assert "deny" not in {claim.kind for claim in claims_in(record, *moves)}


def test_a_certain_win_has_its_line():
    plays = "3-3 3-1L 6-3R 6-5R 5-0R 3-0R 4-1L 5-4L 3-2R 5-1L 6-2R 6-0R 0-0R 2-1L 2-0L pass 1-0L"
    plays += " 6-1L 6-4L pass 4-2L pass"
    comparison = explained(record_of("6-4 6-3 6-2 4-1 4-0 2-2 2-0", "top", plays))
    assert ids(comparison)[-2] == "sure.line" and comparison.sentences[-2].endswith("You 4-0R.")


def test_the_banner_gives_no_reason_that_was_not_measured():
    advice = advisor.analyse(TWO_DOUBLES, "beginner", rollouts=8)
    comparison = advisor.explain(advice, "5-1L", "1-1L")
    assert own_line(comparison) and not comparison.reasons and not main_reason_line(comparison)


def test_the_headline_and_the_explanation_agree_on_what_is_level():
    advice = explained("partners-lead").advice
    assert is_contested(advice) == advisor.explain(advice, *advice.moves[:2]).is_even
    assert advice.is_even(Gap(0.2, 0), "points") and not advice.is_even(Gap(0.3, 0), "points")


def test_a_bonus_is_named_where_both_moves_win_the_round():
    told = ids(advisor.explain(advisor.analyse(advisor.sample("dominican-all-pass"), "champion")))
    assert "idea.either-exit.you" in told
    assert any(each.startswith("idea.all-pass") for each in told)


TO_THE_TARGET = """
rules: muggins
round: 7
start score: 185 180
hand: 6-4 6-2 4-4 4-1 4-0 3-3 2-1
leader: top
plays: 3-2 3-3L 2-2R 6-2R 6-3R draw=6-0 draw=5-1 draw=1-1 draw=6-5 draw=5-4
  draw=5-5 draw=5-0 draw=5-2 draw=0-0 draw=6-6 draw=6-1 draw=3-1 3-1R 1-0R
  6-0R 3-0L 0-0L 2-0L 2-1L pass 1-1L pass 6-1L pass
"""


def test_a_round_won_by_reaching_the_target_is_not_credited_to_going_out():
    advice = advisor.analyse(TO_THE_TARGET, "champion", rank="win", rollouts=400)
    told = ids(advisor.explain(advice, "6-4L", "6-6L"))
    assert len(told) > 1
    assert not any(each.startswith("idea.exit") for each in told)


def test_a_suit_that_the_other_move_has_too_is_not_the_reason():
    comparison = explained(record_of("6-4 6-1 5-4 5-1 4-1 4-0 1-0", "right", "6-6"), "6-4L", "6-1L")
    mirrored = [c for c in comparison.coach.claims(*comparison.in_order) if c.mirror > 0.8]
    assert mirrored and not {*mirrored} & {*comparison.case}


def test_a_forced_lead_counts_for_less_than_a_chosen_one():
    record = record_of("6-4 5-2 4-1 3-1 2-1 2-0 1-0", "top", "6-6 6-2L")
    chosen, forced = (
        next(claim for claim in claims_in(each, "5-2L", "6-4R") if claim.idea == "partner's lead")
        for each in (record, record.replace("round: 2", "round: 1"))
    )
    assert forced.worth < chosen.worth / 2


def test_an_end_that_the_unseen_tiles_cannot_cover_is_a_sure_place():
    found = [
        (c.idea, c.number) for c in claims_in(advisor.sample("tempting-score"), "4-3U", "4-3L")
    ]
    assert ("sure end", 4) in found


def played(rules, hand, leader, plays):
    return explained(f"rules: {rules}\nhand: {hand}\nleader: {leader}\nplays: {plays}")


def test_a_level_move_that_scores_less_is_not_said_to_score_the_same():
    plays = "1-1 2-1L 2-0L 5-1R 5-2R 2-2R 6-1U"
    comparison = played("znif", "6-4 5-3 5-1 5-0 4-3 3-2 1-0", "left", plays)
    assert [move.points for move in (comparison.moves[0], *comparison.level_moves)] == [3, 2]
    assert "idea.scores-now" in ids(comparison) and "verdict.same-aim" not in ids(comparison)


def test_the_only_answer_to_a_number_that_the_partner_lacks_is_kept():
    plays = "5-5 5-1L 2-1L 6-5R 6-2R pass 2-2L 3-2L 5-3L pass 2-0R"
    comparison = played("dominican", "6-5 6-4 6-3 6-0 5-4 4-0 3-2", "right", plays)
    assert "idea.only-answer.you" in ids(comparison)


def test_the_bonus_for_making_all_pass_comes_first_where_it_makes_the_gap():
    plays = "4-4 5-4L 5-1L 6-1L 6-4L 4-2L 3-2L 5-3L 6-5L pass 6-6L 6-2L 2-0L pass 4-0L pass 4-3L"
    plays += " 3-1L 1-0L 5-0L 4-1R"
    comparison = played("dominican", "5-5 5-4 5-2 4-2 3-1 2-1 1-1", "left", plays)
    assert claims(comparison)[0] == ("all pass", None)


def test_a_square_is_no_reason_where_the_rival_squares_as_well():
    plays = "6-3 3-0R 6-2L 2-0L pass 0-0L 4-0L 4-4L 4-3L 3-3L 3-1L 1-1L 2-1L 1-0R 2-2L 4-2L 6-4L"
    comparison = played("dominican", "6-6 6-5 5-2 4-4 4-2 2-0 1-1", "right", plays + " 4-1R 5-4R")
    assert all(Facts(comparison.advice.position, move).squares for move in comparison.moves)
    assert "idea.own-square.you" not in ids(comparison)


def test_the_best_move_is_not_credited_with_what_the_worse_one_does_too():
    plays = "5-5 5-1L 5-2R 6-1L 6-3L 4-3L"
    comparison = played("puerto-rico", "6-6 6-4 5-3 5-2 4-1 3-1 2-1", "top", plays)
    assert [move.leaves for move in comparison.moves] == [1, 1] and comparison.level_moves
    assert "idea.own-suit.you" not in ids(comparison)


def test_a_safe_play_wins_the_hand_where_hands_are_counted():
    plays = "6-6 6-2L 6-4R 4-4R 4-3R 3-0R 2-0R 5-2L 5-5L 4-2R 5-4R 5-1L 6-1L 5-0R 6-3L 3-3L 6-0R"
    plays += " 3-1L 2-1L pass 6-5R pass"
    comparison = played("brazilian\nround: 1", "6-4 6-3 5-4 3-2 2-2 2-1 2-0", "top", plays)
    assert "sure.safe-hand" in ids(comparison)


def test_a_count_says_where_the_plays_make_a_hand_heavier_than_an_average_one():
    plays = "1-1 6-1L 6-6L 6-2L 5-1R 5-5R 2-2L 5-0R 5-2L 6-5L 6-3L 4-0R 5-4R 3-2L 2-0L 5-3R 3-3R"
    plays += " 4-3R 6-4R 0-0L pass"
    comparison = played("block\nround: 2", "6-5 6-1 6-0 5-5 4-3 3-2 2-1", "right", plays)
    assert "count.read" in ids(comparison) and "count.expect" not in ids(comparison)


def test_no_block_is_counted_where_the_last_double_probably_goes_out():
    plays = "3-3 3-0L 5-0L 5-4L 6-4L 5-3R 6-1L 4-1L 6-5R 4-4L 4-3L 6-6R 6-3L pass 6-2L 4-2L 6-0R"
    plays += " 2-0R pass 3-2R pass pass 3-1R 4-0L 1-1R"
    comparison = played("dominican\nround: 2", "5-3 4-4 3-0 2-2 2-1 2-0 1-0", "left", plays)
    assert any(Facts(comparison.advice.position, move).count for move in comparison.advice.moves)
    assert not any(id.startswith("count.") for id in ids(comparison))


def test_no_loss_is_cut_early_in_a_round():
    comparison = played("znif", "6-2 6-0 5-5 4-0 3-3 2-2 0-0", "right", "6-4 6-0L 4-3R 3-1R 1-1R")
    assert comparison.moves[0].endings.they_go_out > 0.7
    assert "idea.cuts-loss" not in ids(comparison)


def test_a_bonus_that_is_denied_is_that_of_the_tile_named():
    plays = "0-0 4-0L 4-1L 1-1L 5-0R 1-0L 5-5R 5-3R 3-3R 6-3R 6-6R 6-0R pass 3-0L 4-3L pass 5-4L"
    plays += " pass 5-1L 3-1L pass pass 2-0R 5-2R 6-5R"
    record = record_of("6-4 6-3 6-2 4-4 4-0 3-0 1-0", "right", plays, "brazilian\nseat: top")
    advice = advisor.analyse(record, "champion")
    facts, other = (Prospect(advice, advice.find(move)) for move in ("6-4R", "6-2R"))
    (claim,) = (each for each in table_claims(facts, other) if each.idea == "denies bonus")
    said = claim_text(advice, facts.move, other.move, claim)
    assert sorted(other.scorers.values()) == [1, 2]
    assert said.gaps["reply"] == other.scorers[said.gaps["tile"]]
