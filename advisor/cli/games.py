"""The command for the games that the dashboard has saved."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from advisor.cli.options import Json
from advisor.cli.output import show_json
from advisor.errors import AdvisorError
from advisor.text.grammar import counted, quoted

if TYPE_CHECKING:
    from advisor.storage.library import Library, Listed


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
    from advisor.editing.conversion import record_text
    from advisor.game.position import FORMAT
    from advisor.storage.database import Database, usual_path
    from advisor.storage.export import record_files
    from advisor.storage.library import Library
    from advisor.views.words.games import summary_line

    database = Database(usual_path())
    library = Library(database, database.owner_key)
    listed = library.games() if game is None else [_named(game, library.games())]
    if out:
        _write(record_files(library.game(each.id) for each in listed), out, len(listed))
    elif as_json:
        rows = [_described(library, each) for each in listed]
        show_json({"format": FORMAT, "file": str(database.path), "games": rows})
    elif game is not None:
        text = record_text(library.game(listed[0].id).log)
        if text is None:
            raise AdvisorError(
                "This position is not fully entered", remedy="finish it in the dashboard"
            )
        print(text, end="")
    else:
        for each in listed:
            when, summary = _changed(each), summary_line(library.game(each.id).log)
            print(f"{each.id}  {when:%Y-%m-%d %H:%M}  {each.name}: {summary}")
        print(f"{counted(len(listed), 'game')} in {database.path}")


def _named(name: str, listed: "list[Listed]") -> "Listed":
    found = [each for each in listed if name.lower() in (each.id, each.name.lower())]
    if len(found) != 1:
        cause = f"{len(found)} games are called" if found else "You have no game"
        raise AdvisorError(
            f"{cause} {quoted(name)}", remedy="give an id from the list of 'znif games'"
        )
    return found[0]


def _changed(game: "Listed") -> datetime:
    return datetime.fromtimestamp(game.changed).astimezone()


def _described(library: "Library", game: "Listed") -> dict[str, str | None]:
    from advisor.editing.conversion import record_text

    changed = _changed(game).isoformat(timespec="seconds")
    record = record_text(library.game(game.id).log)
    return {
        "id": game.id,
        "name": game.name,
        "kind": game.kind,
        "changed": changed,
        "record": record,
    }


def _write(files: dict[str, str], folder: Path, wanted: int) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
    except OSError as error:
        cause = f"Cannot write to {quoted(folder, 200)} ({str(error.strerror).lower()})"
        raise AdvisorError(cause, remedy="name another folder") from None
    unfinished = wanted - len(files)
    left_out = f" {unfinished} not fully entered, and left out." if unfinished else ""
    print(f"Wrote {counted(len(files), 'record')} to {folder}.{left_out}")
