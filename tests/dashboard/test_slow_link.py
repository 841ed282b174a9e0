"""The user's place when the server's messages come late, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.dashboard.chromium import PATIENCE

HOLD = "window.held = []"
FIND = "(text) => held.findIndex((message) => message.text.includes(text))"
DELIVER = "(count) => held.splice(0, count).forEach((message) => message.deliver())"
DELIVER_ALL = "() => { held.forEach((message) => message.deliver()); window.held = null; }"
KEEP_DRAWS = """() => {
    const receive = znifTable.draw;
    window.draws = [];
    znifTable.draw = (draw) => (draws.push(draw), receive(draw));
}"""
CHOICE = "[data-region=choice]"


@pytest.fixture
def me(visit):
    """In Review, with Analyse drawn for a choice there, and only its address delivered."""
    me = visit("review", sample="played-match", level="beginner").tap("forward")
    me.review, me.choice = me.page.evaluate("location.href"), me.text(CHOICE)
    me.page.evaluate(HOLD)
    me.button("open").dispatch_event("click")
    wait_for_message(me, "table-analyse")
    me.page.evaluate(DELIVER, me.page.evaluate(FIND, "opens=analyse") + 1)
    me.page.wait_for_function("location.pathname === '/'")
    me.analyse = me.page.evaluate("location.href")
    return me


def wait_for_message(me, text):
    me.page.wait_for_function(f"(text) => ({FIND})(text) >= 0", arg=text)


def assert_is_in_review(me):
    expect(me.page.locator(CHOICE)).to_be_visible(timeout=PATIENCE)
    assert (me.settle().text(CHOICE), me.page.evaluate("location.href")) == (me.choice, me.review)


def assert_is_in_analyse(me):
    me.page.get_by_role("tab", name="Why", selected=True).wait_for()
    assert me.settle().page.evaluate("location.href") == me.analyse


def test_back_is_not_undone_by_the_page_that_was_still_on_its_way(me):
    me.page.go_back()
    wait_for_message(me, "table-review")
    me.rerun(lambda: me.page.evaluate(DELIVER_ALL))
    assert_is_in_review(me)
    me.page.go_forward()
    assert_is_in_analyse(me)


def test_the_page_that_is_being_left_is_not_drawn_with_the_next_ones_parameters(me):
    me.page.get_by_role("tab", name="All").click()
    me.page.wait_for_timeout(500)
    me.rerun(lambda: me.page.evaluate(DELIVER_ALL))
    assert_is_in_analyse(me)
    me.page.go_back()
    assert_is_in_review(me)


def test_a_link_takes_nothing_from_the_page_that_is_still_writing_its_address(visit):
    me = visit(sample="block", level="beginner")
    me.page.evaluate(HOLD)
    me.page.get_by_role("tab", name="Share").click()
    wait_for_message(me, "tab=record")
    me.page.locator(".st-key-link-games a").click()
    wait_for_message(me, "Import a record")
    me.page.evaluate(DELIVER_ALL)
    me.page.get_by_text("Import a record").wait_for()
    assert me.settle().page.evaluate("location.href") == f"{me.address}/games?level=beginner"
    me.page.go_back()
    me.page.get_by_role("tab", name="Share", selected=True).wait_for()


def test_a_draw_that_was_overtaken_does_not_replace_the_newer_one(visit):
    me = visit(sample="block", level="beginner")
    me.page.evaluate(KEEP_DRAWS)
    flags = me.tap("back").text(".flag"), me.tap("back").text(".flag")
    me.page.evaluate("znifTable.draw(draws[0])")
    assert me.text(".flag") == flags[1] != flags[0]


@pytest.mark.parametrize(("later", "path"), [([], "/games"), (["back"], "/")])
def test_a_link_waits_for_the_taps_before_it_unless_the_user_taps_on(visit, later, path):
    me = visit(sample="block", level="beginner")
    me.page.evaluate(HOLD)
    me.button("back").dispatch_event("click")
    me.page.locator(".st-key-link-games a").click()
    me.page.wait_for_selector("[data-news*=Games]", state="attached")
    for tap in later:
        me.button(tap).dispatch_event("click")
    me.rerun(lambda: me.page.evaluate(DELIVER_ALL))
    me.page.wait_for_function("(path) => location.pathname === path", arg=path)
    assert me.settle().page.evaluate("location.pathname") == path
