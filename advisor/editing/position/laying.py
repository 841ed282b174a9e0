"""Laying out a whole board, tile by tile."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from advisor.editing.problems import TapError
from advisor.game.layout import ARMS
from advisor.game.moves import Arm
from advisor.game.notation import Halves
from advisor.game.rules import Rules
from advisor.game.tiles import Tile
from advisor.records.laid import LaidBoard, Row, Slot, turned_round


def with_tiles(board: LaidBoard, tiles: Mapping[Slot, Tile | None], rules: Rules) -> LaidBoard:
    """Fill, replace or empty slots. Other tiles may turn round, but keep their places."""
    for slot, tile in tiles.items():
        if slot.arm == "M":
            board = replace(board, middle=tile)
            continue
        row = board.row(slot.arm)
        row = (*row[: slot.depth], tile, *row[slot.depth + 1 :])
        left, right, up, down = (row if arm == slot.arm else board.row(arm) for arm in ARMS)
        board = replace(board, arms=(left, right, up, down))
    return tidied_board(board, rules)


def tidied_board(board: LaidBoard, rules: Rules) -> LaidBoard:
    """Without gaps at the ends, with the spinner in the middle, and turned to match."""
    left, right, up, down = map(_trimmed, board.arms)
    board = replace(board, arms=(left, right, up, down))
    line = turned_round(_trimmed(turned_round(_trimmed(board.line))))
    if not board.is_crossed and line:
        doubles = [at for at, halves in enumerate(line) if halves and halves[0] == halves[1]]
        if board.middle and doubles and rules.doubles == "spinner" and not board.spinner(rules):
            board = LaidBoard.around(line, doubles[0])
        elif not board.middle and not (left and right):
            return tidied_board(LaidBoard.around(line, 0), rules)
    middles = [board.middle, board.middle and (board.middle[1], board.middle[0])]
    return min((_turned(replace(board, middle=m)) for m in middles), key=lambda b: len(b.misfits))


def centred_on(board: LaidBoard, tile: Tile) -> LaidBoard:
    """With another double of the line as the spinner."""
    if tile != board.middle and (board.is_crossed or tile not in board.line):
        cause = f"{tile} cannot be the spinner, as the arms start elsewhere"
        raise TapError(cause, remedy="lift them")
    return board if tile == board.middle else LaidBoard.around(board.line, board.line.index(tile))


def slots_for(board: LaidBoard, tile: Tile, rules: Rules, aim: str = "") -> Iterator[Slot]:
    """Where a tile matches: on the arm aimed at, then in gaps, on new arms, and on the others."""
    ends = [Slot(arm, len(board.row(arm))) for arm in board.open_arms(rules)]
    unaimed = ends if board.row("L") and board.row("R") else ends[:2]
    gaps = [slot for slot, laid in board.slots.items() if not laid]
    aimed = [slot for slot in ends if slot.arm == aim]
    for slot in dict.fromkeys([*aimed, *gaps, *sorted(unaimed, key=lambda end: end.depth > 0)]):
        if len(with_tiles(board, {slot: tile}, rules).misfits) <= len(board.misfits):
            yield slot


def _trimmed(row: Row) -> Row:
    return _trimmed(row[:-1]) if row and row[-1] is None else row


def _turned(board: LaidBoard) -> LaidBoard:
    """Each tile turned to match the one before it, or failing that the one after it."""

    def turned(arm: Arm) -> Iterator[Halves | None]:
        row, inner = board.row(arm), board.middle and board.middle[arm != "L"]
        for halves, following in zip(row, (*row[1:], None), strict=False):
            if halves and halves[0] != inner:
                outer = following and following[0]
                is_turned = inner in halves or halves[0] == outer
                halves = (halves[1], halves[0]) if is_turned else halves
            yield halves
            inner = halves and halves[1]

    left, right, up, down = (tuple(turned(arm)) for arm in ARMS)
    return replace(board, arms=(left, right, up, down))
