"""Why one move is better than another: the short answer first, and the figures in folds."""

from bisect import bisect_left
from functools import partial
from itertools import accumulate

from advisor.analysis import Advice, next_seat
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.explanation.lines import Line, Turn
from advisor.analysis.explanation.proof import Case, CaseResult, Proof
from advisor.analysis.simulation import Simulated
from advisor.messages import say
from advisor.text.grammar import counted
from advisor.views import blocks
from advisor.views.blocks import Blocks, Cell, Fold, Items, Picture, Section, Table, Text, Wide
from advisor.views.html.table import table_html
from advisor.views.markup import explained, prose, tag
from advisor.views.results.advice import factor_meanings, factors_table
from advisor.views.results.position import about
from advisor.views.svg.holdings import chance_words, holdings_svg
from advisor.views.svg.tile import tile_svg
from advisor.views.words import lines as words
from advisor.views.words.advice import endings_in, method_line, supposing_line
from advisor.views.words.beliefs import reading_changes
from advisor.views.words.comparison import verdict_lines
from advisor.views.words.names import chance, move_words, percent, seat_name, signed
from advisor.views.words.position import rules_line, turn_line


def verdict_and_reasons(comparison: Comparison) -> Blocks:
    verdict = verdict_lines(comparison)
    return Text(lead=" ".join(verdict)), Items(comparison.sentences[len(verdict) :])


def _cases(comparison: Comparison, proof: Proof) -> Section:
    """Each case with its chance and each move's result, and what those assume."""

    def result(each: CaseResult) -> Cell:
        figure, span = words.result_words(each, proof.rank)
        return Cell(figure, span and f"({span})", explained(figure, span))

    def row(case: Case) -> list[object]:
        name, size = words.case_name(case), counted(case.deals, "deal")
        both = explained(prose(name), proof.deals > 1 and f"{chance(case.chance)}, {size}")
        return [Cell(name, html=both), case.deals, chance(case.chance), *map(result, case.results)]

    sizes = Wide(say("figures.proof.deals")), Wide(say("figures.proof.chance"))
    header = [say("figures.proof.case"), *sizes, *comparison.moves]
    title, assumed = words.proof_title(proof), words.assumption_line(proof)
    return Section(title, [Table(title, header, map(row, proof.cases)), blocks.note(assumed)])


def _case_lines(case: Case) -> Blocks:
    """One deal of the case, played out after each move."""
    hands = words.hands_line(case.results[0].line)
    yield f"{say('figures.example.instance')} {hands}" if case.deals > 1 and hands else hands
    for result in case.results:
        yield Text(words.example_line(result.line), f"{result.move}:")
        yield Picture(partial(table_html, result.line.position))


def _proof_lines(proof: Proof) -> Blocks:
    for case in proof.cases:
        yield Section(words.case_name(case) if case.conditions else "", _case_lines(case))


def replies_table(comparison: Comparison, line: Line) -> Table:
    position = comparison.advice.position
    has_scores = position.rules.scores_plays
    keys = ["scores"] * has_scores + ["draws" if position.round.draws_remain else "passes"]

    def row(turn: Turn) -> list[object]:
        chances = [turn.scores] * has_scores + [turn.stuck]
        likeliest = ", ".join(map(words.reply_words, turn.replies)) or "–"
        return [seat_name(position, turn.seat), *map(percent, chances), likeliest]

    chances = (Wide(say(f"figures.line.{key}")) for key in keys)
    header = [say("figures.line.seat"), *chances, say("figures.line.likeliest")]
    return Table("", header, map(row, line.turns), "worded")


def _line(comparison: Comparison, line: Line) -> Blocks:
    """The likely replies to a move, and its example rounds."""
    yield line.turns and replies_table(comparison, line)
    for example in line.examples:
        plays = f"{words.example_plays(example)}. {turn_line(example.position)}"
        yield Text(plays, f"{words.example_title(example)}:")
        board = Picture(partial(table_html, example.position))
        yield Fold(say("figures.example.board"), [board], "", False)


def _ledger(comparison: Comparison) -> Blocks:
    def row(name: str, first: float, second: float) -> list[object]:
        gap = signed(first - second, 2)
        return [name, signed(first, 2), signed(second, 2), Cell(gap, html=tag("b", gap))]

    rows = (row(*each) for each in words.ledger_rows(comparison))
    yield blocks.Chart(comparison.plot)
    title, unit = words.ledger_headings(comparison)
    yield Table(title, [unit, *comparison.moves, say("figures.ledger.gap")], rows)
    yield comparison.advice.position.rules.counts_hands and say("figures.ledger.hands.twice")


