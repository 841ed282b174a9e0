"""The command for the games that the dashboard has saved."""

import os
import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from advisor.cli.options import Json
from advisor.cli.output import show_json
from advisor.errors import AdvisorError
from advisor.text.disk import replacing
from advisor.text.grammar import counted, quoted

if TYPE_CHECKING:
    from advisor.storage.identity import Version
    from advisor.storage.library import Library, Listed


def own_library() -> "Library":
    """The owner's games. Opening them says so if that has upgraded their file."""
    from advisor.storage.database import Database, usual_path
    from advisor.storage.library import Library
    from advisor.views.words.games import copy_line

    database = Database(usual_path())
    if database.is_just_upgraded and database.old_copy:
        print(copy_line(database.old_copy), file=sys.stderr, flush=True)
    return Library(database, database.owner_key)


def games(
    game: Annotated[
        str | None, Argument(metavar="[GAME]", help="Print this game's record; an id or a name.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Write the records into this folder.")
    ] = None,
    add: Annotated[
        list[Path] | None,
        Option("--import", metavar="PATH", help="Import a record, a zip or a folder."),
    ] = None,
    as_json: Json = False,
) -> None:
    """List, export or import your saved games."""
    from advisor.game.position import FORMAT
    from advisor.storage.transfer import stamped_text
    from advisor.views.words.games import summary_line

    library = own_library()
    if add:
        if game or out or as_json:
            raise AdvisorError("--import cannot be joined with an export", remedy="give it alone")
        _import(library, add)
        return
    listed = library.games() if game is None else [_named(game, library.games())]
    found = {each: _version(library, each, is_alone=game is not None) for each in listed}
    if out:
        _write({each.id: version for each, version in found.items() if version}, out)
    elif as_json:
        rows = [
            _described(each, version and stamped_text(version)) for each, version in found.items()
        ]
        show_json({"format": FORMAT, "file": str(library.database.path), "games": rows})
    elif game is not None:
        print(stamped_text(library.version(listed[0].id)), end="")
    else:
        for each, version in found.items():
            summary = summary_line(version.game) if version else "damaged"
            print(f"{each.id}  {_changed(each):%Y-%m-%d %H:%M}  {each.label}: {summary}")
        print(f"{counted(len(listed), 'game')} in {library.database.path}")


def _import(library: "Library", paths: list[Path]) -> None:
    from advisor.records.files import record_files
    from advisor.storage.importing import Refused, Taken, import_path
    from advisor.views.words.games import imported_lines

    outcomes = [each for path in [*record_files(paths)] for each in import_path(library, path)]
    refused = [each for each in outcomes if isinstance(each, Refused)]
    for name, error in refused:
        print(f"{quoted(name, 200)}: {error}", file=sys.stderr)
    for line in imported_lines(each for each in outcomes if isinstance(each, Taken)):
        print(line, file=sys.stderr if refused else sys.stdout)
    if refused:
        cause = f"{len(refused)} of {counted(len(outcomes), 'file')} could not be used"
        raise AdvisorError(cause, remedy="see above")


def _version(library: "Library", game: "Listed", is_alone: bool) -> "Version | None":
    """A damaged game is named, and does not stop the others."""
    from advisor.storage.history import DamagedGameError

    try:
        return library.version(game.id)
    except DamagedGameError as error:
        if is_alone:
            raise
        print(f"Warning: {error}", file=sys.stderr)
        return None


def _named(name: str, listed: "list[Listed]") -> "Listed":
    found = [
        each for each in listed if name.lower() in (each.id, each.name.lower(), each.label.lower())
    ]
    if len(found) != 1:
        cause = f"{len(found)} games are called" if found else "You have no game"
        remedy = "give an id from the list of 'znif games'"
        raise AdvisorError(f"{cause} {quoted(name)}", remedy=remedy)
    return found[0]


def _changed(game: "Listed") -> datetime:
    return datetime.fromtimestamp(game.changed).astimezone()


def _described(game: "Listed", record: str | None) -> dict[str, str | None]:
    changed = _changed(game).isoformat(timespec="seconds")
    return {
        "id": game.id,
        "name": game.name,
        "kind": game.kind,
        "changed": changed,
        "record": record,
    }


def _write(versions: "dict[str, Version]", folder: Path) -> None:
    from advisor.storage.history import Saved
    from advisor.storage.transfer import file_name, stamped_text

    try:
        folder.mkdir(parents=True, exist_ok=True)
        for game_id, version in versions.items():
            path = folder / file_name(Saved(game_id, version.game))
            with replacing(path) as file:
                file.write(stamped_text(version).encode())
            os.utime(path, (version.stamp.changed,) * 2)  # `znif habits` dates a file by it
    except OSError as error:
        cause = f"Cannot write to {quoted(folder, 200)} ({str(error.strerror).lower()})"
        raise AdvisorError(cause, remedy="name another folder") from None
    print(f"Wrote {counted(len(versions), 'record')} to {folder}.")
