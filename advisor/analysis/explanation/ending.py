"""What really differs between two moves near the end, where every deal has been played out."""

from advisor.analysis import groups_of
from advisor.analysis.explanation.events import Claim, change, happens
from advisor.analysis.explanation.traces import Pair

_SELDOM = 0.1  # a share of the deals


def outcome_of(pair: Pair) -> Claim | None:
    """The result that both moves have, or the way of winning by which the better one gains."""
    (own, partner, opponents), mean = groups_of(pair.position), pair.shared[0].mean
    if not pair.is_ending or pair.position.rules.end_bonus == "one point":
        return None
    wins = Claim("race", "either wins", "wins round", own)
    exits = [Claim("race", "either exit", "goes out", (s,)) for s in own + partner + opponents]
    for claim in (*exits, wins, wins._replace(idea="either loses", seats=opponents)):
        if all(happens(claim, each).all() for each in pair.shared):
            return claim
    swing, bonus = change(pair, wins), pair.lead(lambda each: each.bonus)
    if mean(swing) > _SELDOM / 2 and 2 * mean(bonus * swing**2) > pair.gap("points").size:
        ways = [each._replace(idea="exit") for each in exits[: len(own + partner)]]
        ways.append(Claim("block", "by block", "wins block", own))
        way = max(ways, key=lambda claim: mean(change(pair, claim)))
        return way if mean(change(pair, way)) > _SELDOM / 4 else None  # it may reach the target
    is_same = mean(swing**2) < _SELDOM and not pair.position.rules.scores_plays and pips_claim(pair)
    return wins._replace(idea="same winner") if is_same else None


def pips_claim(pair: Pair) -> Claim | None:
    """If the end bonus makes most of the gap: the known tile that costs the losers most."""
    (own, partner, opponents), (move, other) = groups_of(pair.position), pair.moves
    mean, is_won = pair.shared[0].mean, pair.advice.simulated(move).endings.won > 0.85
    idea, seats, way = ("catches", opponents, 1) if is_won else ("saves pips", own + partner, -1)
    unread = pair.advice.unread_holdings or pair.advice.holdings
    placed = (t for t in unread if sum(unread[t].get(seat, 0) for seat in seats) > 0.999)
    claims = {
        t: Claim("shed", idea, "left with", seats, (t,)) for t in (*pair.position.hand, *placed)
    }
    gains = {t: way * t.pips * mean(change(pair, claim)) for t, claim in claims.items()}
    gains[move.tile] += gains[other.tile] * (move.tile != other.tile)  # each keeps the other's
    tile, bonus = max(gains, key=gains.__getitem__), mean(pair.lead(lambda each: each.bonus))
    if tile == move.tile and tile.pips > other.tile.pips:
        claims[tile] = claims[tile]._replace(idea="heavy")
    return claims[tile] if gains[tile] > 0 and 2 * bonus > pair.gap("points").size > 0 else None
