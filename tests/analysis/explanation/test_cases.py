"""Worked cases: each explanation says what a strong player would."""

import re
from functools import cache

import pytest

import advisor
from advisor import Tile
from advisor.messages import say
from advisor.views.words.advice import headline
from tests.analysis.explanation.records import RECORDS
from tests.wording import says


@cache
def advice_on(name, rank="points"):
    rollouts = (
        12_000 if name in ("one-tile", "tempting-score") else None
    )  # some of their reasons are close
    position = RECORDS.get(name) or advisor.sample(name)
    return advisor.analyse(position, "champion", rank=rank, rollouts=rollouts)


def told(name, *moves, rank="points"):
    comparison = advisor.explain(advice_on(name, rank), *moves)
    return comparison, " ".join(comparison.sentences)


def ideas(comparison):
    return [reason.claim.idea for reason in comparison.reasons]


def test_the_last_threes_can_wait_and_the_double_cannot():
    comparison, text = told("last-threes", "0-0D", "6-3L")
    assert ideas(comparison) == ["sheds double"]
    assert says(text, "reasons.idea.both-last.you", suit="3s")


def test_the_plays_that_put_a_tile_with_left_are_named():
    comparison, text = told("reading-the-plays")
    assert (ideas(comparison)[0], comparison.reasons[0].tiles) == ("feared", (Tile(6, 6),))
    assert comparison.reasons[0].other_chance > 0.9 and says(text, "reasons.idea.allows")
    assert "hunch" not in text
    text = " ".join(comparison.notes)
    assert says(text, "advice.belief.sure", who="Left", tile="6-6")
    assert any(
        says(text, f"advice.clue.{took}", who="Right", could=5, play=16)
        for took in ("less", "none")
    )
    assert say("advice.clue.rest") in text
    assert "play 11" not in text
    assert any("heuristic prefers 4-4" in n for n in comparison.notes)


def test_a_block_is_called_one():
    comparison, text = told("block", "6-1D", "6-1L")
    assert comparison.reasons[0].kind == "block"
    assert ideas(comparison)[0] == "closes"
    for words in ("leaves out 1-1", "94% of deals", "you hold 7"):
        assert words in text
    assert any(
        says(n, "reasons.note.passed-up", holds="100%", scores="0%") for n in comparison.notes
    )
    factor = say("factors.usual.BlkVal.name")
    assert any(
        says(n, "reasons.note.misjudged", factor=factor, chance="0%") for n in comparison.notes
    )


@pytest.mark.slow
def test_the_tempting_score_is_the_move_to_compare_with():
    comparison, text = told("tempting-score")
    assert text.startswith("4-3 on the 3 (up) is ")
    assert "better than 4-3 on the 4-4 (left)" in text
    assert [(c.idea, c.number) for c in comparison.case] == [("no score", None), ("sure end", 4)]
    assert says(text, "reasons.custom.scores-now", move="4-3 on the 4-4", points=2)
    assert (comparison.hinge.seat, comparison.hinge.tile) == ("right", Tile(6, 4))
    assert comparison.reasons[0].text in " ".join(str(advice_on("tempting-score")).split())


def test_a_tile_that_reverses_the_verdict_gets_a_warning():
    comparison, text = told("one-tile", "6-0D", "3-1U")
    hinge = comparison.hinge
    assert (hinge.seat, hinge.tile, hinge.reverses) == ("left", Tile(6, 2), True)
    assert hinge.gap_else < 0 < comparison.gap < hinge.gap_if
    assert "Careful, 6-2" in " ".join(comparison.notes) and "Careful" not in text
    lacking = advisor.analyse(RECORDS["one-tile"], "champion", suppose="left lacks 6-2")
    given = advisor.explain(lacking, "6-0D", "3-1U")
    assert abs(given.gap - hinge.gap_else) < 3 * (given.gap_stderr + hinge.points.not_held.stderr)


def test_ranked_by_the_match_it_opens_with_the_match():
    comparison, _ = told("finish-near-51", rank="win")
    assert [str(move) for move in comparison.moves] == ["3-0L", "3-0U"]
    assert says(comparison.sentences[0], "reasons.verdict.match", better="3-0 on the 3-3 (left)")
    assert comparison.reasons[0].kind == "match"
    assert comparison.gap < 0 < comparison.to_dict()["win_gap"]


def test_a_guard_is_never_told_without_its_mirror_image():
    comparison, _ = told("mirror-reasons", "4-0L", "5-4L")
    (guard,) = (each for each in comparison.sentences if each.id.startswith("reasons.idea."))
    assert Tile(6, 5) in comparison.main_reason.tiles and "6-0" in guard


def test_a_lead_is_backed_by_its_suit_and_without_it_the_gap_goes():
    comparison, text = told("lead-with-support", "0-0", "1-0")
    assert comparison.reasons[0].kind == "suit"
    assert "three blanks" in text and "sheds double" not in ideas(comparison)
    bare = RECORDS["lead-with-support"].replace("4-0", "4-2").replace("3-0", "5-3")
    without = advisor.explain(advisor.analyse(bare, "champion"), "0-0", "1-0")
    assert without.gap < comparison.gap / 2


def test_near_the_target_the_match_is_the_first_reason():
    assert told("needs-one-point", rank="win")[0].main_reason.kind == "match"


