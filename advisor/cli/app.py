"""The list of commands. Each imports the engine only when it runs, so that --help is quick."""

import logging
from copy import copy
from pathlib import Path
from typing import Any

import click
from click import argument, option

from advisor.cli import games, positions, studies
from advisor.version import VERSION


@click.group(invoke_without_command=True, context_settings={"show_default": True})
@click.version_option(VERSION, message="%(version)s", help="Print the release.")
@click.pass_context
def znif(context: click.Context) -> None:
    """A move advisor for dominoes. With no command, it opens the dashboard."""
    compiling, to_stderr = logging.getLogger("advisor.compiling"), logging.StreamHandler()
    compiling.setLevel(logging.INFO)
    compiling.addHandler(to_stderr)
    context.call_on_close(lambda: compiling.removeHandler(to_stderr))
    if context.invoked_subcommand is None:
        context.invoke(dashboard)


@znif.command()
@argument("file", type=Path, required=False)
@option("--port", type=int, metavar="N", help="A free one, unless given.")
@option("--phone", is_flag=True, help="Serve the local network, and print a QR code.")
@option("--host", metavar="H", help="The address to listen on.")
@option("--browser/--no-browser", default=True, help="Open it in the browser.")
def dashboard(**options: Any) -> None:
    """Open the dashboard, on the record in FILE if one is given."""
    from advisor.cli.serve import serve

    serve(**options)


@znif.command()
@argument("folder", metavar="DIR", type=Path)
def site(folder: Path) -> None:
    """Build the phone app in DIR, for any static host to serve."""
    from phone.site.build import build

    size = build(folder, lambda step: click.echo(step, err=True))
    print(f"Built in {folder}. A phone downloads {size / 10**6:.1f} MB, once.")
    print("To try it, run this and open http://localhost:8000/")
    print(f'  python3 -m http.server -b 127.0.0.1 -d "{folder}"')


for module in (positions, games, studies):
    znif.commands |= module.group.commands
znif.commands["analyze"] = analyze = copy(positions.analyse)
analyze.hidden = True
