"""Choosing what to tell: the claims that count most, by their worth and by what the deals show."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from advisor.analysis import FEW_DEALS, Advice, Gap, Rank, Sample, groups_of, point_scale
from advisor.analysis.explanation import events
from advisor.analysis.explanation.claims import Prospect, claims_for, table_claims
from advisor.analysis.explanation.ending import outcome_of
from advisor.analysis.explanation.events import CERTAIN, Claim, Kind
from advisor.analysis.explanation.traces import Pair, Traces
from advisor.game import BONEYARD, SET, TABLE, Move, Tile, json_of, mask_of, suits_of, tiles_in

SLIGHT = 0.1  # a claim of less worth explains no gap

_MOST_TOLD = 3
_LEAST_CHANGE = 0.05  # in the chance of an event
_LEAST_MATCH_CHANGE = 0.01
_LEAST_GAIN = 0.1  # in counts of five
_LEAST_OF_GAP = 0.25  # a reason gains this share of the gap
_LEAST_OF_FIRST = 0.3  # and a further claim has this share of the first one's weight
_SHOWN, _WHOLE = (" lead", " suit"), (*CERTAIN, "wins match")  # ideas; events that need no share
_FOR_CUSTOMS = 2 / 3  # of the usual doubt and share: a lead or a suit is not one of many tries
# An idea, and the earlier ideas, details or kinds after which it adds nothing.
_IMPLIED = {"needs": {"block", "squares"}, "squares": {"block"}, "tighter": {"square", "block"}}
_IMPLIED |= {"answers": {"bare", "only answer", "fits"}, "only answer": {"answers"}}
_PLAIN = {"partner's lead", "partner's suit", "own suit", "own double", "controls", "way out"}
_PLAIN |= {"sheds double", "square on lead", "partner's square", "own square", "squares", "last"}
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
    def is_decisive(self) -> bool:
        """It settles the round or the match, so what happens on the way is beside the point."""
        is_most = 2 * self.gain.size >= self.advice.gap(self.move, self.other).size
        return self.claim.event == "wins at once" or (self.claim.event == "counts" and is_most)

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


def case_for(pair: Pair, rank: Rank, level: Sequence[Move]) -> dict[Claim, Reason | None]:
    """What to tell for the better move, in order, each with its measurement if that shows a cause.

    A claim can hardly be why the other move is worse if a move as good does without it, or if a
    move that is as poor has it too.
    """
    advice, worse, is_late, gap = pair.advice, pair.moves[1], pair.is_ending, pair.gap(rank).size
    leads = {m: advice.gap(m, worse, rank).size for m in advice.moves if m not in pair.moves}
    shared = [aims_of(advice, m, worse) for m in leads if m in level or leads[m] > 0.75 * gap > 0]
    futile = [c for m in leads if leads[m] < gap / 3 for c in aims_of(advice, m, worse)]
    claims = [c for c in claims_for(pair) if rank == "win" or c.event != "wins match"]
    if (outcome := outcome_of(pair)) and outcome.idea == "exit":  # only that player's tiles count
        seats = outcome.seats + groups_of(pair.position)[2]
        claims = [c for c in claims if c.event in CERTAIN or c.seats[0] in seats]
    suit = next((claim for claim in claims if claim.event == "wins round"), None)
    found: dict[Claim, Reason | None] = {}
    weights: dict[Claim, tuple[bool, float, float]] = {}
    for claim in claims:
        reason = _suit_tested(pair, claim) if claim == suit else _tested(pair, claim, rank)
        share = min(reason.gain.size / (abs(pair.gap("points").size) or 1), 1) if reason else 0
        is_large = share >= _LEAST_OF_GAP * (_FOR_CUSTOMS if claim.idea.endswith(_SHOWN) else 1)
        found[claim] = reason = reason if is_large or claim.event in _WHOLE else None
        way = 1 if events.is_good(pair.position, claim) else -1
        is_idle = way * pair.shared[0].mean(events.change(pair, claim)) < _LEAST_MATCH_CHANGE
        boost = share / (1 + claim.idea.endswith(" number"))  # one play is thin evidence
        weight = claim.worth * (1 + boost if reason else 0.5 if is_idle else 0.9)
        weight *= 1 if all(any(map(claim.is_like, each)) for each in shared) else 0.4
        weight *= 0.4 if claim.kind != "score" and any(map(claim.is_like, futile)) else 1
        weight *= 1.3 if claim.idea in _PLAIN else 1  # the club's ideas come before clever ones
        if reason:
            for_match = abs(reason.chance - reason.other_chance) * (claim.kind == "match")
            weights[claim] = reason.is_decisive, for_match, weight
        elif claim.promise is None and not (is_late and is_idle):
            weights[claim] = False, 0, weight / (1 + is_late)
    for aim in () if is_late else aims_of(advice, *pair.moves):  # to stand beside a bare fact
        weights.setdefault(aim, (False, 0, min(aim.worth / 2, 0.04)))
    told: list[Claim] = []
    due = "" if pair.position.rules.scores_plays else "partner's lead"
    for claim in sorted(weights, key=weights.__getitem__, reverse=True):
        is_decided, _, first = weights[told[0]] if told else (False, 0, 0.0)
        is_decided = is_decided and events.chance_after(pair, told[0], 0) > 0.5
        least = max(_LEAST_OF_FIRST * first * (claim.idea not in _PLAIN), SLIGHT / 2)
        is_bare = all(each.event == "scores now" or each.worth < 2 * SLIGHT for each in told)
        least = SLIGHT / 4 if is_bare and len(told) < 2 - is_late else least
        is_due = claim.event == "scores now" or claim.idea == due
        is_due |= bool(due and found.get(claim)) and claim.kind in ("partner", "hand")
        counts = any(weights[claim][:2]) or weights[claim][2] >= least
        most = _MOST_TOLD - (is_late or not (claim.idea in _PLAIN or found.get(claim)))
        if is_due or (counts and not is_decided and len(told) < most):
            told += [claim] * (not any(_repeats(claim, each) for each in told))
    return {claim: found.get(claim) for claim in told}


def aims_of(advice: Advice, move: Move, other: Move) -> list[Claim]:
    """What a move plays for, the chief thing first. The other may have a like aim of its own."""
    claims = table_claims(Prospect(advice, move), Prospect(advice, other), as_aims=True)
    aims = (claim for claim in claims if claim.promise is None and claim.idea != "shuts number")
    return sorted(aims, key=lambda c: -c.worth * (1 + (c.idea in _PLAIN or c.kind == "score")))


def _repeats(new: Claim, old: Claim) -> bool:
    """Whether a claim would say again what an earlier one has said, or follows from it."""
    kinds, happenings = {new.kind, old.kind}, {new.event, old.event}
    if "scores now" in happenings or new.idea == "partner's lead":
        return new.idea == old.idea
    if _IMPLIED.get(new.idea, set()) & {old.idea, old.detail, old.kind}:
        return True
    if new.kind == old.kind or happenings == {"wins round"}:
        return new.number in (None, old.number) or new.kind not in ("control", "deny")
    if "hand" in kinds:  # it says why a pass matters, and the other how it comes
        return "race" in kinds or "fits" in (new.idea, old.idea)
    if new.number is not None and new.number == old.number:  # who else holds or lacks it is new
        return not kinds & {"partner", "cover", "force", "feed"}
    is_alike = new.seats == old.seats and happenings <= {"stuck next turn", "goes out"}
    return is_alike or new.idea == "fits" or (new.idea, old.idea) == ("way out", "fits")


def _tested(pair: Pair, claim: Claim, rank: Rank) -> Reason | None:
    """The claim as a reason, if both its event and its gain point its way beyond doubt."""
    chances = events.chance_after(pair, claim, 0), events.chance_after(pair, claim, 1)
    is_unmeasured = claim.idea in ("heavy", "plain") or claim.event == "wins round"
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
    if claim.worth < SLIGHT or gap.size <= 0 or gap.is_close or pair.advice.deals <= FEW_DEALS:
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
        keys = ((offered[:, None] >> np.arange(len(SET))) & 1) * (
            1 + lots.random((count, len(SET)))
        )
        taken = np.where(offered, 1 << keys.argmax(axis=1), tile.mask)
        groups ^= np.where(groups & taken[:, None], taken[:, None] | tile.mask, 0)
        own |= taken
    deals, weights = np.column_stack((groups, own, deals[:, -1])), np.ones(count)
    owners = np.append(sample.owners, np.int64(table.turn))
    return sample._replace(deals=deals, weights=weights, owners=owners, strata=None, lines=None)
