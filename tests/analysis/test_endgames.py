"""Solving and enumerating small endings, and their proofs, against plain searches."""

import json
import random
from dataclasses import replace
from functools import cache
from itertools import combinations, islice

import numpy as np
import pytest

import advisor
from advisor.analysis.engine import choose_move
from advisor.analysis.levels import LEVELS
from advisor.analysis.review.hindsight import judge_face_up
from advisor.analysis.simulation import opposition, solving
from advisor.analysis.simulation.match_equity import chance_between_rounds
from advisor.game.tiles import mask_of
from advisor.views.words.advice import method_line
from tests.analysis.explanation.records import RECORDS
from tests.random_play import random_rules, states_of
from tests.reference.search import after, clone, is_sure, minimax
from tests.reference.sentences import wins
from tests.scenes import reference_of, rollouts_of

KNOWN = advisor.parse(RECORDS["known-endgame"])
DRAWS_LEFT = """
rules: all-fives
round: 5
start score: 40 130
hand: 6-1 6-0 5-1 4-1 3-2 2-1 1-0
leader: top
plays: 5-5 5-1L 5-0R 1-0R draw draw draw 5-4U 4-1U draw draw draw 6-5D 2-1L
  6-2L 6-0L 6-6D
"""


def champion(position, **options):
    return advisor.analyse(position, "champion", threads=1, **options)


def own_view(match):
    return match.position(match.round.turn)


def late_choices(rules, seeds, most_tiles):
    for seed in seeds:
        for match in states_of(rules, seed):
            is_late = sum(match.round.table.sizes) <= most_tiles and not match.round.draws_remain
            if is_late and match.round.turn and len(own_view(match).legal_moves()) > 1:
                yield match


def two_player_rules(seed):
    settings = random_rules(random.Random(seed)).to_dict()
    changes = {"players": 2, "teams": False, "keep": 0, "hand size": 9, "draw limit": "none"}
    if settings["drawing"] == "none":  # the tiles not dealt would stay hidden
        changes["drawing"] = "when stuck"
    if settings["target"] == 10 and settings["unit"] == "pips":  # no round would get to its end
        changes["target"] = 60
    return advisor.Rules.preset(**settings | changes)


def plain_move(round_, move):
    places = move.arms or (move.matches,)
    return next(m for m in round_.moves() if m.tile == move.tile and places[0] in m.places)


def lead_in(score, side):
    return score[side] - score[1 - side]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_solved_values_are_those_of_plain_minimax(seed):
    rules, checked = two_player_rules(seed), 0
    for match in islice(late_choices(rules, range(60), 9), 5):
        advice, (round_, _) = champion(own_view(match)), reference_of(match)
        seat, side = round_.turn, round_.side(round_.turn)

        def chance(end, seat=seat):
            return chance_between_rounds(rules, True, end.score, end.next_leader, seat)

        assert (advice.method, advice.exact) == ("solved", True)
        for move in advice.moves:
            then = after(round_, plain_move(round_, move))
            lead = minimax(then, side, lambda end, side=side: lead_in(end.score, side))
            assert move.expected == lead - lead_in(round_.score, side) == sum(move.parts)
            assert move.win == pytest.approx(minimax(then, side, chance), abs=1e-9)
            checked += 1
    assert checked > 5


@pytest.mark.parametrize("seed", range(4))
def test_face_up_values_and_lines_are_those_of_plain_minimax(seed):
    settings = random_rules(random.Random(seed)).to_dict() | {"removed": "none"}
    rules = advisor.Rules.preset(**settings | {"players": 4, "teams": True, "hand size": 7})
    matches = list(islice(late_choices(rules, range(40), 12), 6))
    for match in matches:
        position, (round_, _) = own_view(match), reference_of(match)
        position = replace(position, shown={seat: match.held(seat) for seat in position.lacks})
        side, moves = round_.side(round_.turn), position.legal_moves()
        view = judge_face_up(position, moves[-1], LEVELS["legend"], 0, 1)
        for move in moves:
            then = after(round_, plain_move(round_, move))
            lead = minimax(then, side, lambda end, side=side: lead_in(end.score, side))
            assert view.values[str(move)] == lead - lead_in(round_.score, side)
        for line, name in zip(view.lines, (view.best, view.played), strict=False):
            end = advisor.parse(line.position.to_text())
            assert line.plays[0] == name
            assert lead_in(end.score, side) - lead_in(position.score, side) == view.values[name]
    assert len(matches) == 6


