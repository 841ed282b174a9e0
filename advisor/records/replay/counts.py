"""How many tiles each seat holds in a snapshot, and who led."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product

from advisor.errors import IllegalError
from advisor.game import SET, Rules, Seat
from advisor.records.snapshot import Lack
from advisor.text.grammar import listed, seat_word

Sizes = dict[str, int]
_MOST_GUESSES = 40  # that are tried before the position is refused
_MOST_UNSEEN_PASSES = 3  # more suggests that tiles are still missing from a whole board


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
    raise IllegalError("replay.counts.passes", count=on_board, held=held, example=example)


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
    if missing := [s for s in rules.clockwise if s != seat and s not in given]:
        seats, example = listed(map(seat_word, missing)), ", ".join(f"{s} 5" for s in missing)
        raise IllegalError("replay.counts.missing", seats=seats, example=example)
    if given.get(seat, held) != held:
        raise IllegalError("replay.counts.own", seat=seat_word(seat), count=held, given=given[seat])
    sizes = {s: given.get(s, held) for s in rules.clockwise}
    most = rules.hand_size + rules.boneyard - rules.never_drawn
    for holder, size in sizes.items():
        if not 1 <= size <= most:
            raise IllegalError("replay.counts.range", seat=seat_word(holder), count=size, most=most)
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
            raise IllegalError("replay.counts.boneyard", count=given)
        least = most = given
    room = len(rules.tiles) - held - entered
    fitting = [n for n in range(most, least - 1, -1) if n == room or (n < room and not is_whole)]
    if not fitting:
        stock = least if room < least else max(most, 0)
        id = "replay.counts.sum-with-boneyard" if stock else "replay.counts.sum"
        total, size = held + stock + entered, len(rules.tiles)
        raise IllegalError(id, held=held, boneyard=stock, board=entered, total=total, all=size)
    return fitting


@lru_cache(maxsize=256)
def likely_sizes(
    rules: Rules,
    seat: Seat,
    held: int,
    entered: int,
    is_whole: bool,
    passed: frozenset[Seat],
    given: tuple[tuple[str, int], ...],
) -> list[Sizes]:
    """The other seats' counts that agree with `given` and add up, the likeliest first.

    `entered` tiles are known to be on the board, and with `is_whole` there are no others.
    """
    others = rules.seats_after(seat)[-2::-1]  # backward from the one that played last
    most = rules.hand_size + rules.boneyard - rules.never_drawn
    choices = ([n for who, n in given if who == s] or range(1, most + 1) for s in others)
    ranked: list[tuple[tuple[int, ...], Sizes]] = []
    for counts in product(*choices):
        room = len(rules.tiles) - held - sum(counts) - entered  # the boneyard, and not entered
        if room < rules.never_drawn or (is_whole and room > rules.boneyard):
            continue
        laid = [rules.hand_size - count for count in (held, *counts)]
        if rules.has_draws:
            cost = _draws(rules, laid, entered, is_whole)
        else:
            cost = _passes(tuple(laid), (False, *(other in passed for other in others)))
            if is_whole and not given and cost[0] > _MOST_UNSEEN_PASSES:
                continue
        ranked.append((cost, dict(zip(others, counts, strict=True))))
    return [sizes for _, sizes in sorted(ranked, key=lambda pair: pair[0])[:_MOST_GUESSES]]


@lru_cache(maxsize=4096)
def _passes(laid: tuple[int, ...], passed: tuple[bool, ...]) -> tuple[int, ...]:
    """The fewest passes that were not entered: the other seats', then the own seat's.

    Both begin with the own seat and run backward. Those that come before its first turn have
    had one turn more. The parser prefers the same counts, where they need no such pass by others.
    """
    costs = []
    for ahead in range(len(laid)):
        used = [n + p - (0 < i <= ahead) for i, (n, p) in enumerate(zip(laid, passed, strict=True))]
        unseen = [max(used) - turns for turns in used]
        leader_laid_nothing = laid[ahead] < 1
        costs.append((sum(unseen[1:]) + len(laid) * leader_laid_nothing, unseen[0], ahead))
    return min(costs)


def _draws(rules: Rules, laid: list[int], entered: int, is_whole: bool) -> tuple[int, ...]:
    """How far the counts are from a round in which no other seat drew."""
    on_board = entered if is_whole else max(entered, rules.players * laid[0], 1)
    turns = [(on_board + rules.players - back) // rules.players for back in range(1, len(laid))]
    return (sum(abs(count - turn) for count, turn in zip(laid[1:], turns, strict=True)),)
