"""The Games page: starting a game, importing records, and the games that are kept."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from functools import partial

from advisor.errors import AdvisorError
from advisor.messages import say, unmarked
from advisor.pages import controls
from advisor.pages.controls import Button, Download, Field, Group, Menu, Panel, Switch, Upload
from advisor.pages.request import Request, has_plays
from advisor.pages.rules import cure_buttons
from advisor.records import write, write_rules
from advisor.storage import library as limits
from advisor.storage.history import Saved
from advisor.storage.importing import Refused, Taken, import_file, import_text
from advisor.storage.library import Listed
from advisor.storage.transfer import archive_of, file_name, stamped_text
from advisor.table.controls import banner, sentences
from advisor.text.grammar import LONGEST_NAME, quoted
from advisor.text.samples import sample_names, shown_name
from advisor.views.blocks import Blocks, Fold, Link, Text, note
from advisor.views.markup import join, tag
from advisor.views.words import games as words

_AT_A_TIME, _MOST_FILES, _MOST_PROBLEMS = 10, 50, 10
_EXAMPLE = "hand: 6-4 5-0 3-3 2-1 6-1 4-1 4-0\nplays: 4-4 4-2 4-3"


def page(request: Request) -> Blocks:
    def start(how: str) -> Link:
        title, hint = say(f"shelf.start.{how}.title"), say(f"shelf.start.{how}.hint")
        return replace(request.link("analyse", title, new=how, game=rules), remark=hint)

    rules = write_rules(request.usual_rules())
    label, refusal = say("shelf.import.files"), say("shelf.import.refused")
    upload = Upload(label, partial(_import_files, request), refusal=refusal)
    names = {name: say(f"shelf.sample.{name}") for name in sample_names()}
    new = (
        tag("h2", say("shelf.new")),
        Group("starts", map(start, ("photo", "plays", "line", "ends"))),
        Group("import", [Panel(say("shelf.import.title"), [upload, paste_box(request)])]),
        import_report(request),
        Menu(say("shelf.open-sample"), lambda n: request.link("analyse", sample=n), options=names),
    )
    return [controls.Columns(new, [Group("kept", _kept(request))], (2, 3))]


def _import_files(request: Request, files: list[tuple[str, bytes]]) -> Link | None:
    if len(files) > _MOST_FILES:
        raise AdvisorError("shelf.too-many", most=_MOST_FILES)
    return _imported(request, [x for file in files for x in import_file(request.library, *file)])


def paste_box(request: Request, text: str = "") -> Blocks:
    """A text that is refused stays in the box, above the reason."""
    keep, text = request.noted(("pasted", text), text)

    def read(text: str) -> Link | None:
        keep(text)
        outcome = import_text(request.library, text)
        if isinstance(outcome, Refused) and not outcome.error.cures:
            request.session.notes["imported"] = []
            raise outcome.error
        return _imported(request, [outcome])

    box = Field(say("shelf.import.text"), read, text, placeholder=_EXAMPLE, has_lines=True)
    yield replace(box, button=say("shelf.import.read"), refusal=say("shelf.import.unreadable"))


def _link_to(request: Request, game_id: str, is_practice: bool, label: str = "") -> Link:
    return request.link("play" if is_practice else "analyse", label, id=game_id)


def _imported(request: Request, outcomes: list[Taken | Refused]) -> Link | None:
    """One new game opens at once."""
    match outcomes:
        case [Taken("added", game_id, game)]:
            return _link_to(request, game_id, game.is_practice)
    request.session.notes["imported"] = outcomes
    return None


def cures(request: Request, name: str, error: AdvisorError, key: str = "") -> Blocks:
    """Each imports the record with its cure. The rest of the report stays."""

    def take(index: int) -> Link | None:
        [outcome] = import_file(request.library, name, write(error.cures[index].game).encode())
        if isinstance(outcome, Refused):
            outcome.error.line = None  # of a text that the user has not seen
        others = (each for each in request.session.notes.get("imported", []) if error not in each)
        return _imported(request, [outcome, *others])

    return cure_buttons(error.cures, take, key)


def import_report(request: Request) -> Group:
    return Group("report", _report(request, request.session.notes.get("imported", [])))


def _report(request: Request, outcomes: list[Taken | Refused]) -> Blocks:
    problems, mine = [each for each in outcomes if isinstance(each, Refused)], request.library
    for place, (name, error) in enumerate(problems[:_MOST_PROBLEMS]):
        yield banner(say("shelf.import.failed", file=quoted(name, 40)), str(error), "problem")
        yield cures(request, name, error, str(place))
    if more := len(problems[_MOST_PROBLEMS:]):
        headline = say("shelf.import.more-failed", count=more)
        yield banner(headline, say("shelf.import.one-by-one"), "problem")
    if not (taken := [each for each in outcomes if isinstance(each, Taken)]):
        return
    lines, (result, game_id, game) = words.imported_lines(taken), taken[0]
    details = join(tag("div", line) for line in lines)
    if taken[1:]:
        yield banner(say("shelf.import.done", count=len(taken)), details, "answer")
    else:
        yield banner(lines[0], look="answer")
    gone = {each.id for each in taken if each.result == "deleted"}
    if gone := gone and gone & {each.id for each in mine.games(deleted=True)}:
        label = say("shelf.import.restore", count=len(gone))
        yield Button(label, lambda _: [*map(mine.restore, gone)])
    elif len(outcomes) == 1:
        yield _link_to(request, game_id, game.is_practice, say("shelf.import.open"))
    if len(outcomes) == 1 and result == "older":
        label = say("shelf.import.add")
        yield Button(label, lambda _: _link_to(request, mine.add(game).id, game.is_practice))


def described(
    request: Request, listed: Listed, saved: Saved | None, is_deleted: bool = False
) -> Text | None:
    """`saved` is None for a game that is damaged."""
    when = datetime.fromtimestamp(listed.changed, timezone(timedelta(minutes=request.offset)))
    summary = words.summary_line(saved.game) if saved else say("shelf.game.damaged")
    more = saved and words.hand_line(saved.game) if is_deleted else words.version_line(listed)
    gaps = {"day": f"{when:%d}", "month": say(f"shelf.month.{when.month}"), "time": f"{when:%H:%M}"}
    return note(sentences(f"{say('shelf.game.date', year=when.year, **gaps)}. {summary}.", more))


def _options(request: Request, listed: Listed, saved: Saved | None) -> Blocks:
    mine, key = request.library, listed.id

    def count(is_match: bool) -> None:
        with mine.editing(mine.game(key)) as history:
            history.revise(replace(history.saved.game, kind="match" if is_match else "position"))

    def delete(_: object) -> None:
        mine.delete(key)
        request.session.notes["deleted"] = key

    given = unmarked(shown_name(listed.name))
    name = Field(say("shelf.game.name"), partial(mine.rename, key), given, key=key)
    name = replace(name, button=say("shelf.game.rename"), longest=LONGEST_NAME)
    yield replace(name, refusal=say("shelf.game.not-renamed"))
    if saved and has_plays(saved):
        yield Switch(say("shelf.game.counts"), count, saved.game.kind == "match", key=key)
        yield request.link("review", say("tap.key.review"), id=key)
    yield saved and Download("game", file_name(saved), lambda: stamped_text(mine.version(key)))
    yield Button(say("shelf.game.delete"), delete, key=key)


def _row(request: Request, listed: Listed) -> Blocks:
    """Its options open in the page, as a menu over it would not fit under a low row."""
    saved, key = next(request.library.readable([listed]), None), listed.id
    show, shown = request.noted("more", "")
    label = say("shelf.game.less" if shown == key else "shelf.game.more")
    more = Button(label, show, "" if shown == key else key, key=key)
    opening = saved and _link_to(request, key, listed.kind == "practice", say("shelf.game.open"))
    about = tag("h2", listed.label), described(request, listed, saved)
    yield Group("game", [about, opening, more], key, "row")
    yield shown == key and Group("options", _options(request, listed, saved), key)


def _deleted_row(request: Request, listed: Listed, is_undo: bool = False) -> Group:
    saved = next(request.library.readable([listed], deleted=True), None)
    lead = is_undo and [say("shelf.bin.just-deleted"), " "]
    about = tag("p", lead, tag("b", listed.label)), described(request, listed, saved, True)
    label = say("tap.undo" if is_undo else "shelf.bin.restore")
    restore = Button(label, request.library.restore, listed.id, key=listed.id)
    return Group("game", [about, restore], f"{'Undo' if is_undo else 'Restore'}-{listed.id}", "row")


def _some(request: Request, games: list[Listed], row: Callable[..., object], key: str) -> Blocks:
    """The first few, and under them a button for more."""
    show, shown = request.noted(key, _AT_A_TIME)
    yield (row(request, listed) for listed in games[:shown])
    yield games[shown:] and Button(say("shelf.older"), show, shown + 2 * _AT_A_TIME, key=key)


def _bin(request: Request, deleted: list[Listed]) -> Blocks:
    count, erase = len(deleted), request.library.erase_deleted
    warning, no, yes = (say(f"shelf.bin.{id}", count=count) for id in ("warning", "no", "yes"))
    yield _some(request, deleted, _deleted_row, "older-deleted")
    yield note(say("shelf.bin.days", days=limits.DAYS_TO_RESTORE))
    yield Button(say("shelf.bin.erase"), lambda _: erase(), confirm=(warning, no, yes))


def _kept(request: Request) -> Blocks:
    mine = request.library
    games, deleted = mine.games(), mine.games(deleted=True)
    yield tag("h2", say("shelf.games" if games else "shelf.none", count=len(games)))
    if deleted and deleted[0].id == request.session.notes.get("deleted"):
        yield _deleted_row(request, deleted[0], is_undo=True)
    yield _some(request, games, _row, "older")
    yield games and Download("all", "znif-games.zip", partial(archive_of, mine), "application/zip")
    yield deleted and Fold(say("shelf.bin.title"), _bin(request, deleted))
    where = "file" if mine.is_owner else "visitor"
    if request.is_phone:
        where = "at-risk" if games and not request.is_kept else "device"
    most = {"games": limits.VISITOR_GAMES, "megabytes": limits.VISITOR_BYTES // 10**6}
    yield note(say(f"shelf.where.{where}", path=mine.database.path, **most))
    if mine.is_owner and not request.is_phone and (copy := mine.database.old_copy):
        yield note(say("games.upgraded", path=copy))