def fits_the_passes(match, seat, hand):
    """Whether the seat, holding this now, could have passed where it did. Nobody draws."""
    for before, action in reversed(match.round.steps):
        if before.turn == seat:
            if action.kind == "pass" and before.moves(mask_of(hand)):
                return False
            hand = [*hand, action.tile] if action.tile else hand
    return True


def deals_seen_by(match, seat):
    """How many ways the other three hands can lie, by trying them all."""
    first, second, third = (other for other in match.rules.seats if other != seat)
    hands = {each: match.position(each).hand for each in (first, second, third)}
    unseen = {tile for hand in hands.values() for tile in hand}
    return sum(
        all(map(fits_the_passes, [match] * 3, hands, (one, two, unseen - {*one, *two})))
        for one in combinations(unseen, len(hands[first]))
        for two in combinations(unseen - {*one}, len(hands[second]))
    )


def test_four_players_are_solved_only_if_every_seat_can_place_every_tile():
    rules, found = advisor.Rules.preset(first_lead="any"), {True: 0, False: 0}
    for match in late_choices(rules, range(2000), 7):
        if deals_seen_by(match, match.round.turn) == 1:
            all_know = all(deals_seen_by(match, seat) == 1 for seat in rules.seats)
            assert (champion(own_view(match), rollouts=20).method == "solved") == all_know
            found[all_know] += 1
        if min(found.values()) >= 1 and max(found.values()) >= 4:
            break


def test_what_only_the_user_has_seen_solves_nothing():
    matches = late_choices(advisor.Rules.preset("muggins"), range(2000), 12)
    match = next(
        each
        for each in matches
        if each.round.turn == "bottom" and advisor.analyse(own_view(each), "novice").deals > 1
        if each.position("top").deals > 1
    )
    position = own_view(match)
    shown = position.with_shown({seat: match.held(seat) for seat in position.lacks})
    advice = champion(shown)
    assert advice.deals == 1
    assert advice.method == "enumerated"
    assert not advisor.explain(advice).proof.best_play


def test_a_known_ending_is_solved_though_its_draws_have_many_orders():
    advice = champion(KNOWN)
    assert (KNOWN.dealer.total, advice.deals) == (66, 1)
    assert [(move.move, move.expected) for move in advice.moves] == [("1-0L", 15), ("5-5R", 0)]
    assert str(choose_move(KNOWN, LEVELS["champion"], 0, 1)) == "1-0L"
    assert "solved" in method_line(advice)
    assert advisor.analyse(KNOWN, "legend").method == "sampled"
    assert advisor.explain(advisor.analyse(KNOWN, "legend")).proof is None


def test_a_weak_style_that_is_set_is_played_against_and_the_proof_stays_best_play():
    assert champion(KNOWN, styles={"top": "skilled"}).method == "solved"
    advice = champion(KNOWN, styles={"top": "greedy"})
    assert (advice.method, advice.best.move) == ("enumerated", "5-5R")
    proof = advisor.explain(advice).proof
    assert proof.best_play and proof.differs
    assert [result.points.mean for result in proof.cases[0].results] == [0, 15]


def test_a_search_that_is_too_long_gives_way_to_rollouts(monkeypatch):
    monkeypatch.setattr(solving, "MOST_NODES", 3)
    assert champion(KNOWN).method == "enumerated"


