"""The shape of the command line: its flags, and the keys of its JSON."""

import io
import json
from contextlib import redirect_stdout, suppress

from advisor.cli import main
from advisor.cli.app import znif


def flags():
    """Each command's options and arguments with their defaults. The empty name is `znif` itself."""
    return {
        name: {
            flag: str(parameter.to_info_dict()["default"])
            for parameter in command.params
            for flag in (*parameter.opts, *parameter.secondary_opts)
        }
        for name, command in {"": znif, **znif.commands}.items()
    }


def key_paths(data, path=""):
    """Every key with those above it, as in `moves/parts/now`."""
    if isinstance(data, list):
        return {found for item in data for found in key_paths(item, path)}
    if not isinstance(data, dict):
        return set()
    return {
        found
        for key, value in data.items()
        for found in (path + key, *key_paths(value, f"{path}{key}/"))
    }


def printed_json(arguments):
    with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
        main([*arguments, "--json"])
    return json.loads(printed.getvalue())
