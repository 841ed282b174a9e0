"""The command for the games that the dashboard has saved."""

import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from advisor.cli.options import Json
from advisor.cli.output import show_json
from advisor.errors import AdvisorError, StorageError
from advisor.text.grammar import counted, quoted

if TYPE_CHECKING:
    from advisor.storage.history import Saved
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
    as_json: Json = False,
) -> None:
    """List or export your saved games."""
    from advisor.editing.exchange import shared_text
    from advisor.game.position import FORMAT
    from advisor.storage.transfer import record_files
    from advisor.views.words.games import summary_line

    library = own_library()
    listed = library.games() if game is None else [_named(game, library.games())]
    found = {each: _saved(library, each, is_alone=game is not None) for each in listed}
    if out:
        _write(record_files(filter(None, found.values())), out)
    elif as_json:
        rows = [
            _described(each, saved and shared_text(saved.game)) for each, saved in found.items()
        ]
        show_json({"format": FORMAT, "file": str(library.database.path), "games": rows})
    elif game is not None:
        print(shared_text(library.game(listed[0].id).game), end="")
    else:
        for each, saved in found.items():
            summary = summary_line(saved.game) if saved else "damaged"
            print(f"{each.id}  {_changed(each):%Y-%m-%d %H:%M}  {each.name}: {summary}")
        print(f"{counted(len(listed), 'game')} in {library.database.path}")


def _saved(library: "Library", game: "Listed", is_alone: bool) -> "Saved | None":
    """A damaged game is named, and does not stop the others."""
    try:
        return library.game(game.id)
    except StorageError as error:
        if is_alone:
            raise
        print(f"Warning: {error}", file=sys.stderr)
        return None


def _named(name: str, listed: "list[Listed]") -> "Listed":
    found = [each for each in listed if name.lower() in (each.id, each.name.lower())]
    if len(found) != 1:
        cause = f"{len(found)} games are called" if found else "You have no game"
        remedy = "give an id from the list of 'znif games'"
        raise AdvisorError(f"{cause} {quoted(name)}", remedy=remedy)
    return found[0]


def _changed(game: "Listed") -> datetime:
    return datetime.fromtimestamp(game.changed).astimezone()


def _described(game: "Listed", record: str | None) -> dict[str, str | None]:
    changed = _changed(game).isoformat(timespec="seconds")
    return game._asdict() | {"changed": changed, "record": record}


def _write(files: dict[str, str], folder: Path) -> None:
    """Each file whole or not at all, so that a full disk spoils no earlier backup."""
    part = folder / ".znif-part"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            try:
                part.write_text(text, encoding="utf-8")
                part.replace(folder / name)
            finally:
                part.unlink(missing_ok=True)
    except OSError as error:
        cause = f"Cannot write to {quoted(folder, 200)} ({str(error.strerror).lower()})"
        raise AdvisorError(cause, remedy="name another folder") from None
    print(f"Wrote {counted(len(files), 'record')} to {folder}.")
