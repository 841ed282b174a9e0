"""Following a real game with the advice hidden until the round is over."""

from advisor.editing.editor import Editor
from advisor.records import read, read_written, write
from advisor.table.live import wants_advice
from tests.records.test_whole_games import OUT
from tests.table.host import Host, screen
from tests.tapping import User, offers_in, tiles

START = (*tiles("6-6 6-4 5-0 3-3 2-1 4-1 4-0"), "first:no", "leader:bottom", "done")


def shown(user):
    regions, advice = screen(user.editor, user.history.saved)
    return offers_in("".join(map(str, filter(None, regions.values())))), advice


def test_the_switch_is_stored_outlasts_undo_and_leaves_no_hint():
    host = Host("analyse")
    assert 'aria-label="best"' in str(host.tap(*START))
    drawn = str(host.tap("tile:6-6", "advice:True", "undo")["regions"])
    game = host.library.game(host.visit.saved.id).game
    assert game.hides_advice and read(write(game)) == read_written(write(game)) == game
    assert not any(hint in drawn for hint in ('aria-label="best"', "ask:", "<data", 'wait"'))
    assert not wants_advice(Editor(game))
    assert 'aria-label="best"' in str(host.tap("advice:False"))


def test_it_can_be_set_before_the_first_advice_but_not_for_a_position():
    assert User.new("plays").tap("advice:True", *START).editor.hides_advice
    assert "advice:True" not in offers_in(User.new("line").html)


def test_a_finished_round_offers_the_review_and_its_advice_and_the_next_hides_again():
    user = User.of(OUT + "shown: top 8 pips").tap("advice:True")
    assert "review" in shown(user)[0]
    assert shown(user.tap("goto:1.1"))[1]
    user.tap("resume", "next", *tiles("5-5 3-1 2-0"), "done")
    offers, advice = shown(user)
    assert (user.editor.hides_advice, advice, "review" in offers) == (True, None, False)
