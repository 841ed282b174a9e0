"""A player's habits: what they tend to do, and the figures."""

from collections.abc import Callable, Iterable
from functools import partial

from advisor.records import parse
from advisor.study.habits.matches import MatchMistake
from advisor.study.habits.report import UNNAMED, Behaviour, Habits, Rate
from advisor.views.blocks import (
    Blocks,
    Cell,
    Chart,
    Fold,
    Picture,
    Section,
    Table,
    Text,
    Wide,
    in_terminal,
    note,
)
from advisor.views.markup import explained, tag
from advisor.views.results.position import board
from advisor.views.words import habits as words
from advisor.views.words.review import luck_figures

Links = Callable[[Behaviour | MatchMistake], Blocks]  # where a page leads from each
_LUCK = (
    "The change in winning chance over each match, and what your own choices lost. The rest is "
    "the deal and the others' play, which a match's review tells apart where hands were shown."
)


def _rates(label: str, rates: Iterable[tuple[str, Rate]], own: Rate | None = None) -> Table:
    rows = (
        [
            Cell(name, html=tag("span.you", name) if rate is own else None),
            rate.choices,
            Cell(*words.points_figure(rate)),
            Cell(*words.win_figure(rate)),
        ]
        for name, rate in rates
    )
    return Table("", [label, Wide("Choices"), "Points lost", "Win lost"], rows)


def _board(example: MatchMistake) -> Picture:
    position = parse(example.mistake.record)
    return board(position, position.find_move(example.mistake.best))


def _examples(examples: Iterable[MatchMistake], links: Links) -> Blocks:
    for each in examples:
        yield Picture(partial(_board, each))
        yield Text(words.example_line(each), f"{words.example_place(each)}:"), links(each)


def findings(habits: Habits, links: Links = lambda _: ()) -> Blocks:
    for number, each in enumerate(habits.behaviours, 1):
        yield Section(f"{number}. {words.behaviour_title(each)}", [each.text]), links(each)
        yield Fold("The positions that show it", _examples(each.examples, links), each.behaviour)
    yield (Section("Your habits", [line]) for line in habits.notes)
    yield habits.worst and Fold(words.WORST_TITLE, _examples(habits.worst, links), "worst")


def ladder(habits: Habits) -> Blocks:
    if rates := words.ladder(habits):
        yield Section("Beside the built-in players", [_rates("Player", rates, habits.rate)])


def figures(habits: Habits, most_matches: int | None = None) -> Blocks:
    periods = zip(words.period_names(habits.periods), (p.rate for p in habits.periods), strict=True)
    stages = ((words.STAGES[stage], rate) for stage, rate in habits.by_stage.items())
    causes = Table("", ["Reason", "Times", "Points", "Share"], words.cause_rows(habits))
    lucks = (
        [Cell(match.name, html=explained(match.name, match.date)), *luck_figures(match.review.luck)]
        for match in habits.matches[::-1][:most_matches]
        if match.review.luck
    )
    matches = Table("", ["Match", "Change", "Your play", "The rest"], lucks)
    return (
        Section("Over time", [Chart(habits.plot, [_rates("Matches", periods)])]),
        Section(words.CAUSES_TITLE, [causes]),
        Section("By stage of the round", [_rates("Stage", stages), note(words.STAGES_MEAN)]),
        Section("The deal or the play?", [note(_LUCK), matches]),
    )


def habits_blocks(habits: Habits) -> Blocks:
    yield Text(lead=f"{words.rate_line(habits)} {words.placing_line(habits)}")
    yield words.scope_line(habits)
    if others := dict(habits.other_players):
        unnamed = f", or --player {UNNAMED} for no name" if UNNAMED in others else ""
        yield in_terminal(f"Choose another with --player NAME{unnamed}.")
    yield findings(habits), ladder(habits), figures(habits)
