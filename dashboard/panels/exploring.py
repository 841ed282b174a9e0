"""What fills the folds in which one tries things: lines to step through, what if, and weights."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from advisor.analysis.advice import Advice
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.explanation.lines import Example
from advisor.analysis.explanation.proof import Proof
from advisor.analysis.review.grading import Judgement
from advisor.analysis.review.reviewer import Review
from advisor.game.position import Position
from advisor.pages import analyse
from advisor.table.tiles import own_hand
from advisor.views.blocks import Text, note
from advisor.views.html.table import table_html
from advisor.views.markup import tag
from advisor.views.results.comparison import replies_table
from advisor.views.words.factors import factors_in
from advisor.views.words.lines import case_name, example_ending, hands_line, step_words
from dashboard import state
from dashboard.widgets import Widgets, show

_SMALLEST_RANGE = 300  # of a slider
_AN_EXAMPLE = "This is only an example."


def _chosen(label: str, names: Sequence[str]) -> int:
    """The index of one of a few short names."""
    if len(names) == 1:
        return 0
    options: dict[str, Any] = {"format_func": names.__getitem__, "key": f"{label}-{names}"}
    return st.pills(label, range(len(names)), default=0, required=True, **options) or 0


def _step_through(end: Position, first: int, remark: str = "") -> int:
    """Show the board after some of the steps from index `first` on, and return how many."""
    key, steps = f"step-{hash(end)}-{first}", end.round.steps[first:]
    count = int(st.session_state.get(key, 1))
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        for label, to in {"‹ Back": count - 1, "Next ›": count + 1, "End": len(steps)}.items():
            if st.button(label, key=f"line-{label}", width="stretch"):
                st.session_state[key] = min(max(to, 1), len(steps))
    count = int(st.session_state.get(key, 1))
    now = end.before(first + count) if count < len(steps) else end
    told = Text(f"{step_words(end, steps[count - 1])}. {remark}", f"{count} of {len(steps)}.")
    show(told, tag("div.variation", table_html(now)), own_hand(now, is_picture=True))
    return count


def _examples(examples: Sequence[Example], remark: str = "") -> None:
    """One round for each of some moves, with the other hands as they stand."""
    example = examples[_chosen("After", [each.plays[0] for each in examples])]
    hands = hands_line(example, _step_through(example.position, example.start - 1, remark))
    show(hands, note(example_ending(example)))


def _proof(proof: Proof | None) -> None:
    assert proof
    names = dict(enumerate(map(case_name, proof.cases)))
    case = proof.cases[st.radio("The case", names, 0, names.__getitem__) if len(names) > 1 else 0]
    remark = f"One of the case's {case.deals} deals." if case.deals > 1 else ""
    _examples([result.line for result in case.results], remark)


def _lines(comparison: Comparison) -> None:
    line = comparison.lines[_chosen("After", [str(each.move) for each in comparison.lines])]
    names = ["Likely", *(example.name.title() for example in line.examples)]
    if index := _chosen("The likely replies, or a whole round", names):
        _examples([line.examples[index - 1]], _AN_EXAMPLE)
    else:
        _step_through(line.likely, len(comparison.advice.position.round.steps), _AN_EXAMPLE)
        show(line.turns and replies_table(comparison, line))


def for_why(comparison: Callable[[], Comparison]) -> Widgets:
    return {"proof": lambda: _proof(comparison().proof), "lines": lambda: _lines(comparison())}


def face_up(review: Review, choice: Judgement) -> None:
    view = review.face_up[choice.round, choice.play]
    _examples(view.lines, "Best play on both sides." if view.solved else _AN_EXAMPLE)


def what_if(advice: Advice) -> None:
    key, verbs = f"what-if-{hash(advice.position)}", {True: "holds", False: "lacks"}
    tiles = st.pills("Tiles", list(map(str, advice.holdings)), selection_mode="multi", key=key)
    with st.container(horizontal=True):
        seats = list(advice.position.lacks)
        seat = st.segmented_control("Seat", seats, format_func=str.title, key=f"{key}-seat")
        holds = st.segmented_control(
            "Which", verbs, default=True, required=True, format_func=verbs.__getitem__
        )
    show(analyse.what_if(state.request(), advice, seat, bool(holds), tiles))


def weights(advice: Advice) -> None:
    names = {key: factor.name for key, factor in factors_in(advice.position.rules).items()}
    picked = st.pills(
        "Factors to change",
        names,
        selection_mode="multi",
        default=["BlkVal"],
        format_func=names.__getitem__,
    )
    changes = {}
    for key in picked:
        usual = round(advice.weights[key])
        widest = max(3 * abs(usual), _SMALLEST_RANGE)
        ends = (-widest, 0) if usual < 0 else (0, widest)
        if (weight := st.slider(f"{names[key]}, usually {usual}", *ends, usual)) != usual:
            changes[key] = weight
    show(analyse.reweighed(state.request(), advice, changes))
