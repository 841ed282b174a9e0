"""Which page answers a request, and what stands around every page."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from advisor.errors import AdvisorError
from advisor.pages import address
from advisor.pages.address import LEARNING, Redirect
from advisor.table.controls import Regions, banner
from advisor.table.saving import Visit
from advisor.views.blocks import Link
from advisor.views.html.render import to_html
from advisor.views.markup import Markup, tag
from phone import analyse, games, pages
from phone.tab import Asked, Tab, href

PAGES: dict[str, Callable[[Tab], Regions]] = {
    "analyse": analyse.page,
    "games": games.page,
    "review": pages.review_page,
    "play": pages.play_page,
    "learn": pages.learn_page,
    "quiz": pages.quiz_page,
    "habits": pages.habits_page,
}
_ICONS = {  # of the sections, as paths in a square of 24
    "analyse": "M7 2h10v20H7zM7 12h10M12 7v.1M10 15v.1M14 19v.1",
    "games": "M4 6h16M4 12h16M4 18h16",
    "review": "M3 3v18h18M7 15l4-6 4 3 5-6",
    "play": "M7 4l13 8-13 8z",
    "learn": "M2 9l10-5 10 5-10 5zM6 12v5q6 5 12 0v-5",
}


def answer(tab: Tab, asked: Asked, is_retry: bool = False) -> dict[str, object]:
    tab.begin(asked, is_retry)
    link = address.released_link(asked.given) if not asked.page else None
    regions = _opened(tab, link or Link(asked.page or "analyse", asked.given))
    visit: Visit[Any] = tab.current or Visit(tab.page, "", None)
    if tab.channel.unanswered(asked.message):  # its table has gone, and so it is refused
        tab.channel.take_taps(asked.message, visit, lambda view, _: view)
    parts = _links(tab, LEARNING, tab.page, "parts") if tab.page in LEARNING else None
    sections = {name: _with_icon(name) for name in _ICONS}
    bar = _links(tab, sections, "learn" if parts else tab.page, "sections")
    regions = ({"parts": parts} if parts else {}) | regions | {"sections": bar}
    return tab.extras | {
        "drawing": tab.channel.drawing(visit, regions, tab.keys, tab.then, bool(tab.pending)),
        "link": href(tab.page, tab.given),
        "title": f"{tab.page.title()} · Znif Advisor",
        "job": tab.next_job(),
    }


def _opened(tab: Tab, link: Link) -> Regions:
    tab.turn_to(link.page, link.parameters)
    try:
        if link.page not in PAGES:
            raise AdvisorError("Opening studies are not in this app", remedy="use the dashboard")
        regions = PAGES[link.page](tab)
    except Redirect as redirect:
        tab.asked, tab.current = replace(tab.asked, message=None, form={}, files=[]), None
        return _opened(tab, redirect.link)
    except AdvisorError as error:
        tab.left[link.page], tab.current, tab.keys = {}, None, {}
        way_out = to_html([Link("games", label="Go to your games")])
        return {"banner": banner("This cannot be opened", str(error), "problem"), "on": way_out}
    tab.left[link.page] = tab.given
    return regions


def _with_icon(name: str) -> tuple[Markup, str]:
    icon = tag("svg", tag("path", d=_ICONS[name]), viewBox="0 0 24 24", aria_hidden="true")
    return icon, name.title()


def _links(
    tab: Tab, labels: dict[str, str] | dict[str, tuple[Markup, str]], current: str, look: str
) -> Markup:
    def link(page: str) -> Markup:
        given = address.carried_to(page, tab.page, tab.left[tab.page], tab.left.get(page, {}))
        return tag(
            "a", labels[page], href=href(page, given), aria_current=page == current and "page"
        )

    return tag(f"nav.{look}", map(link, labels))
