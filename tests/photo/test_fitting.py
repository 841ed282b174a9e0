"""The rules correct the eyes, and what they cannot settle is marked."""

import numpy as np
import pytest

from advisor.game.tiles import Tile
from advisor.photo.fitting.chances import check_set
from advisor.photo.fitting.table import Doubt, fit, fit_hand
from advisor.photo.host import OtherSetError
from tests.photo.faces import SIZE, face, seen_from_a_seat, touching
from tools.scenes.arrangement import game_in_play

CHAIN = [face(6, 5, 0, 0), face(5, 4, 2, 0), face(4, 3, 4, 0)]
CROSS = [face(6, 5, -1.5, 0), face(5, 5, 0, 0, upright=True), face(5, 4, 1.5, 0)]


def written(row):
    return " ".join("{}-{}".format(*laid.halves) if laid else "?" for laid in row)


def doubts(table):
    return {str(seen.tile): seen.doubt for seen in table.sightings.values() if seen.doubt}


def hand(table):
    return " ".join(map(str, table.held))


@pytest.mark.parametrize("seed", range(24))
def test_a_legal_game_is_joined_as_it_was_laid(seed):
    laid = game_in_play(np.random.default_rng(seed), 1 + seed % 21, 2 + seed % 6)
    table = fit(seen_from_a_seat(laid), SIZE)
    chain = table.chain
    line, up, down = ([each.halves for each in row] for row in (chain.line, chain.up, chain.down))
    spinner = chain.spinner and chain.spinner.halves
    assert touching(line, up, down, spinner) == touching(
        laid.line, laid.up, laid.down, laid.spinner
    )
    for row in (line, [spinner, *up], [spinner, *down]):
        assert [a[1] for a in row[:-1] if a] == [b[0] for b in row[1:]]
    assert hand(table) == " ".join(str(Tile.of(*halves)) for halves in laid.hand)
    assert doubts(table) == {}


def test_a_neighbour_corrects_a_misread_half():
    table = fit([CHAIN[0], face({3: 0.8, 5: 0.2}, 4, 2, 0), face(4, 1, 4, 0)], SIZE)
    assert written(table.chain.line) == "6-5 5-4 4-1"
    assert doubts(table) == {"5-4": Doubt.CORRECTED}


def test_a_neighbour_settles_an_unclear_half_but_not_an_open_one():
    unclear = {5: 0.6, 3: 0.4}
    table = fit([face(6, unclear, 0, 0), face(5, 4, 2, 0), face(4, {1: 0.6, 0: 0.4}, 4, 0)], SIZE)
    assert doubts(table) == {"4-1": Doubt.UNCLEAR}


def test_a_clear_tile_that_does_not_match_is_kept_and_marked():
    table = fit([*CHAIN, face(2, 1, 6, 0), face(1, 0, 8, 0)], SIZE)
    assert written(table.chain.line) == "6-5 5-4 4-3 2-1 1-0"
    assert doubts(table) == {"4-3": Doubt.MISFIT, "2-1": Doubt.MISFIT}


def test_a_tile_that_was_not_found_leaves_a_gap():
    table = fit([*CHAIN, face(2, 1, 8, 0), face(1, 0, 10, 0)], SIZE)
    assert written(table.chain.line) == "6-5 5-4 4-3 ? 2-1 1-0"


def test_the_clearest_tile_of_the_hand_does_not_join_the_chain_across_a_gap():
    held = [face(1, 2, 0, 4, upright=True, odds=20), face(3, 0, 1.2, 4, upright=True)]
    table = fit([*held, *CROSS], SIZE)
    assert (hand(table), table.chain.down) == ("2-1 3-0", ())


def test_no_tile_is_there_twice():
    held = [face(6, {5: 0.7, 3: 0.3}, 0, 6, upright=True), face(1, 1, 1, 6, upright=True)]
    table = fit(CHAIN + held, SIZE)
    assert hand(table) == "6-3 1-1"
    assert doubts(table) == {"6-3": Doubt.CORRECTED}


def test_a_faint_face_counts_only_where_the_chain_wants_it():
    table = fit([*CHAIN, face(3, 0, 6, 0, odds=-0.5), face(2, 2, 2, 6, odds=-0.5)], SIZE)
    assert written(table.chain.line) == "6-5 5-4 4-3 3-0"
    assert (len(table.sightings), len(table.suspects)) == (4, 1)


@pytest.mark.parametrize("unlike", [{"size": 0.4}, {"colour": (30, 120, 40)}])
def test_a_face_unlike_the_set_is_no_tile(unlike):
    assert len(fit([*CHAIN, face(0, 0, 2, 6, odds=3)], SIZE).sightings) == 4
    assert len(fit([*CHAIN, face(0, 0, 2, 6, odds=3, **unlike)], SIZE).sightings) == 3


def test_a_third_neighbour_shows_the_spinner_and_two_doubles_leave_a_guess():
    line = [*CROSS, face(4, 4, 3, 0, upright=True), face(4, 1, 4.5, 0)]
    assert not fit(CROSS, SIZE).chain.is_spinner_guessed
    assert fit(line, SIZE).chain.is_spinner_guessed
    chain = fit([*line, face(2, 4, 3, -2, upright=True)], SIZE).chain
    assert (chain.spinner.halves, chain.is_spinner_guessed) == ((4, 4), False)
    assert (written(chain.up), written(chain.down)) == ("4-2", "")


