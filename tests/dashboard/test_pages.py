"""Each page under `AppTest`."""

import re
from dataclasses import replace
from datetime import date

import pytest

import advisor
from advisor.editing.exercises.practice import new_match, played
from advisor.messages import say
from advisor.pages.analyse import reach_of
from advisor.records.positions import game_of
from advisor.records.practice import match_of
from advisor.storage.database import usual_path
from advisor.text.samples import sample_names, sample_text
from advisor.views.words.advice import supposing_line
from advisor.views.words.beliefs import against_line
from advisor.views.words.names import move_words
from tests.analysis.explanation.records import RECORDS
from tests.dashboard.app import App, library
from tests.tapping import offers_in, text_of, tiles
from tests.wording import check_wording, says

QUICK = {"level": "beginner"}
HOSTILE = "<img src=x onerror=alert(1)> **bold** [a](b)"


def saved(sample="played-match", name="Club night"):
    return library().add(replace(game_of(advisor.sample(sample)), name=name))


def move_taps(move):
    return f"tile:{move.tile}", f"aim:{move.action.arm or move.action.number}"


def other_move(app):
    """The banner's note on the move that is best by the other measure."""
    return text_of(re.search(r"<b\b[^>]*>(.*?)</b>", dict(app.table["regions"])["banner"])[1])


def test_a_first_visit_shows_a_sample_marked_as_such_with_the_move_and_its_reason():
    app = App()
    advice = advisor.analyse(advisor.sample("tempting-score"), "champion")
    assert str(advice.best) == "4-3U"
    assert move_words(advice.best) in app.headline
    assert advisor.explain(advice).reasons[0].text in app.region("banner")
    check_wording(app.region("flag"))
    assert library().games() == []


def test_the_plain_address_resumes_the_last_game_or_match():
    App(**QUICK).tap("tile:3-1", "tile:6-4", "aim:R")
    assert 'data-seat="top" aria-current' in App().html
    library().add(new_match(advisor.Rules.preset(), "1", "novice"))
    assert App().page == "play"


def test_a_position_is_resumed_at_its_entry_step_until_it_is_done():
    def resumed_at(step):
        again = App()
        assert again.step == step
        return again.texts("words")[0]

    app = App(new="line").tap("tile:6-6", "done")
    check_wording(resumed_at("board"))
    app.tap("undo", "step:hand", *tiles("6-5 5-4 3-1 0-0 6-1 2-2 4-0"), "step:board", "tile:6-6")
    check_wording(resumed_at("board"))
    app.tap("done")
    assert App().advised


def test_the_banner_names_the_move_that_wins_the_match_when_it_is_another():
    app = App(sample="finish-near-51")
    by_win = advisor.analyse(advisor.sample("finish-near-51"), "champion", rank="win").best
    assert move_words(by_win) not in app.headline
    assert move_words(by_win) in other_move(app)
    check_wording(other_move(app))
    app.put("tab", "Settings").set("button_group", "Rank by", "win")
    assert move_words(by_win) in app.headline
    assert app.parameters["rank"] == "win"


@pytest.mark.parametrize("tab", ["moves", "why", "tiles", "players"])
def test_no_tab_shows_advice_while_it_is_hidden(tab):
    game = saved("tempting-score")
    app = App(id=game.id, tab=tab, **QUICK)

    def analysis():
        widgets = app.test.get("button_group")[:-1]
        return [*widgets, *re.findall('class="(?:figures|holdings)', app.html)]

    assert analysis()
    app.tap("advice:True")
    assert not analysis()


def test_asking_about_a_move_plays_nothing():
    app = App().tap("ask:4-3L")
    assert "4-3" in app.texts("banner question")[0].partition("?")[0]
    check_wording(app.region("flag"))
    assert library().games() == []


@pytest.mark.parametrize("name", sample_names())
def test_every_sample_shows_on_every_tab(name):
    app = App(sample=name, level="novice" if name == "block" else "beginner")
    for folded in ("How it goes on", "The figures behind it", "What if a seat holds a tile?"):
        app.test.session_state[f"folded-{folded}"] = True
    for tab in ("Why", "Tiles", "Players", "Settings", "Share"):
        assert "banner problem" not in app.put("tab", tab).html
    link, record = (code.value for code in app.test.code)
    assert advisor.parse(record) == advisor.sample(name)
    differing = {"banner": "", "flag": ""}  # a link is a copy, and no longer a sample
    opened = App(link=link.partition("?")[2])
    assert dict(opened.table["regions"]) | differing == dict(app.table["regions"]) | differing


def test_why_plays_out_an_example_and_takes_a_what_if():
    app = App(sample="tempting-score", tab="why").put("folded-How it goes on", True)
    assert "1 of 4. You 4-3U." in app.text
    app.test.session_state["folded-How it goes on"] = True
    assert "2 of 4. Left 6-4R." in app.press("Next").text
    app.put("folded-What if a seat holds a tile?", True)
    app.widget("button_group", "Tiles").set_value(["6-4"])
    app.test.session_state["folded-What if a seat holds a tile?"] = True
    supposing = advisor.analyse(
        advisor.sample("tempting-score"), "champion", suppose="right holds 6-4"
    )
    assert supposing_line(supposing) in app.set("button_group", "Seat", "Right").text


