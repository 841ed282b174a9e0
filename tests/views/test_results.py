"""Each result, in a terminal and in a notebook. `snapshot.py` says how to renew the texts."""

import pytest

import advisor
from advisor.views.blocks import Cell, Fold, Section, Table, Text, Under, Wide
from advisor.views.html.render import to_html
from advisor.views.results.comparison import comparison_blocks
from advisor.views.terminal import plain_text
from tests.analysis.explanation.records import RECORDS
from tests.views.snapshot import as_text, assert_snapshot

STUCK = "hand: 5-5 5-4 5-3 5-2 5-1 5-0 4-4\nleader: right\nplays: 6-6"
TITLED = "title: Club night\nnames: bottom Sami\n"


def advice(name="tempting-score", level="beginner", **options):
    return advisor.analyse(advisor.sample(name), level, **options)


def one_round():
    return advisor.sample("played-match").earlier[1]


def review():
    return advisor.review(one_round(), "beginner")


RESULTS = {
    "position": lambda: advisor.parse(TITLED + advisor.sample("tempting-score").to_text()),
    "advice": lambda: advice(suppose="left holds 5-5"),
    "advice-by-heuristic": lambda: advice("puerto-rico-pass", "novice"),
    "advice-with-no-move": lambda: advisor.analyse(STUCK, "novice"),
    "comparison": lambda: advisor.explain(advice()),
    "proof": lambda: advisor.explain(advisor.analyse(RECORDS["certain-block"], "champion")),
    "review": review,
    "habits": lambda: advisor.habits([one_round()], "beginner"),
    "opening": lambda: advisor.opening("66 65 54 32 10 00 41", level="beginner"),
    "study": advisor.load_study,
    "tournament": lambda: advisor.tournament(["random", "greedy", "novice"], matches=20),
}


SLOW = {name: pytest.param(name, marks=pytest.mark.slow) for name in ("review", "habits", "study")}


@pytest.mark.parametrize("name", [SLOW.get(name, name) for name in RESULTS])
def test_a_result_reads_as_its_snapshot(name):
    result = RESULTS[name]()
    assert_snapshot(name, terminal=str(result), notebook=as_text(result._repr_html_()))


@pytest.mark.parametrize("name", ["comparison", "proof"])
def test_a_whole_explanation_reads_as_its_snapshot(name):
    blocks = comparison_blocks(RESULTS[name](), is_whole=True)
    assert_snapshot(f"{name}-whole", terminal=plain_text(blocks))


@pytest.mark.slow
def test_the_page_of_a_review_reads_as_its_snapshot():
    page = review().to_html()
    assert_snapshot("review-page", page=as_text(page))
    assert "<details" not in page


def test_a_narrow_table_drops_wide_columns_and_tucks_others_under():
    table = Table("", ["A", Wide("B"), "C", Under("D")], [["a", "b", Cell("c", "±1"), "d"]])
    assert plain_text([table]).splitlines()[-1].split() == ["a", "b", "c", "±1", "d"]
    assert as_text(to_html([table])).splitlines() == ["A | C D", "a | c ±1 d"]


def test_a_fold_that_is_not_printed_costs_a_terminal_nothing():
    assert (
        plain_text(["shown", Fold("Hidden", map(pytest.fail, ["worked out"]), "", False)])
        == "shown"
    )


def test_text_stays_text_in_every_kind_of_block():
    name = "<b>[red]x[/red]</b>"
    blocks = [
        name,
        Text(name, name),
        Section(name, [Table(name, [name, name], [[name, Cell(name, name)]])]),
    ]
    assert "<b>[red]" not in to_html(blocks)
    assert plain_text(blocks).count(name) == 9


def test_a_record_is_never_rewrapped():
    record = "# " + "word " * 30 + "end\nhand: 6-6"
    assert plain_text([Text(record, look="record")]) == record
