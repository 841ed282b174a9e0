"""Keys that follow from the rest of a record, and so are only checked against it."""

import re

from advisor.errors import IllegalError, NotationError
from advisor.game.notation import SEAT, read_seat
from advisor.game.position import Position
from advisor.game.rules import Rules, Seat
from advisor.records.sections import Section
from advisor.records.values import read_number, sizes_of, spinner_of
from advisor.text.grammar import counted, quoted


def turn_of(section: Section, rules: Rules) -> Seat | None:
    def read(text: str) -> Seat:
        found = re.fullmatch(rf"({SEAT})(?: to (?:play|lead))?\.?", text)
        if not found:
            raise NotationError(
                f"{quoted(text)} is not a seat to move",
                remedy="name one, or give a finished round play by play",
            )
        return read_seat(found[1], rules)

    return section.value("turn", read)


def check_restated(section: Section, position: Position) -> None:
    """`turn`, `count` and `open`, as `znif show` prints them."""
    turn = turn_of(section, position.rules)
    if turn and turn != position.turn:
        raise IllegalError(
            f"It is not {turn.title()}'s turn by the rest of the record",
            remedy="give a board on your own turn, with any later plays under 'then'",
            key="turn",
        )
    count = section.value("count", lambda text: read_number(text.rpartition("=")[2].strip()))
    if count not in (None, position.count):
        raise IllegalError(
            f"The count is {position.count} by the rest of the record, not {count}",
            remedy="check the board, or remove 'count'",
            key="count",
        )
    ends = position.open_ends
    actual = "".join(f"{a}{n}" for a, n in ends.items()).lower() if isinstance(ends, dict) else ""
    if section.value("open", lambda text: re.sub("[ ,;]", "", text)) not in (None, actual):
        raise IllegalError(
            "'open' does not agree with the board",
            remedy="remove it, or give a board by its 'ends'",
            key="open",
        )


def check_follow_from_plays(section: Section, position: Position) -> None:
    """`tiles` and `spinner` follow from the plays, so they are only checked against them."""
    actual = position.tiles | {"boneyard": position.round.table.boneyard_size}
    for holder, size in sizes_of(section, position.rules).items():
        if size != actual[holder]:
            raise IllegalError(
                f"{holder.title()} has {counted(actual[holder], 'tile')} by the rest of the "
                f"record, not {size}",
                remedy="correct 'tiles', or enter the tiles played",
                key="tiles",
            )
    spinner = spinner_of(section, position.rules)
    if spinner and spinner != position.round.layout.spinner:
        raise IllegalError(
            f"{spinner} is not the first double played",
            remedy="correct 'spinner', or remove it",
            key="spinner",
        )
