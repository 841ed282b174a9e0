"""The dashboard as a person meets it, in Chromium at a phone's width."""

import random

import psutil

import advisor
from advisor.game.match import Match
from advisor.game.rules import Rules
from advisor.game.tiles import SET, tiles_in
from advisor.storage.database import Database
from advisor.storage.library import Library
from tests.dashboard import chromium
from tests.dashboard.chromium import DESKTOP, PHONE, Visitor, dashboard
from tests.tapping import GUESSED_POSITION, taps_for, tiles
from tests.wording import check_wording

PLAYED = "hand: 6-4 5-0 3-3 2-1 6-1 4-1 4-0\nleader: right\nplays: 4-4 4-1R 4-3L 1-5 3-2"
TAP_ALL_AT_ONCE = "taps => taps.forEach(t => document.querySelector(`[data-tap='${t}']`).click())"
# With a time of its own, so that a busy machine cannot part the halves of a double tap.
TAP_AT = """([clientX, clientY, time]) => {
    const tap = new MouseEvent("click", { clientX, clientY, detail: 1, bubbles: true });
    Object.defineProperty(tap, "timeStamp", { value: time });
    document.elementFromPoint(clientX, clientY).dispatchEvent(tap);
}"""
QUICK = {"level": "beginner"}


def position_of(visitor):
    """From the record that Share gives."""
    visitor.press("Share", "tab")
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name="Download the record").click()
    return advisor.load(download.value.path())


def picked(visitor):
    keys = visitor.page.locator(".picker [aria-pressed=true]")
    return set(keys.evaluate_all("keys => keys.map(key => key.dataset.tap)"))


def assert_fits_the_width(visitor):
    too_wide = """() => [...document.querySelectorAll(".znif :is(button, table, svg, .score *)")]
        .filter(e => e.checkVisibility() && e.getBoundingClientRect().right > innerWidth)
        .map(e => e.outerHTML.slice(0, 80))"""
    assert visitor.page.evaluate(too_wide) == []


def taps_of_a_round(seed):
    """Each state of a round as Bottom sees it, with the taps that lead to the next."""
    match, rng = Match.begin(Rules.preset(), seed), random.Random(1)
    while not match.round.is_over:
        moves = match.round.moves(match.held(match.round.turn))
        action = rng.choice(moves).action if moves else match.when_stuck
        yield match, taps_for(match, action)
        match = match.play_unchecked(action)
    yield match, []


def test_a_whole_position_by_taps_with_scores_typed_over_the_old_ones(visit):
    me = visit(**QUICK).go("Games").press("Set up a position")
    me.tap(*tiles("5-5 2-0 6-2 1-0 5-0"))
    assert_fits_the_width(me)
    for ours, theirs in (("2o", "7"), ("23", "31")):
        for label, text in (("You and Top", ours), ("Left and Right", theirs)):
            me.page.get_by_label(label).tap()
            me.page.keyboard.type(text)
            me.rerun(lambda: me.page.keyboard.press("Enter"))
        assert ("'2o'" in me.text()) == (ours == "2o")
    me.tap("done", *tiles("3-3 4-3 4-0 0-0"))
    me.rerun(me.page.locator("svg.board [data-arm=R]").tap).tap("tile:3-0", "tile:6-3", "tile:6-0")
    me.reload().tap("tile:3-2", "step:seats", "lack:right=0", "lack:right=2")
    assert_fits_the_width(me)
    expected = advisor.parse(
        "hand: 5-5 2-0 6-2 1-0 5-0\nscore: 23 31\n"
        "passed: right 0 2\ntiles: left 5, top 5, right 5\n"
        "line: 0-0 0-4 4-3 3-3 3-0\nup: 3-6 6-0\ndown: 3-2"
    )
    assert me.tap("done").text().startswith(f"Play {advisor.analyse(expected, **QUICK).best.tile}")
    assert position_of(me) == expected


def test_a_round_followed_live_survives_back_forward_and_a_closed_tab(visit):
    states = list(taps_of_a_round(4))
    first, last = states[0][0], states[-1][0]
    me = visit("games", **QUICK).press("Follow a game")
    me.tap(*tiles(tiles_in(first.held("bottom"))), f"leader:{first.round.turn}", "done")
    for played, (match, taps) in enumerate(states):
        if played == 4:
            me.go("Review").go("Analyse")
        if played == 12:
            twelve = me.plays
            assert me.rerun(me.page.go_back).page.url.startswith(f"{me.address}/review")
            assert me.rerun(me.page.go_back).plays == twelve
            assert me.rerun(me.page.go_forward).rerun(me.page.go_forward).plays == twelve
            assert (me.open().plays, len(twelve.split())) == (twelve, 12)
            me.open(**QUICK)
        if match.round.turn not in ("bottom", None):
            keys = me.page.locator(".picker").bounding_box()
            assert keys["y"] + keys["height"] <= PHONE["height"]
        me.tap(*taps)
    shown = last.position("bottom").shown
    seats = [seat for seat in ("left", "right", "top") if shown.get(seat)]
    me.tap(f"showing:{seats[0]}", *(tap for seat in seats for tap in tiles(tiles_in(shown[seat]))))
    assert position_of(me) == last.record("bottom")


