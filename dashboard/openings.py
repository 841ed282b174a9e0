"""The Openings page: one hand's first move, or what a study of many hands says of each tile."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from advisor.editing.exercises.opening import OpeningView, after_opening_tap
from advisor.editing.taps.kinds import Key
from advisor.errors import AdvisorError
from advisor.game import Rules, Tile, tiles_in
from advisor.messages import say
from advisor.pages import analyse, work
from advisor.pages.address import Redirect, Settings, to_analyse
from advisor.pages.controls import Board, Columns, Group, Menu, Number, Panel, Tabs
from advisor.pages.request import Request
from advisor.pages.rules import rules_panel
from advisor.records import read_rules, read_score, read_tiles, write_rules
from advisor.study.openings.explorer import Opening, dealt_hand, opening
from advisor.study.openings.results import shipped_situations
from advisor.study.openings.situation import one_tile, situation_of
from advisor.table.answer import answer_banner
from advisor.table.controls import Regions, banner, button, row, waiting
from advisor.table.tiles import hand_row, tile_picker
from advisor.text.grammar import counted, seat_word, spaced
from advisor.views.blocks import Blocks, Section, Text, note
from advisor.views.html.render import to_html
from advisor.views.markup import Markup, tag
from advisor.views.results.comparison import verdict_and_reasons
from advisor.views.svg.board import board_svg
from advisor.views.words.position import rules_line
from advisor.views.words.study import seat_id, standing_line, swap_line, tell_line
from dashboard.state import session
from dashboard.study import study_page

FIRST_SEED = 12


def lead_named(name: str, rules: Rules) -> Tile | None:
    return rules.opening_tile if name == "forced" else one_tile(name) if name else None


def names_a_hand(request: Request) -> bool:
    return any(key.startswith("opening-") for key in request.given)


def arrive(request: Request) -> tuple[OpeningView, None]:
    given = request.given
    rules, named = read_rules(given.get("opening-game", "")), given.get("opening-lead", "")
    if not names_a_hand(request) and (studied := shipped_situations().get(given.get("study", ""))):
        rules = studied.rules
    lead = lead_named(named, rules)
    hand = dealt_hand(situation_of(rules, lead), FIRST_SEED)
    if "opening-hand" in given:
        hand = () if given["opening-hand"] == "none" else read_tiles(given["opening-hand"])
    then = tuple(given.get("opening-then", "").split()[: rules.players - 2]) if lead else ()
    view = OpeningView(rules, hand).with_plays(lead, named == "forced", then)
    score = read_score(text, rules, "bottom") if (text := given.get("opening-score")) else ()
    return replace(view, before_swap=read_tiles(given.get("opening-was", "")), score=score), None


def parameters_of(view: OpeningView) -> dict[str, str]:
    return {
        "opening-game": "" if view.rules == Rules.preset() else write_rules(view.rules),
        "opening-lead": "forced" if view.is_forced else str(view.lead or ""),
        "opening-then": spaced(view.then),
        "opening-hand": spaced(view.hand) or "none",
        "opening-was": spaced(view.before_swap),
        "opening-score": spaced(view.score),
    }


@lru_cache(maxsize=100)
def explored(view: OpeningView, level: str) -> Opening:
    where = view.hand, view.lead, view.rules, level
    after, score = " ".join(view.then), view.score or None
    return opening(*where, after=after, first_round=view.is_forced, score=score)


def explore(request: Request, view: OpeningView, hand: tuple[Tile, ...]) -> Opening | None:
    question = replace(view, hand=hand, before_swap=())
    return request.later(explored, question, request.settings.level)


def answer(request: Request, view: OpeningView) -> tuple[Markup, Opening | None]:
    if missing := view.rules.hand_size - len(view.hand):
        id = "openings.hand.pick" if missing > 0 else "openings.hand.put-back"
        headline = say(id, tiles=counted(abs(missing), "tile"))
        return banner(headline, say("openings.hand.below")), None
    try:
        found = explore(request, view, view.hand)
    except AdvisorError as error:
        why_not = error.with_remedy(say("openings.hand.swap-remedy")).message
        return banner(say("exploring.what-if.impossible"), why_not, "problem"), None
    if found is None:
        return waiting(), None
    comparison = found.advice.best and request.later(work.explain_advice, found.advice)
    return answer_banner(found.advice, comparison or None), found


def swap_note(request: Request, view: OpeningView, found: Opening) -> Text | None:
    if len({*view.before_swap} ^ {*view.hand}) != 2 or len(view.before_swap) != len(view.hand):
        return None
    try:
        before = explore(request, view, view.before_swap)
    except AdvisorError:  # the swap is what made the hand possible
        return None
    return Text(lead=swap_line(before, found)) if before else None


def hand_table(request: Request, view: OpeningView, top: Markup, found: Opening | None) -> Regions:
    best = found.advice.best if found else None
    picker = tile_picker(say("entry.hand.name"), view.hand, view.free)
    is_whole = len(view.hand) == view.rules.hand_size
    deal = button(say("openings.hand.deal"), Key.DEAL, "primary")
    clear = button(say("openings.hand.clear"), Key.CLEAR)
    how = note(say("openings.hand.swap"))
    swap = found and swap_note(request, view, found)
    standing = found and (standing_line(found), tell_line(found.situation), swap)
    marked, round_ = best.action if best else None, view.round_after(len(view.then))
    board = view.lead and board_svg(round_.layout, marked, has_count=view.rules.scores_plays)
    hand = hand_row(view.hand, tiles_in(round_.table.board.fits), best.tile if best else None)
    return {
        "banner": top,
        "board": tag("div.table", board) if board else None,
        "hand": hand if is_whole else picker,
        "controls": row(deal, clear, button(say("analyse.link.open"), Key.OPEN, dimmed=not found)),
        "standing": to_html([is_whole and Section("", [standing, how])]),
    }


def options(request: Request, view: OpeningView, show: Callable[[OpeningView], None]) -> Blocks:
    rules, score = view.rules, view.score or (0,) * view.rules.sides

    def lead(name: str) -> None:
        show(view.with_plays(lead_named(name, rules), name == "forced"))

    def follow(index: int, play: str) -> None:
        show(view.with_plays(view.lead, view.is_forced, (*view.then[:index], *play.split())))

    def set_score(side: int, points: int) -> None:
        new = (*score[:side], points, *score[side + 1 :])
        show(replace(view, score=new if any(new) else ()))

    leads = {"": say("openings.hand.lead")}
    if rules.first_lead != "any":
        leads["forced"] = say("openings.hand.forced", tile=rules.opening_tile)
    leads |= {str(tile): say("openings.hand.reply", tile=tile) for tile in reversed(rules.tiles)}
    yield Menu(say("openings.hand.menu"), lead, parameters_of(view)["opening-lead"], options=leads)
    for index in range(min(len(view.then) + 1, rules.players - 2) if view.lead else 0):
        plays: dict[str, str] = {"": say("openings.hand.your-turn")}
        plays |= {play: play for play in view.next_plays(index)}
        label, play = say(f"openings.then.{seat_id(rules, index + 2)}"), [*view.then, ""][index]
        yield Menu(label, partial(follow, index), play, options=plays)
    pair, others = ("naming.us", "naming.them"), map(seat_word, rules.clockwise[1:])
    names = [*map(say, pair)] if rules.sides == 2 else [say("naming.you"), *others]
    most = rules.target - 1
    fields = (
        Number(name, partial(set_score, side), min(score[side], most), ends=(0, most))
        for side, name in enumerate(names)
    )
    scores = rules.target and Group("score", fields, look="even")
    house = rules_panel(request, rules, lambda new: show(view.with_rules(new)))
    yield Panel(say("openings.hand.options"), [scores, request.levels(), house])


def hand_page(request: Request) -> Blocks:
    """One hand follows a study into another game, and keeps its own while the study does."""
    visit, tab = request.visit(arrive), session()
    if (rules := tab.studied) and rules not in (tab.followed, visit.view.rules):
        view = visit.view.with_rules(rules)
        if visit.view.hand == dealt_hand(situation_of(visit.view.rules, view.lead), FIRST_SEED):
            view = replace(view, hand=dealt_hand(situation_of(rules, view.lead), FIRST_SEED))
        visit.view = view
    tab.followed = rules or tab.followed
    taps = request.take_taps(visit, lambda view, tap: after_opening_tap(view, tap, random.Random()))
    request.show_in_address(visit, parameters_of(view := visit.view))
    (top, found), beside = answer(request, view), list[object]()
    if found and Key.OPEN in taps:
        settings = Settings(found.advice.level, found.advice.rank)
        raise Redirect(to_analyse({"record": found.advice.position.to_text()}, settings))
    if found and found.advice.best:
        why = request.later(work.explain_advice, found.advice)
        reasons = why and Section(say("analyse.tab.why"), verdict_and_reasons(why))
        beside += reasons, analyse.moves(request, found.advice)
    table = Board(hand_table(request, view, top, found)), note(f"{rules_line(view.rules)}.")
    return [Columns((table, options(request, view, partial(setattr, visit, "view"))), beside)]


def page(request: Request) -> Blocks:
    pages, first = {"study": study_page, "hand": hand_page}, "hand" * names_a_hand(request)
    titles = {tab: say(f"openings.tab.{tab}") for tab in pages}
    return [Tabs("openings", titles, lambda tab: pages[tab](request), default=first or "study")]
