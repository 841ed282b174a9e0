"""What each page says, with no front end. `snapshot.py` says how to renew the texts."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import advisor
from advisor.editing.taps.kinds import read_tap
from advisor.game.rules import PRESETS
from advisor.messages import say
from advisor.pages import analyse, exploring, games, habits, learn, quiz, review, rules
from advisor.pages.request import Request, Session
from advisor.records.positions import game_of
from advisor.storage.database import Database, usual_path
from advisor.storage.library import Library
from advisor.views.markup import join
from advisor.views.svg.timeline import timeline_svg
from phone.forms import Screen
from tests.tapping import offers_in
from tests.views.snapshot import as_text, assert_snapshot


class AtOnce(Request):
    def later(self, function, *arguments):
        """As a front end does that has its slow work done in another process."""
        function, arguments = pickle.loads(pickle.dumps((function, arguments)))
        return pickle.loads(pickle.dumps(function(*arguments)))


def request(**given):
    return AtOnce(given, Library(Database(usual_path()), "0" * 32), Session())


def regions(blocks, asked=None):
    (screen := Screen(asked or request())).place(blocks, "page")
    return screen.regions


def to_html(blocks):
    return join(regions(blocks).values())


def save_a_round():
    game = game_of(advisor.sample("played-match").earlier[1]).named("Club night")
    return request().library.add(game)


def assert_page(name, **parts):
    drawn = {title: as_text(to_html([blocks])) for title, blocks in parts.items()}
    assert_snapshot(f"page-{name}", **drawn)


def test_the_tabs_of_analyse():
    def tab(name, level="beginner"):
        asked = request(sample="tempting-score", level=level, tab=name)
        (screen := Screen(asked, opened=["What the factors mean"])).place(analyse.page(asked), "")
        return screen.regions["tab"]

    asked, position = request(level="beginner"), advisor.sample("tempting-score")
    advice, key = advisor.analyse(position, "beginner"), str(hash(position))
    asked.session.notes = {("tiles", key): ["6-4"], ("seat", key): "right"}
    asked.session.notes |= {"factors": ["ScoreVal"], "ScoreVal": 0}
    assert_page(
        "analyse",
        moves=tab("moves"),
        tiles=tab("tiles"),
        players=tab("players", "novice"),
        settings=analyse.settings(request(), position.rules),
        what_if=exploring.what_if(asked, advice),
        weights=exploring.weights(asked, advice),
    )


@pytest.mark.slow
def test_review():
    asked = request(id=save_a_round().id, level="beginner", others="yes")
    view, saved = review.arrive(asked)
    own, whole = review.reviews(asked, saved, view)
    current, table = review.in_view(view, whole), review.regions(saved, own, whole, view, "open")
    tabs = {tab: review.listing(asked, tab, whole, current) for tab in review.TABS if tab != "why"}
    footing = regions(review.page(asked), asked)["second_1"]
    assert_page("review", table=table.values(), **tabs, footing=footing)
    taps = offers_in(to_html([timeline_svg(own, current, review._tap_for)]))
    tapped = [review.after_tap(own, view, read_tap(tap)).choice for tap in taps]
    assert tapped == [review.place_of(choice) for choice in own.choices]


def test_the_course_and_a_lesson():
    assert_page(
        "learn", course=learn.learn(request()), lesson=learn.learn(request(lesson="scoring"))
    )


@pytest.mark.slow
def test_habits():
    empty = to_html(habits.page(request()))
    game = save_a_round()
    drawn = as_text(to_html(habits.page(request())))
    day = request().saved_reviews()[0][0].date
    drawn = drawn.replace(game.id, "ID").replace(day, "TODAY")
    assert_snapshot("page-habits", empty=as_text(empty), habits=drawn)


def test_a_puzzle_before_and_after_its_answer():
    parts, given = {}, {"quiz-from": "lesson", "lesson": "counting"}
    for title in ("asked", "answered"):
        view, saved = quiz.arrive(asked := request(**given))
        found = quiz.find(asked, view, saved)
        parts[title] = quiz.regions(view, found, saved).values(), quiz.ways_on(asked, view, found)
        given["answer"] = str(found.advice.moves[-1])
    assert_page("quiz", **parts, seen=next(quiz.explanation(asked, view, found)))


def test_the_list_of_games():
    saved, asked = save_a_round(), request()
    listed = asked.library.games()[0]._replace(changed=0)
    rows = [games.described(asked, listed, *each) for each in ((saved,), (saved, True), (None,))]
    assert_page("games", starts=regions(games.page(asked))["starts"], rows=rows)


def test_the_questions_about_each_games_rules():
    def asked(name):
        yield ": ".join(say(f"chooser.game.{name}.{part}") for part in ("place", "how"))
        yield "; ".join(rules.asked_settings(advisor.Rules.preset(name)))

    every = (rules.question(key, advisor.Rules.preset()) for key in advisor.game.SETTINGS)
    words = (f"{label}: {[*options.items()][:5]}" for label, options in every)
    assert_page("rules", games=map(asked, PRESETS), questions=words)


WITHOUT_LIBRARIES = """
import pkgutil, sys
sys.modules.update(dict.fromkeys(["streamlit", "pandas", "pyarrow", "PIL", "plotly", "rich"]))
import advisor.pages
for module in pkgutil.iter_modules(advisor.pages.__path__, "advisor.pages."):
    __import__(module.name)
from advisor.pages import habits, analyse, learn
from advisor.pages.request import Request, Session
from advisor.storage.database import Database, usual_path
from advisor.storage.library import Library
from phone.forms import Screen

request = Request({}, Library(Database(usual_path()), "0" * 32), Session())
request.later, screen = lambda f, *given: f(*given), Screen(request)
advice = advisor.analyse(advisor.sample("tempting-score"), "beginner")
review = advisor.review(advisor.sample("played-match").earlier[1], "beginner", rollouts=20)
assert all(each._repr_html_() for each in (advice, advisor.explain(advice), review))
screen.place([analyse.moves(request, advice), learn.learn(request)], "page")
assert review.to_html() and screen.regions["page"] and screen.regions["lessons"]
"""


@pytest.mark.slow
def test_html_needs_no_streamlit_pandas_pyarrow_pillow_plotly_or_rich():
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-c", WITHOUT_LIBRARIES], cwd=root, check=True)
