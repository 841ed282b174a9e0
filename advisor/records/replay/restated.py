"""What follows from the rest of a round, and so is only checked against it."""

from advisor.errors import AmbiguousError, IllegalError, NotationError
from advisor.game.position import Position
from advisor.records.game import Ending, Stated, Typed
from advisor.text.grammar import counted

_MISSING = "check the plays, or remove the words on how it ended"


def whole_numbers(typed: tuple[Typed, ...], key: str) -> tuple[int, ...]:
    for text in typed:
        if isinstance(text, str):
            cause = f"'{text}' is not {'a number' if key == 'shown' else 'a score'}"
            raise NotationError(cause, remedy="type a whole number, such as 23", key=key)
    return tuple(map(int, typed))


def check_restated(stated: Stated, position: Position) -> None:
    turn, count = stated.turn, stated.count
    if turn and turn != position.turn:
        raise IllegalError(
            f"It is not {turn.title()}'s turn by the rest of the record",
            remedy="give a board on your own turn, with any later plays under 'then'",
            key="turn",
        )
    if count not in (None, position.count):
        raise IllegalError(
            f"The count is {position.count} by the rest of the record, not {count}",
            remedy="check the board, or remove 'count'",
            key="count",
        )
    ends = position.open_ends
    actual = "".join(f"{a}{n}" for a, n in ends.items()).lower() if isinstance(ends, dict) else ""
    if stated.open not in (None, actual):
        raise IllegalError(
            "'open' does not agree with the board",
            remedy="remove it, or give a board by its 'ends'",
            key="open",
        )
    sizes = position.tiles | {"boneyard": position.round.table.boneyard_size}
    for holder, size in stated.sizes:
        if size != sizes[holder]:
            raise IllegalError(
                f"{holder.title()} has {counted(sizes[holder], 'tile')} by the rest of the "
                f"record, not {size}",
                remedy="correct 'tiles', or enter the tiles played",
                key="tiles",
            )
    spinner = stated.spinner
    if spinner and spinner != position.round.layout.spinner:
        raise IllegalError(
            f"{spinner} is not the first double played",
            remedy="correct 'spinner', or remove it",
            key="spinner",
        )


def ended_as(ending: Ending | None, position: Position) -> Position:
    """The round as it is said to have ended, with the passes that a block takes."""
    if not ending:
        return position
    while ending == "blocked" and position.turn:
        try:
            position = position.play("pass")
        except IllegalError as error:
            cause = f"The round is not blocked: {error.cause}"
            raise IllegalError(cause, remedy=_MISSING, key="ending") from None
    out = next((seat for seat, size in position.tiles.items() if not size), None)
    if out and ending not in ("out", out):
        cause = f"The round ends with {out.title()} going out"
    elif not out and ending != "blocked":
        cause = "Nobody has gone out, as every seat still holds a tile"
    elif not out and position.result and position.result.how != "block":
        cause = "The round is not blocked: its last play reaches the target"
    else:
        return position
    raise IllegalError(cause, remedy=_MISSING, key="ending")


def refuse_bare_totals(stated: Stated, end: Position) -> None:
    """After a round, `left 23` may be a tile or a total."""
    for seat, text in stated.bare if end.round.is_over else ():
        if text[0] != "0" and int(text) <= 12 * end.tiles[seat]:
            remedy = f"write {text[0]}-{text[1]} or '{text} pips'"
            raise AmbiguousError(f"{text} can be a tile or a total", remedy=remedy, key="shown")