def _quantile(move: Simulated, share: float) -> int:
    return list(move.spread)[bisect_left(list(accumulate(move.spread.values())), share)]


def _endings(comparison: Comparison) -> Table:
    endings = endings_in(comparison.advice.position.rules)

    def column(move: Simulated) -> list[str]:
        chances = (percent(getattr(move.endings, key)) for key in endings)
        least, most = (f"{_quantile(move, share):+}" for share in (0.1, 0.9))
        return [*chances, say("figures.span", least=least, most=most), percent(move.win, 1)]

    labels = [*endings.values(), say("figures.ending.spread"), say("figures.ending.match")]
    columns = (column(comparison.advice.simulated(move)) for move in comparison.moves)
    header = [Cell("", html=(title := say("figures.ending.title"))), *comparison.moves]
    return Table(title, header, zip(labels, *columns, strict=True))


def _scoring_replies(comparison: Comparison) -> Blocks:
    """For each move, the unseen tiles that would score after it."""
    who = seat_name(comparison.advice.position, next_seat(comparison.advice.position))
    for move, replies in zip(comparison.moves, comparison.replies, strict=True):
        rows = [
            [Cell(r.tile, html=tile_svg(r.tile, size=19)), r.points, chance_words(r.chance)]
            for r in replies
        ]
        tile = Cell(say("figures.holdings.tile"), html=say("figures.reply.after", move=move))
        header = [tile, say("figures.ledger.points"), say("figures.reply.holds", who=who)]
        table = Table(say("figures.reply.title", move=move), header, rows)
        yield table if rows else say("figures.reply.none", move=move)


def _figures(comparison: Comparison) -> Blocks:
    from advisor.views.charts import spread_figure  # which would load the reviews

    advice = comparison.advice
    yield Items(comparison.notes), advice.estimates and _endings(comparison)
    yield advice.position.rules.scores_plays and _scoring_replies(comparison)
    yield factors_table(advice.position, comparison.moves), factor_meanings(advice.position)
    yield advice.estimates and blocks.Chart(partial(spread_figure, comparison))


def holdings_picture(advice: Advice) -> Picture:
    names = {str(seat): seat_name(advice.position, seat) for seat in advice.position.lacks}
    names |= {"boneyard": say("naming.boneyard"), "table": say("naming.table")}
    places = [names[at] for at in next(iter(advice.holdings.values()), {})]
    held = ([tile, *map(percent, chances.values())] for tile, chances in advice.holdings.items())
    table = Table(say("figures.holdings.title"), [say("figures.holdings.tile"), *places], held)
    draw = partial(holdings_svg, advice.holdings, advice.unread_holdings, names)
    return Picture(draw, [places and table])


def _holdings(advice: Advice) -> Blocks:
    yield holdings_picture(advice), Items(reading_changes(advice))


def why_blocks(comparison: Comparison, title: str = "", is_whole: bool = False) -> Blocks:
    """The verdict, the reasons and any proof. If `is_whole`, folds are printed."""
    proof, lines, fold = comparison.proof, comparison.lines, partial(Fold, is_printed=is_whole)
    yield Section(title, verdict_and_reasons(comparison))
    if proof:
        yield _cases(comparison, proof)
        yield fold(say("figures.proof.step"), _proof_lines(proof), "proof")
    if lines and (is_whole or not proof):
        after = (
            Section(say("figures.line.after", move=move_words(each.move)), _line(comparison, each))
            for each in lines
        )
        yield fold(say("figures.line.title"), after, "lines")
    if comparison.gap is not None:
        yield fold(words.ledger_headings(comparison)[0], _ledger(comparison))
    yield fold(say("figures.title"), _figures(comparison))


def comparison_blocks(comparison: Comparison, is_whole: bool = False) -> Blocks:
    """For one screen of a terminal, unless it `is_whole`."""
    advice, proof = comparison.advice, comparison.proof
    yield about(advice.position), supposing_line(advice), why_blocks(comparison, "", is_whole)
    if proof and proof.deals == 1 and not is_whole:
        yield blocks.in_terminal(_proof_lines(proof))
    yield Fold(say("figures.holdings.title"), _holdings(advice), is_printed=is_whole)
    yield is_whole and method_line(advice), blocks.note(f"{rules_line(advice.position.rules)}.")
