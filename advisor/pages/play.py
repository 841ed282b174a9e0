"""The Play page: a practice match against the AI."""

import secrets
from collections.abc import Callable
from functools import partial

from advisor.analysis import DEFAULT_LEVEL, LEVELS
from advisor.analysis.explanation.comparison import Comparison
from advisor.editing.exchange import shared_text
from advisor.editing.exercises.practice import Practice, PracticeView, new_match, played, plays_in
from advisor.editing.taps.kinds import AiTap, Key, OpponentTap
from advisor.game import Rules
from advisor.messages import say
from advisor.pages import work
from advisor.pages.address import Redirect, Settings
from advisor.pages.controls import Board, Button, Columns, Group, Menu, Switch
from advisor.pages.exploring import why
from advisor.pages.request import Request, naming
from advisor.pages.rules import rules_panel
from advisor.records import Game, read_rules, write_rules
from advisor.storage.history import Saved
from advisor.table import play
from advisor.table.controls import Regions, banner, sentences
from advisor.table.plays import plays_picture
from advisor.table.saving import Then, Visit
from advisor.table.tiles import asking_where
from advisor.views.blocks import Blocks, Fold, Link, note
from advisor.views.words.position import rules_line

FOR_THE_MATCH = Settings(rank="win")  # the hint and the warning share one analysis
PAUSE = 0.55  # seconds: time enough to see each move of the AI


def _linked_match(request: Request) -> Game:
    given = request.given
    against, warns = request.chosen("against", LEVELS, DEFAULT_LEVEL), given.get("warn") == "on"
    game = new_match(read_rules(given.get("game", "")), given.get("deal", ""), against, warns)
    return played(game, *given.get("moves", "").split())


def arrive(request: Request) -> tuple[PracticeView, Saved | None]:
    """With no game, the page offers to start one."""
    given = request.given
    if "deal" in given:
        return PracticeView(), Saved("", _linked_match(request))
    if "id" not in given:
        return PracticeView(), None if "new" in given else request.latest_game("practice")
    saved = request.named_game()
    if saved and not saved.game.is_practice:
        raise Redirect(request.link("analyse", id=saved.id))
    return PracticeView(), saved


def _opponent_in(game: Game) -> OpponentTap:
    return OpponentTap(game.against if game.against in LEVELS else DEFAULT_LEVEL, game.warns)


def _opponent(now: OpponentTap, choose: Callable[[OpponentTap], object]) -> Blocks:
    names, level, warns = {n: say(f"naming.level.{n}") for n in LEVELS}, now.level, now.warns
    label = say("play.setup.level")
    yield Menu(label, lambda new: choose(OpponentTap(new, warns)), level, options=names)
    yield Switch(say("play.setup.warn"), lambda new: choose(OpponentTap(level, new)), warns)


def _setup(request: Request) -> Blocks:
    """It offers the usual rules and the last match's AI, until the address has others."""
    last = request.latest_game("practice")
    given = request.given.keys() & {"game", "against", "warn"}
    like = last.game if last and not given else _linked_match(request)
    rules, opponent = like.rules if "game" in given else request.usual_rules(), _opponent_in(like)

    def choose(rules: Rules, ai: OpponentTap) -> None:
        chosen = {"game": write_rules(rules), "against": ai.level, "warn": "on" * ai.warns}
        request.write_address({**request.given, "new": "yes", **chosen})

    def start(_: object) -> Link:
        game = new_match(rules, secrets.token_hex(4), opponent.level, opponent.warns)
        return request.link("play", id=request.library.add(game).id)

    company = say("play.setup.partner" if rules.teams else "play.setup.alone")
    yield banner(say("play.setup.title"), sentences(company, last and say("play.setup.earlier")))
    yield Button(say("play.setup.start"), start, is_primary=True, refusal=say("play.setup.refused"))
    yield _opponent(opponent, partial(choose, rules))
    yield rules_panel(request, rules, partial(choose, ai=opponent))


def screen(
    request: Request, visit: Visit[PracticeView]
) -> tuple[Regions, Then | None, Comparison | None]:
    """The table, the tap that follows by itself, and what a hint rests on."""
    assert visit.saved
    game, view = visit.saved.game, visit.view
    practice = Practice(game, view)
    position, regions = practice.position, play.practice_table(practice, visit.saved)
    if position.turn not in (position.seat, None):
        move = None if visit.has_failed else request.later(play.ai_move, game)
        return regions, (AiTap(plays_in(game), move), PAUSE) if move else None, None
    if view.waiting:
        return asking_where(position, view.waiting), None, None
    if view.intended:
        shown = play.warning(practice, request.later(work.analysis, position, FOR_THE_MATCH))
        return regions | shown, None if shown or visit.has_failed else (Key.INSIST, 0.0), None
    if view.has_hint and position.legal_moves():
        comparison = request.later(work.explained, position, FOR_THE_MATCH)
        return regions | play.hint(position, comparison), None, comparison
    return regions, None, None


def page(request: Request) -> Blocks:
    if not (visit := request.visit(arrive)).saved:
        return [Group("entry", _setup(request))]
    taps, saved = request.take_game_taps(visit, play.apply_in_play)
    if Key.REVIEW in taps:
        source = naming(saved) or {"record": shared_text(saved.game)}
        raise Redirect(request.link("review", "", False, **source), is_onward=True)
    if Key.NEW in taps:
        raise Redirect(request.link("play", new="yes"), is_onward=True)
    if saved.id:
        request.show_in_address(visit, {"id": saved.id})
    game = saved.game
    regions, then, hint = screen(request, visit)
    opponent = _opponent(_opponent_in(game), partial(request.tap, play.apply_in_play))
    beside = (
        Group("hint", [hint and len(hint.moves) > 1 and why(request, hint)]),
        plays_picture(Practice(game).position),
        note(f"{game.label}. {rules_line(game.rules)}."),
        Group("settings", [Fold(say("play.setup.settings"), opponent)]),
    )
    return [Columns([Board(regions, play.KEYS, then)], beside)]