def test_every_deal_is_used_though_a_style_is_in_doubt(monkeypatch):
    monkeypatch.setattr(opposition, "_DOUBT", 0.7)  # Right and Top are nearly in doubt as it is
    advice = champion(RECORDS["plays-more-than-holds"])
    assert any(style.is_simulated for style in advice.styles)
    assert (advice.method, advice.deals, advice.exact) == ("enumerated", 210, False)
    traces = advisor.explain(advice).traces[0]
    for tile, chances in advice.holdings.items():
        assert traces.mean(traces.holds("left", tile.mask)) == pytest.approx(chances["left"])


@pytest.mark.parametrize("game", ["znif", "all-fives"])
def test_the_error_of_an_enumeration_is_that_of_what_is_left_to_chance(game):
    position = advisor.parse(RECORDS["plays-more-than-holds"]).with_styles("others random")
    if game == "all-fives":
        position = advisor.parse(DRAWS_LEFT)
    runs = [champion(position, seed=seed, rollouts=500) for seed in range(20)]
    moves = [run.find(runs[0].best) for run in runs]
    assert {run.method for run in runs} == {"enumerated"}
    spread = np.std([move.expected for move in moves], ddof=1)
    assert 0.6 < spread / np.mean([move.stderr for move in moves]) < 1.6


@cache
def proved(game):
    found = []
    for match in islice(late_choices(advisor.Rules.preset(game), range(2000), 9), 10):
        comparison = advisor.explain(champion(own_view(match), rollouts=50, read_plays=False))
        found += [(match, comparison)] if comparison.advice.deals <= 500 else []
    return found


def is_met(condition, hands):
    held = [
        tile == condition.tile if condition.tile else condition.number in tile
        for tile in hands[condition.seat]
    ]
    return any(held) == condition.holds


@pytest.mark.slow
@pytest.mark.parametrize("game", ["znif", "muggins", "all-fives"])
def test_each_row_of_a_proof_can_be_checked(game):
    for match, comparison in proved(game):
        proof, (round_, _) = comparison.proof, reference_of(match)
        side, data = round_.side(round_.turn), json.loads(json.dumps(comparison.to_dict()))
        assert sum(case.deals for case in proof.cases) == comparison.advice.deals
        assert len(data["proof"]["cases"]) == len(proof.cases)
        for index, (move, traces) in enumerate(
            zip(comparison.moves, comparison.traces, strict=True)
        ):
            rollouts = rollouts_of(round_, traces)
            for case in proof.cases:
                own = [
                    r for r in rollouts if all(is_met(c, r.start.hands) for c in case.conditions)
                ]
                results = [lead_in(r.end.settle().score, side) for r in own]
                results = np.subtract(results, lead_in(round_.score, side))
                weights, result = [each.weight for each in own], case.results[index]
                assert (len(own), sum(weights)) == pytest.approx((case.deals, case.chance))
                mean = np.average(results, weights=weights)
                assert result.points == pytest.approx((mean, min(results), max(results)))
                end = advisor.parse(result.line.to_dict()["record"])
                assert result.line.points == lead_in(end.score, side) - lead_in(round_.score, side)
                assert all(is_met(c, result.line.hands_after(0)) for c in case.conditions)
            mean = sum(case.chance * case.results[index].points.mean for case in proof.cases)
            assert mean == pytest.approx(move.expected)


def test_a_sure_win_is_one_against_any_play_with_no_peeking():
    found = set()
    for match, comparison in proved("znif") + proved("muggins"):
        round_, _ = reference_of(match)
        for traces, prize in zip(comparison.traces, comparison.proof.sure, strict=True):
            deals = [clone(each.start) for each in rollouts_of(round_, traces)]
            rounds = [after(each, plain_move(each, traces.move)) for each in deals]
            is_won = is_sure(rounds, round_.turn, lambda end, r=round_: wins(r, end, "round"))
            assert is_won or prize != "round"
            found.add(prize)
    assert found >= {"round", None}
