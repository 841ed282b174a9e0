"""Names show wherever a seat does, as text, and change no figure."""

import pytest
from markupsafe import escape

import advisor
from advisor.editing.editor import Editor
from advisor.pages import work
from advisor.pages.address import Settings
from advisor.pages.request import Request, Session
from advisor.records import last_position, read
from advisor.records.files import decode
from advisor.table.entry import player
from advisor.views.words.names import seat_name, side_name
from advisor.views.words.review import loss_figure, loss_words
from tests.evening import played_out

SEATS = ("bottom", "left", "top", "right")


def named(*names):
    return advisor.sample("block").named(zip(SEATS, names, strict=False))


def test_a_seat_and_a_side_go_by_their_names():
    position = named("Ana", "Luis", "Ana")
    names = [seat_name(position, seat) for seat in SEATS]
    assert names == ["Ana (Bottom)", "Luis", "Ana (Top)", "Right"]
    assert side_name(position, 0) == "Ana (Bottom) and Ana (Top)"
    assert side_name(position, 1) == side_name(named(), 1)
    assert seat_name(named("דוד"), "bottom") == "\u2068דוד\u2069"


def test_a_change_of_name_costs_no_analysis_and_leaves_no_old_name():
    request, settings, found = Request({}, None, Session()), Settings("novice"), []
    for position in (named(), named("Ana"), named("Anna")):
        assert request.later(work.analysis, position, settings) is None
        request.session.keep_result(request.pending.pop(), work.analysis(position, settings))
        found.append(request.later(work.analysis, position, settings))
        assert found[-1].position.names == position.names
    assert found[0].moves is found[1].moves is found[2].moves
    assert found[2].position.named(()).to_text() == found[0].position.to_text()


@pytest.mark.parametrize("name", ["<b>", "*x*", "[red]", "דוד כהן"])
def test_a_name_is_text_in_the_terminal_and_the_shared_review(name):
    position = named("Ana", name, "Rosa", "Pepe")
    assert name in str(position)
    assert ("Rosa" in str(position).partition("Tiles")[2]) == name[0].isalpha()
    assert advisor.parse(str(position)).names == position.names
    page = advisor.review(position, "beginner", rollouts=20, face_up=False).to_html()
    assert f"{escape(seat_name(position, 'left'))} and Pepe" in page


def test_one_short_name_does_not_change_how_a_file_is_decoded():
    names = "bottom Ana, left Rosa, top Maria de los Angeles Fernandez Rodriguez, right דוד"
    text = f"names: {names}\nhand: 6-6 5-5 4-4 3-3 2-2 1-1 0-0\n"
    assert decode(text.encode()) == decode(text.encode("utf-8-sig")) == text


def test_a_loss_is_in_hands_where_those_are_counted():
    hands, points = advisor.Rules.preset("jamaican"), advisor.Rules.preset("block")
    assert (loss_figure(hands, 0.24), loss_figure(points, 0.24)) == ("12.0%", "0.2")
    for points in (0.24, 0.46, 3):
        assert loss_words(hands, points).startswith(loss_figure(hands, points))
    review = advisor.review(
        played_out(hands, 3, rounds=2).record("bottom"), "beginner", rollouts=50
    )
    assert "oints lost" not in review.to_html()


def test_the_entry_screen_tells_two_of_one_name_apart():
    game = read("names: Al, Bo, Al, Di\nhand: 6-4 5-0 3-3 2-1 6-1 4-1 4-0")
    names = [player(Editor(game), seat) for seat in game.rules.seats]
    assert names == [seat_name(last_position(game), seat) for seat in game.rules.seats]
    assert len({*names}) == 4
