"""The Habits page: of the own seat, or of everybody who is named."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from advisor.analysis import DEFAULT_LEVEL
from advisor.messages import say
from advisor.pages.address import Settings, to_analyse
from advisor.pages.controls import Columns, Download, Menu
from advisor.pages.request import Request
from advisor.study.habits.club import club_in, named_seats
from advisor.study.habits.matches import MatchMistake, Played
from advisor.study.habits.report import Behaviour, Habits, by_player, families_in, habits_in
from advisor.study.habits.running import played_games
from advisor.table.controls import banner
from advisor.views.blocks import Blocks, Link, note
from advisor.views.markup import tag
from advisor.views.results import habits as report
from advisor.views.words import habits as words
from advisor.views.words.lessons import lesson_words
from advisor.views.words.review import unit

_MOST_MATCHES = 20


def page(request: Request) -> Blocks:
    played = played_games(request.library)
    if not any(each.other for seats in named_seats(played).values() for each in seats):
        return _own(request, played)
    whose, _ = _menu(request, "whose", ["own", "club"], words.label)
    return replace(whose, look="short"), (_club if whose.value == "club" else _own)(request, played)


def _menu(
    request: Request, key: str, values: Iterable[str], name: Callable[[str], str]
) -> tuple[Menu, Blocks]:
    """The menu, and the menu again if it offers a choice."""
    parameter, names = f"view-{key.replace('whose', 'of')}", {each: name(each) for each in values}
    menu = request.menu(words.label(key), parameter, names)
    return menu, [menu] * (len(names) > 1)


def _reviewing(ready: int, total: int) -> Blocks:
    detail = say("habits.progress.detail", ready=ready, total=total)
    bar = tag("progress", value=ready, max=total, aria_label=say("terminal.progress.matches"))
    return banner(say("habits.progress.title"), detail, "wait"), bar


def _club(request: Request, played: list[Played]) -> Blocks:
    dates = sorted({each.date for seats in named_seats(played).values() for each in seats})
    day, _ = _menu(request, "day", ["", *dates[::-1]], lambda d: d or words.label("every-day"))
    families = named_seats(played := [each for each in played if day.value in ("", each.date)])
    game, games = _menu(request, "game", families, words.family_name)
    menus = len(dates) > 1 and day, games
    reviews, unreviewed = request.saved_reviews(seats := families[game.value])
    if unreviewed:
        return [Columns((menus, _reviewing(len(reviews), len(seats))), ())]
    club = club_in(reviews, DEFAULT_LEVEL, played)
    members = {report.page_name(each): each for each in (*club.players, *club.pairs)}
    whose, _ = _menu(request, "page", members, lambda name: report.member_name(members[name]))
    one = partial(report.club_page, club, [member := members[whose.value]])
    every = partial(report.club_page, club, [*members.values()], True)
    table = report.club_blocks(club), Download("club", "club.html", every, "text/html")
    sheet = Download("member", whose.value, one, "text/html"), report.member_blocks(member)
    return [Columns((menus, note(request.withheld()), table), (whose, sheet))]


def _own(request: Request, played: list[Played]) -> Blocks:
    (matches, unreviewed), withheld = request.saved_reviews(played), note(request.withheld())
    if unreviewed:
        return [Columns(_reviewing(len(matches), len(played)), ())]
    if not (players := by_player(matches)):
        empty = banner(say("habits.page.empty"), say("habits.page.begin"))
        return [Columns((empty, withheld, request.link("play", say("habits.page.play"))), ())]
    player, names = _menu(request, "player", players, words.player_name)
    game, games = _menu(request, "game", families_in(players[player.value]), words.family_name)
    found = habits_in(matches, family=game.value, player=player.value)
    first = names, games, withheld, _findings(request, found)
    return [Columns(first, report.figures(found, _MOST_MATCHES))]


def _findings(request: Request, found: Habits) -> Blocks:
    (loss, _), _ = words.rate_figures(found.rules, found.rate)
    headline = say(f"habits.rate.short.{unit(found.rules)}", loss=loss)
    yield banner(headline, f"{words.rate_line(found)} {words.placing_line(found)}", "answer")
    yield note(words.scope_line(found)), report.findings(found, partial(_links, request, found))
    yield found.mistakes and _to_quiz(request, found), report.ladder(found)


def _to_quiz(request: Request, found: Habits, habit: str = "") -> Link:
    """On the mistakes of this very report."""
    only = {"quiz-from": "habits", "habit": habit}
    only["habit-game"] = found.family if found.left_out or found.other_players else ""
    only["habit-player"] = found.player if found.other_players else ""
    label = say("habits.page.practise" if habit else "habits.page.quiz")
    return request.link("quiz", label, not habit, **only)


def _links(request: Request, found: Habits, each: Behaviour | MatchMistake) -> Blocks:
    if isinstance(each, MatchMistake):
        source = {"id": each.match.key, "at": f"{each.choice.round}.{each.choice.play}"}
        return [to_analyse(source, Settings(), each.mistake.played)]
    label = say("habits.page.lesson", lesson=lesson_words(each.lesson))
    lesson = request.link("learn", label, lesson=each.lesson)
    return lesson, _to_quiz(request, found, each.behaviour)
