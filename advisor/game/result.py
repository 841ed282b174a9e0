"""How a round ended, as far as that follows from what is known of the hands."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from math import prod
from typing import NamedTuple

import numpy as np

from advisor.core.game import settlement
from advisor.core.game.settlement import NOBODY, Settlement, match_winners, settle, settle_each
from advisor.core.game.table import BLOCK, OUT, TARGET
from advisor.core.game.tiles import PIPS
from advisor.core.search.dealing import BONEYARD, Dealer
from advisor.game.plain import json_keys
from advisor.game.round import Round
from advisor.game.rules import Rules, Seat

ENDINGS = {"out": OUT, "block": BLOCK, "target": TARGET}  # as the kernels number them


@json_keys("how winner bonus breaks_streak")
class Result(NamedTuple):
    """The end of a round. What is not known is None."""

    how: str
    winner: int | None  # an index into the score; None also for a tie
    bonus: int | None  # the winner's
    score: tuple[int, ...] | None  # with the end bonus and any extra, and after a broken streak
    next_leader: Seat | None  # None also where the next deal decides
    breaks_streak: bool | None = False

    def leaders(self, rules: Rules) -> tuple[Seat, ...]:
        """`next_leader`, and then its partner if the winners may choose."""
        seat = self.next_leader
        if seat and rules.teams and rules.next_lead == "winners" and self.winner is not None:
            return seat, rules.seats_after(seat)[1]
        return (seat,) if seat else ()


def result_with(round_: Round, pips: Sequence[int]) -> Result:
    """The result of a finished round, given the pips in each hand in turn order."""
    first, second, third, fourth, *_ = *pips, 0, 0, 0, 0
    settled = settle(round_.rules.kernel, round_.table, (first, second, third, fourth))
    return _result(round_, settled)


def results_with(round_: Round, pips: np.ndarray) -> frozenset[Result]:
    """The same for each row of `pips`. There can be 100,000 rows, but they settle in few ways."""
    settled = np.empty((len(pips), 6), np.int64)
    settle_each(round_.rules.kernel, round_.table, pips, settled)
    return frozenset(
        _result(round_, Settlement(winner, (first, second, third, fourth), leader))
        for winner, leader, first, second, third, fourth in set(map(tuple, settled.tolist()))
    )


def _result(round_: Round, settled: Settlement) -> Result:
    rules, (winner, bonus, leader) = round_.rules, settled
    is_broken = settlement.breaks_streak(rules.kernel, round_.table.score, bonus)
    parts = [] if is_broken else [rules.score_from(round_.table.score), rules.score_from(bonus)]
    return Result(
        how=next(how for how, ending in ENDINGS.items() if ending == round_.table.ending),
        winner=None if winner == NOBODY else rules.kernel_side(winner),
        bonus=0 if winner == NOBODY else int(bonus[winner]),
        score=tuple(map(sum, zip(*parts, round_.extra or (0,) * rules.sides, strict=True))),
        next_leader=None if leader == NOBODY else rules.seats[leader],
        breaks_streak=is_broken,
    )


def possible_pips(
    round_: Round, dealer: Dealer, own: Sequence[int], totals: Mapping[tuple[Seat, ...], int]
) -> np.ndarray:
    """A row for each way that the pips can lie, given `own` and the totals that were shown.

    The other seats' pips are the digits of one number, and a set of such numbers is the bits of an
    integer. Giving a tile to a seat then shifts the whole set at once.
    """
    table, places = round_.table, dealer.places
    tile_pips = [0 if (table.played >> t) & 1 else int(PIPS[t]) for t in places.tiles.tolist()]
    heaviest, owners = sorted(tile_pips, reverse=True), places.owners.tolist()
    spans = [sum(heaviest[: table.sizes[seat]]) + 1 if seat in owners else 1 for seat in range(4)]
    digits = [prod(spans[:owner]) if owner < BONEYARD else 0 for owner in owners]
    strides, reached = dealer.strides.tolist(), {0: 1}
    for pips in tile_pips:
        following: dict[int, int] = defaultdict(int)
        for state, numbers in reached.items():
            for group, (first, last) in enumerate(pairwise(dealer.starts[state].tolist())):
                if last > first:
                    following[state + strides[group]] |= numbers << (pips * digits[group])
        reached = following
    packed = np.frombuffer(sum(reached.values()).to_bytes(prod(spans) // 8 + 1, "little"), np.uint8)
    set_bits = np.flatnonzero(np.unpackbits(packed, bitorder="little"))
    others = np.unravel_index(set_bits, spans, order="F")
    rows = np.column_stack(others) + np.array(own, np.int64)
    for seats, total in totals.items():
        rows = rows[rows[:, [round_.rules.seats.index(seat) for seat in seats]].sum(1) == total]
    return rows


def known_result(results: Collection[Result]) -> Result:
    """What all the possible endings of a round agree on."""
    columns = (set(values) for values in zip(*results, strict=True))
    return Result._make(values.pop() if len(values) == 1 else None for values in columns)


def certain_winners(rules: Rules, results: Collection[Result]) -> tuple[int, ...]:
    """The sides that have won the match however the round ended; none if that is open."""
    winners = {winners_of(rules, result.score) for result in results if result.score}
    return winners.pop() if len(winners) == 1 else ()


def winners_of(rules: Rules, score: tuple[int, ...]) -> tuple[int, ...]:
    """The sides that have won the match with this score after a round; none to play on."""
    mask = match_winners(rules.kernel, rules.kernel_score(score))
    return tuple(side for side in range(rules.sides) if (mask >> rules.kernel_side(side)) & 1)
