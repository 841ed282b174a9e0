"""What a record says beside its plays, and that it survives reading and writing."""

from dataclasses import replace

import pytest

import advisor
from advisor.editing.exchange import imported, shared_text
from advisor.editing.exercises.practice import new_match, played
from advisor.records import read, replay, write
from advisor.records.files import examine
from advisor.records.practice import match_of
from advisor.text.samples import sample_names, sample_text
from tests.wording import refused

HAND = "hand: 6-4 5-0 3-3 2-1 6-1 4-1 4-0\n"
OUT = "rules: all-fives\nhand size: 3\nhand: 6-5 4-3 2-1\nleader: me\nplays: 6-5 5-4 4-3 3-2 2-1\n"
DEAD = (
    "hand: 6-3 3-0 1-1 6-4 6-0 4-3 4-0\ndoubles: plain\ndirection: counter-clockwise\n"
    "leader: left\nplays: 5-6 6-4R 5-5L 5-0L 4-2R 6-0L 6-1L 3-2R 2-1L 6-3R 2-2L 6-6R 6-2L"
)
DEAD_PIPS = "\nshown: right 29 pips; top 17 pips; left 10 pips\n"


@pytest.mark.parametrize("name", sample_names())
def test_a_sample_is_written_as_it_was_read(name):
    game = read(sample_text(name))
    assert read(write(game)) == game
    assert advisor.parse(write(game)) == advisor.sample(name)


def test_comments_stay_beside_their_plays_and_out_of_the_position():
    text = f"# Tuesday\n{HAND}leader: right # I think\nplays: 4-4 4-1R # too *bold*?\n  4-3L\n# hm"
    saved = write(imported(text)[0])
    assert saved.startswith("# Tuesday\n# I think\nrules: znif\n")
    assert saved.endswith("plays: 4-4 4-1R\n  # too *bold*?\n  4-3L\n  # hm\n")
    assert "#" not in advisor.parse(saved).to_text()


@pytest.mark.parametrize("name", ["=SUM(A1)", "#1 *cup*: [12:30] <b>", "hand: 6-6", "ליל דומינו"])
def test_any_name_comes_back(name):
    game = replace(read("title: Final\n" + HAND), name=name)
    assert (read(write(game)).label, advisor.parse(write(game)).title) == (name, "Final")


@pytest.mark.parametrize(
    "line", ["Name: spring pairs", "Against: the club", "Kind: of close", "Name  Day"]
)
def test_a_first_line_that_was_a_title_before_its_word_was_a_key_still_is(line):
    assert advisor.parse(f"{line}\n{HAND}").title == " ".join(line.split())
    assert advisor.parse(f"[19:30] {line.split()[0].strip(':')}: {HAND}") == advisor.parse(HAND)


def test_a_final_score_settles_the_round_and_starts_the_next():
    assert advisor.parse(OUT).result.bonus is None
    end = advisor.parse(OUT + "final score: 10 10")
    assert (end.score, end.result.bonus) == ((10, 10), 10)
    assert advisor.parse(end.to_text()) == end != advisor.parse(OUT)
    following = advisor.parse(OUT + "final score: 10 10\n---\nhand: 5-5 3-1 2-0")
    assert following == advisor.parse(OUT + "---\nhand: 5-5 3-1 2-0\nstart score: 10 10")
    with refused(advisor.IllegalError):
        advisor.parse(OUT + "final score: 11 10")
    with refused(advisor.IllegalError):
        advisor.parse(OUT + "final score: 10 10\n---\nhand: 5-5 3-1 2-0\nstart score: 5 10")


def test_a_round_that_is_only_begun_does_not_hide_the_match_before_it():
    assert advisor.parse(OUT + "final score: 10 10\n---\nhand: ?\nleader: ?").score == (10, 10)


