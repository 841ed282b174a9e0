"""A player's habits as HTML, for the dashboard and for notebooks."""

from collections.abc import Iterable

from advisor.records import parse
from advisor.study.habits.matches import MatchMistake
from advisor.study.habits.report import Behaviour, Habits, Rate
from advisor.views.html.advice import explained, figures_table
from advisor.views.html.sheet import on_request, sheet
from advisor.views.html.table import held_html, table_html
from advisor.views.markup import Markup, join, prose, tag
from advisor.views.words import habits as words
from advisor.views.words.habits import placing_line, rate_line, scope_line
from advisor.views.words.review import luck_figures

_MOST_MATCHES = 20


def _rates(label: str, rates: Iterable[tuple[str, Rate]], own: Rate | None = None) -> Markup:
    rows = (
        [
            tag("span.you", name) if rate is own else name,
            explained(*words.points_figure(rate)),
            explained(*words.win_figure(rate)),
        ]
        for name, rate in rates
    )
    return figures_table([label, "Points lost", "Win lost"], rows, f"Lost a choice, by {label}")


def ladder_table(habits: Habits) -> Markup:
    return _rates("Player", words.ladder(habits), habits.rate)


def stages_table(habits: Habits) -> Markup:
    return _rates("Stage", ((words.STAGES[stage], r) for stage, r in habits.by_stage.items()))


def causes_table(habits: Habits) -> Markup:
    return figures_table(
        ["Reason", "Times", "Points", "Share"], words.cause_rows(habits), words.CAUSES_TITLE
    )


def matches_table(habits: Habits) -> Markup:
    """The latest first."""
    rows = (
        [explained(match.name, match.date), *luck_figures(match.review.luck)]
        for match in habits.matches[::-1][:_MOST_MATCHES]
        if match.review.luck
    )
    return figures_table(["Match", "Change", "Your play", "The rest"], rows, "Each match")


def example_html(example: MatchMistake) -> Markup:
    position = parse(example.mistake.record)
    return join(
        table_html(position, position.find_move(example.mistake.best).action),
        held_html(position),
        tag("p", tag("b", words.example_place(example), ". "), prose(words.example_line(example))),
    )


def behaviour_html(behaviour: Behaviour) -> Markup:
    return join(
        tag("p", tag("b", words.behaviour_title(behaviour), ". "), behaviour.text),
        on_request("The positions that show it", map(example_html, behaviour.examples)),
    )


def habits_html(habits: Habits) -> Markup:
    return sheet(
        None,
        tag("p", tag("b", rate_line(habits)), " ", placing_line(habits), " ", scope_line(habits)),
        map(behaviour_html, habits.behaviours),
        (tag("p", note) for note in habits.notes),
        on_request(words.WORST_TITLE, map(example_html, habits.worst)) if habits.worst else None,
        ladder_table(habits) if words.ladder(habits) else None,
        tag("p", tag("b", words.CAUSES_TITLE)),
        causes_table(habits),
        stages_table(habits),
    )
