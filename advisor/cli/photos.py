"""The command that reads photographs."""

from typing import Annotated

from typer import Argument

from advisor.cli import options, output

_Photo = Annotated[str, Argument(metavar="FILE", help="A photo of the table and your hand.")]
_Other = Annotated[
    str | None,
    Argument(metavar="[FILE]", help="A second, if each has its own.", show_default=False),
]


def photo(
    file: _Photo, other: _Other = None, rules: options.Rules = "znif", json: options.Json = False
) -> None:
    """Read a position from a photograph, and print it as a record."""
    from advisor.photo.photographs import read_photo

    reading = read_photo(file, other, rules=rules)
    if json:
        output.show_json(reading.to_dict())
    else:
        print(reading)