def test_why_steps_through_the_proof_of_a_small_ending():
    app, steps = App(record=RECORDS["certain-block"], tab="why"), "folded-Step through the proof"
    assert "1 of 5. You 4-3D." in app.put(steps, True).text
    app.test.session_state[steps] = True
    assert "Top has 4-4. Right has" in app.set("radio", "The case", "Top has 4-4").text
    app.test.session_state[steps] = True
    assert "5 of 5. You pass." in app.press("End").text


def test_face_up_steps_through_its_line():
    record = advisor.sample("played-match").earlier[0].to_text()
    app = App("review", record=record, view="open").put("folded-Step through the line", True)
    assert say("exploring.steps.best-play") in app.text
    assert f"{say('figures.example.end')} " in app.text


def test_a_style_is_set_saved_and_changes_the_advice():
    app = App(sample="tempting-score", tab="players")
    advice = advisor.analyse(advisor.sample("tempting-score"), "champion")
    assert against_line(advice, advice.against) in app.text
    app.set("button_group", "Left", "greedy").set("button_group", "Right", "greedy")
    told = advisor.analyse(advice.position, "champion", styles="opponents greedy")
    assert app.advised == str(told.best.tile) != str(advice.best.tile)
    assert library().game(app.parameters["id"]).game.styles == (
        ("left", "greedy"),
        ("right", "greedy"),
    )


def test_a_slider_shows_the_ranking_before_and_after():
    app, folded = App(sample="tempting-score", **QUICK), "folded-Try other weights"
    app.put(folded, True).widget("button_group", "Factors to change").set_value(["ScoreVal"])
    app.put(folded, True).widget("slider", "usually 100").set_value(0)
    reweighed = advisor.analyse(
        advisor.sample("tempting-score"), "beginner", weights=["ScoreVal=0"]
    )
    assert supposing_line(reweighed) in app.put(folded, True).text


def test_a_shared_link_carries_a_variation_and_the_settings():
    app = App(id=saved().id, tab="record", **QUICK).tap("goto:3.1", "tile:1-1")
    opened = App(link=app.test.code[0].value.partition("?")[2])
    assert "1-1" in opened.texts("flag title variation")[0]
    assert (opened.region("board"), opened.parameters["level"]) == (app.region("board"), "beginner")


def test_a_link_says_how_far_it_reaches():
    (here,) = set(map(reach_of, ("127.0.0.1", "localhost", "::1")))
    (near,) = set(map(reach_of, ("192.168.1.9", "10.0.0.5", "den", "den.local")))
    assert here != near and not reach_of("dominoes.example.org")
    check_wording(here, near)


@pytest.mark.parametrize(
    ("page", "parameters"),
    [
        ("analyse", {"record": f"hand: {HOSTILE}"}),
        ("analyse", {"id": HOSTILE}),
        ("analyse", {"sample": HOSTILE}),
        ("analyse", {"sample": "played-match", "at": HOSTILE}),
        ("analyse", {"sample": "played-match", "at": "9.99"}),
        ("analyse", {"sample": "block", "try": HOSTILE}),
        ("analyse", {"new": "line", "game": HOSTILE}),
        ("analyse", {"key": HOSTILE}),
        ("review", {"record": HOSTILE}),
        ("play", {"deal": "1", "moves": HOSTILE}),
        ("quiz", {"quiz": HOSTILE}),
        ("openings", {"opening-hand": HOSTILE}),
    ],
)
def test_a_damaged_address_gets_a_message_and_stays_text(page, parameters):
    app = App(page, **parameters)
    assert "banner problem" in app.html
    assert "<img" not in app.html


def test_a_late_tap_with_the_address_from_before_the_first_save_joins_the_same_game():
    app = App(new="plays").tap("tile:6-6")
    app.test.query_params = {"new": "plays"}
    app.tap("tile:5-5")
    (game,) = library().games()
    assert (app.parameters["id"], library().game(game.id).revision > 2) == (game.id, True)


def test_a_damaged_database_gets_a_message():
    usual_path().parent.mkdir()
    usual_path().write_text("not a database " * 99)
    check_wording(App().problem)


def test_a_game_is_renamed_deleted_and_brought_back():
    game = saved()
    app = App("games").press("More")
    app.widget("text_input", "Name").set_value(HOSTILE)
    assert HOSTILE in app.press("Rename").text
    assert "<img" not in app.html
    app.press("Delete")
    assert library().games() == []
    app.press("Undo")
    assert library().game(game.id).game == replace(game.game, name=HOSTILE)


def test_a_pasted_text_that_is_refused_stays_in_its_box():
    app = App("games")
    app.widget("text_area", "record").set_value("hand: 6-4 6-4")
    check_wording(app.press("Read this text").problem)
    assert app.widget("text_area", "record").value == "hand: 6-4 6-4"


