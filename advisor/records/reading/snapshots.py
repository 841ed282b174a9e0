"""Reading a round that is given as it stands: the whole board or its ends, and the other seats."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from advisor.errors import AmbiguousError, NotationError
from advisor.game.notation import HALF, TIGHT_TILE, halves_of, numbers_in, scan
from advisor.game.rules import Rules
from advisor.game.tiles import Tile
from advisor.records.laid import LaidBoard
from advisor.records.reading import values
from advisor.records.reading.chains import board_in
from advisor.records.reading.sections import Section
from advisor.records.snapshot import End, Ends, Form, Snapshot

_BOARD = ("line", "left", "right", "up", "down")
_ENDS = ("ends", "played")
_SNAPSHOT = (*_BOARD, *_ENDS, "passed", "lacks")


def snapshot_in(section: Section, rules: Rules) -> Snapshot | None:
    """None for a round that is given from its first tile."""
    _refuse_mixed_forms(section)
    if not any(key in section for key in _SNAPSHOT):
        return None
    used = section.value("use", partial(values.read_word, choices=get_args(Form)))
    has_ends = "ends" in section
    sizes, guessed = values.sizes_of(section, rules)
    if section.value("spinner", lambda text: text.endswith("?")):
        guessed.add("spinner")
    return Snapshot(
        used or ("ends" if has_ends else "line"),
        board_in(section, rules) if used or not has_ends else LaidBoard(),
        _ends_in(section, rules) if has_ends else Ends(),
        values.lacks_under(section, "passed", rules),
        values.lacks_under(section, "lacks", rules),
        tuple(sizes.items()),
        frozenset(guessed),
    )


def _refuse_mixed_forms(section: Section) -> None:
    for key in _SNAPSHOT:
        if key in section and "plays" in section:
            raise NotationError(
                f"'{key}' belongs to a snapshot and 'plays' to a round from its first tile",
                remedy="keep one, or put the plays made since the snapshot under 'then'",
                key=key,
            )
    for key in _BOARD:
        for other in _ENDS:
            if key in section and other in section and "use" not in section:
                raise NotationError(
                    f"'{key}' gives the whole board and '{other}' only its ends",
                    remedy="keep one",
                    key=other,
                )
    for key in ("left", "right"):
        if key in section and ("line" in section or "spinner" not in section):
            raise NotationError(
                f"'{key}' is an arm from the spinner",
                remedy="give it with 'spinner' and without 'line', or put its tiles in 'line'",
                key=key,
            )
    if "played" in section and "ends" not in section:
        raise NotationError(
            "'played' needs the board's 'ends'",
            remedy="add them, or use 'plays' for the tiles in order",
            key="played",
        )


def _ends_in(section: Section, rules: Rules) -> Ends:
    ends = [] if section.is_unknown("ends") else section.items("ends", _read_ends)
    spinner, played = values.spinner_of(section, rules), values.tiles_under(section, "played")
    return Ends(tuple(end for end, _ in ends), spinner, played)


def _read_ends(text: str) -> Iterator[End]:
    remedy = "write a number, a double as a tile, or - for an arm with no tile"
    pattern = rf"(?P<tile>{TIGHT_TILE})|(?P<number>{HALF})(?![-0-9])|-"
    for found in scan(pattern, text, "an end", remedy):
        if not found["tile"]:
            yield numbers_in(found["number"])[0] if found["number"] else None
        elif (tile := Tile.of(*halves_of(found["tile"]))).is_double:
            yield tile
        else:
            raise AmbiguousError(
                f"The end {tile} can be a {tile.high} or a {tile.low}",
                remedy="write only its open number, with a space between ends",
            )
