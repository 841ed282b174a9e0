"""A player's habits for a terminal."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.text import Text

from advisor.display import as_text
from advisor.study.habits.report import Habits, Rate
from advisor.views.terminal.layout import BLANK_LINE, bullets, plain_text, table
from advisor.views.words import habits as words
from advisor.views.words.review import luck_figures


def _rates(title: str, label: str, rates: Iterable[tuple[str, Rate]]) -> RenderableType:
    rows = ([name, r.choices, words.points_words(r), words.win_words(r)] for name, r in rates)
    return table(title, [label, "Choices", "Points lost", "Win lost"], rows)


def habits_text(habits: Habits) -> RenderableType:
    parts: list[RenderableType] = [
        Text(f"{words.rate_line(habits)} {words.placing_line(habits)}", "bold"),
        Text(words.scope_line(habits)),
    ]
    for number, habit in enumerate(habits.costliest, 1):
        examples = (f"{words.example_place(e)}: {words.example_line(e)}" for e in habit.examples)
        parts += [BLANK_LINE, Text(f"{number}. {habit.text}", "bold"), bullets(examples)]
    periods = ((words.period_name(p) or str(n), p.rate) for n, p in enumerate(habits.periods, 1))
    stages = ((words.STAGES[stage], rate) for stage, rate in habits.by_stage.items())
    lucks = ([m.name, *luck_figures(m.review.luck)] for m in habits.matches if m.review.luck)
    return Group(
        *parts,
        _rates("Beside the built-in players, a choice", "Player", words.ladder(habits)),
        _rates("Over time", "Matches of", periods),
        _rates("By stage of the round", "Stage", stages),
        table("By cause", ["Cause", "Times", "Points", "Share"], words.cause_rows(habits)),
        table("Each match, in winning chance", ["Match", "Change", "Your play", "The rest"], lucks),
    )


@as_text.register(Habits)
def _plain_habits(habits: Habits) -> str:
    return plain_text(habits_text(habits))
