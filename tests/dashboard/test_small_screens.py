"""Nothing is cut off or run together on a narrow phone, with large text too."""

import re
from collections import Counter

from tests.dashboard.test_browser import QUICK

CUT_OFF = """() => {
    const found = [];
    const links = [...document.querySelectorAll(".st-key-navigation a p")];
    links.map((link) => link.getBoundingClientRect()).forEach((box, index, all) => {
        const next = all[index + 1];
        if (box.right > innerWidth || (next?.top === box.top && next.left - box.right < 5)) {
            found.push(links[index].textContent);
        }
    });
    for (const part of document.querySelectorAll(".znif :is(.seat, .card, .row, .btn)")) {
        const isOutside = part.getBoundingClientRect().right > innerWidth;
        const isClipped = part.matches(".seat, .card") && part.scrollWidth > part.clientWidth + 1;
        if (part.checkVisibility() && (isOutside || isClipped)) found.push(part.textContent);
    }
    return found;
}"""


# A phone's setting for large text zooms the page, which makes 360 pixels about 300.
def test_no_page_is_cut_off(visit):
    me = visit("games")
    for page, parameters in (
        ("", {"sample": "played-match", "at": "1.28"}),
        ("", {"new": "ends"}),
        ("review", {"sample": "played-match", "view": "all"}),
        ("play", {"deal": "3", "against": "novice"}),
        ("learn", {"lesson": "scoring"}),
        ("openings", {"openings": "hand"}),
    ):
        me.open(page, **parameters, **QUICK)
        for width in (300, 360):
            me.page.set_viewport_size({"width": width, "height": 740})
            me.page.wait_for_function(f"innerWidth === {width}")
            assert me.settle().page.evaluate(CUT_OFF) == [], (page, width)


def test_a_refusal_leaves_the_tile_counts_in_view(visit):
    me = visit(sample="played-match", at="1.9", **QUICK).tap("tile:6-6")
    notice, seats = (me.page.locator(part).bounding_box() for part in (".notice", ".seats"))
    assert 0 <= notice["y"] < notice["y"] + notice["height"] <= seats["y"]


def test_no_style_stands_alone_and_an_upload_states_one_limit(visit):
    me = visit(sample="tempting-score", tab="players", **QUICK)
    pills = me.page.locator("[class*=st-key-style-]").first.locator("button")
    pills.last.wait_for()
    assert [*Counter(each.bounding_box()["y"] for each in pills.all()).values()] == [3, 3]
    me.open("games").page.get_by_text("Import a record").click()
    me.page.locator("[data-testid=stFileUploaderDropzone]").wait_for()
    assert re.findall(r"(\d+) ?MB", me.text(".st-key-import")) == ["1"]


def test_share_copies_the_link_and_the_record(visit):
    me = visit(sample="block", tab="record", **QUICK)
    me.context.grant_permissions(["clipboard-read"])
    for name in ("link", "record"):
        me.page.get_by_role("button", name=f"Copy the {name}").tap()
        text = me.page.locator(f".st-key-copy-{name} code").text_content()
        assert me.page.evaluate("navigator.clipboard.readText()").strip() == text.strip()


def test_erasing_deleted_games_asks_first(visit):
    me = visit(new="plays").tap("tile:6-6").go("Games").press("More").press("Delete")
    me.rerun(me.page.get_by_text("Deleted games").click).press("Erase them for good")
    assert "Restore" in me.press("Keep it").text(".st-key-page")
    me.press("Erase them for good").press("Erase 1 game")
    assert "Deleted games" not in me.reload().text(".st-key-page")