def test_new_opens_another_game_and_replaces_none():
    game = saved()
    app = App(id=game.id).tap("new").press("Follow a game").tap("tile:6-6")
    assert [each.name for each in library().games()] == ["Game", "Club night"]
    assert (library().game(game.id).game, app.parameters) == (
        game.game,
        {"id": library().games()[0].id},
    )


@pytest.mark.parametrize("seat", ["You", "Left"])
def test_open_in_analyse_keeps_the_match_and_shows_the_reviews_loss(seat):
    match = advisor.sample("played-match").earlier[1]
    game = library().add(game_of(match).named("Club night"))
    review = advisor.review(match, "beginner", face_up=False)
    choices = review.choices if seat == "You" else review.others
    choice = next(c for c in choices if c.grade and c.position.seat in ("bottom", "left"))
    app = App("review", id=game.id, rank="win", choice=f"{choice.round}.{choice.play}", **QUICK)
    loss = re.search(r"\d-\d[^:]* loses .*? Best is [^.]*\.", app.region("choice"))[0]
    assert f": {seat} " in app.region("choice")
    assert loss in app.tap("open").region("banner")
    assert (app.page, "rank" in app.parameters) == ("analyse", False)
    assert [library().game(each.id) for each in library().games()] == [game]


def test_review_shows_a_sample_only_when_there_is_no_game_and_says_so():
    check_wording(App("review", **QUICK).region("flag"))
    saved("tempting-score")
    assert App("review", **QUICK).region("flag") == "Club night"


def play_a_round(app, choose):
    while "next" not in offers_in(app.html):
        moves = match_of(library().game(app.parameters["id"]).game).position("bottom").legal_moves()
        app.tap(*move_taps(choose(moves)) if moves else ["pass"])
    return app


def test_a_practice_match_leads_to_its_own_review_and_quiz():
    game = library().add(replace(new_match(advisor.Rules.preset(), "3", "novice"), name="My match"))
    app = play_a_round(App("play", id=game.id).tap("cancel"), lambda moves: moves[-1])
    assert re.search(r"Left \d+ pips", app.region("hands"))
    app.tap("tile:6-6", "tile:0-0")
    assert "next" in offers_in(app.html)
    check_wording(app.region("notice"))

    assert App("review", **QUICK).region("flag") == "My match"
    record = match_of(library().game(game.id).game).record("bottom")
    mistakes = advisor.review(record, "beginner", others=False, face_up=False).mistakes
    library().add_answer(sample_text("block"), False, date.today())
    quiz = App("quiz", **QUICK).set("button_group", "Questions from", "mistakes")
    total = len(mistakes) + 1
    assert says(
        quiz.region("flag"), "quiz.origin.game", number=1, total=total, game="My match", round=1
    )
    quiz.tap(*["next"] * len(mistakes))
    assert quiz.region("flag") == say("quiz.origin.wrong", number=total, total=total)


def test_a_drawn_tile_is_marked():
    for seed in map(str, range(50)):
        game = new_match(advisor.Rules.preset("muggins"), seed, "novice")
        match = match_of(game)
        game = played(game, str(match.round.moves(match.held(match.round.turn))[0]))
        match = match_of(game)
        if match.round.turn == "bottom" and not match.position("bottom").legal_moves():
            app = App("play", id=library().add(game).id).tap("pass")
            assert re.search(f'"tile:{match.boneyard[0]}"[^>]*><svg.*?</svg><i>new', app.html)
            return
    raise AssertionError("no seed made Bottom draw")


def test_the_hint_plays_for_the_match_and_is_never_called_a_blunder(monkeypatch):
    position = advisor.sample("finish-near-51")
    by_points, by_win = (
        advisor.analyse(position, "champion", rank=r).best for r in ("points", "win")
    )
    monkeypatch.setattr("advisor.editing.exercises.practice.Practice.position", position)
    log = new_match(advisor.Rules.preset(), "1", "novice", warns=True)
    app = App("play", id=library().add(replace(log, name="Match")).id).tap("hint")
    assert move_words(by_win) in app.headline
    assert move_words(by_points) in other_move(app)  # as Analyse advises
    check_wording(other_move(app))
    assert app.tap(*move_taps(by_points)).problem and "insist" in offers_in(app.html)
    message = {"id": "last", "taps": ["cancel", *move_taps(by_win)], "seen": app.table["seen"]}
    assert app.put("table-play", {"sent": message}).table["then"][0] == "insist"


def test_senseless_rules_are_refused_with_their_cause():
    app = App(new="plays").tap("step:rules").put("folded-House rules", True)
    app.test.session_state["folded-House rules"] = True
    text = app.set("selectbox", "Tiles dealt", 9).text
    assert says(text, "game.conflict.hand-size.cause", hand_size=9, tiles=28)


def test_reviewing_a_linked_practice_match_adds_no_game():
    app = App("play", deal="3", against="novice", level="beginner").tap("review")
    assert (app.page, library().games()) == ("review", [])


def test_a_setting_can_be_changed_and_changed_back():
    app = App(sample="tempting-score", tab="setup", **QUICK)
    for level in ("novice", "beginner", "novice"):
        assert app.set("selectbox", "level", level).parameters["level"] == level
        assert app.widget("selectbox", "level").value == level
