"""The Play page: which match an address names, and the slow work behind it."""

import secrets
from functools import partial

from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.levels import DEFAULT_LEVEL, LEVELS
from advisor.editing.exchange import shared_text
from advisor.editing.exercises.practice import Practice, PracticeView, new_match, played
from advisor.editing.taps.kinds import AnyTap, Key, OpponentTap
from advisor.game.rules import Rules
from advisor.pages import work
from advisor.pages.address import Redirect, Settings
from advisor.pages.request import Request, naming
from advisor.records import Game, read_rules
from advisor.storage.history import Saved
from advisor.table import play
from advisor.table.controls import Regions, banner
from advisor.table.plays import plays_picture
from advisor.table.saving import Then, Visit
from advisor.views.blocks import Blocks, Link, note
from advisor.views.words.position import rules_line

FOR_THE_MATCH = Settings(rank="win")  # the hint and the warning share one analysis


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


def opponent_in(game: Game) -> OpponentTap:
    return OpponentTap(game.against if game.against in LEVELS else DEFAULT_LEVEL, game.warns)


def first_choices(request: Request) -> tuple[Rules, OpponentTap]:
    """For a new match: the last game's rules and the last match's AI, or those of the address."""
    last, given = (
        request.latest_game("practice"),
        request.given.keys() & {"game", "against", "warn"},
    )
    like = last.game if last and not given else _linked_match(request)
    return like.rules if "game" in given else request.latest_rules(), opponent_in(like)


def invitation(request: Request, rules: Rules) -> Blocks:
    company = "With the AI as your partner." if rules.teams else "Against the AI."
    earlier = " Earlier ones stay under Games." if request.latest_game("practice") else ""
    yield banner("Play a match", company + earlier)


def started(request: Request, rules: Rules, opponent: OpponentTap) -> Link:
    """Save a new match, and give the way to it."""
    game = new_match(rules, secrets.token_hex(4), opponent.level, opponent.warns)
    return request.link("play", id=request.library.add(game).id)


def screen(
    request: Request, visit: Visit[PracticeView]
) -> tuple[Regions, Then | None, Comparison | None]:
    return play.screen(
        visit,
        lambda position: request.later(work.analysis, position, FOR_THE_MATCH),
        lambda position: request.later(work.explained, position, FOR_THE_MATCH),
        partial(request.later, play.ai_move),
    )


def leaving(request: Request, saved: Saved, taps: list[AnyTap]) -> Link | None:
    if Key.REVIEW in taps:
        return request.link(
            "review", "", False, **naming(saved) or {"record": shared_text(saved.game)}
        )
    return request.link("play", new="yes") if Key.NEW in taps else None


def under_table(game: Game) -> Blocks:
    return plays_picture(Practice(game).position), note(f"{game.label}. {rules_line(game.rules)}.")