def test_an_arm_that_the_rules_do_not_have_is_marked():
    faces = [face(1, 6, -3.5, 0), *CROSS, face(4, 0, 3.5, 0), face(5, 2, 0, 2, upright=True)]
    assert written(fit(faces, SIZE).chain.down) == "5-2"
    table = fit(faces, SIZE, "plain")
    assert written(table.chain.line) == "1-6 6-5 5-5 5-4 4-0"
    assert (doubts(table), table.hand) == ({"5-2": Doubt.BRANCH}, [])


def test_a_hand_whose_halves_match_is_no_chain():
    side_by_side = [face(6, n, n, 0, upright=True) for n in range(4)]
    standing = [face(n, n + 1, 2 * n, 0, stands=1.0) for n in range(4)]
    for faces in (side_by_side, standing):
        table = fit(faces, SIZE)
        assert (table.chain.line, len(table.hand)) == ((), 4)


def test_the_nearest_row_is_the_hand_and_the_rest_is_marked():
    rows = [face(n, m, n, y, upright=True) for m, y in ((0, -6), (2, 6)) for n in (1, 2)]
    table = fit(CHAIN + rows, SIZE)
    assert hand(table) == "2-1 2-2"
    assert doubts(table) == {"1-0": Doubt.APART, "2-0": Doubt.APART}


def test_a_tile_that_lies_against_the_chain_or_beside_a_standing_hand_is_not_in_it():
    standing = [face(n, 0, 2.2 * n, 4, stands=0.9) for n in range(3)]
    table = fit([*CHAIN, face(2, 2, 2.3, 1.1, stands=0.2), face(1, 1, 7, 4), *standing], SIZE)
    assert hand(table) == "0-0 1-0 2-0"
    assert doubts(table) == {"2-2": Doubt.APART, "1-1": Doubt.APART}


def test_a_lone_tile_is_the_lead_unless_it_stands():
    assert written(fit([face(6, 5, 0, 0)], SIZE).chain.line) == "6-5"
    assert hand(fit([face(6, 5, 0, 0, stands=0.9)], SIZE)) == "6-5"


def test_scattered_tiles_with_no_chain_are_the_hand():
    scattered = [face(6, 1, 0, 0), face(4, 2, 3, 1, upright=True), face(5, 0, 9, -3)]
    table = fit([*scattered, face(3, 3, 14, 5)], SIZE)
    assert (hand(table), doubts(table)) == ("6-1 4-2 5-0 3-3", {})


def test_a_stray_tile_does_not_join_a_clear_row():
    row = [face(n, 0, n, 6, upright=True) for n in range(3)]
    table = fit([*row, face(6, 5, 0, 0), face(4, 3, 9, 0)], SIZE)
    assert hand(table) == "0-0 1-0 2-0"
    assert doubts(table) == {"6-5": Doubt.APART, "4-3": Doubt.APART}


def test_a_half_with_more_than_six_pips_is_refused_if_it_is_clear_and_else_doubted():
    with pytest.raises(OtherSetError):
        check_set([*CHAIN, face(3, 6, 6, 0, more_than_six=0.999)])
    unsure = [*CHAIN, face(3, 6, 6, 0, more_than_six=0.5)]
    check_set(unsure)
    assert doubts(fit(unsure, SIZE)) == {"6-3": Doubt.UNCLEAR}
    check_set([*CHAIN, face(6, 6, 0, 9, odds=-1, more_than_six=1)])  # such as a dotted cloth


def test_far_more_than_28_tiles_are_refused():
    faces = [face(n % 7, n // 7, 3 * (n % 7), 2 * (n // 7)) for n in range(40)]
    check_set(faces[:30])
    with pytest.raises(OtherSetError):
        check_set(faces)


def test_a_tile_of_very_few_pixels_is_doubted_however_sure_the_reader_is():
    assert doubts(fit([face(6, 5, 0, 0, size=0.25)], SIZE)) == {"6-5": Doubt.UNCLEAR}
    assert doubts(fit([face(6, 5, 0, 0, size=0.4)], SIZE)) == {}


def test_the_edge_of_the_photograph_is_a_doubt():
    assert doubts(fit(CHAIN, (2202, 4000))) == {"4-3": Doubt.AT_EDGE}
    assert doubts(fit(CHAIN, (2185, 4000))) == {"4-3": Doubt.CUT_OFF}


def test_a_photograph_of_a_hand_takes_every_tile_that_is_not_elsewhere():
    assert hand(fit_hand(CHAIN, SIZE, set())) == "6-5 5-4 4-3"
    board = {Tile(6, 5), Tile(5, 4), Tile(4, 3), Tile(1, 1), Tile(6, 1)}
    held = [face(2, 0, 0, 6), face(1, {1: 0.7, 0: 0.3}, 3, 7), face(6, 1, 6, 6)]
    table = fit_hand(CHAIN + held, SIZE, board)
    assert hand(table) == "2-0 1-0"
    assert doubts(table) == {"1-0": Doubt.CORRECTED, "6-1": Doubt.ELSEWHERE}
