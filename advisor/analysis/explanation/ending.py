"""What really differs between two moves near the end: who goes out, a block, or the pips."""

from advisor.analysis import groups_of
from advisor.analysis.explanation.events import Claim, change, happens
from advisor.analysis.explanation.traces import Pair

PLANS = ("exit", "by block")  # outcomes that the better move brings about
_SELDOM = 0.1  # a share of the deals


def outcome_of(pair: Pair) -> Claim | None:
    """The result that both moves have, or the way of winning by which the better one gains."""
    (own, partner, opponents), mean = groups_of(pair.position), pair.shared[0].mean
    if not pair.is_late or pair.position.rules.end_bonus == "one point":
        return None
    wins = Claim("race", "either wins", "wins round", own)
    exits = [Claim("race", "either exit", "goes out", (s,)) for s in own + partner + opponents]
    losses = wins._replace(idea="either loses", seats=opponents)
    for claim in (*exits * pair.is_ending, wins, losses):
        least = 1 - (1e-9 if claim in exits else _SELDOM / 5)
        if all(each.mean(happens(claim, each)) > least for each in pair.own):
            return claim
    swing, bonus = change(pair, wins), pair.lead(lambda each: each.bonus)
    gap, scored = pair.gap("points").size, pair.moves[0].points - pair.moves[1].points
    if mean(swing) > _SELDOM / 2 and 2 * mean(bonus * swing**2) > gap > 3 * scored:
        ways = [each._replace(idea="exit") for each in exits[: len(own + partner)]]
        ways.append(Claim("block", "by block", "wins block", own))
        way = max(ways, key=lambda claim: mean(change(pair, claim)))
        is_likely = way.idea == "exit" or mean(happens(way, pair.shared[0])) > 3 * _SELDOM
        return way if mean(change(pair, way)) > _SELDOM and is_likely else None
    is_same = mean(swing**2) < _SELDOM and not pair.position.rules.scores_plays and pips_claim(pair)
    return wins._replace(idea="same winner") if is_same else None


def pips_claim(pair: Pair) -> Claim | None:
    """If the end bonus makes most of the gap: the known tile that costs the losers most."""
    (own, partner, opponents), (move, other) = groups_of(pair.position), pair.moves
    mean, is_won = pair.shared[0].mean, pair.advice.simulated(move).endings.won > 0.85
    idea, seats, way = ("catches", opponents, 1) if is_won else ("saves pips", own + partner, -1)
    unread = pair.advice.unread_holdings or pair.advice.holdings
    placed = (t for t in unread if is_won or sum(unread[t].get(s, 0) for s in seats) > 0.999)
    tiles = (*pair.position.hand, *placed)
    claims = {tile: Claim("shed", idea, "left with", seats, (tile,)) for tile in tiles}
    gains = {t: way * t.pips * mean(change(pair, claim)) for t, claim in claims.items()}
    gains[move.tile] += gains[other.tile] * (move.tile != other.tile)  # each keeps the other's
    tile, bonus = max(gains, key=gains.__getitem__), mean(pair.lead(lambda each: each.bonus))
    rules, gap = pair.position.rules, pair.gap("points").size
    heavier = move.tile.pips - other.tile.pips
    if rules.counts_hands or not 2 * bonus > gap > 0:
        return None
    if is_won and rules.bonus_from == "all hands" and bonus <= -heavier:
        return Claim("shed", "keeps weight", "left with", own, (other.tile,))
    idea = "heavy" if tile == move.tile and 2 * heavier > gap else idea
    return claims[tile]._replace(idea=idea) if 2.5 * gains[tile] > bonus else None
