"""The Review page: what each choice of a played round or match cost."""

from dataclasses import dataclass, replace
from functools import partial

from advisor.analysis.review.grading import Judgement
from advisor.analysis.review.hindsight import Hindsight
from advisor.analysis.review.reviewer import Review
from advisor.editing.editor import Place
from advisor.editing.taps.kinds import AimTap, AnyTap, GotoTap, Key, out_of_place
from advisor.messages import say
from advisor.pages import work
from advisor.pages.address import SAMPLE_MATCH, Redirect, Settings, to_analyse
from advisor.pages.controls import Board, Button, Columns, Download, Tabs
from advisor.pages.exploring import face_up, why
from advisor.pages.request import Request, has_plays, is_played_match, naming, sample_game, withheld
from advisor.records import open_to_review
from advisor.storage.history import Saved
from advisor.storage.transfer import file_name
from advisor.table.controls import Regions, banner, button, repeating, row, toggle, waiting
from advisor.table.tiles import hands_card, own_hand
from advisor.views.blocks import Blocks, Cell, Fold, Link, Section, note
from advisor.views.html.table import move_html, table_html
from advisor.views.markup import card, prose, tag
from advisor.views.results import review as tables
from advisor.views.svg.timeline import timeline_svg
from advisor.views.words import review as words
from advisor.views.words.games import needs_repair
from advisor.views.words.names import seat_name
from advisor.views.words.position import rules_line

TABS = ("worst", "all", "why", "others", "open")
NEED_ALL_HANDS = ("others", "open")
KEYS: dict[str, AnyTap] = {"arrowleft": Key.BACK, "arrowright": Key.FORWARD}


@dataclass(frozen=True)
class ReviewView:
    choice: str  # a round and a play, as in "2.7"; empty for the worst
    everyone: bool = False  # the other seats were asked for


def arrive(request: Request) -> tuple[ReviewView, Saved]:
    given, served = request.given, request.served
    saved = request.named_game() or request.latest_game(None, is_played_match)
    saved = saved or (served if served and has_plays(served) else sample_game(SAMPLE_MATCH))
    return ReviewView(given.get("choice", ""), "others" in given), saved


def place_of(judged: Judgement) -> str:
    return f"{judged.round}.{judged.play}"


def in_view(view: ReviewView, review: Review) -> Judgement | None:
    """At first the worst choice."""
    picked = [judged for judged in review.in_order if place_of(judged) == view.choice]
    return next(iter(picked or review.mistakes or review.in_order), None)


def after_tap(review: Review | None, view: ReviewView, tap: AnyTap) -> ReviewView:
    match tap:
        case Key.BACK | Key.FORWARD if review and (current := in_view(view, review)):
            places = [place_of(judged) for judged in review.in_order]
            index = places.index(place_of(current)) + (1 if tap == Key.FORWARD else -1)
            return replace(view, choice=places[min(max(index, 0), len(places) - 1)])
        case GotoTap(place):
            return replace(view, choice=str(place))
        case AimTap():
            return view
    raise out_of_place()


def reviews(
    request: Request, saved: Saved, view: ReviewView
) -> tuple[Review | None, Review | None]:
    """The own seat's, and the one to list. The other seats are slow, so only on request."""
    if not (has_plays(saved) and (record := open_to_review(saved.game))):
        return None, None
    level, tab = request.levels(needs_rollouts=True).value, request.chosen("view", TABS)
    ask = partial(request.later, work.reviewed, record, level)
    if (own := ask(False)) and own.hands_known:
        is_own = view.choice in ("", *map(place_of, own.choices))
        if tab in NEED_ALL_HANDS or view.everyone or not is_own:
            return own, ask(True)
    return own, own


def _say(key: str, **gaps: object) -> str:
    return say(f"review.page.{key}", **gaps)


def _top(saved: Saved, own: Review | None) -> Regions:
    name = _say("sample") if "sample" in naming(saved) else saved.game.label
    name = _say("needs-repair", name=saved.game.label) if needs_repair(saved.game) else name
    empty, hidden = partial(banner, say("review.empty.title")), withheld([saved])
    if own and own.in_order:
        summary, rules = own.summaries[0], own.position.rules
        top = banner(words.grades_line(summary), words.losses_line(rules, summary), "answer")
    elif not (is_open := open_to_review(saved.game)) or not has_plays(saved):
        top = empty((not is_open and hidden) or say("review.empty.no-plays"))
    else:
        top = empty(say("review.empty.no-choice")) if own else waiting(_say("waiting"))
    return {"banner": top, "flag": tag("p.flag", (own and hidden) or name)}


