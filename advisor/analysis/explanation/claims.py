"""What might be said for one move against another.

A claim is made only where its fact holds for the one move and not for the other. Whether it
matters is for the deals to say.
"""

from collections.abc import Iterator

import numpy as np

from advisor.analysis.explanation.events import Claim, Kind
from advisor.analysis.explanation.traces import Pair
from advisor.analysis.facts import Facts, Seats, groups_of
from advisor.game import SET, Seat, Tile

FEW_TILES = 3  # so many are named, and more are counted

_HEAVIER = 4  # pips: by so much more than the other move's tile, a tile is worth shedding
_NEARLY_OUT = 2  # tiles
_MOSTLY = 0.7  # the share of a gain that lets a few tiles stand for all of it
_OFFSET = 0.4  # the share of a gain that, given back through other tiles, must not go unsaid
_MIRROR = 0.8  # a tile that gives back so much of another's gain is its mirror image


def claims_for(pair: Pair) -> Iterator[Claim]:
    position, (move, other), (facts, other_facts) = pair.position, pair.moves, pair.facts
    own, partner, opponents = groups_of(position)
    if facts.reaches_target and not other_facts.reaches_target:
        yield Claim("match", "wins at once", own)
    if move.points > other.points:
        yield Claim("score", "scores now", own, (move.tile,))
    if facts.ends_round or other_facts.ends_round:
        return
    yield from _replies(pair, opponents[0])
    groups: dict[Kind, Seats] = {"score": own, "feed": partner, "deny": opponents[1:]}
    for kind, seats in groups.items():
        for seat in seats:
            yield from _later_turn(pair, kind, seat)
    yield from _own_tiles(pair, own)
    yield from _passes(facts, other_facts, own, partner, opponents)
    yield from _control(facts, other_facts, own, opponents)
    yield from _endings(pair, own + partner, opponents)


def _next_turn_gains(pair: Pair, seat: Seat) -> np.ndarray:
    """[number, tile]: what the move gains on the seat's next turn, by what is played and where."""
    sums = []
    for traces in pair.shared:
        tiles, numbers = traces.next_plays(seat)
        points = traces.turn_points("next_points", seat) * traces.weights
        sums.append(np.bincount(numbers * len(SET) + tiles, points, 7 * len(SET)))
    return (sums[0] - sums[1]).reshape(7, len(SET)).round(12)


def _gaining(gains: np.ndarray) -> list[Tile]:
    """The tiles with a gain, the largest first."""
    return [SET[code] for code in np.argsort(-gains, kind="stable") if gains[code] > 0]


def _covering(tiles: list[Tile], gains: np.ndarray) -> tuple[Tile, ...]:
    """The first few tiles, if they make most of the gains."""
    for count in range(1, FEW_TILES + 1):
        if sum(gains[tile.code] for tile in tiles[:count]) >= _MOSTLY * gains[gains > 0].sum():
            return tuple(tiles[:count])
    return ()


def _replies(pair: Pair, seat: Seat) -> Iterator[Claim]:
    """The next seat meets the board as it is left, so what each tile scores is a fact."""
    gains, claim = (
        _next_turn_gains(pair, seat).sum(axis=0),
        Claim("deny", "scores next turn", (seat,)),
    )
    ours, theirs = (facts.scorers for facts in pair.facts)
    denied = [tile for tile in _gaining(gains) if theirs.get(tile, 0) > ours.get(tile, 0)]
    given = [tile for tile in _gaining(-gains) if ours.get(tile, 0) > theirs.get(tile, 0)]
    named, offsetting = _covering(denied, gains), _covering(given, -gains)
    if -gains[gains < 0].sum() <= _OFFSET * gains[gains > 0].sum():
        if len(named) == 1 or (named and not ours.keys() & {*named}):
            yield claim._replace(tiles=named)
    elif denied and gains[denied[0].code] >= max(gains.sum(), -gains.min() / _MIRROR):
        if len(named) == len(offsetting) == 1:
            yield claim._replace(tiles=offsetting, other_tiles=named)
        else:
            yield claim._replace(tiles=(denied[0],), is_offset=True)
    yield claim._replace(has_cause=len(ours) < len(theirs))


