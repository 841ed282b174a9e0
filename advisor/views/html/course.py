"""The lessons of the course as HTML."""

from collections.abc import Collection

from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.study.course.lessons import LEADS, Option
from advisor.study.course.puzzles import Progress
from advisor.views.html.advice import figures_table, move_html
from advisor.views.html.table import held_html, table_html
from advisor.views.markup import Markup, card, join, prose, tag
from advisor.views.words.lessons import LEAD_LESSONS, ON_THE_LEAD, TEXTS, exception_line, rule_line
from advisor.views.words.names import move_words, sentence
from advisor.views.words.study import BEHIND, way_words


def progress_html(lessons: Collection[Progress]) -> Markup:
    solved, puzzles = (
        sum(len(each.solved) for each in lessons),
        sum(each.puzzles for each in lessons),
    )
    done = sum(each.is_done for each in lessons)
    line = f"{solved} of {puzzles} puzzles solved, and {done} of {len(lessons)} lessons complete."
    return card(
        "Learn Znif",
        tag("p", "Each lesson has one rule of thumb, a worked position and its puzzles."),
        tag("progress", value=solved, max=puzzles, aria_label="Puzzles solved"),
        tag("p.note", line),
    )


def idea_html(lesson: str) -> Markup:
    return join(tag("p", prose(paragraph)) for paragraph in TEXTS[lesson].idea)


def rule_html(lesson: str) -> Markup:
    text = TEXTS[lesson]
    return join(
        card("Rule of thumb", tag("p", tag("b", text.rule)), tag("p.note", rule_line(lesson))),
        card("When to break it", tag("p", text.exception), tag("p.note", exception_line(lesson))),
        _leads_html() if lesson in LEAD_LESSONS else None,
    )


def _leads_html() -> Markup:
    rules = tag("ol", (tag("li", prose(sentence(way_words(way)))) for way in LEADS))
    return card("When you lead", tag("p", ON_THE_LEAD), rules, tag("p.note", BEHIND))


def moves_seen_html(lesson: str, position: Position, best: Move) -> Markup:
    """What the lesson's rule sees in each move, with the best first."""
    moves = sorted(position.legal_moves(), key=lambda move: move.action != best.action)
    rows = (
        [move_html(move), move.points, prose(TEXTS[lesson].look(Option(position, move)))]
        for move in moves
    )
    return tag("section.card.worked", figures_table(["Move", "Points", "After it"], rows, "Moves"))


def worked_html(lesson: str, position: Position, best: Move) -> Markup:
    return join(
        tag("h2", prose(f"A worked position: play {move_words(best)}")),
        table_html(position, best.action),
        held_html(position),
        moves_seen_html(lesson, position, best),
    )
