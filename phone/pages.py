"""The pages Review, Play, Learn, Quiz and Habits."""

from dataclasses import replace
from datetime import date
from functools import partial

from advisor.analysis.levels import LEVELS
from advisor.editing.taps.kinds import Key, OpponentTap
from advisor.game.rules import Rules
from advisor.pages import analyse, learn, play, quiz, review
from advisor.pages.address import Redirect
from advisor.records import write_rules
from advisor.storage.transfer import file_name
from advisor.study.course import quiz as questions
from advisor.study.course.puzzles import Progress
from advisor.table import play as table
from advisor.table.controls import Regions
from advisor.views.blocks import note
from advisor.views.html.render import to_html
from advisor.views.markup import Markup, card, join, tag
from advisor.views.results.review import report_page
from advisor.views.words.course import narrowing_lines
from advisor.views.words.position import rules_line
from phone.forms import fold, form, menu, rules_panel, submit, tabs
from phone.tab import Tab


def review_page(tab: Tab) -> Regions:
    visit, request = tab.visit(review.arrive), tab.request
    saved, name = request.as_it_stands(visit.saved), request.chosen("view", review.TABS)
    if tab.does("everyone"):
        visit.view = replace(visit.view, everyone=True)
    own, whole = review.reviews(request, saved, visit.view)
    shown = whole or own
    taps = tab.channel.take_taps(tab.asked.message, visit, partial(review.after_tap, shown))
    tab.show_in_address(visit, review.parameters_of(visit.view, saved))
    regions = review.regions(saved, own, whole, visit.view, name)
    if not (own and shown and (current := review.in_view(visit.view, shown))):
        return regions
    if Key.OPEN in taps:
        tab.go(review.link_to(saved, shown, current))
    if tab.does("page"):
        html = report_page([(saved.game.label, shown)])
        tab.offer(file_name(saved).removesuffix("txt") + "html", html, "text/html")
    may_judge = shown.luck and whole is own and own.hands_known
    buttons = (
        may_judge and submit("Judge the others' play too", "everyone"),
        submit("Share as one page", "page"),
    )
    tab.keys = review.KEYS
    return regions | {
        "graph": to_html([review.graph(own, current)]),
        "tabs": tabs(tab, "view", review.TABS, name),
        "tab": to_html(review.listing(name, whole, current)),
        "under": to_html(
            [review.luck(shown), form("", filter(None, buttons)), review.footing(request, shown)]
        ),
    }


def _opponent(current: OpponentTap) -> Markup:
    levels = menu(
        "The AI's level", "against", {name: name.title() for name in LEVELS}, current.level
    )
    box = tag("input", type="checkbox", name="warn", checked=current.warns)
    return form("opponent", levels, tag("label.field", "Warn before a blunder", box), at_once=True)


def _chosen_opponent(tab: Tab) -> OpponentTap | None:
    sent = tab.asked.form
    return OpponentTap(sent["against"], "warn" in sent) if tab.does("opponent") else None


def _new_match(tab: Tab) -> Regions:
    """The choices are kept in the address."""
    request = tab.request
    rules, opponent = play.first_choices(request)

    def choose(rules: Rules, opponent: OpponentTap = opponent) -> Rules:
        chosen = {
            "game": write_rules(rules),
            "against": opponent.level,
            "warn": "on" * opponent.warns,
        }
        raise Redirect(request.link("play", "", False, new="yes", **chosen))

    if other := _chosen_opponent(tab):
        choose(rules, other)
    if tab.does("start"):
        tab.go(play.started(request, rules, opponent))
    start = form("", submit("Start", "start", "primary"))
    top = {"banner": to_html(play.invitation(request, rules)), "start": start}
    return top | {"opponent": card("", _opponent(opponent))} | rules_panel(tab, rules, choose)


def play_page(tab: Tab) -> Regions:
    visit, request = tab.visit(play.arrive), tab.request
    if visit.saved is None:
        return _new_match(tab)
    taps = tab.channel.take_game_taps(
        tab.asked.message, request.library, visit, table.apply_in_play
    )
    if opponent := _chosen_opponent(tab):
        tab.tap(visit, table.apply_in_play, opponent)
    saved = visit.saved = request.as_it_stands(visit.saved)
    if link := play.leaving(request, saved, taps):
        tab.go(link)
    if saved.id:
        tab.show_in_address(visit, {"id": saved.id})
    regions, tab.then, hint = play.screen(request, visit)
    tab.keys, tab.extras["stays_awake"] = table.KEYS, True
    return regions | {
        "hint": to_html([hint and len(hint.moves) > 1 and analyse.why(hint)]),
        "under": to_html(play.under_table(saved.game)),
        "opponent": fold("Settings", _opponent(play.opponent_in(saved.game))),
    }


def learn_page(tab: Tab) -> Regions:
    return dict(zip(("first", "second"), map(to_html, learn.learn(tab.request)), strict=True))


def habits_page(tab: Tab) -> Regions:
    return dict(zip(("first", "second"), map(to_html, learn.habits(tab.request)), strict=True))


def quiz_page(tab: Tab) -> Regions:
    visit, request = tab.visit(quiz.arrive), tab.request

    def start(source: str = visit.view.source, rules: Rules = visit.view.rules) -> Rules:
        visit.view = quiz.first_view(request, next(s for s in quiz.SOURCES if s == source), rules)
        return rules

    def find() -> tuple[quiz.Found, questions.Question | None]:
        tab.pending.clear()
        found = quiz.find(request, visit.view, visit.saved)
        if not isinstance(found, questions.Question):
            return found, None
        visit.view = replace(visit.view, number=found.number)
        return found, found

    if tab.does("source"):
        start(tab.asked.form.get("source", visit.view.source))
    is_dealt = visit.view.source == "dealt"
    rules = rules_panel(tab, visit.view.rules, lambda new: start(rules=new)) if is_dealt else {}
    found, asked = find()
    mine, today = request.library, date.today()
    taps = tab.channel.take_taps(
        tab.asked.message,
        visit,
        lambda view, tap: questions.after_tap(view, tap, asked, mine, today),
    )
    if asked and Key.OPEN in taps:
        tab.go(quiz.link_to(visit.view, asked, visit.saved))
    if tab.does("unsolved") and isinstance(found, Progress):
        visit.view = questions.unsolved_view(visit.view, found)
    (found, asked), view = find(), visit.view
    tab.show_in_address(visit, quiz.parameters_of(view, visit.saved))
    has_unsolved = isinstance(found, Progress) and not found.is_done
    narrowed = (
        note(" ".join(narrowing_lines(view))),
        form("", submit("Ask about all mistakes", "source")),
    )
    source = form(
        "source", menu("Questions from", "source", quiz.SOURCES, view.source), at_once=True
    )
    tab.keys = quiz.KEYS
    return {
        **quiz.regions(view, found, visit.saved),
        "why": to_html([asked and quiz.explanation(view, asked)]),
        "on": to_html(
            [
                has_unsolved and form("", submit("Try the unsolved ones", "unsolved")),
                quiz.ways_on(request, view, found),
            ]
        ),
        "source": join(card("", source), to_html([view.is_narrowed and narrowed])),
        **rules,
        "under": to_html([asked and note(f"{rules_line(asked.advice.position.rules)}.")]),
    }