def _later_turn(pair: Pair, kind: Kind, seat: Seat) -> Iterator[Claim]:
    """Others play first, so the fact is only that a number is open, or is not."""
    gains, claim = _next_turn_gains(pair, seat), Claim(kind, "scores next turn", (seat,))
    by_number, by_tile = gains.sum(axis=1), gains.sum(axis=0)
    number = int(by_number.argmax())
    ours, theirs = (facts.ends_showing(number) for facts in pair.facts)
    is_main = _OFFSET * by_number[number] <= by_number.sum() <= by_number[number] / _OFFSET
    if is_main and (ours < theirs if kind == "deny" else ours > theirs):
        tiles = _covering(_gaining(gains[number]), gains[number])
        facts = pair.facts[0]
        is_one = len(tiles) == 1 and tiles[0] in (facts.hand if kind == "score" else facts.unseen)
        is_one = is_one and tiles[0] != pair.moves[1].tile
        yield claim._replace(number=number, tiles=tiles if is_one else ())
    elif kind == "score":
        tiles = _covering(_gaining(by_tile), by_tile)
        if len(tiles) == 1 and tiles[0] in pair.facts[0].fitting(pair.facts[0].hand):
            yield claim._replace(tiles=tiles)
    yield claim._replace(has_cause=False)


def _own_tiles(pair: Pair, own: Seats) -> Iterator[Claim]:
    (move, other), (facts, other_facts) = pair.moves, pair.facts
    kept = [tile for tile in facts.hand if tile != other.tile]
    gains = np.einsum("td,d->t", pair.lead(lambda each: each.own_points), pair.shared[0].weights)
    for tile in [tile for tile in _gaining(gains) if tile in kept][:FEW_TILES]:
        for number in sorted({*tile}):
            if facts.ends_showing(number) > other_facts.ends_showing(number):
                yield Claim("score", "scores with", own, (tile,), number)
    if move.tile != other.tile:
        yield Claim("score", "kept tile scores", own, (other.tile,), other_tiles=(move.tile,))
        is_awkward = move.tile.is_double and not other.tile.is_double and move.matches is not None
        if is_awkward or (not move.tile.is_double and move.tile.pips >= other.tile.pips + _HEAVIER):
            yield Claim("shed", "left with", own, (move.tile,))
    for tile in facts.fitting(tuple(kept)):
        if not other_facts.fitting((tile,)):
            number = next(number for number in tile if number in facts.numbers)
            yield Claim("shed", "left with", own, (tile,), number)


def _passes(
    facts: Facts, other: Facts, own: Seats, partner: Seats, opponents: Seats
) -> Iterator[Claim]:
    for seat in opponents:
        is_known = seat == opponents[0] or facts.open_and_lacked(seat) or len(facts.numbers) == 1
        if is_known and len(facts.playable_by(seat)) < len(other.playable_by(seat)):
            yield Claim("force", "stuck next turn", (seat,))
    for seat in partner:
        has_more = len(facts.playable_by(seat)) > len(other.playable_by(seat))
        if has_more and other.open_and_lacked(seat):
            yield Claim("feed", "stuck next turn", (seat,))
    if len(facts.fitting(facts.hand)) > len(other.fitting(other.hand)):
        yield Claim("control", "stuck next turn", own)


def _control(facts: Facts, other: Facts, own: Seats, opponents: Seats) -> Iterator[Claim]:
    for number in facts.numbers:
        held, unseen = facts.held_with(number), facts.unseen_with(number)
        has_more_ends = facts.ends_showing(number) > other.ends_showing(number)
        if held and not unseen and (has_more_ends or held > other.held_with(number)):
            yield Claim("control", "goes out", own, number=number)
            yield Claim("control", "stuck", own, number=number)
            yield Claim("control", "stuck", opponents, number=number)


def long_suit(pair: Pair) -> int | None:
    """The number that the move leaves more of open, and that the mover is long in."""
    (facts, other), is_lead = pair.facts, pair.moves[0].matches is None
    long = [
        number
        for number in facts.numbers
        if facts.ends_showing(number) > other.ends_showing(number)
        and facts.held_with(number) >= (2 if is_lead else min(3, max(2, facts.unseen_with(number))))
    ]
    return max(long, key=facts.held_with, default=None)


def is_closing(facts: Facts) -> bool:
    """Whether the board is near enough to a block for a player to see it coming."""
    return len(facts.numbers) == 1 or len(facts.fitting(facts.unseen + facts.hand)) <= FEW_TILES


def _endings(pair: Pair, ours: Seats, opponents: Seats) -> Iterator[Claim]:
    position, (facts, other) = pair.position, pair.facts
    left, other_left = (len(each.fitting(each.unseen)) for each in pair.facts)
    yield Claim("block", "wins block", ours, has_cause=is_closing(facts) and left < other_left)
    yield Claim("block", "wins block", opponents, has_cause=is_closing(other) and other_left < left)
    yield Claim("race", "wins round", ours, has_cause=False)
    for seat, size in position.tiles.items():
        if size - (seat == position.seat) <= _NEARLY_OUT:
            yield Claim("race", "goes out", (seat,), has_cause=False)
    if position.rules.target:
        sides = [opponents] if position.rules.teams else [(seat,) for seat in opponents]
        yield from (Claim("match", "wins match", seats) for seats in (ours, *sides))
