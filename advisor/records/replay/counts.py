"""How many tiles each seat holds in a snapshot, and who led."""

from collections.abc import Mapping, Sequence

from advisor.errors import IllegalError
from advisor.game.rules import Rules, Seat
from advisor.game.tiles import SET
from advisor.records.snapshot import Lack
from advisor.text.grammar import counted, listed


def _turns(rules: Rules, seat: Seat, own: int, ahead: int) -> tuple[dict[Seat, int], Seat]:
    """Each seat's turns so far and the leader, if `ahead` seats came before `seat`'s first."""
    at = rules.seats.index(seat)
    back = [rules.seats[at - steps] for steps in range(rules.players)]
    return {s: own + (0 < steps <= ahead) for steps, s in enumerate(back)}, back[ahead]


def sizes_from_passes(
    rules: Rules, seat: Seat, held: int, on_board: int, passed: Sequence[Lack], leader: Seat | None
) -> tuple[dict[Seat, int], Seat]:
    """The counts and the leader, with the fewest passes by `seat` that fit."""
    lost = {s: sum(lack.seat == s for lack in passed) for s in rules.seats}
    for own_passes in range(lost[seat], len(SET)):
        for ahead in range(rules.players):
            turns, led = _turns(rules, seat, rules.hand_size - held + own_passes, ahead)
            laid = {s: turns[s] - (own_passes if s == seat else lost[s]) for s in rules.seats}
            fits = all(0 <= count < rules.hand_size for count in laid.values())
            if fits and sum(laid.values()) == on_board and laid[led] and leader in (None, led):
                return {s: rules.hand_size - count for s, count in laid.items()}, led
    example = ", ".join(f"{s} 5" for s in rules.clockwise if s != seat)
    raise IllegalError(
        f"With {counted(on_board, 'tile')} on the board and {held} in the hand, "
        f"these passes do not make it {seat.title()}'s turn",
        remedy=f"add the others' counts, as in 'tiles: {example}'",
        key="tiles",
    )


def likely_leader(rules: Rules, seat: Seat, sizes: Mapping[Seat, int]) -> Seat:
    """The leader who needs the fewest passes to explain the counts."""
    laid = {s: rules.hand_size - size for s, size in sizes.items()}
    orders = (
        _turns(rules, seat, own, ahead)
        for own in range(len(SET))
        for ahead in range(rules.players)
        if own or ahead
    )
    return next(led for turns, led in orders if all(turns[s] >= laid[s] for s in laid))


def checked_sizes(rules: Rules, seat: Seat, held: int, given: Mapping[str, int]) -> dict[Seat, int]:
    """Every seat's count, from `tiles` and the hand."""
    missing = [s.title() for s in rules.clockwise if s != seat and s not in given]
    if missing:
        raise IllegalError(
            f"This record needs the number of tiles held by {listed(missing)}",
            remedy=f"give it as in 'tiles: {', '.join(f'{s.lower()} 5' for s in missing)}'",
        )
    if given.get(seat, held) != held:
        raise IllegalError(
            f"{seat.title()} holds {counted(held, 'tile')} by 'hand', not {given[seat]}",
            remedy="correct one",
        )
    sizes = {s: given.get(s, held) for s in rules.clockwise}
    most = rules.hand_size + rules.boneyard - rules.never_drawn
    for holder, size in sizes.items():
        if not 1 <= size <= most:
            raise IllegalError(
                f"{holder.title()} cannot hold {counted(size, 'tile')} while the round goes on",
                remedy=f"give a count from 1 to {most}",
            )
    return sizes


def boneyard_sizes(
    rules: Rules, sizes: Mapping[Seat, int], given: int | None, entered: int, is_whole: bool
) -> list[int]:
    """The sizes that the boneyard can have, largest first. `is_whole`: no tile is left out."""
    held = sum(sizes.values())
    drawn = sum(max(size - rules.hand_size, 0) for size in sizes.values())
    least, most = rules.never_drawn, rules.boneyard - drawn
    if given is not None:
        if not least <= given <= most:
            raise IllegalError(
                f"The boneyard cannot have {counted(given, 'tile')} with these hands and rules",
                remedy="correct 'tiles'",
            )
        least = most = given
    room = len(SET) - held - entered
    fitting = [n for n in range(most, least - 1, -1) if n == room or (n < room and not is_whole)]
    if not fitting:
        boneyard_size = least if room < least else max(most, 0)
        boneyard = f", {boneyard_size} in the boneyard" if boneyard_size else ""
        raise IllegalError(
            f"The counts do not add up, as {held} in the hands{boneyard} and {entered} on the "
            f"board make {held + boneyard_size + entered} tiles, not 28",
            remedy="correct 'tiles', 'hand' or the board",
        )
    return fitting