def test_a_certain_block_is_the_only_reason_and_its_deals_are_shown():
    comparison, text = told("certain-block")
    assert [reason.kind for reason in comparison.reasons] == ["block"]
    assert says(text, "reasons.count.chance", chance="100%")
    rows = [line.split() for line in str(comparison).splitlines() if " has 4-4 " in line]
    left, top = (f"{case.chance:.0%}" for case in comparison.proof.cases)
    assert [" ".join(row) for row in rows] == [
        f"Left has 4-4 2 {left} +8 +3",
        f"Top has 4-4 1 {top} +8 +6",
    ]


def test_twelve_deals_are_exact_with_one_result_in_each_case():
    comparison, _ = told("twelve-deals")
    assert comparison.advice.exact
    assert says(comparison.sentences[0], "reasons.verdict.same")
    assert "level with" in headline(comparison.advice)
    spans = [result.points for case in comparison.proof.cases for result in case.results]
    assert all(span.least == span.most for span in spans)
    assert sum(case.deals for case in comparison.proof.cases) == 12


def test_an_end_that_was_open_is_not_opened_and_a_factor_that_is_off_says_so():
    comparison, text = told("already-open", "6-3L")
    assert "opens" not in text
    assert says(str(comparison.advice), "factors.off.endgame", name="Risk of a reply", points=41)
    assert says(comparison._repr_html_(), "factors.off.endgame", points=41)
    assert "off for" not in str(advice_on("tempting-score"))


def test_a_tile_that_has_yet_to_be_drawn_is_not_called_the_movers():
    advice = advisor.analyse(RECORDS["still-to-draw"], "champion", rollouts=400, rank="win")
    reasons = advisor.explain(advice, "6-3D", "6-3L").reasons
    own = {tile for reason in reasons if reason.kind == "score" for tile in reason.tiles}
    assert own <= {*advice.position.hand}


def test_a_solved_ending_shows_both_lines():
    comparison, text = told("known-endgame")
    assert says(text, "reasons.verdict.best-play", points="15.0", worse="5-5 on the 5 (right)")
    (case,) = comparison.to_dict()["proof"]["cases"]
    assert [result["line"]["plays"][:2] for result in case["results"]] == [
        ["1-0L", "5-2R"],
        ["5-5R", "6-0L"],
    ]
    for shown in (str(comparison), re.sub("<.*?>", "", comparison._repr_html_())):
        assert "You 5-5R +10, Top 6-0L" in shown


@pytest.mark.parametrize("name", [*RECORDS, "block", "reading-the-plays", "tempting-score"])
def test_an_explanation_fits_on_a_screen(name):
    assert len(str(told(name)[0]).splitlines()) <= 24


def test_the_worse_move_may_be_named_first():
    forward, backward = told("block", "6-1D", "6-1L")[0], told("block", "6-1L", "6-1D")[0]
    assert backward.sentences == forward.sentences
    assert (backward.gap, backward.hinge.gap_if) == (-forward.gap, -forward.hinge.gap_if)


def test_which_moves_are_compared():
    advice = advice_on("reading-the-plays")
    best, favourite = advice.best, advice.best_by("heuristic")
    assert advisor.explain(advice).moves == advisor.explain(advice, best).moves == (best, favourite)
    last = advice.moves[-1]
    assert advisor.explain(advice, last.move).moves == (best, last)
    lead = advice_on("opening-lead")
    assert advisor.explain(lead).moves == lead.moves[:2]
    with pytest.raises(advisor.AdvisorError) as caught:
        advisor.explain(advice, best, best)
    assert caught.value.id == "reasons.same-move"
    with pytest.raises(advisor.AdvisorError, match="draw"):
        advisor.explain(advice_on("all-fives-must-draw"))


def test_novice_explains_by_its_factors():
    comparison = advisor.explain(advisor.analyse(advisor.sample("tempting-score"), "novice"))
    (verdict,) = comparison.sentences
    assert all(f" {move.heuristic:.0f}" in verdict for move in comparison.moves)
    data = comparison.to_dict()
    assert (data["gap"], data["hinge"]) == (None, None)
    assert data["ledger"] == data["reasons"] == data["lines"] == []
    with pytest.raises(advisor.AdvisorError) as caught:
        comparison.plot()
    assert caught.value.id == "commands.no-ledger"


def test_a_handful_of_deals_supports_no_sampled_claim():
    advice = advisor.analyse(advisor.sample("tempting-score"), rollouts=8)
    comparison = advisor.explain(advice, "4-3U", "4-3L")
    assert [reason.claim.event for reason in comparison.reasons] == ["scores now"]
    assert comparison.hinge is None


def test_the_scoring_replies_are_the_unseen_tiles_that_would_score():
    advice = advice_on("tempting-score")
    replies, after = advisor.explain(advice, "4-3L").replies[1], advice.position.play("4-3L")
    scoring = {}
    for action in after.possible_actions():
        points = after.play_action(action).score[1] - after.score[1]
        if points > scoring.get(action.tile, 0):
            scoring[action.tile] = points
    assert scoring
    assert {reply.tile: reply.points for reply in replies} == scoring
    assert all(reply.chance == advice.holdings[reply.tile]["left"] for reply in replies)
