"""The dashboard in other languages. `tests/messages` has the pages that the phone has too."""

import json

import pytest

from advisor.messages import for_scripts, languages, say, speaking
from dashboard.state import preferred
from tests.dashboard.app import App
from tests.dashboard.chromium import LINKS, Visitor
from tests.messages.pseudo import CODE, Page, english_in
from tests.messages.test_commands import texts_of

WIDGETS = "button button_group selectbox radio slider number_input text_input text_area toggle"
OTHERS = "expander tab download_button file_uploader page_link"


def words_of(app):
    words = Page(app.html).words
    for kind in f"{WIDGETS} {OTHERS}".split():
        for each in app.test.get(kind):
            is_switch = str(getattr(each, "key", "")).startswith("language-")
            words += [] if is_switch else [each.label, *getattr(each, "options", ())]
    charts = (json.loads(each.proto.spec) for each in app.test.get("plotly_chart"))
    return words + [text for chart in charts for text in texts_of(chart)]


def switched(app):
    app.test.session_state["session"].language = CODE
    return app.run()


@pytest.mark.parametrize(
    ("tags", "code"),
    [("es-DO", "es"), ("iw", "he"), ("he-IL", "he"), ("fr-CA, ES;q=0.8", "es"), ("ja,*", "en")],
)
def test_the_browsers_language_is_the_default(tags, code):
    assert preferred(tags) == code


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("openings", ""),
        ("openings", "study=own"),
        ("openings", "openings=hand&level=beginner"),
        ("analyse", "sample=block&level=beginner&tab=record"),
        ("analyse", "new=plays"),
        ("games", ""),
    ],
)
def test_a_switch_leaves_no_english_and_another_visitor_keeps_theirs(page, link, monkeypatch):
    monkeypatch.setattr("advisor.messages.languages", lambda: [*languages(), CODE])
    app, other = App(page, link), App(page, link)
    english, given = words_of(other), app.parameters
    for fold in [each.key for each in app.test.get("expander")]:
        app.test.session_state[fold] = True
    assert english_in(words_of(switched(app))) == []
    assert app.parameters.items() >= given.items()
    assert words_of(other.run()) == english


def test_in_a_browser_the_switch_keeps_what_is_typed_and_is_remembered(browser, server, visit):
    def said(code, id):
        with speaking(code):
            return say(id)

    english = visit("games")
    one = Visitor(browser, server.address, locale="he-IL").open("games")
    one.page.wait_for_selector("html[lang=he][dir=rtl]", state="attached")
    assert said("he", "controls.page.games") in one.page.title()
    one.page.click(".st-key-import summary")
    one.page.fill("textarea", "mano: 6-4")
    one.rerun(one.page.get_by_text(for_scripts("es")["name"]).click)
    assert one.page.locator("textarea:visible").input_value() == "mano: 6-4"
    assert said("es", "scripts.translations") in one.text(".st-key-languages")
    one.reload().page.locator(LINKS, has_text=said("es", "controls.page.games")).wait_for()
    one.page.wait_for_selector("html[lang=es][dir=ltr]", state="attached")
    english.reload().page.locator(LINKS, has_text=say("controls.page.games")).wait_for()


CUT_SHORT = """([code, lines]) => {
    document.documentElement.lang = code;
    const flag = document.querySelector(".flag.title");
    return lines.filter((line) => (flag.textContent = line) && flag.scrollWidth > flag.clientWidth);
}"""


def test_the_line_above_the_board_fits_a_phone_in_every_language(visit):
    """Those with a game's name or with plays can be of any length."""
    page, cut = visit(sample="block", level="novice").page, []
    for code in languages():
        with speaking(code):
            ids = "sample", "copy", "before", "at-end", "asked", "first"
            lines = [str(say(f"live.flag.{id}", round=12, play=28)) for id in ids]
        cut += page.evaluate(CUT_SHORT, [code, lines])
    assert cut == []
