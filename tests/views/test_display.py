"""How positions and results show themselves in a notebook."""

import html
import re

import pytest

import advisor
from advisor.analysis.explanation.comparison import explain
from advisor.analysis.review.reviewer import review
from advisor.views.svg.holdings import chance_words, holdings_svg
from advisor.views.words.advice import headline
from advisor.views.words.factors import FACTORS
from tests import tapping

STUCK = "hand: 5-5 5-4 5-3 5-2 5-1 5-0 4-4\nleader: right\nplays: 6-6"


def text_of(thing):
    return tapping.text_of(thing._repr_html_())


def test_a_position_draws_its_board_count_and_hand():
    position = advisor.sample("tempting-score")
    assert "Count 15 (4 + 4 + 4 + 3)" in text_of(position)
    assert all(f'aria-label="{tile}"' in position._repr_html_() for tile in position.hand)


@pytest.mark.parametrize("level", ["novice", "beginner"])
def test_advice_as_text_table_and_chart(level):
    advice = advisor.analyse(advisor.sample("tempting-score"), level)
    assert headline(advice) in text_of(advice)
    table, moves = advice.table(), [str(move) for move in advice.moves]
    assert list(table["move"]) == list(advice.plot().data[0].y) == moves
    assert list(table[list(FACTORS)].sum(axis=1)) == pytest.approx(list(table["heuristic"]))
    assert all(sentence in text_of(explain(advice)) for sentence in explain(advice).sentences)


def test_advice_with_no_move():
    advice = advisor.analyse(STUCK)
    assert "pass" in text_of(advice)
    assert len(advice.table()) == len(advice.plot().data[0].y) == 0


def test_a_review_as_text_table_and_chart():
    judged = review(advisor.sample("played-match"), "beginner", rollouts=50, face_up=False)
    assert f"In {len(judged.choices)} choices" in text_of(judged)
    assert len(judged.table()) == len(judged.choices) + len(judged.others)
    marks = [mark for mark in judged.plot().data[0].text if mark]
    assert len(marks) == len(judged.mistakes)


def test_who_holds_what_has_every_chance_and_rounds_none_to_certainty():
    holdings = advisor.analyse(advisor.sample("pass-changes-move"), "novice").holdings
    written = re.findall(r">([^<]+)</text>", holdings_svg(holdings))[3:]
    chances = [chance for by_seat in holdings.values() for chance in by_seat.values()]
    assert [html.unescape(text) for text in written] == [*map(chance_words, chances)]
    assert [*map(chance_words, (0, 0.001, 0.4, 0.999, 1))] == ["–", "<1%", "40%", ">99%", "100%"]
