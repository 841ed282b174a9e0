"""The Games page."""

from collections.abc import Callable
from datetime import timedelta, timezone

from advisor.errors import AdvisorError
from advisor.pages import games
from advisor.pages.request import has_plays
from advisor.storage.importing import Refused, Taken, import_file, import_text
from advisor.storage.library import DAYS_TO_RESTORE, LONGEST_NAME, Listed
from advisor.storage.transfer import archive_of, file_name, stamped_text
from advisor.table.controls import Regions, banner, note, row
from advisor.text.grammar import counted, quoted
from advisor.views.html.render import to_html
from advisor.views.markup import Markup, card, join, tag
from advisor.views.words.games import imported_lines
from phone.forms import file_button, fold, form, submit
from phone.tab import MOST_BYTES, Tab, href

_AT_A_TIME, _MOST_PROBLEMS = 10, 10
_AT_RISK = (
    "This browser may clear your games: Safari does after a week without a visit, and others when"
    " space is short. Add the app to your home screen, and back them up now and then."
)


def page(tab: Tab) -> Regions:
    report, problem = imported(tab), None
    try:
        _act(tab)
    except AdvisorError as error:
        problem = banner("Not done", str(error), "problem")
    request = tab.request
    kept, deleted = request.library.games(), request.library.games(deleted=True)
    samples = (
        request.link("analyse", label, sample=name) for name, label in games.samples().items()
    )
    files = form(
        "files", file_button("Choose records, or a zip of them", multiple=True), at_once=True
    )
    backup = form("", submit("Back up all games", "backup", "" if tab.asked.is_kept else "primary"))
    just_deleted = [each for each in deleted[:1] if each.id == tab.notes.get("deleted")]
    erase = submit(
        "Erase them for good", "erase", confirm=f"Erase {counted(len(deleted), 'game')} for good?"
    )
    days = note(f"A deleted game can be restored for {DAYS_TO_RESTORE} days.")
    return {
        "starts": join(tag("h2", "New"), to_html(games.starts(request))),
        "import": join(
            fold("Import a record", files, paste_box()), fold("Samples", to_html(samples))
        ),
        "report": problem or report,
        "count": tag("h2.section", counted(len(kept), "game") if kept else "No games yet"),
        "undo": join(_deleted(tab, each, "Undo") for each in just_deleted),
        "kept": join(_some(tab, "view-kept", kept, _kept)),
        "backup": card(
            "",
            note("Games are saved on this device at every tap." if tab.asked.is_kept else _AT_RISK),
            backup,
        )
        if kept
        else None,
        "deleted": fold(
            "Deleted games", _some(tab, "view-deleted", deleted, _deleted), days, form("", erase)
        )
        if deleted
        else None,
    }


def _act(tab: Tab) -> None:
    sent, mine = tab.asked.form, tab.request.library
    match sent.get("do"), sent.get("id", ""):
        case "rename", game_id:
            mine.rename(game_id, sent["name"])
        case "delete", game_id:
            mine.delete(game_id)
            tab.notes["deleted"] = game_id
        case "restore", game_ids:
            for game_id in game_ids.split():
                mine.restore(game_id)
            tab.notes.pop("report", None)
        case "counts", game_id:
            games.count_in_habits(mine, mine.game(game_id), "counts" in sent)
        case "download", game_id:
            tab.offer(file_name(mine.game(game_id)), stamped_text(mine.version(game_id)))
        case "backup", _:
            tab.offer("znif-games.zip", archive_of(mine), "application/zip")
        case "erase", _:
            mine.erase_deleted()


def _some(
    tab: Tab, key: str, listed: list[Listed], draw: Callable[[Tab, Listed], Markup]
) -> list[Markup]:
    """The first few, and under them a link for more."""
    shown = int(text) if (text := tab.given.get(key, "")[:6]).isdecimal() else _AT_A_TIME
    more = href("games", tab.given | {key: str(shown + 2 * _AT_A_TIME)})
    link = tag("a.btn", "Show older games", href=more, data_in_place=True)
    return [draw(tab, each) for each in listed[:shown]] + [link] * (len(listed) > shown)


