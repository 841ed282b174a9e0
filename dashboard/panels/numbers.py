"""Fields for scores and pips. What is typed is kept, and the table says if it is wrong."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from advisor.editing.editor import Editor
from advisor.editing.taps.kinds import AnyTap, FinalTap, PipsTap, ScoreTap
from advisor.editing.taps.plays import holders
from advisor.records.game import Typed
from advisor.views.words.names import side_name

Send = Callable[[AnyTap], None]


def _field(
    label: str, tap: Callable[[str], AnyTap], value: Typed, placeholder: object, send: Send
) -> None:
    """A number field would drop a stray letter without a word, so this one takes text."""
    key = f"{label}-{value}"  # another value, as after Undo, makes it a new field
    st.text_input(
        label,
        str(value),
        key=key,
        placeholder=str(placeholder),
        autocomplete="off",
        on_change=lambda: send(tap(st.session_state[key])),
    )


def score_fields(editor: Editor, send: Send) -> None:
    rules, entry = editor.game.rules, editor.entry
    score = entry.score
    with st.container(key="numbers", horizontal=True, wrap=False):
        for side in range(rules.sides):
            seats = [seat for seat in rules.clockwise if rules.side_of(seat) == side]
            label = " and ".join("You" if seat == entry.seat else seat.title() for seat in seats)
            value = (score and score[side]) or ""
            _field(f"Score: {label}", partial(ScoreTap, side), value, 0, send)


def ending_fields(editor: Editor, send: Send) -> None:
    """The pips left, the opponents' first, or else the score that the round ended on."""
    end, entry, pips = editor.position, editor.entry, dict(editor.entry.end.pips)
    is_settled = editor.round.final_score and not (entry.end.score or pips)
    if is_settled:
        return
    with st.container(key="numbers", gap="xsmall"):
        with st.container(horizontal=True, wrap=False):
            for side in dict.fromkeys([*holders(end), *pips]):
                label = f"Pips: {' and '.join(seat.title() for seat in side)}"
                _field(label, partial(PipsTap, side), pips.get(side, ""), "", send)
        if editor.round.final_score and not entry.end.score:
            return
        with st.container(horizontal=True, wrap=False):
            for index, before in enumerate(end.round.score):
                final = entry.end.score[index] if entry.end.score else before
                label, value = (
                    f"Or the score: {side_name(end, index)}",
                    "" if final == before else final,
                )
                _field(label, partial(FinalTap, index), value, before, send)
