"""A player's habits: what they tend to do, and the figures. A club's report is made of them."""

import hashlib
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from advisor.analysis import FAMILIES
from advisor.messages import say
from advisor.records import parse
from advisor.study.habits.club import Club, Member
from advisor.study.habits.matches import MatchMistake
from advisor.study.habits.report import EXAMPLES, UNNAMED, Behaviour, Habits, Rate
from advisor.text.grammar import listed
from advisor.views import blocks
from advisor.views.blocks import Blocks, Cell, Fold, Picture, Section, Table, Text, Wide, note
from advisor.views.html.render import document, to_html
from advisor.views.markup import explained, tag
from advisor.views.results.position import board
from advisor.views.words import habits as words
from advisor.views.words.habits import habit_name, label
from advisor.views.words.lessons import lesson_words
from advisor.views.words.names import isolated, percent
from advisor.views.words.review import column, level_name, loss_figure, lost, luck_figures

Links = Callable[[Behaviour | MatchMistake], Blocks]  # where a page leads from each


def _rates(habits: Habits, key: str, rates: Iterable[tuple[str, Rate]]) -> Table:
    def row(name: str, rate: Rate) -> list[object]:
        title = Cell(name, html=tag("span.you", name) if rate is habits.rate else None)
        return [title, rate.choices, *(Cell(*f) for f in words.rate_figures(habits.rules, rate))]

    header = [label(key), Wide(column("choices")), lost(habits.rules), column("win-lost")]
    return Table("", header, (row(*each) for each in rates))


def _board(example: MatchMistake) -> Picture:
    position = parse(example.mistake.record).named(example.match.names)
    return board(position, position.find_move(example.mistake.best))


def _example(each: MatchMistake, links: Links = lambda _: (), who: str = "") -> Blocks:
    place = Text(words.example_line(each), f"{who}{words.example_place(each)}:")
    return Picture(partial(_board, each)), place, links(each)


def findings(habits: Habits, links: Links = lambda _: ()) -> Blocks:
    example = partial(_example, links=links)
    for number, each in enumerate(habits.behaviours, 1):
        yield Section(f"{number}. {habit_name(each.behaviour)}", [each.text]), links(each)
        yield Fold(label("examples"), map(example, each.examples), each.behaviour)
    yield habits.notes and Section(label("habits"), habits.notes)
    if habits.provisional:
        title, count = words.theme(habits)
        yield Section(title, [count]), links(habits.provisional)
    yield habits.worst and Fold(label("worst"), map(example, habits.worst), "worst")


def ladder(habits: Habits) -> Blocks:
    rates = words.ladder(habits)
    yield rates and Section(label("ladder"), [_rates(habits, "player", rates)])


def _causes(habits: Habits) -> Table:
    """And then the losses too small to grade."""
    rows = [(habit_name(h.cause), len(h.mistakes), h.points, h.share) for h in habits.by_cause]
    if small := [c.points_lost for c in habits.choices if c.points_lost and not c.mistake]:
        rows.append((label("small"), len(small), sum(small), 1 - sum(row[3] for row in rows)))
    cells = ([*row[:2], loss_figure(habits.rules, row[2]), percent(row[3])] for row in rows)
    return Table("", [label("reason"), label("times"), lost(habits.rules), label("share")], cells)


def figures(habits: Habits, most_matches: int | None = None) -> Blocks:
    periods = zip(words.period_names(habits.periods), (p.rate for p in habits.periods), strict=True)
    stages = ((say(f"habits.stage.{stage}"), rate) for stage, rate in habits.by_stage.items())
    lucks = (
        [Cell(match.name, html=explained(match.name, match.date)), *luck_figures(match.review.luck)]
        for match in habits.matches[::-1][:most_matches]
        if match.review.luck
    )
    matches = Table("", [*map(label, ("match", "change", "own-play", "rest"))], lucks)
    over_time = blocks.Chart(habits.plot, [_rates(habits, "matches", periods)])
    yield Section(label("periods"), [over_time]), Section(label("causes"), [_causes(habits)])
    by_stage = _rates(habits, "stage", stages), note(say("habits.note.stages"))
    yield Section(label("stages"), by_stage)
    yield Section(say("review.luck.title"), [note(say("habits.note.luck")), matches])


def habits_blocks(habits: Habits) -> Blocks:
    yield Text(lead=f"{words.rate_line(habits)} {words.placing_line(habits)}")
    yield words.scope_line(habits)
    if others := dict(habits.other_players):
        yield blocks.in_terminal(say(f"habits.scope.choose{'-unnamed' * (UNNAMED in others)}"))
    if any(len(match.names) > 1 for match in habits.matches):
        yield blocks.in_terminal(say("habits.scope.club"))
    yield findings(habits), ladder(habits), figures(habits)


def member_name(member: Member) -> str:
    return listed(map(isolated, member.names))


def _standing(member: Member) -> list[object]:
    won = say("habits.club.part", part=member.won, whole=member.matches)
    judged = say("habits.club.part", part=member.judged, whole=member.rounds)
    if not (habits := member.habits):
        return [member_name(member), won, "-", judged, ""]
    loss = Cell(*words.rate_figures(habits.rules, habits.rate)[0])
    return [member_name(member), won, loss, judged, words.theme(habits)[0]]


def _judge(club: Club) -> Text | None:
    game, level = words.family_name(club.family), level_name(club.level)
    return note(say("habits.club.judge", game=game, level=level))


def club_blocks(club: Club) -> Blocks:
    loss = lost(FAMILIES[club.family])
    header = [label("name"), label("won"), loss, label("judged"), Wide(label("theme"))]
    for key, members in ("players", club.players), ("pairs", club.pairs):
        yield members and Section(label(key), [Table("", header, map(_standing, members))])
    yield _judge(club)
    counts = vars(club) | {"unknown": sum(each.rounds - each.judged for each in club.players)}
    for key in "matches", "unfinished", "unnamed", "unknown", "left_out":
        yield counts[key] and note(say(f"habits.club.count.{key}", number=counts[key]))


def member_blocks(member: Member) -> Blocks:
    """A theme to work on, and three positions: those that show it, and then the worst."""
    yield say("habits.club.member", **member._asdict())
    if not (habits := member.habits):
        yield say("habits.club.not-judged")
        return
    (title, count), theme = words.theme(habits), habits.theme
    lesson = isinstance(theme, Behaviour) and lesson_words(theme.lesson)
    lines = count, lesson and note(say("habits.club.lesson", lesson=lesson))
    yield words.rate_line(habits), Section(say("habits.club.theme", title=title), lines)
    for each in [*dict.fromkeys((*(theme.mistakes if theme else ()), *habits.mistakes))][:EXAMPLES]:
        who = f"{isolated(each.match.player)}: "
        yield tag("article.example", to_html(_example(each, who=who)))
    yield habits.mistakes and note(say("habits.club.gold"))


def club_page(club: Club, members: Sequence[Member], has_table: bool = False) -> str:
    """To print or send, with a sheet for each member."""
    sheets = [(label("club"), club_blocks(club))] if has_table else []
    sheets += [(member_name(each), (member_blocks(each), _judge(club))) for each in members]
    return document(sheets[0][0], ((tag("h1", title), content) for title, content in sheets))


def page_name(member: Member) -> str:
    """Safe on any system. The digest tells apart names that differ only in what is left out."""
    name = " & ".join(member.names).casefold()
    digest = hashlib.sha256(name.encode()).hexdigest()[:6]
    kind = "pair" if member.names[1:] else "player"
    return "-".join([kind, *re.findall(r"\w+", name[:50]), digest]) + ".html"