def _row(tab: Tab, listed: Listed, is_deleted: bool, button: Markup, *more: object) -> Markup:
    saved = next(tab.request.library.readable([listed], is_deleted), None)
    line = games.described(listed, saved, timezone(timedelta(minutes=tab.asked.offset)), is_deleted)
    return card("", tag("div.game", tag("div", tag("h2", listed.label), note(line)), button), more)


def _deleted(tab: Tab, listed: Listed, label: str = "Restore") -> Markup:
    return _row(tab, listed, True, form("", submit(label, "restore"), id=listed.id))


def _kept(tab: Tab, listed: Listed) -> Markup:
    request = tab.request
    saved = next(request.library.readable([listed]), None)
    name = tag("input", name="name", value=listed.name, maxlength=LONGEST_NAME, aria_label="Name")
    options = [form("", row(name, submit("Rename", "rename")), id=listed.id)]
    review = None
    if saved and has_plays(saved):
        box = tag("input", type="checkbox", name="counts", checked=saved.game.kind == "match")
        counts = tag("label.field", "A match that counts in Habits", box)
        options.append(form("counts", counts, at_once=True, id=listed.id))
        review = to_html([request.link("review", "Review", id=listed.id)])
    buttons = row(review, saved and submit("Share", "download"), submit("Delete", "delete"))
    more = tag(
        "details",
        tag("summary", "More"),
        options,
        form("", buttons, id=listed.id),
        data_id=listed.id,
    )
    return _row(tab, listed, False, to_html([saved and games.link_to(request, listed)]), more)


def paste_box(text: str = "") -> Markup:
    example = "hand: 6-4 5-0 3-3 2-1 6-1 4-1 4-0\nplays: 4-4 4-2 4-3"
    box = tag(
        "textarea",
        text,
        name="text",
        rows=6,
        placeholder=example,
        aria_label="A record as text",
        autocapitalize="off",
    )
    return form("", box, submit("Read this text", "paste"))


def imported(tab: Tab) -> Markup | None:
    """What became of the records that were last sent. One new game opens at once."""
    mine, outcomes = tab.request.library, list[Taken | Refused]()
    if tab.does("paste"):
        outcomes.append(import_text(mine, tab.asked.form["text"]))
    for name, data in tab.asked.files:
        too_large = AdvisorError(f"It is over {MOST_BYTES // 2**20} MB", remedy="split it")
        outcomes += (
            import_file(mine, name, data) if len(data) <= MOST_BYTES else [Refused(name, too_large)]
        )
    if outcomes:
        tab.notes["report"] = _report(tab, outcomes)
    return tab.notes.get("report")


def _report(tab: Tab, outcomes: list[Taken | Refused]) -> Markup:
    taken = [each for each in outcomes if isinstance(each, Taken)]
    refused = [each for each in outcomes if isinstance(each, Refused)]
    lines = [
        tag("p.warning", f"{quoted(name, 40)} cannot be imported. {error}", role="alert")
        for name, error in refused[:_MOST_PROBLEMS]
    ]
    if more := len(refused[_MOST_PROBLEMS:]):
        lines.append(tag("p.warning", f"{counted(more, 'more file')} cannot be imported."))
    lines += [tag("p", line) for line in imported_lines(taken)]
    if gone := [each.id for each in taken if each.result == "deleted"]:
        lines.append(
            form(
                "",
                submit(f"Restore {counted(len(gone), 'deleted game')}", "restore"),
                id=" ".join(gone),
            )
        )
    elif len(outcomes) == len(taken) == 1:
        link = tab.request.link(
            "play" if taken[0].game.is_practice else "analyse", "Open it", id=taken[0].id
        )
        if taken[0].result == "added":
            tab.go(link)
        lines.append(to_html([link]))
    return card("", lines)
