"""The list of commands. Each imports the engine only when it runs, so that --help is quick."""

from pathlib import Path
from typing import Annotated

import typer

from advisor.cli import games, habits, openings, photos, positions, studies, training
from advisor.version import VERSION

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def znif(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the release.")] = False,
) -> None:
    """A move advisor for dominoes. With no command, it opens the dashboard."""
    if version:
        print(VERSION)
        raise typer.Exit
    if context.invoked_subcommand is None:
        dashboard()


@app.command()
def dashboard(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="A record to open.")] = None,
    port: Annotated[int | None, typer.Option(metavar="N", help="A free one, unless given.")] = None,
    phone: Annotated[
        bool, typer.Option("--phone", help="Serve the local network, and print a QR code.")
    ] = False,
    host: Annotated[str | None, typer.Option(metavar="H", help="The address to listen on.")] = None,
    browser: Annotated[bool, typer.Option(help="Open it in the browser.")] = True,
) -> None:
    """Open the dashboard."""
    from advisor.cli.serve import serve

    serve(file, port, phone, host, browser)


for command in (
    positions.analyse,
    positions.explain,
    positions.review,
    positions.show,
    photos.photo,
    positions.samples,
    games.games,
    habits.habits,
    openings.openings,
    studies.arena,
    studies.bench,
    training.tune,
    training.train,
):
    app.command()(command)
app.command("analyze", hidden=True)(positions.analyse)
