"""Advice as HTML tables, for the dashboard and for notebooks."""

from collections.abc import Callable, Iterable, Sequence

from advisor.analysis.advice import Advice
from advisor.analysis.ranked_move import RankedMove
from advisor.analysis.simulation.estimates import is_even
from advisor.analysis.weights import switched_off
from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.views.html.sheet import sheet
from advisor.views.html.table import held_html, table_html
from advisor.views.markup import Markup, join, prose, tag
from advisor.views.svg.tile import tile_svg
from advisor.views.words.advice import headline, is_uncertain, notes, ranking_value
from advisor.views.words.comparison import main_reason_line
from advisor.views.words.factors import factors_in, left_out_line, off_line, off_lines
from advisor.views.words.names import percent, place_words, signed


def figures_table(
    headings: Sequence[object], rows: Iterable[Sequence[object]], name: str
) -> Markup:
    """The first cell of each row is its heading."""
    head = tag("tr", (tag("th", heading, scope="col") for heading in headings))
    body = (
        tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in cells))
        for first, *cells in rows
    )
    return tag("table.figures", tag("thead", head), tag("tbody", body), aria_label=name)


def explained(figure: object, remark: object) -> Markup:
    remark = prose(remark) if type(remark) is str else remark
    return join(figure, tag("small", remark) if remark else None)


def move_html(move: Move) -> Markup:
    """The tile, and where it goes."""
    picture = tag("span", tile_svg(move.tile, size=19), aria_hidden="true")
    return tag("span.move", picture, tag("span", explained(f"{move.tile} ", place_words(move))))


def _behind(move: RankedMove, advice: Advice) -> Markup:
    if move is advice.best:
        return tag("b", "best")
    values = advice.simulated(move)
    gap = f"{values.behind:.2f}" if advice.rank == "points" else percent(values.win_behind, 1)
    is_close = move.close or is_even(advice.gap(advice.moves[0], move, advice.rank), advice.rank)
    return explained(gap, is_close and ("too close" if is_uncertain(advice, move) else "level"))


def moves_table(advice: Advice, name_of: Callable[[Move], Markup] = move_html) -> Markup:
    is_sampled, has_scores = not advice.exact, advice.position.rules.scores_plays

    def cells(move: RankedMove) -> list[object]:
        nothing = "void" if advice.position.round.void_points(move) else "–"
        first = [name_of(move), *[f"+{move.points}" if move.points else nothing] * has_scores]
        values = move.simulated
        if values is None:
            return [*first, *[move.count] * has_scores, signed(move.heuristic, 0)]
        return [
            *first,
            explained(signed(values.expected, 2), is_sampled and f"± {values.stderr:.2f}"),
            explained(percent(values.win, 1), is_sampled and f"± {percent(values.win_stderr, 1)}"),
            _behind(move, advice),
        ]

    plain = ["Count"] * has_scores + ["Heuristic"]
    headings = ["Now"] * has_scores + (["Expected", "Win", "Behind"] if advice.estimates else plain)
    return figures_table(["Move", *headings], map(cells, advice.moves), "Every move")


def what_if_table(advice: Advice, before: Advice) -> Markup:
    """The ranking without the suppositions and with them."""

    def standing(each: Advice, move: Move) -> Markup:
        return explained(ranking_value(each, move), f"rank {each.moves.index(move) + 1}")

    rows = ([move_html(m), standing(before, m), standing(advice, m)] for m in advice.moves)
    return figures_table(["What if", "Before", "After"], rows, "The ranking before and after")


def factors_table(position: Position, *moves: RankedMove) -> Markup:
    def cell(move: RankedMove, key: str) -> str:
        value = move.factors[key]
        return "off" if key in switched_off(position, move) else signed(value, 0) if value else "–"

    rows: list[list[object]] = [
        [
            explained(factor.name, f"{factor.meaning} {off_line(position, moves, key)}".strip()),
            *(cell(move, key) for move in moves),
        ]
        for key, factor in factors_in(position.rules).items()
    ]
    rows.append(["Sum", *(tag("b", signed(move.heuristic, 0)) for move in moves)])
    table = figures_table(["Heuristic", *map(move_html, moves)], rows, "The heuristic's factors")
    left_out = left_out_line(position.rules)
    return join(table, tag("p", tag("small", left_out)) if left_out else None)


def _place(move: Move) -> str:
    """The arm, or on a board with none the number that the tile is played on."""
    return move.arms[0] if move.arms else "" if move.matches is None else f"@{move.matches}"


def factors_grid(advice: Advice) -> Markup:
    """Every move against every factor, green for what favours it and red for what does not."""
    moves = advice.moves
    largest = max(abs(value) for move in moves for value in move.factors.values()) or 1

    def cell(move: RankedMove, key: str) -> Markup:
        if key in switched_off(advice.position, move):
            return tag("small", "off")
        value = move.factors[key]
        colour = (
            f"{'#5a9a24' if value > 0 else '#df5353'}{int(40 + 130 * abs(value) / largest):02x}"
        )
        return (
            tag("span", f"{value:.0f}", style=f"background:{colour}") if round(value) else Markup()
        )

    rows: list[list[object]] = [
        [factor.name, *(cell(move, key) for move in moves)]
        for key, factor in factors_in(advice.position.rules).items()
    ]
    rows.append(["Sum", *(tag("b", round(move.heuristic)) for move in moves)])
    names = (explained(str(move.tile), _place(move)) for move in moves)
    grid = tag("div.grid", figures_table(["", *names], rows, "Every move by every factor"))
    return join(grid, (tag("p", tag("small", line)) for line in off_lines(advice.position, moves)))


def advice_html(advice: Advice) -> Markup:
    return sheet(
        advice.position,
        tag("p", tag("b", headline(advice)), " ", main_reason_line(advice)),
        table_html(advice.position, advice.best.action if advice.best else None),
        held_html(advice.position),
        what_if_table(advice, advice.before) if advice.before and advice.moves else None,
        moves_table(advice) if advice.moves else None,
        (tag("p", note) for note in notes(advice)),
    )
