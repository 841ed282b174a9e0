"""Commands on the games that the dashboard has saved."""

import os
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from click import Group, argument, option

from advisor.cli import options, output
from advisor.disk import replacing
from advisor.errors import AdvisorError, refusing
from advisor.messages import say
from advisor.text.grammar import quoted

if TYPE_CHECKING:
    from advisor.storage.history import Version
    from advisor.storage.library import Library, Listed

group = Group()


def own_library() -> "Library":
    """The owner's games. Opening them says so if that has upgraded their file."""
    from advisor.storage.database import Database, usual_path
    from advisor.storage.library import Library

    database = Database(usual_path())
    if database.is_just_upgraded and database.old_copy:
        output.note(say("games.upgraded", path=database.old_copy))
    return Library(database, database.owner_key)


@group.command(epilog="GAME is the id or the name of a game, whose record is then printed.")
@argument("game", required=False)
@option("--out", type=Path, metavar="DIR", help="Write the records into this folder.")
@options.repeatable("--import", "paths", "PATH", "Import a record, a zip or a folder.")
@options.json
def games(game: str | None, out: Path | None, paths: tuple[str, ...], json: bool) -> None:
    """List, export or import your saved games."""
    from advisor.game import FORMAT, json_of
    from advisor.storage.history import DamagedGameError
    from advisor.storage.transfer import stamped_text
    from advisor.views.words.games import summary_line

    library = own_library()
    if paths and (game or out or json):
        raise AdvisorError("commands.games.import-and-export")
    if paths:
        _import(library, paths)
        return
    listed = library.games() if game is None else [_named(game, library.games())]
    found = {}
    for each in listed:
        try:
            found[each.id] = library.version(each.id)
        except DamagedGameError as error:  # it is named, and does not stop the others
            if game is not None:
                raise
            output.note(f"Warning: {error}")
    changed = {each.id: datetime.fromtimestamp(each.changed).astimezone() for each in listed}
    if out:
        _write(found, out)
    elif json:
        rows = [json_of(each, "id name kind") for each in listed]
        for row, each in zip(rows, listed, strict=True):
            row["changed"] = changed[each.id].isoformat(timespec="seconds")
            row["record"] = stamped_text(found[each.id]) if each.id in found else None
        output.show_json({"format": FORMAT, "file": str(library.database.path), "games": rows})
    elif game is not None:
        print(stamped_text(found[listed[0].id]), end="")
    else:
        for each in listed:
            summary = summary_line(found[each.id].game) if each.id in found else "damaged"
            print(f"{each.id}  {changed[each.id]:%Y-%m-%d %H:%M}  {each.label}: {summary}")
        print(say("commands.listed.games", count=len(listed), path=library.database.path))


def _import(library: "Library", paths: tuple[str, ...]) -> None:
    from advisor.records.files import record_files
    from advisor.storage.importing import Refused, Taken, import_path
    from advisor.views.words.games import imported_lines

    outcomes = [each for path in [*record_files(paths)] for each in import_path(library, path)]
    refused = [each for each in outcomes if isinstance(each, Refused)]
    for name, error in refused:
        output.note(error, name)
    for line in imported_lines(each for each in outcomes if isinstance(each, Taken)):
        output.note(line) if refused else print(line)
    output.check_all_used(len(refused), len(outcomes))


def _named(name: str, listed: "list[Listed]") -> "Listed":
    wanted = name.lower()
    found = [each for each in listed if wanted in (each.id, each.name.lower(), each.label.lower())]
    if len(found) != 1:
        id = "commands.games.namesakes" if found else "commands.games.unknown"
        raise AdvisorError(id, games=len(found), name=quoted(name))
    return found[0]


def _write(versions: "dict[str, Version]", folder: Path) -> None:
    from advisor.storage.history import Saved
    from advisor.storage.transfer import file_name, stamped_text

    with refusing("analysis.unwritable.folder", quoted(folder, 200)):
        folder.mkdir(parents=True, exist_ok=True)
        for game_id, version in versions.items():
            path = folder / file_name(Saved(game_id, version.game))
            with replacing(path) as file:
                file.write(stamped_text(version).encode())
            os.utime(path, (version.stamp.changed,) * 2)  # `znif habits` dates a file by it
    print(say("commands.listed.records", count=len(versions), folder=folder))


@group.command(epilog="FILE is a record or a folder of them. With none, it takes your saved games.")
@argument("files", metavar="[FILE]...", nargs=-1)
@option("--rules", metavar="NAME", help="The game to look at, if not the most played.")
@option("--player", metavar="NAME", help="Whose matches, if not those with the most.")
@option("--club", is_flag=True, help="A table of all the named players and pairs, in any seat.")
@option("--out", type=Path, metavar="DIR", help="Write the club's pages into this folder.")
@option("--date", default="", metavar="DAY", help="Only the matches of 2026-03-14, or of 2026-03.")
@options.level
@options.threads
@options.json
@options.lang
def habits(
    files: tuple[str, ...], club: bool, out: Path | None, date: str, json: bool, **settings: Any
) -> None:
    """Show what your choices lose, and your costliest habits."""
    from advisor.analysis import family_of
    from advisor.analysis.levels import checked_rules
    from advisor.study.habits import running
    from advisor.study.habits.matches import Store
    from advisor.views.results.habits import club_page, page_name

    rules = settings.pop("rules")
    family = None if rules is None else family_of(checked_rules(rules))
    store: Store = running.FileStore()
    if files:
        played = running.played_in(map(options.path_of, files))
    else:
        store = library = own_library()
        played = running.played_games(library)
    if not (played := [each for each in played if each.date.startswith(date)]) and date:
        raise AdvisorError("terminal.no-such-date", date=quoted(date))
    if (club := club or bool(out)) and settings["player"]:
        raise AdvisorError("terminal.club-and-player")
    if out:  # refused now, and not after the work
        with refusing("analysis.unwritable.folder", quoted(out, 200)):
            out.mkdir(parents=True, exist_ok=True)
    what = say("terminal.progress.seats" if club else "terminal.progress.matches")
    with output.progress_bar(what) as progress:
        settings |= {"family": family, "progress": progress, "is_club": club}
        found: Any = running.habits_of(played, store, **settings)
    output.answer(found, json)
    if out:
        members = (*found.players, *found.pairs)
        pages = {page_name(each): club_page(found, [each]) for each in members}
        for name, page in (pages | {"club.html": club_page(found, members, True)}).items():
            with output.writing(out / name), replacing(out / name) as file:
                file.write(page.encode())
        output.note(say("terminal.wrote-club", folder=out))