def test_a_link_opens_on_the_senders_counts_and_advice(visit):
    me = visit(new="line", **QUICK).tap(*(tap for tap in GUESSED_POSITION if "score" not in tap))
    link = me.press("Share", "tab").text("[data-testid=stCode]")
    friend = visit()
    friend.page.goto(link)
    for part in (".banner", ".table", ".flag:not(.title)"):
        assert friend.settle().text(part) == me.text(part)
    assert position_of(friend).tiles == {"bottom": 5, "left": 4, "top": 4, "right": 5}


def test_the_graph_of_a_review_opens_the_choice_that_is_tapped(visit):
    me = visit("review", sample="played-match", **QUICK)
    assert_fits_the_width(me)
    point = me.page.locator("svg.graph [data-tap] circle").first
    point.scroll_into_view_if_needed()
    box = point.bounding_box()
    me.rerun(lambda: me.page.touchscreen.tap(box["x"] + 2, box["y"] + 2))
    assert me.text("[data-region=choice]").startswith("Round 1, play ")


def test_a_double_tap_is_one_action(visit):
    me = visit(record=PLAYED, level="novice").tap("tile:5-0", "tile:2-0")
    box = me.button("cancel").bounding_box()
    for time in (1000, 1200):
        me.page.evaluate(TAP_AT, [box["x"] + box["width"] - 10, box["y"] + 20, time])
        me.settle()
    assert (me.plays.split()[-1], me.parameters.keys()) == ("5-0R", {"id", "level"})
    assert me.text().startswith("Left to play")


def test_both_scores_show_beside_three_doubles(visit):
    board = "line: 5-5 5-2 2-2 2-6 6-6\nspinner: 2-2\nup: 2-4 4-4\ndown: 2-3"
    me = visit(record=f"hand: 6-5 1-0 3-0 4-1 1-1\nscore: 38 47\n{board}", **QUICK)
    assert me.text(".score") == "Us 38 Them 47"
    assert_fits_the_width(me)


def test_a_round_against_the_ai_with_a_reload(visit):
    me = visit("play", against="novice").press("Start")
    assert "id" in me.parameters
    me.open("play", deal="3", against="novice")
    lit = "button:not([aria-disabled]):is([data-tap^='tile:'], [data-tap=pass], [data-tap^='aim:'])"
    for turn in range(30):
        if "Round over" in me.text():
            break
        if turn == 2:
            table = me.text(".table")
            assert me.reload().text(".table") == table
        me.tap(
            me.page.locator(f"[data-region=controls] {lit}, {lit}").last.get_attribute("data-tap")
        )
    assert "pips" in me.text("[data-region=hands]")


def test_the_keyboard_does_everything_and_keeps_its_focus(visit):
    me = visit(size=DESKTOP, record=PLAYED, level="novice")
    keys = me.page.keyboard

    def focused():
        return me.page.evaluate("document.activeElement.dataset.tap")

    def press_button(tap):
        for _ in range(80):
            if focused() == tap:
                keys.press("Enter")
                return me.settle()
            keys.press("Tab")
        raise AssertionError(f"Tab does not reach {tap}")

    press_button("tile:5-0")
    assert focused().startswith("tile:")
    assert me.page.evaluate("getComputedStyle(document.activeElement).outlineWidth") == "3px"
    keys.type("20lp45")  # a tile, its arm, a pass and a tile, faster than the page is drawn
    assert me.settle().plays.endswith("5-0R 2-0L pass 5-4U")
    press_button("back")
    assert (focused(), me.text(".flag")) == ("back", "Round 1, before play 9.")
    keys.press("ArrowRight")
    keys.press("z")
    assert me.settle().plays.endswith("2-0L pass")


def test_fast_taps_are_all_taken_in_order_and_can_be_undone_after_a_reload(visit):
    me = visit(new="line")
    me.page.evaluate(TAP_ALL_AT_ONCE, tiles([*SET, *SET[7:]]))
    assert picked(me.settle()) == set(tiles(SET[:7]))
    for _ in range(2):  # a page's scripts start in an order that varies from load to load
        me.reload().tap("undo")
    assert picked(me) == set(tiles([*SET[:7], *SET[-2:]]))


