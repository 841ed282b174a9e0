"""A review, and reviews as one page that needs no other file, script or network."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from advisor.analysis.review.grading import GRADES, Judgement
from advisor.analysis.review.reviewer import Review, Summary
from advisor.messages import say
from advisor.text.grammar import counted, listed
from advisor.views import blocks
from advisor.views.blocks import Blocks, Cell, Fold, Items, Picture, Section, Table, Text, Under
from advisor.views.html.render import document, to_html
from advisor.views.markup import Markup, explained, tag
from advisor.views.results.advice import move_cell
from advisor.views.results.position import about, board
from advisor.views.svg.timeline import timeline_svg
from advisor.views.words import review as words
from advisor.views.words.comparison import verdict_lines
from advisor.views.words.habits import habit_name
from advisor.views.words.lines import example_plays
from advisor.views.words.names import percent, seat_name
from advisor.views.words.position import rules_line, score_line
from advisor.views.words.review import GRADE_MARKS, column

NameOf = Callable[[Judgement], Cell]  # a page makes each move a button


def grade_html(choice: Judgement) -> Markup:
    key = choice.grade or ("best" if choice.played == choice.best else "fine")
    mark = {**GRADE_MARKS, "best": "✓"}.get(key)
    return tag(f"span.grade.{choice.grade or ''}", mark and f"{mark} ", say(f"review.grade.{key}"))


def _played(choice: Judgement) -> Cell:
    return move_cell(choice.played)


def _by_choice(
    name_of: NameOf, header: Sequence[str], rows: Iterable[tuple[Judgement, Sequence[object]]]
) -> Table:
    cells = (
        [name_of(c), f"{c.round}.{c.play}", seat_name(c.position, c.position.seat), *row]
        for c, row in rows
    )
    return Table("", [column("move"), column("play"), Under(column("seat")), *header], cells)


def choices_table(choices: Sequence[Judgement], name_of: NameOf = _played) -> Table:
    rules = choices[0].position.rules
    figure = partial(words.loss_figure, rules)

    def row(choice: Judgement) -> tuple[Judgement, list[object]]:
        best, lost = "" if choice.played == choice.best else str(choice.best), choice.points_lost
        for_match = choice.match_move and say("review.cost.for-match", move=choice.match_move)
        grade = choice.grade and say(f"review.grade.{choice.grade}")
        exactly = f"{figure(lost.size, 2)} ±{figure(lost.stderr, 2)}"
        return choice, [
            Cell(grade or "", html=grade_html(choice)),
            Cell(best, html=listed(filter(None, (best, for_match)), "more")),
            Cell(best and exactly, html=figure(lost.size)),
            percent(choice.win_lost.size, 1) if best or for_match else "",
        ]

    header = column("grade"), Under(column("best")), words.lost(rules), Under(column("win-lost"))
    return _by_choice(name_of, header, map(row, choices))


def face_up_table(review: Review, name_of: NameOf = _played) -> Table:
    """The choices in hindsight. Only a move that lost has its line, as a line can be long."""
    rows, rules = [], review.position.rules
    for choice in review.in_order:
        if view := review.face_up.get((choice.round, choice.play)):
            best, move = view.best, view.match_move
            best = say("review.cost.or-for-match", best=best, move=move) if move else best
            how = say("review.method.solved" if view.solved else "review.method.simulated")
            line = example_plays(view.lines[0]) if view.points_lost and view.lines else ""
            lost = words.loss_figure(rules, view.points_lost)
            rows.append((choice, (Cell(best, html=explained(best, how)), lost, line)))
    aim = column("best-for-hand" if rules.counts_hands else "best-for-points")
    header = aim, words.lost(rules), blocks.Wide(column("line"))
    return replace(_by_choice(name_of, header, rows), look="worded")


def summaries_table(review: Review) -> Table:
    def row(summary: Summary) -> list[object]:
        name, grades = seat_name(review.position, summary.seat), map(summary.grades.get, GRADES)
        lost = words.loss_figure(review.position.rules, summary.points_lost)
        return [name, summary.choices, lost, percent(summary.mean_win_lost, 1), *grades]

    marks = [Cell(column(g), "", tag("abbr", m, title=column(g))) for g, m in GRADE_MARKS.items()]
    losses = words.lost(review.position.rules), Under(column("win-lost-each"))
    header = [column("seat"), column("choices"), *losses, *marks]
    return Table(_title("summary"), header, map(row, review.summaries))


def _title(key: str, **gaps: object) -> str:
    return say(f"review.report.{key}", **gaps)


def _reasons(choices: Iterable[Judgement]) -> Blocks:
    def row(choice: Judgement) -> list[object]:
        kind = habit_name(choice.reason.kind) if choice.reason else ""
        return [f"{choice.round}.{choice.play}", kind, words.reason_line(choice)]

    yield Table("", (), map(row, choices))


def _briefly(mistakes: Sequence[Judgement]) -> Blocks:
    reasons = Items([words.when(each, words.reason_line(each)) for each in mistakes])
    yield Picture(lambda: (choices_table(mistakes), reasons), _reasons(mistakes))


def _with_boards(mistakes: Iterable[Judgement]) -> Blocks:
    yield _title("marks")
    for choice in mistakes:
        comparison = choice.compared()
        reasons = Items(comparison.sentences[len(verdict_lines(comparison)) :])
        body = board(choice.position, choice.best), Text(lead=words.cost_line(choice)), reasons
        heading = tag("h3", words.when(choice, choice.played), " ", grade_html(choice))
        yield tag("article", heading, to_html(body))


def _choices(key: str, choices: Sequence[Judgement], *more: object) -> Fold:
    notes = blocks.in_terminal(words.match_notes(choices), more)  # HTML has the first in the table
    return Fold(_title(key), [choices and choices_table(choices), notes])


def _findings(review: Review, why: Callable[[Sequence[Judgement]], Blocks]) -> Blocks:
    summary, graded = review.summaries[0], [choice for choice in review.others if choice.grade]
    chances = " → ".join(percent(moment.win) for moment in review.timeline if not moment.choice)
    graph = Picture(lambda: timeline_svg(review), [chances and _title("by-round", chances=chances)])
    yield Text(words.losses_line(review.position.rules, summary), f"{words.grades_line(summary)}.")
    yield review.others and summaries_table(review)
    yield Section(_title("chance"), [graph, review.luck and words.luck_line(review.luck)])
    yield review.mistakes and Section(_title("mistakes"), why(review.mistakes))
    yield _choices("own", review.choices), graded and _choices("others", graded, _reasons(graded))
    yield review.face_up and Fold(_title("face-up"), [face_up_table(review)])


def review_blocks(review: Review) -> Blocks:
    rules, level = rules_line(review.position.rules), words.level_name(review.level)
    yield about(review.position), _title("judge", rules=rules, level=level)
    yield _findings(review, _briefly)


def _match(name: str, review: Review) -> Blocks:
    position = review.position
    yield tag("h1", position.title or name), about(position, has_title=False)
    yield f"{score_line(position)}. {rules_line(position.rules)}.", _findings(review, _with_boards)
    yield blocks.note(_title("signed", level=words.level_name(review.level)))


def report_page(reviews: Sequence[tuple[str, Review]]) -> str:
    """Each review comes with a name, which serves if its record has no title."""
    (name, first), *more = reviews
    name = counted(len(reviews), "match") if more else first.position.title or name
    return document(_title("title", name=name), (_match(*each) for each in reviews))
