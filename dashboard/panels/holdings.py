"""Who holds each unseen tile, and what reading the plays changed."""

from advisor.analysis.advice import Advice
from advisor.table.controls import note
from advisor.views.html.comparison import list_html
from advisor.views.markup import card
from advisor.views.svg.holdings import holdings_svg
from advisor.views.words.beliefs import reading_changes
from advisor.views.words.names import move_words
from dashboard import results
from dashboard.address import Settings
from dashboard.panels.markup import show

_ARROWS = " An arrow marks a chance that reading the plays moved by five points or more."


def holdings_panel(advice: Advice, settings: Settings) -> None:
    changes = reading_changes(advice)
    if advice.read_plays and advice.best:
        unread = results.later(results.analysis, advice.position, settings._replace(reading="off"))
        if unread and unread.best:
            verdict = (
                "is the same"
                if unread.best == advice.best
                else f"would be {move_words(unread.best)}"
            )
            changes = [f"Without reading the plays, the best move {verdict}.", *changes]
    legend = note("The chance that each unseen tile is there.", _ARROWS * advice.read_plays)
    show(
        card("What reading the plays changed", list_html(changes)) if changes else None,
        card("Who holds what", holdings_svg(advice.holdings, advice.unread_holdings), legend),
    )