def test_four_at_once_keep_their_own_games(visit):
    hands = [tiles(SET[first : first + 7]) for first in range(4)]
    visitors = [visit(new="plays") for _ in hands]
    for turn in range(7):
        for visitor, hand in zip(visitors, hands, strict=True):
            visitor.page.evaluate(TAP_ALL_AT_ONCE, [hand[turn]])
    assert [picked(visitor.settle()) for visitor in visitors] == list(map(set, hands))
    assert "1 game" in visitors[0].go("Games").text(".st-key-page")
    stranger = visitors[1].open(id=visitors[2].parameters["id"])
    assert not stranger.page.locator(".picker").count()
    check_wording(stranger.problem)


def test_the_owners_key_joins_two_devices_and_leaves_the_address(visit, server):
    key = server.owner.partition("key=")[2]
    phone = visit(key=key).open(record=PLAYED, level="novice").tap("tile:5-0")
    computer = visit(size=DESKTOP, key=key)
    assert (computer.plays, computer.parameters) == (phone.plays, {"id": phone.parameters["id"]})
    check_wording(visit().text(".flag"))  # that of a sample
    phone.tap("tile:2-0", "aim:L")
    check_wording(computer.tap("pass").text(".notice"))
    assert computer.plays == phone.plays


def test_the_table_answers_after_every_start(visit):
    me = visit(record=PLAYED.partition("\nplays")[0], level="novice")
    for _ in range(15):
        me.page.evaluate(TAP_ALL_AT_ONCE, ["edit"])
        me.button("done").dispatch_event("click")
        me.page.locator('[data-tap="pass"]').wait_for()
        assert me.tap("tile:4-4").plays == "4-4"
        me.tap("undo")


def assert_nothing_waits(me):
    """A link is followed at once, where it would be held back by a tap that is not settled."""
    assert not me.page.evaluate("znifTable.hold('A link', () => {})")
    assert me.go("Games").page.url.startswith(f"{me.address}/games")


def test_new_in_play_is_settled_though_the_next_page_has_no_table(visit):
    me = visit("play", deal="3", against="novice")
    me.button("new").click()
    me.page.get_by_role("button", name="Start").wait_for()
    assert me.settle().page.locator("body").get_attribute("data-news") is None
    assert_nothing_waits(me)


def test_a_tap_in_a_game_that_was_deleted_meanwhile_is_named_as_not_saved(visit, server):
    key = server.owner.partition("key=")[2]
    me = visit(key=key).open(record=PLAYED, level="novice").tap("tile:5-0")
    Library(Database(server.data / "games.sqlite"), key).delete(me.parameters["id"])
    me.button("tile:2-0").click()
    me.page.wait_for_selector("[data-news^='Not saved'][data-news$='2-0.']", state="attached")
    assert me.settle().page.locator(".banner.problem").count() == 1
    assert_nothing_waits(me)


def test_other_rules_wait_to_be_confirmed_and_going_back_changes_nothing(visit):
    board = "hand: 6-5 5-0 3-3 2-1 1-1 0-0\nline: 6-6 6-4 4-2\npassed: right 2 6\ntarget: 61"
    me = visit(record=board, level="novice")
    before = position_of(me)
    me.tap("edit", "step:rules")

    def choose(game):
        me.page.get_by_role("combobox", name="Where do you play?").click()
        me.press(game, "option")

    choose("Muggins")
    me.button("insist").wait_for(state="visible")
    choose("Znif")
    assert position_of(me.tap("done")) == before


def test_taps_made_while_the_server_is_down_are_shown_and_all_saved(browser, tmp_path):
    port = chromium.free_port()
    with dashboard(tmp_path, port=port) as server:
        record = "hand: 6-5 5-0 3-3 2-1 6-1 5-1 1-0\nleader: left"
        me = Visitor(browser, server.address).open(record=record, level="novice")
        me.tap("tile:6-6", "undo")
        me.watch_for_the_dialog()
    assert not me.saw_the_dialog()
    for tap in ("tile:4-4", "pass", "pass"):
        box = me.button(tap).bounding_box()
        me.page.touchscreen.tap(box["x"] + 15, box["y"] + 15)
    me.page.wait_for_selector("[data-news$='saved: 4-4, Pass, Pass.']", state="attached")
    with dashboard(tmp_path, port=port):
        assert me.settle().plays == "4-4 pass pass"
    me.context.close()


def test_a_killed_server_loses_no_tap(browser, tmp_path):
    port = chromium.free_port()
    with dashboard(tmp_path, port=port) as server:
        me = Visitor(browser, server.address).open(new="line").tap("tile:6-6", "tile:6-5")
        psutil.Process(server.process.pid).children()[0].kill()
    me.page.evaluate(TAP_ALL_AT_ONCE, ["tile:5-5"])
    me.page.wait_for_selector("html[data-offline]", state="attached")
    with dashboard(tmp_path, port=port):
        assert picked(me.settle().tap("tile:4-4")) == set(tiles("6-6 6-5 5-5 4-4"))
    me.context.close()
