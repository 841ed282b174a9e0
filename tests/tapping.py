"""The table without a browser or a database: taps go in, and markup comes out."""

import html
import re
from functools import lru_cache, partial

from advisor.editing.editor import Cursor, Editor
from advisor.editing.exchange import editable, imported
from advisor.editing.taps.entry import new_game
from advisor.editing.taps.kinds import read_tap
from advisor.game.legality import distinct_placements
from advisor.game.rules import PRESETS
from advisor.game.tiles import SET
from advisor.records import read_rules
from advisor.records.positions import game_of
from advisor.storage.history import Saved, with_settings_of
from advisor.table.analyse import apply_in_analyse
from advisor.table.entry import entry_controls, entry_table
from advisor.table.live import live_table
from advisor.table.plays import plays_list
from advisor.table.saving import apply_in_order
from advisor.views.markup import join


def tiles(items):
    return [f"tile:{tile}" for tile in (items.split() if isinstance(items, str) else items)]


def taps_for(match, action):
    """What someone at Bottom taps to enter an action that they see made."""
    if action.kind == "draw" and match.round.turn == "bottom":
        by_choice = bool(match.round.moves(match.held("bottom")))
        return ["pass"] * by_choice + [f"tile:{match.boneyard[0]}"]
    if action.kind != "play":
        return ["pass"]
    is_asked = len(distinct_placements(match.round, action.tile)) > 1
    aim = [f"aim:{action.arm or action.number}"] * is_asked
    return [f"tile:{action.tile}", *aim] + [f"call:{action.call}"] * bool(action.call)


def text_of(markup):
    markup = re.sub('<span class="tile-name">([^<]*)</span>', r"\1", markup)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def offers_in(markup, dimmed=False):
    found = re.findall(r'<(?:button|g)[^>]* data-tap="([^"]*)"([^>]*)>', markup)
    return [html.unescape(tap) for tap, rest in found if ("aria-disabled" in rest) == dimmed]


KEYS = [*tiles(SET), *(f"aim:{arm}" for arm in "LRUD"), "pass", "cancel", "back", "forward"]
# A position with a pass, whose tile counts are left to be guessed.
GUESSED_POSITION = [
    *(*tiles("6-4 5-0 4-1 3-1 2-2"), "score:0=23", "score:1=31", "step:board"),
    *(*tiles("5-5 5-2 6-2 6-0 3-0"), "aim:R", *tiles("5-3 4-3 4-4"), "aim:U", *tiles("5-1 6-1")),
    *("step:seats", "lack:right=2", "lack:right=5", "done"),
]
FIELDS = ["score:0=", "score:1=", "pips:left+right=", "pips:top=", "final:0=", "final:1="]


def any_tap(me, rng):
    """Mostly what the page offers, and sometimes a key, a field or other rules."""
    offered, chance = offers_in(me.html), rng.random()
    if chance < (0.4 if me.editor.is_ending else 0.04):
        return rng.choice(FIELDS) + rng.choice(["", "7", "23", "2o", "60", "<#É *"])
    if rng.random() < 0.015:
        return rng.choice(
            [*(f"rules:{r}" for r in (*PRESETS, "znif, players: 3")), "style:top=random"]
        )
    if chance < 0.15:
        return rng.choice([*KEYS, *offers_in(me.html, dimmed=True)])
    verb = rng.choice([*{tap.partition(":")[0]: 0 for tap in offered}, *["tile"] * 6])
    return rng.choice([tap for tap in offered if tap.partition(":")[0] == verb] or offered)


class ListHistory:
    """A plain reference for the database's history."""

    def __init__(self, game, warnings=()):
        self.games, self.at, self.warnings = [game], 0, warnings

    @property
    def saved(self):
        can_undo, can_redo = self.at > 0, self.at + 1 < len(self.games)
        return Saved("id", self.games[self.at], self.warnings, can_undo=can_undo, can_redo=can_redo)

    def push(self, game):
        self.games[self.at + 1 :] = [game]
        self.at += 1

    def amend(self, game):
        self.games[self.at :] = [game]

    def revise(self, game):
        self.games = [with_settings_of(game, each) for each in self.games]

    def keep_view(self, view):
        pass

    def drop_warnings(self):
        self.warnings = ()

    def step(self, by):
        if is_there := 0 <= self.at + by < len(self.games):
            self.at += by
        return is_there


# Tests ask for these many times between two taps, and both depend only on their arguments.
_editor = lru_cache(1)(Editor)


@lru_cache(8)
def _page(editor, saved):
    if editor.step:
        return str(join(entry_table(editor).values(), entry_controls(editor, saved)))
    return str(join(live_table(editor, saved, None, None).values(), plays_list(editor)))


class User:
    """Someone at the Analyse page."""

    def __init__(self, game, warnings=()):
        self.history, self.cursor, self.notice = ListHistory(game, warnings), Cursor(), ""

    @staticmethod
    def new(start, rules="znif"):
        return User(new_game(read_rules(rules), start))

    @staticmethod
    def of(record):
        return (
            User(*imported(record)) if isinstance(record, str) else User(editable(game_of(record)))
        )

    @property
    def game(self):
        return self.history.saved.game

    @property
    def editor(self):
        return _editor(self.game, self.cursor)

    @property
    def position(self):
        return self.editor.position

    @property
    def plays(self):
        """Those of the round in view, whether they fit or not."""
        return " ".join(str(play.tile or play.kind) for play in self.editor.entry.plays)

    @property
    def html(self):
        return _page(self.editor, self.history.saved)

    def region(self, name):
        return text_of(live_table(self.editor, self.history.saved, None, None)[name])

    @property
    def text(self):
        return text_of(self.html)

    def send(self, *taps):
        """Taps that need not be on the page, as from a key or a field."""
        self.notice, apply = "", partial(apply_in_analyse, self.history)
        for tap in taps:
            self.cursor, notice, _ = apply_in_order(apply, self.cursor, [read_tap(tap)])
            self.notice = notice or self.notice
        return self

    def tap(self, *taps):
        """Each tap must be a button that is not dimmed, and must be accepted."""
        for tap in taps:
            is_end = tap.startswith("aim:") and f'data-arm="{tap[4:]}"' in self.html
            assert is_end or tap in offers_in(self.html), f"{tap} is not offered: {self.text[:300]}"
            assert not self.send(tap).notice, self.notice
        return self
