"""A tournament, one hand's opening, and what a study of many hands says."""

from math import isnan

from advisor.analysis.explanation.comparison import explain
from advisor.display import DataFrame
from advisor.messages import said_again, say
from advisor.study.arena.ratings import Pairing, ratings_of
from advisor.study.arena.tournament import Tournament
from advisor.study.openings.answers import FEWEST_HANDS
from advisor.study.openings.explorer import Opening
from advisor.study.openings.results import OpeningStudy
from advisor.views.blocks import Blocks, Cell, Fold, Items, Picture, Section, Table, Text, note
from advisor.views.html.table import held_html
from advisor.views.markup import tag
from advisor.views.results.advice import moves_table
from advisor.views.results.position import about, described
from advisor.views.words import study as words
from advisor.views.words.advice import disagreements, headline
from advisor.views.words.names import percent, signed
from advisor.views.words.position import rules_line


def tournament_blocks(result: Tournament) -> Blocks:
    def row(p: Pairing) -> list[object]:
        counts = (f"{count:,}" for count in (p.wins, p.ties, p.losses))
        rate = Cell(f"{p.win_rate:.1%}", f"±{p.win_rate_ci:.1%}")
        return [f"{p.a} v {p.b}", *counts, rate, Cell(signed(p.margin, 2), f"±{p.margin_ci:.2f}")]

    header = ["Players", "Wins", "Ties", "Losses", "Win rate", "Margin a round"]
    key = note("Figures are the first player's. The win rate counts a tie as half.")
    yield f"{rules_line(result.rules)}. Seed {result.seed}; ± is a 95% interval."
    title = f"Results of {result.results[0].matches:,} matches a pair"
    yield Section(title, [Table("", header, map(row, result.results)), key])
    if len(result.results) > 1:
        ratings = ratings_of(result.results)
        rated = ([r.player, f"{r.rating:.0f} ±{r.rating_ci:.0f}"] for r in ratings)
        yield Section("Ratings", [Table("", ["Player", "Elo"], rated)])


def _one_opening(opening: Opening) -> Blocks:
    advice, situation, position = opening.advice, opening.situation, opening.advice.position
    hand = Picture(lambda: held_html(position), ["Hand: " + " ".join(map(str, position.hand))])
    yield described(position, advice.best) if situation.plays or situation.score else hand
    yield Text(lead=headline(advice))
    yield advice.estimates and advice.moves[1:] and Items(explain(advice).sentences)
    yield words.standing_line(opening), words.tell_line(situation), disagreements(advice)
    yield advice.moves and moves_table(advice)


def opening_blocks(opening: Opening, swapped: Opening | None = None) -> Blocks:
    yield about(opening.advice.position), Section("", _one_opening(opening))
    if swapped:
        yield Section("", _one_opening(swapped)), Text(lead=words.swap_line(opening, swapped))
    yield rules_line(opening.advice.position.rules)


def answers(study: OpeningStudy) -> Blocks:
    """The rules of thumb, when to score, and what a lead tells."""
    rules = [*map(said_again, study.rules_of_thumb.rules)]
    order = rules and say("openings.thumb.order")
    notes = note(words.loss_line(study)), note(say("openings.behind"))
    yield Section(say("openings.tab.study"), [order, Items(rules, len(rules) > 1), notes])

    def cell(gap: float) -> Cell:
        text, colour = words.gap_words(study, gap), "#3692e755" if gap < 0 else "#5a9a2455"
        return Cell(text, html=text and tag("span", text, style=f"background:{colour}"))

    header, gaps = words.score_or_double_rows(study)
    if gaps:
        table = Table("", header, ([tile, *map(cell, row)] for tile, row in gaps.items()), "grid")
        plain = rules and words.gives_way_line(study)
        key = note(say(f"openings.double.key-{words.measure_of(study)}"))
        yield Section(say("openings.double.title"), [plain, table, key])
    if tell := words.tell_line(study.situation):
        yield Section(say("openings.tell.title"), [tell])


def losses_table(study: OpeningStudy) -> Table:
    rows = (
        [said_again(way), Cell(words.in_measure(study, loss), f"±{words.in_measure(study, ci)}")]
        for way, loss, ci in study.rules_of_thumb.losses
    )
    header = [say("openings.losses.way"), say(f"openings.losses.{words.measure_of(study)}")]
    return Table(say("openings.losses.title"), header, rows)


def tiles_table(table: DataFrame) -> Blocks:
    """Of an `OpeningStudy.table`. A figure is a dash where the hands are too few."""
    rows, nothing = [], Cell("–")
    for row in table.itertuples():
        worth = nothing if isnan(row.worth) else Cell(signed(row.worth, 2), f"± {row.worth_ci:.2f}")
        best = Cell(percent(row.best, 1), words.share_interval(row.best, row.best_ci))
        figures = (nothing, nothing) if row.hands < FEWEST_HANDS else (worth, best)
        rows.append([row.lead, f"{row.hands:,}", *figures])
    header = [say(f"openings.table.{id}") for id in ("tile", "hands", "worth", "best")]
    few = f" {say('openings.table.few', fewest=FEWEST_HANDS)}" * any(table["hands"] < FEWEST_HANDS)
    return Table(say("openings.table.title"), header, rows), note(say("openings.table.key") + few)


def study_blocks(study: OpeningStudy) -> Blocks:
    yield words.study_line(study), answers(study)
    yield Fold(say("openings.tiles.title"), tiles_table(study.table()))
