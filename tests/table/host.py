"""The least that a front end without Streamlit has to do."""

from operator import call
from secrets import token_hex
from types import SimpleNamespace

from advisor.analysis.engine import analyse
from advisor.analysis.explanation.comparison import explain
from advisor.editing.editor import Cursor, Editor
from advisor.editing.exercises.practice import PracticeView, new_match
from advisor.editing.taps.entry import new_game
from advisor.game.rules import Rules
from advisor.pages import play as play_page
from advisor.storage.database import Database, usual_path
from advisor.storage.library import Library
from advisor.table import analyse as analysing
from advisor.table import play
from advisor.table.entry import entry_table
from advisor.table.live import live_table, wants_advice
from advisor.table.saving import Channel, Visit

AT_ONCE = SimpleNamespace(later=call)  # a request that puts no work off


def analysed(position):
    return analyse(position, "novice")


def screen(editor, saved):
    if editor.step:
        return entry_table(editor), None
    advice = analysed(editor.position) if wants_advice(editor) else None
    comparison = explain(advice) if advice and advice.best else None
    return live_table(editor, saved, advice, comparison), advice


class Host:
    def __init__(self, page):
        self.library, self.channel = Library(Database(usual_path()), "key"), Channel()
        if page == "play":
            view, game = PracticeView(), new_match(Rules.preset(), "3", "novice")
        else:
            view, game = Cursor(), new_game(Rules.preset(), "plays")
        self.visit = Visit(page, "", view, self.library.add(game))

    def answer(self, message=None):
        visit = self.visit
        if visit.page == "play":
            self.channel.take_game_taps(message, self.library, visit, play.apply_in_play)
            regions, then, _ = play_page.screen(AT_ONCE, visit)
            return self.channel.drawing(visit, regions, play.KEYS, then)
        self.channel.take_game_taps(message, self.library, visit, analysing.apply_in_analyse)
        editor = Editor(visit.saved.game, visit.view)
        regions, _ = screen(editor, visit.saved)
        return self.channel.drawing(visit, regions, analysing.KEYS)

    def tap(self, *taps):
        """Each in a message of its own, followed by those that follow by themselves."""
        drawn, waiting = self.answer(), list(taps)
        while drawn["then"] or waiting:
            tap = drawn["then"][0] if drawn["then"] else waiting.pop(0)
            drawn = self.answer({"id": token_hex(4), "taps": [tap], "seen": drawn["seen"]})
        return drawn
