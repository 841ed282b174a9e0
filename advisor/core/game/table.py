"""The public state of a round, and how a turn changes it. It holds no hand."""

from typing import NamedTuple

from advisor.core.bits import ZEROS, Quad, add, pick, popcount, put
from advisor.core.game.board import Board, count_after, is_open, place, plain_ends, tile_in
from advisor.core.game.history import signs_after, spurned_by
from advisor.core.game.rules import KernelRules, seat_after, side_of
from advisor.core.game.scoring import UNLIMITED, Scale, first_row, is_void, points_for
from advisor.core.game.tiles import ALL, HIGH, LOW, TILES
from advisor.core.jit import inline, routine

PLAYING, OUT, BLOCK, TARGET = range(4)
VOID = -1


class Table(NamedTuple):
    board: Board
    played: int  # the tiles on the board, and one that is put away
    turn: int  # after OUT or TARGET, the seat that went out or reached the target
    leader: int
    sizes: Quad  # tiles held, by seat
    lacks: Quad  # tiles that a seat is known not to hold
    laid: Quad  # the tiles each seat has played, where that is recorded
    score: Quad  # by side, with this round's plays and without its end bonus
    boneyard_size: int  # tiles in the boneyard
    drawn: int  # tiles drawn in this turn so far
    passes: int  # since the last tile was laid
    ending: int
    last_points: int = 0  # of a last tile under an exact finish; VOID if it passed the target
    signs: Quad = ZEROS  # by seat, as in `history.py`
    spurned: Quad = ZEROS


class View(NamedTuple):
    """All that the seat to move knows. A policy is given nothing else, so it cannot peek."""

    table: Table
    hand: int


def new_table(rules: KernelRules, board: Board, hand_size: int, leader: int, score: Quad) -> Table:
    sizes = ZEROS
    for seat in range(rules.players):
        sizes = put(sizes, seat, hand_size)
    rest = TILES - popcount(rules.removed) - rules.players * hand_size
    return Table(
        board, rules.removed, leader, leader, sizes, ZEROS, ZEROS, score, rest, 0, 0, PLAYING
    )


@inline
def unseen(view: View) -> int:
    return ALL & ~view.table.played & ~view.hand


@inline
def _still_needed(rules: KernelRules, table: Table, seat: int) -> int:
    """The points for which a play reaches the target, as going out is part of the play."""
    for_going_out = rules.one_point and pick(table.sizes, seat) == 1
    return rules.target - pick(table.score, side_of(rules, seat)) - for_going_out


@inline
def scale_of(rules: KernelRules, table: Table, seat: int) -> Scale:
    has_scored = pick(table.score, side_of(rules, seat))
    return Scale(
        row=rules.row if has_scored else first_row(rules.row, rules.first_score),
        most=_still_needed(rules, table, seat) // rules.unit if rules.exact else UNLIMITED,
    )


@inline
def closer_of(rules: KernelRules, table: Table) -> int:
    """The seat that laid the last tile, in a round that goes on or is blocked."""
    return (table.turn - table.passes - 1) % rules.players


@routine
def bonuses_for(rules: KernelRules, table: Table, tile: int) -> tuple[int, int, int, int, int]:
    """What the seat to move gets for laying a tile, on whichever end, in the order of the rules.

    A bonus for passes comes with the tile that follows them, which shows that it was earned.
    """
    board, high, low = table.board, int(HIGH[tile]), int(LOW[tile])
    is_last = pick(table.sizes, table.turn) == 1
    fits_both = is_open(board, high) and is_open(board, low)
    if high == low:
        fits_both = rules.both_ends_doubles and plain_ends(board, high) >= 2
    laid = TILES - popcount(rules.removed) - sum(table.sizes) - table.boneyard_size
    return (
        rules.both_ends_bonus * (is_last and fits_both),
        rules.double_bonus * (is_last and high == low),
        rules.blank_bonus * (is_last and high == 0),
        rules.all_pass_bonus * (table.passes == rules.players - 1),
        rules.lead_pass_bonus * (table.passes == 1 and laid == 1),
    )


