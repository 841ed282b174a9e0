"""Advice: the moves with their values, and the heuristic's factors."""

from collections.abc import Sequence

from advisor.analysis import Advice, RankedMove, next_seat, switched_off
from advisor.analysis.explanation.comparison import explain
from advisor.game import Move, Position
from advisor.messages import say
from advisor.views import blocks
from advisor.views.blocks import Blocks, Cell, Fold, Section, Table, Text, Under, Wide, note
from advisor.views.html.table import move_html
from advisor.views.markup import explained, tag
from advisor.views.results.position import about, described
from advisor.views.words import advice as words
from advisor.views.words.comparison import main_reason_line
from advisor.views.words.factors import factors_in, off_lines
from advisor.views.words.names import end_words, gap_size, percent, seat_name, signed


def move_cell(move: Move) -> Cell:
    return Cell(move, html=move_html(move))


def _label(key: str, **gaps: object) -> str:
    return say(f"advice.table.{key}", **gaps)


def _values(advice: Advice, move: RankedMove) -> list[Cell]:
    """Expected, Behind and Win."""
    values, by_points = advice.simulated(move), advice.rank == "points"
    gap, error = f"{values.behind:.2f}", f"{values.behind_stderr:.2f}"
    if not by_points:
        gap, error = percent(values.win_behind, 1), f"{100 * values.win_behind_stderr:.1f}"
    rules, expected = advice.position.rules, signed(values.expected, 2)
    spread = f"±{values.stderr:.2f}" * (not advice.exact)
    if rules.counts_hands:
        expected, spread = percent(values.endings.won, 1), ""
        sizes = (values.behind, values.behind_stderr)
        gap, error = (gap_size(rules, n, "points") for n in sizes) if by_points else (gap, error)
    to_best = advice.gap(advice.moves[0], move, advice.rank)
    is_close = move.close or advice.is_even(to_best, advice.rank)
    closeness = is_close and _label(words.closeness(advice, move))
    behind = Cell(f"{gap} ±{error} {'~' if values.close else ' '}", html=explained(gap, closeness))
    win, is_sampled = percent(values.win, 1), not advice.exact
    return [
        Cell(expected, spread),
        Cell("", html=tag("b", _label("best"))) if move is advice.best else behind,
        Cell(win, html=explained(win, is_sampled and f"±{percent(values.win_stderr, 1)}")),
    ]


def moves_table(advice: Advice) -> Blocks:
    position, is_simulated = advice.position, bool(advice.estimates)
    has_scores, minor = position.rules.scores_plays, Wide if is_simulated else str

    def row(move: RankedMove) -> list[object]:
        name = Cell("/".join([move.move, *move.arms[1:]]), html=move_html(move))
        points = Cell(move.points, html=f"+{move.points}" if move.points else "–")
        is_void = position.round.void_points(move)
        scores = [move.count, _label("void") if is_void else points] * has_scores
        values = _values(advice, move) if is_simulated else []
        end = "" if move.matches is None else end_words(move)
        return [name, end, *scores, *values, round(move.heuristic)]

    scores = [minor(_label("count")), Cell(_label("points"), html=_label("now"))] * has_scores
    values = ["hand" if position.rules.counts_hands else "expected", "behind", "win"] * is_simulated
    header = [_label("move"), Wide(_label("on")), *scores, *map(_label, values)]
    yield Table(_label("moves"), [*header, minor(_label("heuristic"))], map(row, advice.moves))
    yield is_simulated and blocks.in_terminal(note(_label("legend")))


def what_if_table(advice: Advice) -> Table | None:
    """The ranking without the suppositions or the other weights, and with them."""
    if not (before := advice.before) or not advice.moves:
        return None

    def standing(each: Advice, move: Move) -> tuple[str, Cell]:
        rank = each.moves.index(move) + 1
        return words.ranking_value(each, move), Cell(rank, html=_label("ranked", rank=rank))

    rows = ([move_cell(m), *standing(before, m), *standing(advice, m)] for m in advice.moves)
    rank = Under(_label("rank"))
    header = [_label("move"), _label("before"), rank, _label("after"), rank]
    return Table(_label("what-if"), header, rows)


def _outlook(advice: Advice) -> Fold:
    """How often the next player scores or is stuck after each move, and how the round ends."""
    position, title = advice.position, _label("outlook")
    who = seat_name(position, next_seat(position))
    stuck = _label("draws" if position.round.draws_remain else "passes", who=who)
    has_scores, endings = position.rules.scores_plays, words.endings_in(position.rules, True)

    def row(move: RankedMove) -> list[object]:
        values = advice.simulated(move)
        chances = [values.reply.scores] * has_scores + [values.reply.stuck]
        return [move, *map(percent, chances + [getattr(values.endings, key) for key in endings])]

    header = [_label("move"), *[_label("scores", who=who)] * has_scores, stuck, *endings.values()]
    return Fold(title, [Table(title, header, map(row, advice.moves))])


def _place(move: Move) -> str:
    """The arm, or on a board with none the number that the tile is played on."""
    return move.arms[0] if move.arms else "" if move.matches is None else f"@{move.matches}"


def factors_table(position: Position, moves: Sequence[RankedMove]) -> Blocks:
    """Every move against every factor, green for what favours it and red for what does not."""
    largest = max(abs(value) for move in moves for value in move.factors.values()) or 1

    def cell(move: RankedMove, key: str) -> Cell:
        if key in switched_off(position, move):
            return Cell(off := say("factors.table.off"), html=tag("small", off))
        value = move.factors[key]
        colour = f"#{'5a9a24' if value > 0 else 'df5353'}{int(40 + 130 * abs(value) / largest):02x}"
        shaded = tag("span", round(value), style=f"background:{colour}")
        return Cell(round(value), html=shaded if round(value) else "")

    rows = [
        [Cell(factor.name, f"({key})", factor.name), *(cell(move, key) for move in moves)]
        for key, factor in factors_in(position.rules).items()
    ]
    sums = (round(move.heuristic) for move in moves)
    rows.append([Cell(say("factors.table.sum")), *(Cell(n, html=tag("b", n)) for n in sums)])
    names = (Cell(move, html=explained(str(move.tile), _place(move))) for move in moves)
    yield Table(say("factors.table.title"), [say("factors.table.factor"), *names], rows, "grid")
    yield map(note, off_lines(position, moves))


def factor_meanings(position: Position) -> Fold:
    meanings = (Text(meaning, f"{name}.") for name, meaning in factors_in(position.rules).values())
    return Fold(say("factors.table.meanings"), meanings, is_printed=False)


def advice_blocks(advice: Advice) -> Blocks:
    position = advice.position
    yield about(position), Text(lead=words.headline(advice))
    yield advice.estimates and advice.moves[1:] and main_reason_line(explain(advice))
    yield words.notes(advice), described(position, advice.best)
    if advice.moves:
        yield what_if_table(advice), moves_table(advice), advice.estimates and _outlook(advice)
        yield Fold(say("factors.table.fold"), factors_table(position, advice.moves))
        yield factor_meanings(position)
    yield Section("", [words.method_line(advice)])
