"""Tournaments and openings for a terminal."""

from rich.console import Group, RenderableType
from rich.text import Text

from advisor.analysis.explanation.comparison import explain
from advisor.study.arena.ratings import ratings_of
from advisor.study.arena.tournament import Tournament
from advisor.study.openings.explorer import Opening
from advisor.study.openings.results import OpeningStudy
from advisor.views.terminal.advice import moves_text
from advisor.views.terminal.layout import BLANK_LINE, bullets, plain_text, table
from advisor.views.terminal.position import position_text
from advisor.views.words.advice import disagreements, headline
from advisor.views.words.names import sentence, signed
from advisor.views.words.position import rules_line
from advisor.views.words.study import (
    BEHIND,
    gap_words,
    gives_way_line,
    loss_line,
    score_or_double_line,
    score_or_double_rows,
    standing_line,
    study_line,
    swap_line,
    tell_line,
    tile_rows,
    tiles_line,
)


def tournament_text(result: Tournament) -> RenderableType:
    rows = (
        [
            f"{p.a} v {p.b}",
            f"{p.wins:,}",
            f"{p.ties:,}",
            f"{p.losses:,}",
            f"{p.win_rate:.1%} ±{p.win_rate_ci:.1%}",
            f"{signed(p.margin, 2)} ±{p.margin_ci:.2f}",
        ]
        for p in result.results
    )
    header = ["Players", "Wins", "Ties", "Losses", "Win rate", "Margin a round"]
    parts = [
        Text(f"{rules_line(result.rules)}. Seed {result.seed}; ± is a 95% interval."),
        table(f"Results of {result.results[0].matches:,} matches a pair", header, rows),
        Text("Figures are the first player's. The win rate counts a tie as half."),
    ]
    if len(result.results) > 1:
        rated = (
            [r.player, f"{r.rating:.0f} ±{r.rating_ci:.0f}"] for r in ratings_of(result.results)
        )
        parts.append(table("Ratings", ["Player", "Elo"], rated))
    return Group(*parts)


def _one_opening(opening: Opening) -> RenderableType:
    advice, situation = opening.advice, opening.situation
    reasons = explain(advice).sentences if advice.estimates and advice.moves[1:] else ()
    lines = [standing_line(opening), tell_line(situation), *disagreements(advice)]
    hand = Text("Hand: " + " ".join(map(str, advice.position.hand)))
    return Group(
        position_text(advice.position) if situation.plays or situation.score else hand,
        Text(headline(advice), "bold"),
        bullets(reasons),
        *map(Text, filter(None, lines)),
        *([moves_text(advice)] if advice.moves else []),
        BLANK_LINE,
    )


def opening_text(opening: Opening, swapped: Opening | None = None) -> RenderableType:
    parts = [_one_opening(opening)]
    if swapped:
        parts += [_one_opening(swapped), Text(swap_line(opening, swapped), "bold")]
    return Group(*parts, Text(rules_line(opening.advice.position.rules)))


def study_text(study: OpeningStudy) -> RenderableType:
    figures = study.table()
    rows = ([tile, hands, " ".join(a), " ".join(b)] for tile, hands, a, b in tile_rows(figures))
    parts = [Text(study_line(study)), BLANK_LINE, Text("Rules of thumb", "bold")]
    rules = enumerate(study.rules_of_thumb.rules, 1)
    parts += [Text(f"{number}. {sentence(rule)}") for number, rule in rules]
    parts += map(Text, filter(None, [loss_line(study), BEHIND, tell_line(study.situation)]))
    header, gaps = score_or_double_rows(study)
    plain = gives_way_line(study) if study.rules_of_thumb.rules else ""
    cells = ([tile, *(gap_words(study, gap) for gap in row)] for tile, row in gaps.items())
    doubles = [table("Score, or play the double?", header, cells)]
    doubles += map(Text, filter(None, [score_or_double_line(study), plain]))
    title = "Each tile, over the hands that can play it, with 95% intervals"
    tiles = table(title, ["Tile", "Hands", "Worth", "Best"], rows)
    return Group(*parts, *(doubles if gaps else ()), tiles, Text(tiles_line(figures)))


def _plain_tournament(tournament: Tournament) -> str:
    return plain_text(tournament_text(tournament))


def _plain_opening(opening: Opening) -> str:
    return plain_text(opening_text(opening))


def _plain_study(study: OpeningStudy) -> str:
    return plain_text(study_text(study))