def regions(
    saved: Saved, own: Review | None, whole: Review | None, view: ReviewView, tab: str
) -> Regions:
    review = whole or own
    if not review or not (judged := in_view(view, review)):
        return _top(saved, own)
    position, choices = judged.position, review.in_order
    heading = words.when(judged, seat_name(position, position.seat)), " ", tables.grade_html(judged)
    text = f"{words.cost_line(judged)} {words.reason_line(judged) if judged.grade else ''}"
    end = (*review.position.earlier, review.position)[judged.round - 1]
    shown = Hindsight(end).face_up(position) if tab == "open" and review.hands_known else None
    return _top(saved, own) | {
        "board": table_html(position, judged.best.action),
        "hand": own_hand(position, judged.best.tile, is_picture=True),
        "controls": row(
            repeating("‹", Key.BACK, "step", judged is choices[0], aria_label=_say("previous")),
            repeating("›", Key.FORWARD, "step", judged is choices[-1], aria_label=_say("next")),
            button(_say("analyse"), Key.OPEN),
        ),
        "choice": card("", tag("h2", heading), tag("p", prose(text))),
        "hands": hands_card(_say("hands"), shown) if shown else None,
    }


def _tap_for(judged: Judgement) -> GotoTap:
    return GotoTap(Place(judged.round - 1, judged.play - 1))


def listing(request: Request, tab: str, review: Review | None, current: Judgement) -> Blocks:
    """What a tab shows. `review` is the one to list, or None while it is being made."""

    def link(judged: Judgement) -> Cell:
        move, tap = move_html(judged.played), _tap_for(judged)
        drawn = toggle(move, tap, judged is current, "plain", data_top=True)
        return Cell(judged.played, html=drawn)

    if tab == "why":
        yield why(request, current.compared())
    elif not review:
        yield note(_say("waiting-for-all"))
    elif tab in NEED_ALL_HANDS and not review.hands_known:
        yield note(_say("needs-hands"))
    elif tab == "open":
        line = review.face_up.get((current.round, current.play))
        yield line and Fold(_say("step"), face_up(request, line))
        yield Section("", [note(_say("hindsight")), tables.face_up_table(review, link)])
    elif tab == "others":
        others = review.others and tables.choices_table(review.others, link)
        yield Section("", [note(_say("fair")), tables.summaries_table(review), others])
    elif choices := review.mistakes if tab == "worst" else review.choices:
        yield Section("", [tables.choices_table(choices, link)])
    else:
        yield note(_say("no-mistakes"))


def link_to(saved: Saved, review: Review, judged: Judgement) -> Link:
    """To a choice in Analyse."""
    source = naming(saved) | {"at": place_of(judged)}
    if judged.position.seat != review.position.seat:
        source = {"record": judged.position.to_text()}
    return to_analyse(source, Settings(review.level), str(judged.played))


def page(request: Request) -> Blocks:
    visit = request.visit(arrive)
    saved, opened = request.as_it_stands(visit.saved), request.chosen("view", TABS)
    own, whole = reviews(request, saved, visit.view)
    taps = request.take_taps(visit, partial(after_tap, review := whole or own))
    view = visit.view
    place = {"choice": view.choice, "others": "yes" * view.everyone}
    request.show_in_address(visit, naming(saved) | place)
    table = regions(saved, own, whole, view, opened)
    if not (own and review and (current := in_view(view, review))):
        return [Columns([Board(table)], ())]
    if Key.OPEN in taps:
        raise Redirect(link_to(saved, review, current), is_onward=True)

    def judge_all(_: object) -> None:
        visit.view = replace(view, everyone=True)

    may_judge = review.luck and whole is own and own.hands_known
    file = file_name(saved).removesuffix("txt") + "html"
    report = partial(tables.report_page, [(saved.game.label, review)])
    tabs = {tab: say(f"review.tab.{tab}") for tab in TABS}
    beside = (
        Section(say("review.report.chance"), [timeline_svg(own, current, _tap_for)]),
        Tabs("view", tabs, lambda tab: listing(request, tab, whole, current), changes_page=True),
        review.luck and Section(say("review.luck.title"), [words.luck_line(review.luck)]),
        may_judge and Button(_say("judge-all"), judge_all),
        Download("review", file, report, "text/html"),
        note(_say("basis", rules=rules_line(review.position.rules))),
        request.levels(needs_rollouts=True),
    )
    return [Columns([Board(table, KEYS)], beside)]