def test_hands_laid_down_are_not_known_before_the_end():
    playing = OUT.replace(" 2-1\n", "\n", 2).replace("hand: 6-5 4-3", "hand: 6-5 4-3 2-1")
    assert examine(playing + "laid down: top 4-4", is_saved=True).position == advisor.parse(playing)
    assert advisor.parse(OUT + "laid down: top 4-4") == advisor.parse(OUT + "shown: top 4-4")


def test_reading_keeps_a_play_that_does_not_fit_and_replaying_finds_it():
    text = HAND + "leader: right\nplays: 4-4 4-1R\n  6-5L 4-3L"
    (round_,) = replay(read(text))
    assert (len(round_.entry.plays), round_.steps, round_.has_misfit) == (4, 2, True)
    assert imported(text)[0].rounds[0].plays == round_.entry.plays
    with refused(advisor.IllegalError):
        advisor.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        HAND + "plays: 4-4 4-1R 6-5L",  # the leader would be a guess
        HAND + "leader: right\nplays: 4-4\ncount: 9",
        OUT + "shown: top 8 pips\n---\nhand: 5-5 3-1 2-0\nleader: top\nstart score: 0 99",
    ],
)
def test_a_fault_that_the_screen_cannot_show_is_refused_on_import(text):
    with refused(advisor.IllegalError):
        imported(text)


@pytest.mark.parametrize(
    "lines",
    [
        "line: 1-2 2-2 ? 5-3",
        "line: 1-2 2-2 5-3\nmiddle: 2",
        "line: 1-2 2-2\nmiddle: 3",
        "score: <2o> 31",
        "leader: ?",
        "kind: puzzle",
        "variation: 4-4",
    ],
)
def test_an_unfinished_position_is_refused_with_what_it_lacks(lines):
    with refused():
        advisor.parse(HAND + lines)


def test_a_seed_leaves_the_database_only_when_its_match_is_over():
    game = new_match(advisor.Rules.preset("diederich"), "A b/#1", "novice")
    while (match := match_of(game)).round.turn:
        assert "seed" not in shared_text(game)
        assert not imported(shared_text(game))[0].is_practice
        moves = match.round.moves(match.held(match.round.turn))
        game = played(game, str(moves[0]) if moves else match.when_stuck.kind)
    assert imported(shared_text(game))[0] == game
    with refused():
        imported(write(replace(game, seed="another")))


@pytest.mark.parametrize("passes", range(5))
def test_a_dead_board_ends_the_round_with_its_passes_or_without(passes):
    end = advisor.parse(DEAD + " pass" * passes + DEAD_PIPS)
    assert end == advisor.parse(DEAD + " pass" * 4 + DEAD_PIPS)
    assert (end.result.how, end.result.winner, end.result.bonus) == ("block", 0, 8)
    following = advisor.parse(DEAD + " pass" * passes + "\n---\nstart score: 8 3\n" + HAND)
    assert following.earlier[0].round == end.round
    assert (
        advisor.parse(DEAD + " pass" * passes).turn == (None, "right", "top", "left", None)[passes]
    )
    for play, turn in enumerate(("bottom", "right", "top", "left"), 14):
        assert end.at(play).turn == turn
        assert advisor.parse(end.at(play).to_text()) == end.at(play)


def test_doubts_are_kept_and_warn_while_their_tiles_are_in_the_round():
    text = HAND + "leader: right\nplays: 5-1\ndoubts: 3-3 5-1 ?\n"
    game = read(text)
    assert game.rounds[0].notes.doubts == ((3, 3), (5, 1), None)
    assert read(write(game)) == game
    misread, missed = advisor.parse(text).warnings
    assert "3-3 and 5-1" in misread
    corrected = text.replace("plays: 5-1", "plays: 5-2")
    assert read(corrected).rounds[0].open_doubts == ((3, 3), None)
    assert advisor.parse(corrected.replace("3-3", "3-2", 1)).warnings == (missed,)
    assert (
        advisor.parse(OUT + "doubts: 6-5 ?\nshown: top 8 pips\n---\nhand: 5-5 3-1 2-0").warnings
        == ()
    )
