"""A claim as a reason: measuring whether its fact is a cause of the gap."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from advisor.analysis import FEW_DEALS, Advice, Gap, Rank, Sample, point_scale
from advisor.analysis.explanation import events
from advisor.analysis.explanation.events import CERTAIN, Claim, Kind
from advisor.analysis.explanation.traces import Pair, Traces
from advisor.game import BONEYARD, SET, TABLE, Move, Tile, json_of, mask_of, suits_of, tiles_in

_SLIGHT = 0.1  # a suit of less worth is not tested
_LEAST_CHANGE = 0.05  # in the chance of an event
_LEAST_MATCH_CHANGE = 0.01
_LEAST_GAIN = 0.1  # in counts of five
_LEAST_OF_GAP = 0.25  # a reason gains this share of the gap
_SHOWN, _WHOLE = (" lead", " suit"), (*CERTAIN, "wins match")  # ideas; events that need no share
_FOR_CUSTOMS = 2 / 3  # of the usual doubt and share: a lead or a suit is not one of many tries
_MOST_SWAPPED_DEALS = 1500


@dataclass(frozen=True)
class Reason:
    """A fact at the table with its measured consequence, which speaks for `move`."""

    advice: Advice = field(repr=False)
    move: Move
    other: Move
    claim: Claim
    chance: float  # of the claim's event after `move`
    other_chance: float  # and after `other`
    gain: Gap  # in points; gains can overlap, so they do not add up as the ledger does

    @property
    def kind(self) -> Kind:
        return self.claim.kind

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return self.claim.tiles

    @property
    def share(self) -> float:
        """Of the gap in points."""
        return min(self.gain.size / (abs(self.advice.gap(self.move, self.other).size) or 1), 1)

    @property
    def is_decisive(self) -> bool:
        """It settles the round or the match, so what happens on the way is beside the point."""
        event = self.claim.event
        return event == "wins at once" or (event == "counts" and self.share >= 0.5)

    @property
    def text(self) -> str:
        from advisor.views.words.reasons import claim_text

        return claim_text(self.advice, self.move, self.other, self.claim)

    def to_dict(self) -> dict[str, Any]:
        claim = json_of(self.claim, "idea event seats number") | self.gain.named("gain")
        return json_of(self, "kind text move tiles chance other_chance", **claim)

    def __repr__(self) -> str:
        return f"<Reason for {self.move}: {self.kind}, {self.gain.size:+.2f}>"

    def __str__(self) -> str:
        return self.text


def reason_for(pair: Pair, claim: Claim, rank: Rank, is_suit: bool) -> Reason | None:
    """The claim with its measurement, if the deals show that it makes enough of the gap."""
    reason = _suit_tested(pair, claim) if is_suit else _tested(pair, claim, rank)
    least = _LEAST_OF_GAP * (_FOR_CUSTOMS if claim.idea.endswith(_SHOWN) else 1)
    return reason if reason and (reason.share >= least or claim.event in _WHOLE) else None


def _tested(pair: Pair, claim: Claim, rank: Rank) -> Reason | None:
    """The claim as a reason, if both its event and its gain point its way beyond doubt."""
    chances = events.chance_after(pair, claim, 0), events.chance_after(pair, claim, 1)
    is_unmeasured = claim.idea == "heavy" or claim.event == "wins round"
    if is_unmeasured or max(chances) < (claim.promise or 0):
        return None
    way, is_match = 1 if events.is_good(pair.position, claim) else -1, claim.kind == "match"
    least = _LEAST_CHANGE * (2 if claim.event in ("left with", "wins block") else 1)
    # Where a sentence names what a tile scores, the difference may lie in that alone.
    if claim.event not in CERTAIN and not (claim.kind == "deny" and chances[1] >= least):
        if way * (chances[0] - chances[1]) < (_LEAST_MATCH_CHANGE if is_match else least):
            return None
        if not pair.is_sure(way * events.change(pair, claim)):
            return None
    points, differs = events.gains(pair, claim)
    gain = pair.shared[0].estimate(points)
    if claim.event == "counts" and gain.size <= 0 and rank == "points":
        return None
    if claim.event not in CERTAIN:
        is_large = gain.size >= _LEAST_GAIN * point_scale(pair.position.rules)
        error = gain.stderr * (_FOR_CUSTOMS if claim.idea.endswith(_SHOWN) else 1)
        if not (is_match or (is_large and pair.shared[0].is_sure(gain._replace(stderr=error)))):
            return None
        for_match = pair.lead(lambda each: each["win"]) * differs
        if rank == "win" and not pair.is_sure(for_match):
            return None
    return Reason(pair.advice, *pair.moves, claim, *chances, gain)


def _suit_tested(pair: Pair, claim: Claim) -> Reason | None:
    """Take the mover's suit away. If the gap goes with it, the suit is a reason.

    With few deals the cases say more, and a swap could give a hand that the plays rule out.
    """
    gap, traces = pair.gap("points"), pair.shared[0]
    if claim.worth < _SLIGHT or gap.size <= 0 or gap.is_close or pair.advice.deals <= FEW_DEALS:
        return None
    if not traces.is_enough(traces.count) or not (rest := gap_without(pair, claim.number or 0)):
        return None
    gain = Gap(gap.size - rest.size, float(np.hypot(gap.stderr, rest.stderr)))
    chances = events.chance_after(pair, claim, 0), events.chance_after(pair, claim, 1)
    return None if gain.is_close else Reason(pair.advice, *pair.moves, claim, *chances, gain)


def gap_without(pair: Pair, number: int) -> Gap | None:
    """In points, with the mover's tiles of this number swapped for unseen ones in each deal.

    The two moves' own tiles stay. None if there is nothing to swap.
    """
    sample, position = pair.advice.sample, pair.position
    assert sample
    swapped = position.held & suits_of([number]) & ~mask_of({move.tile for move in pair.moves})
    if not swapped:
        return None
    other = _with_swaps(pair, sample, swapped, ~suits_of([number]))
    first, second = (
        Traces(pair.advice, move, sample=other, hand=position.held & ~swapped)
        for move in pair.moves
    )
    return first.estimate(first.points - second.points)


def _with_swaps(pair: Pair, sample: Sample, swapped: int, wanted: int) -> Sample:
    """Deals with a group for the mover. No seat gets a tile that it has shown it lacks."""
    table, lots = pair.position.round.table, np.random.default_rng([pair.advice.seed, 2])
    deals, weights = sample.deals, sample.weights
    count = min(_MOST_SWAPPED_DEALS, sample.level.rollouts)
    deals = deals[lots.choice(len(deals), count, p=weights / weights.sum())]
    groups, own = deals[:, :-1] & ~table.played, np.zeros(count, np.int64)
    lacks = np.array([{BONEYARD: 0, TABLE: -1}.get(o, table.lacks[o % 4]) for o in sample.owners])
    for tile in tiles_in(swapped):
        offered = groups[:, lacks & tile.mask == 0].sum(axis=1) & wanted & ~table.lacks[table.turn]
        is_offered = (offered[:, None] >> np.arange(len(SET))) & 1
        keys = is_offered * (1 + lots.random(is_offered.shape))
        taken = np.where(offered, 1 << keys.argmax(axis=1), tile.mask)
        groups ^= np.where(groups & taken[:, None], taken[:, None] | tile.mask, 0)
        own |= taken
    deals, weights = np.column_stack((groups, own, deals[:, -1])), np.ones(count)
    owners = np.append(sample.owners, np.int64(table.turn))
    return sample._replace(deals=deals, weights=weights, owners=owners, strata=None, lines=None)
