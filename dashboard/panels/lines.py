"""Lines to step through on a board: the likely replies, example rounds and those of a proof."""

from collections.abc import Sequence

import streamlit as st

from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.explanation.examples import Example
from advisor.analysis.explanation.proof import Proof
from advisor.analysis.review.grading import Judgement
from advisor.analysis.review.reviewer import Review
from advisor.game.position import Position
from advisor.table.controls import note
from advisor.table.tiles import own_hand
from advisor.views.html.comparison import list_html
from advisor.views.html.table import table_html
from advisor.views.markup import prose, tag
from advisor.views.words.lines import example_ending, hands_line, reply_words, step_words
from advisor.views.words.proof import case_name
from dashboard.panels.markup import folded, show

_LIKELY = "Likely"


def _chosen(label: str, names: Sequence[str]) -> int:
    """The index of one of a few short names."""
    if len(names) == 1:
        return 0
    name = st.pills(label, names, default=names[0], required=True, key=f"{label}-{names}")
    return names.index(name or names[0])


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
    told = prose(f"{step_words(end, steps[count - 1])}. {remark}")
    show(
        tag("p", tag("b", f"{count} of {len(steps)}. "), told),
        tag("div.variation", table_html(now)),
        own_hand(now, is_picture=True),
    )
    return count


def examples_panel(examples: Sequence[Example], remark: str = "") -> None:
    """One round for each of some moves, with the other hands as they stand."""
    example = examples[_chosen("After", [each.plays[0] for each in examples])]
    hands = hands_line(example, _step_through(example.position, example.start - 1, remark))
    show(tag("p", prose(hands)) if hands else None, note(example_ending(example)))


def proof_panel(proof: Proof) -> None:
    cases = {case_name(case): case for case in proof.cases}
    case = cases[st.radio("The case", list(cases))] if len(cases) > 1 else proof.cases[0]
    remark = f"One of the case's {case.deals} deals." if case.deals > 1 else ""
    examples_panel([result.line for result in case.results], remark)


def lines_panel(comparison: Comparison) -> None:
    line = comparison.lines[_chosen("After", [str(each.move) for each in comparison.lines])]
    names = [_LIKELY, *(example.name.title() for example in line.examples)]
    if index := _chosen("The likely replies, or a whole round", names):
        examples_panel([line.examples[index - 1]], "This is only an example.")
        return
    first = len(comparison.advice.position.round.steps)
    _step_through(line.likely, first, "This is only an example.")
    replies = [
        f"{turn.seat.title()}: {', '.join(map(reply_words, turn.replies))}"
        for turn in line.turns
        if turn.replies
    ]
    show(note("Each seat's likeliest replies, if the first above is played:"), list_html(replies))


def face_up_panel(review: Review, choice: Judgement) -> None:
    """The lines of a choice in hindsight, where it has any."""
    if view := review.face_up.get((choice.round, choice.play)):
        with (lines := folded("Step through the line")):
            if lines.open:
                remark = "Best play on both sides." if view.solved else "This is only an example."
                examples_panel(view.lines, remark)
