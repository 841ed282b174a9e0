"""The `habits` command."""

from typing import Annotated

from typer import Argument, Option

from advisor.analysis.levels import DEFAULT_LEVEL
from advisor.cli import options, output
from advisor.cli.games import own_library


def habits(
    files: Annotated[
        list[str] | None,
        Argument(metavar="[FILE ...]", help="Records or folders; your saved games unless given."),
    ] = None,
    rules: Annotated[
        str | None, Option(metavar="NAME", help="The game to look at, if not the most played.")
    ] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="Whose matches, if not those with the most.")
    ] = None,
    level: options.Level = DEFAULT_LEVEL,
    threads: options.Threads = None,
    json: options.Json = False,
) -> None:
    """Show what your choices lose over many matches, and your costliest habits."""
    from advisor.analysis.checks import checked_rules
    from advisor.analysis.models import family_of
    from advisor.study.habits import running
    from advisor.study.habits.matches import Store
    from advisor.views.terminal.habits import habits_text

    family = None if rules is None else family_of(checked_rules(rules))
    store: Store = running.FileStore()
    if files:
        played = running.played_in(map(options.path_of, files))
    else:
        store = library = own_library()
        played = running.played_games(library)
    with output.progress_bar("Matches reviewed") as progress:
        found = running.habits_of(played, store, level, family, threads, progress, player)
    output.show_json(found.to_dict()) if json else output.show(habits_text(found))
