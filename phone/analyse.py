"""The Analyse page."""

from urllib.parse import urlencode

from advisor.analysis.advice import Advice
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.levels import LEVELS
from advisor.editing.editor import Cursor, Editor
from advisor.editing.exchange import shared_text
from advisor.editing.taps.kinds import AnyTap, RulesTap
from advisor.errors import AdvisorError
from advisor.game.position import Position
from advisor.game.rules import Rules
from advisor.pages import analyse, work
from advisor.pages.arrival import arrive, is_too_long, link_parameters, parameters_of
from advisor.storage.history import Saved
from advisor.storage.transfer import file_name, stamped_text
from advisor.table.analyse import KEYS, apply_in_analyse, screen
from advisor.table.controls import Regions, banner, row
from advisor.table.entry import entry_controls, entry_table, rules_in_view
from advisor.table.saving import Visit
from advisor.views.blocks import Blocks, Text, note
from advisor.views.html.render import to_html
from advisor.views.markup import tag
from phone import forms, games, photos
from phone.tab import Tab

TABS = {name: label for name, label in analyse.TABS.items() if name != "players"}
FIRST_LOOK = "beginner"  # the level of the ranking that is shown while champion thinks


def page(tab: Tab) -> Regions:
    if tab.given.get("new") == "photo":
        return photos.first_page(tab)
    try:
        visit = tab.visit(arrive)
    except AdvisorError as error:
        if not (text := tab.given.get("snapshot") or tab.given.get("record")):
            raise
        problem = banner("The record in this link cannot be read", str(error), "problem")
        return {"banner": problem, "report": games.imported(tab), "paste": games.paste_box(text)}
    request = tab.request
    taps = tab.channel.take_game_taps(tab.asked.message, request.library, visit, apply_in_analyse)
    visit.saved = request.as_it_stands(visit.saved)
    if link := analyse.leaving(request, visit.saved, taps):
        tab.go(link)
    if tap := forms.typed_tap(tab, _fields(_editor(visit))):
        _send(tab, visit, tap)
    above, below = photos.panel(tab, visit)
    regions = (
        above | _entry(tab, visit) | below if _editor(visit).step else _live(tab, visit, above)
    )
    tab.keys, tab.extras["stays_awake"] = (
        KEYS,
        visit.saved.game.kind == "match" and bool(visit.saved.id),
    )
    return regions


def _editor(visit: Visit[Cursor]) -> Editor:
    assert visit.saved
    return Editor(visit.saved.game, visit.view)


def _send(tab: Tab, visit: Visit[Cursor], tap: AnyTap) -> Editor:
    tab.tap(visit, apply_in_analyse, tap)
    return _editor(visit)


def _placed(tab: Tab, visit: Visit[Cursor]) -> tuple[Editor, Saved]:
    """What is in view, once the address says so."""
    assert visit.saved
    tab.show_in_address(visit, parameters_of(tab.given, _editor(visit), visit.saved))
    return _editor(visit), visit.saved


def _fields(editor: Editor) -> list[list[analyse.Field]]:
    if editor.step:
        is_asked = editor.asks_for_score and not editor.cursor.unconfirmed
        return analyse.score_fields(editor) if is_asked else []
    return analyse.ending_fields(editor) if editor.is_ending and not editor.game.is_practice else []


def _entry(tab: Tab, visit: Visit[Cursor]) -> Regions:
    def choose(rules: Rules) -> Rules:
        return rules_in_view(_send(tab, visit, RulesTap(rules)))

    editor, rules = _editor(visit), Regions()
    shown = rules_in_view(editor)
    if shown != editor.game.rules if editor.cursor.unconfirmed else editor.step == "rules":
        rules = forms.rules_panel(tab, shown, choose)
    editor, saved = _placed(tab, visit)
    regions = entry_table(editor) | forms.number_fields(_fields(editor)) | rules
    return regions | {"on": None if editor.cursor.unconfirmed else entry_controls(editor, saved)}


def _live(tab: Tab, visit: Visit[Cursor], camera: Regions) -> Regions:
    (editor, saved), settings, is_first_look = _placed(tab, visit), tab.request.settings, False

    def analysed(position: Position) -> Advice | None:
        nonlocal is_first_look
        is_slow = LEVELS[settings.level].learned
        if not is_slow or tab.is_ready(work.analysis, position, settings):
            return tab.later(work.analysis, position, settings)
        first = tab.later(work.analysis, position, settings._replace(level=FIRST_LOOK))
        is_first_look = bool(first)
        return tab.later(work.analysis, position, settings) or first

    def explained(position: Position, move: str) -> Comparison | None:
        return tab.later(work.explained, position, settings, move)

    regions, advice, comparison = screen(editor, saved, analysed, explained)
    if is_first_look:
        regions["banner"] = tag("div.first-look", regions["banner"], tag("small", "A first look…"))
    name = tab.request.chosen("tab", TABS)
    is_thinking = bool(tab.pending) and not (comparison if name != "moves" else advice)
    excuse = analyse.excuse(name, editor, advice, is_thinking)
    content = [excuse] if excuse else _tab(tab, name, editor, saved, advice, comparison)
    return {
        **regions,
        **forms.number_fields(_fields(editor)),
        **camera,
        "tabs": forms.tabs(tab, "tab", TABS, name),
        "tab": to_html(content),
        "under": to_html(analyse.under_table(editor)),
    }


def _tab(
    tab: Tab, name: str, editor: Editor, saved: Saved, advice: Advice | None, why: Comparison | None
) -> Blocks:
    request = tab.request
    if name == "record":
        return _share(tab, editor, saved)
    if name == "setup":
        return analyse.settings(request, editor.position.rules)
    assert advice
    if name == "why":
        return [why and (analyse.rivals(why), analyse.why(why))]
    return (
        analyse.tiles(request, advice) if name == "tiles" else analyse.moves(request, advice, saved)
    )


def _share(tab: Tab, editor: Editor, saved: Saved) -> Blocks:
    request = tab.request
    link = f"{tab.asked.base}#{urlencode(link_parameters(editor, request.settings))}"
    text = stamped_text(request.library.version(saved.id)) if saved.id else shared_text(editor.game)
    if tab.does("link"):
        tab.extras["file"] = {"url": link}
    if tab.does("record"):
        tab.offer(file_name(saved), text)
    what = "this round of a long match" if is_too_long(editor) else "the game"
    yield forms.form(
        "", row(forms.submit("Share a link", "link"), forms.submit("Share the record", "record"))
    )
    yield note(f"The link carries a copy of {what}, the place in view and the settings.")
    yield tag("input.link", value=link, readonly=True, aria_label="Link")
    yield Text(shared_text(editor.game), look="record")
