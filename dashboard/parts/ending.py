"""How a round and a match ended."""

from advisor.analysis.phrases import side_name
from advisor.game.errors import listed
from advisor.game.position import Position
from advisor.game.result import winners_of
from advisor.views.markup import Markup
from advisor.views.words import turn_line
from dashboard.parts.controls import banner


def match_result(end: Position) -> str:
    """Who has won the match; empty while it goes on."""
    score = end.result.score if end.result else None
    if score is None:
        return "The game is over" if end.result and not end.rules.target else ""
    winners = winners_of(end.rules, score)
    if len(winners) != 1:
        return "A tie" if winners else ""
    name = listed(side_name(end, side) for side in winners)
    return {"Us": "We win", "Them": "They win", "You": "You win"}.get(name, f"Won by {name}")


def ending_banner(end: Position, onward: Markup) -> Markup:
    return banner(match_result(end) or "Round over", turn_line(end), action=onward)
