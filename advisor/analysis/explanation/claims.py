"""What might be said for one move against another, and how large each fact is.

A claim is made only where its fact holds for the one move and not for the other, though that may
have a like one of another number or tile. Its `worth` is on a scale where 0.1 is slight, and 0.45
is like scoring a count of five.
"""

from collections.abc import Iterator

from advisor.analysis.explanation import hand, others
from advisor.analysis.explanation.events import Claim
from advisor.analysis.explanation.prospect import Prospect
from advisor.analysis.explanation.traces import Pair

_OF_BOARD = (others.replies, others.blocks, others.passes, others.choices, others.last_tiles)
_OF_SUITS = (hand.own_ends, others.squares, others.suits, hand.own_suits)
_OF_HAND = (hand.doubles, hand.answers, hand.weight, hand.bonuses)

_OWN_NUMBERS = {"way out": "own double", "follows": "way out"}  # each is mirrored by the next too


def table_claims(facts: Prospect, other: Prospect) -> list[Claim]:
    """Those that need no rollouts."""

    def mirrors(twin: Claim, claim: Claim) -> bool:
        is_alike = twin.idea in (claim.idea, _OWN_NUMBERS.get(claim.idea))
        is_alike |= claim.event == twin.event == "wins round" or claim.kind == twin.kind == "cover"
        return is_alike and (twin.seats[0] == claim.seats[0] or claim.kind == "cover")

    found, twins = [], list(_seen(other, facts))
    for claim in _seen(facts, other):
        like = max((twin.worth for twin in twins if mirrors(twin, claim)), default=0)
        found.append(claim._replace(mirror=min(claim.mirror + like / claim.worth, 1)))
    return found


def claims_for(pair: Pair) -> Iterator[Claim]:
    """With those that only the deals can bear out."""
    (facts, other), rules = (Prospect(pair.advice, m) for m in pair.moves), pair.position.rules
    own, partner, opponents = facts.groups
    yield from table_claims(facts, other)
    if not (facts.round.is_over or other.round.is_over):
        yield from others.later_scores(facts, other)
        for seats, idea in ((own + partner, "for the match"), (opponents, "saves the match")):
            yield from [Claim("match", idea, "wins match", seats, promise=0)] * bool(rules.target)


def _seen(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    own, move = facts.groups[0], facts.move
    if facts.reaches_target and not other.reaches_target:
        yield Claim("match", "wins at once", "wins at once", own, worth=1)
    if move.points > other.move.points:
        is_void = facts.position.round.void_points(other.move)
        idea = "void" if is_void else "scores more" if other.move.points else "scores now"
        worth = 0.45 * (move.points - other.move.points) / facts.scale
        yield Claim("score", idea, "scores now", own, (move.tile,), worth=worth)
    if facts.count and other.count:
        yield from hand.doubles(facts, other)
    elif not (facts.round.is_over or other.round.is_over):
        for claims in _OF_BOARD + _OF_SUITS + _OF_HAND:
            yield from claims(facts, other)
