"""Testing a reason by taking its fact away: the gap, had the mover held other tiles."""

import numpy as np

from advisor.analysis.explanation.pair import Pair
from advisor.analysis.explanation.traces import Traces
from advisor.analysis.simulation.deals import Sample
from advisor.analysis.simulation.estimates import Gap
from advisor.core.game.tiles import ALL, SUIT, TILES
from advisor.core.search.dealing import BONEYARD, TABLE
from advisor.game.tiles import mask_of, tiles_in

_MOST_DEALS = 1500


def gap_without(pair: Pair, number: int) -> Gap | None:
    """In points, with the mover's tiles of this number swapped for unseen ones in each deal.

    The two moves' own tiles stay. None if there is nothing to swap.
    """
    sample, position = pair.advice.sample, pair.position
    assert sample
    swapped = position.held & int(SUIT[number]) & ~mask_of({move.tile for move in pair.moves})
    if not swapped:
        return None
    other = _with_swaps(pair, sample, swapped, ALL & ~int(SUIT[number]))
    first, second = (
        Traces(pair.advice, move, sample=other, hand=position.held & ~swapped)
        for move in pair.moves
    )
    return first.estimate(first.points - second.points)


def _with_swaps(pair: Pair, sample: Sample, swapped: int, wanted: int) -> Sample:
    """Deals with a group for the mover. No seat gets a tile that it has shown it lacks."""
    table, lots = pair.position.round.table, np.random.default_rng([pair.advice.seed, 2])
    deals, weights = sample.first(sample.size)
    count = min(_MOST_DEALS, sample.level.rollouts)
    deals = deals[lots.choice(len(deals), count, p=weights / weights.sum())]
    groups, own = deals[:, :-1] & ~table.played, np.zeros(count, np.int64)
    lacks = np.array([{BONEYARD: 0, TABLE: ALL}.get(o, table.lacks[o % 4]) for o in sample.owners])
    for tile in tiles_in(swapped):
        offered = groups[:, lacks & tile.mask == 0].sum(axis=1) & wanted & ~table.lacks[table.turn]
        keys = ((offered[:, None] >> np.arange(TILES)) & 1) * (1 + lots.random((count, TILES)))
        taken = np.where(offered, 1 << keys.argmax(axis=1), tile.mask)
        groups ^= np.where(groups & taken[:, None], taken[:, None] | tile.mask, 0)
        own |= taken
    batch = np.column_stack((groups, own, deals[:, -1])), np.ones(count)
    owners = np.append(sample.owners, np.int64(table.turn))
    return sample._replace(batches=[batch], owners=owners, strata=None, lines=None)
