"""Tournaments and openings for a terminal."""

import json
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from advisor.analysis.phrases import signed
from advisor.study.arena import Tournament
from advisor.study.openings.explorer import Opening
from advisor.study.openings.results import OpeningStudy
from advisor.study.ratings import ratings_of
from advisor.views import words
from advisor.views.text import GAP, moves_text, table


def tournament_text(result: Tournament) -> RenderableType:
    rows = (
        [
            f"{p.a} v {p.b}",
            f"{p.matches:,}",
            f"{p.win_rate:.1%} ±{p.win_rate_ci:.1%}",
            signed(p.margin, 2),
        ]
        for p in result.results
    )
    parts = [
        Text(f"{words.rules_line(result.rules)}. Seed {result.seed}; ± is a 95% interval."),
        table("Results", ["Players", "Matches", "First wins", "Margin a round"], rows),
    ]
    if len(result.results) > 1:
        rated = (
            [r.player, f"{r.rating:.0f} ±{r.rating_ci:.0f}"] for r in ratings_of(result.results)
        )
        parts.append(table("Ratings", ["Player", "Elo"], rated))
    return Group(*parts)


def standing_line(opening: Opening) -> str:
    among = f"that reply to {opening.lead}" if opening.lead else "on lead"
    return f"This hand is better than about {opening.better_than:.0%} of hands {among}."


def swap_line(before: Opening, after: Opening) -> str:
    """What exchanging one tile changed."""
    hands = [set(opening.advice.position.hand) for opening in (before, after)]
    (old,), (new,) = hands[0] - hands[1], hands[1] - hands[0]
    was, now = before.advice.best, after.advice.best
    changes = [f"the hand's standing goes from {before.better_than:.0%} to {after.better_than:.0%}"]
    if was and now:
        same = was.move == now.move
        changes.append(f"{now} stays best" if same else f"the best move is {now}, not {was}")
        if was.expected is not None and now.expected is not None:
            changes.append(f"its value is {signed(now.expected)}, not {signed(was.expected)}")
    return f"With {new} for {old}, {'; '.join(changes)}."


def _one_opening(opening: Opening) -> RenderableType:
    advice = opening.advice
    return Group(
        Text("Hand: " + " ".join(map(str, advice.position.hand))),
        Text(words.headline(advice), "bold"),
        *map(Text, [standing_line(opening), *words.disagreements(advice)]),
        *([moves_text(advice)] if advice.moves else []),
        GAP,
    )


def opening_text(opening: Opening, swapped: Opening | None = None) -> RenderableType:
    parts = [_one_opening(opening)]
    if swapped:
        parts += [_one_opening(swapped), Text(swap_line(opening, swapped), "bold")]
    return Group(*parts, Text(words.rules_line(opening.advice.position.rules)))


def study_line(study: OpeningStudy) -> str:
    """What a study covers."""
    hands, settings = len(study.rows) // study.rules.hand_size, study.settings
    return (
        f"{hands:,} hands at {settings['level']}, {settings['rollouts']:,} rollouts a lead. "
        f"{words.rules_line(study.rules)}."
    )


def study_dict(study: OpeningStudy) -> dict[str, Any]:
    return {**study.settings, "leads": json.loads(study.table().to_json(orient="records"))}


def study_text(study: OpeningStudy) -> RenderableType:
    rows = (
        [
            row.lead,
            f"{row.hands:,}",
            f"{signed(row.worth, 2)} ±{row.worth_ci:.2f}".replace("+nan", "").replace("±nan", ""),
            f"{row.best:.1%} ±{row.best_ci:.1%}",
        ]
        for row in study.table().itertuples()
    )
    title = "Each tile as a lead, with 95% intervals"
    return Group(Text(study_line(study)), table(title, ["Lead", "Hands", "Worth", "Best"], rows))