@inline
def worth_of(rules: KernelRules, table: Table, move: int) -> int:
    """The points of a move, with its bonuses; VOID if they would pass an exact target."""
    scale, count = scale_of(rules, table, table.turn), count_after(table.board, move)
    if is_void(scale, count):
        return VOID
    points = rules.unit * points_for(scale, count)
    if rules.has_bonuses:
        points += sum(bonuses_for(rules, table, tile_in(move)))
        if rules.exact and points > _still_needed(rules, table, table.turn):
            return VOID
    return points


@inline
def finishes_exactly(rules: KernelRules, table: Table, move: int) -> bool:
    """Whether the seat to move is sure to reach an exact target by this move."""
    if not rules.exact or (pick(table.sizes, table.turn) == 1 and not rules.one_point):
        return False
    return worth_of(rules, table, move) == _still_needed(rules, table, table.turn)


@inline
def draws_remain(rules: KernelRules, table: Table) -> bool:
    return table.boneyard_size > rules.keep


@inline
def can_draw(rules: KernelRules, table: Table) -> bool:
    """Whether the seat to move may take a tile now."""
    return draws_remain(rules, table) and table.drawn < rules.draw_limit


@inline
def _lacks_when_stuck(table: Table, kept: int) -> int:
    """What the mover lacks, having had nothing to play and kept `kept` newly drawn tiles."""
    return table.board.fits | (0 if kept else pick(table.lacks, table.turn))


@inline
def _lacks_after_draws(rules: KernelRules, table: Table, tile: int) -> int:
    """What the mover lacks, having drawn and then played the tile of this mask."""
    if not rules.at_will:
        return _lacks_when_stuck(table, table.drawn - 1)
    lacked = pick(table.lacks, table.turn)
    return lacked if table.drawn == 1 and lacked & tile else 0  # it played the one tile drawn


@inline
def after_play(rules: KernelRules, table: Table, move: int) -> Table:
    seat, side, tile = table.turn, side_of(rules, table.turn), 1 << tile_in(move)
    board, worth = place(table.board, move), worth_of(rules, table, move)
    points, last_points = max(worth, 0), 0
    lacks = table.lacks
    if table.drawn:
        lacks = put(lacks, seat, _lacks_after_draws(rules, table, tile))
    ending = OUT if pick(table.sizes, seat) == 1 else PLAYING
    if rules.exact and ending == OUT:  # the end bonus decides whether this reaches the target
        last_points = worth
    elif rules.at_once and points and pick(table.score, side) + points >= rules.target:
        ending = TARGET
    return Table(
        board=board,
        played=table.played | tile,
        turn=seat_after(rules, seat) if ending == PLAYING else seat,
        leader=table.leader,
        sizes=add(table.sizes, seat, -1),
        lacks=lacks,
        laid=add(table.laid, seat, tile),
        score=add(table.score, side, points),
        boneyard_size=table.boneyard_size,
        drawn=0,
        passes=0,
        ending=ending,
        last_points=last_points,
        signs=put(table.signs, seat, signs_after(pick(table.signs, seat), table.board, move)),
        spurned=put(table.spurned, seat, pick(table.spurned, seat) | spurned_by(table.board, move)),
    )


@inline
def after_pass(rules: KernelRules, table: Table) -> Table:
    all_passed = table.passes + 1 >= rules.players
    blocked = rules.stuck_ends or (all_passed and not draws_remain(rules, table))
    return Table(
        board=table.board,
        played=table.played,
        turn=seat_after(rules, table.turn),
        leader=table.leader,
        sizes=table.sizes,
        lacks=put(table.lacks, table.turn, _lacks_when_stuck(table, table.drawn)),
        laid=table.laid,
        score=table.score,
        boneyard_size=table.boneyard_size,
        drawn=0,
        passes=table.passes + 1,
        ending=BLOCK if blocked else PLAYING,
        last_points=0,
        signs=table.signs,
        spurned=table.spurned,
    )


@inline
def after_draw(table: Table) -> Table:
    return Table(
        board=table.board,
        played=table.played,
        turn=table.turn,
        leader=table.leader,
        sizes=add(table.sizes, table.turn, 1),
        lacks=table.lacks,
        laid=table.laid,
        score=table.score,
        boneyard_size=table.boneyard_size - 1,
        drawn=table.drawn + 1,
        passes=table.passes,
        ending=PLAYING,
        last_points=0,
        signs=table.signs,
        spurned=table.spurned,
    )
