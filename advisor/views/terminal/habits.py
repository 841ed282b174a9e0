"""A player's habits for a terminal."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.text import Text

from advisor.study.habits.matches import MatchMistake
from advisor.study.habits.report import UNNAMED, Habits, Rate
from advisor.views.terminal.layout import BLANK_LINE, bullets, plain_text, table
from advisor.views.words import habits as words
from advisor.views.words.review import luck_figures


def _rates(title: str, label: str, rates: Iterable[tuple[str, Rate]]) -> RenderableType:
    rows = ([name, r.choices, words.points_words(r), words.win_words(r)] for name, r in rates)
    return table(title, [label, "Choices", "Points lost", "Win lost"], rows)


def _mistakes(mistakes: Iterable[MatchMistake]) -> RenderableType:
    return bullets(f"{words.example_place(each)}: {words.example_line(each)}" for each in mistakes)


def habits_text(habits: Habits) -> RenderableType:
    parts: list[RenderableType] = [
        Text(f"{words.rate_line(habits)} {words.placing_line(habits)}", "bold"),
        Text(words.scope_line(habits)),
    ]
    if UNNAMED in dict(habits.other_players):
        parts.append(Text(f"Choose another with --player NAME, or --player {UNNAMED} for no name."))
    elif habits.other_players:
        parts.append(Text("Choose another with --player NAME."))
    for number, each in enumerate(habits.behaviours, 1):
        title = Text(f"{number}. {words.behaviour_title(each)}", "bold")
        parts += [BLANK_LINE, title, Text(each.text), _mistakes(each.examples)]
    for note in habits.notes:
        parts += [BLANK_LINE, Text(note)]
    if habits.worst:
        parts += [BLANK_LINE, Text(words.WORST_TITLE, "bold"), _mistakes(habits.worst)]
    if ladder := words.ladder(habits):
        parts.append(_rates("Beside the built-in players, a choice", "Player", ladder))
    periods = zip(words.period_names(habits.periods), (p.rate for p in habits.periods), strict=True)
    stages = ((words.STAGES[stage], rate) for stage, rate in habits.by_stage.items())
    lucks = ([m.name, *luck_figures(m.review.luck)] for m in habits.matches if m.review.luck)
    return Group(
        *parts,
        _rates("Over time", "Matches", periods),
        _rates("By stage of the round", "Stage", stages),
        table(words.CAUSES_TITLE, ["Reason", "Times", "Points", "Share"], words.cause_rows(habits)),
        table("Each match, in winning chance", ["Match", "Change", "Your play", "The rest"], lucks),
    )


def _plain_habits(habits: Habits) -> str:
    return plain_text(habits_text(habits))
