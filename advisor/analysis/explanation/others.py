"""Claims about the other seats: what a move lets them score or play, and whose suits it leaves."""

from collections.abc import Iterator

from advisor.analysis.explanation.events import Claim, Kind
from advisor.analysis.explanation.prospect import FEW_TILES, Prospect
from advisor.analysis.facts import by_the_count, has_the_hand, lead_of, opened_by

_NEARLY_SURE = 0.8
_SHOWN = {"lead": 0.22, "suit": 0.2, "number": 0.09}  # for each tile that the seat should hold


def replies(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """The next seat meets the board as it is left. A guard stops a tile from scoring at all."""
    seat, saved = facts.groups[2][0], other.reply_risk - facts.reply_risk
    ours, theirs = facts.scorers, other.scorers
    risks = {t: points * facts.expected(seat, [t]) for t, points in theirs.items() if t not in ours}
    tiles = sorted(risks, key=lambda tile: -risks[tile])[:FEW_TILES]
    named = tuple(tile for tile in tiles if risks[tile] > risks[tiles[0]] / 5)
    most, reply = max(ours.values(), default=0), max(map(theirs.__getitem__, named), default=0)
    claim = Claim("deny", "no score", "scores next turn", (seat,), named, None, saved * 0.33)
    share = sum(ours.values()) / max(sum(theirs.values()), 1)
    if saved < 0.05:
        return
    if not facts.position.rules.scores_plays:
        yield from [claim._replace(idea="denies bonus", tiles=named[:1])] * bool(named)
    elif not ours:
        yield claim
    elif most < reply and len(ours) <= len(theirs) and share < 0.7:
        yield claim._replace(idea="denies" if named[1:] else "guards", detail="allows")
    elif named and theirs[named[0]] >= most and facts.expected(seat, named[:1]) >= _NEARLY_SURE:
        yield claim._replace(idea="feared", tiles=named[:1], detail="allows")
    elif len(ours) <= min(FEW_TILES, len(theirs) - 1) and share < 0.7:
        yield claim._replace(idea="fewer scores", tiles=(*theirs,))
    elif most < max(theirs.values()) and facts.move.count < other.move.count - 3 and share < 0.85:
        yield claim._replace(idea="lower count", tiles=(*theirs,))


def blocks(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    own, partner, opponents = facts.groups
    claim = Claim("block", "nears block", "wins block", own + partner, worth=0.38, promise=0.35)
    if facts.count or other.count:
        idea = "closes" if facts.count else "stays open"
        is_fault = by_the_count(other) <= 0 or other.block_lead < 0  # not so a block that is won
        yield from [claim._replace(idea=idea, event="counts", promise=0)] * is_fault
    elif facts.block_lead > max(0.4, other.block_lead + 0.25):
        tiles = (*facts.fitting(facts.unseen),)
        yield from [claim._replace(tiles=tiles)] * (0 < len(tiles) <= FEW_TILES)
    elif tiles := other.closers:
        claim = claim._replace(idea="avoids block", seats=opponents, tiles=tiles, promise=0.25)
        yield from [claim] * (other.block_lead < 0 and not facts.closers)


def passes(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """What the others have shown that they lack."""
    _, partner, opponents = facts.groups
    for seat in partner + opponents:
        here, there = (other, facts) if seat in partner else (facts, other)  # where it is tighter
        lacked, more = here.open_and_lacked(seat), here.stuck(seat) - there.stuck(seat)
        claim = Claim("force", "lacks", "stuck next turn", (seat,), worth=0.17 + 0.45 * more)
        claim = claim._replace(kind="feed", idea="partner lacks") if seat in partner else claim
        if seat == opponents[0] and not facts.playable_by(seat) and other.playable_by(seat):
            idea = "shuts out" if (*lacked,) == facts.numbers else "must pass"
            idea = idea if facts.fitting(facts.unseen) or facts.round.draws_remain else "all out"
            yield claim._replace(idea=idea, worth=0.13 + claim.worth)
        elif more > 0.03 and len(lacked) > len(there.open_and_lacked(seat)):
            moot = facts.lacks[partner[0]] if partner and seat in opponents else ()
            numbers = (n for n in here.only_open(there) if n in lacked and n not in moot)
            yield from (claim._replace(number=n) for n in numbers if facts.unseen_with(n))


def choices(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """How many tiles fit for each seat, which counts for more with whoever has the hand."""
    (own, partner, opponents), first = facts.groups, has_the_hand(facts.round)
    is_at_stake = (has_the_hand(facts.round, first) in opponents) != (first in opponents)
    for seat in own * (not other.sure_numbers) + partner + opponents:
        here, there = (facts, other) if seat in opponents else (other, facts)  # where it is tighter
        lead = len(there.playable_by(seat)) - (fit := len(here.playable_by(seat)))
        more = 0.06 * lead if seat in own else here.stuck(seat) - there.stuck(seat)
        if not fit or lead < 1 + (fit > FEW_TILES) or more <= 0:
            continue
        is_next = seat in own + opponents[:1]  # or else the ends may change first
        worth = (0.01 * lead + more / 3) * (1 if is_next else 0.6)
        claim = Claim("force", "needs", "stuck next turn", (seat,), worth=worth)
        is_few = seat not in own and fit <= FEW_TILES + 1 and more > 0.1 and here.stuck(seat) > 0.2
        is_pressed = is_few and (facts.round.sizes[seat] <= 2 or facts.lacks[seat])
        has_hand = seat == first and is_at_stake and not facts.round.draws_remain
        if has_hand and more > (0.05 if is_next else 0.1):
            idea = ("own" if seat in own else "partner's" if seat in partner else "their") + " hand"
            yield claim._replace(kind="hand", idea=idea, worth=worth + 0.08, promise=0.15)
        if seat in own and (lead > 1 or fit == 1):
            yield claim._replace(kind="control", idea="more fit", event="stuck")
        elif seat in partner and lead > 1 and (is_pressed or (is_few and seat == first)):
            yield claim._replace(kind="feed", idea="partner needs")
        elif seat in opponents and (is_few if is_next else is_pressed):
            yield claim._replace(worth=1.3 * worth) if is_next else claim._replace(promise=0)
        elif seat == opponents[0]:
            ours, theirs = facts.only_open(other), other.only_open(facts)
            counts = [*map(facts.unseen_with, ours + theirs)]
            is_scarce = len(ours) == len(theirs) == 1 and 0 < counts[0] < counts[1]
            claim = claim._replace(idea="scarce" if is_scarce else "tighter")
            yield claim._replace(number=ours[0] if is_scarce else None)


def last_tiles(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """A seat's last tiles, or a tile that the passes have placed."""
    for seat in () if facts.round.draws_remain or other.closes else facts.lacks:
        is_partner, size = seat in facts.groups[1], facts.round.sizes[seat]
        tiles, traded = facts.only_here(seat, other), other.only_here(seat, facts)
        tiles, traded = (tiles, traded) if is_partner else (traded, tiles)
        net = facts.expected(seat, tiles) - facts.expected(seat, traded)
        whose, more = "partner's" if is_partner else "their", facts.stuck(seat) - other.stuck(seat)
        is_after = seat in facts.groups[2][1:] and 1 in map(facts.round.sizes.get, facts.groups[1])
        is_clear = len(tiles) > len(traded) and (size == 1 or not facts.position.rules.scores_plays)
        if size <= 2 and net > 0.1 * size**2 and is_clear and not is_after:
            idea, named = f"{whose} {('last', 'two')[size - 1]}", (*tiles[:FEW_TILES],)
            worth, promise = (0.15 + 0.6 * min(net, 1)) / size, None if size == 1 else 0
            yield Claim("race", idea, "goes out", (seat,), named, None, worth, "", promise)
        elif net > 0.3 and tiles[0] in facts.known_with(seat):
            kind: Kind = "feed" if is_partner else "force"
            claim = Claim(kind, f"{whose} known", "stuck next turn", (seat,), (tiles[0],))
            yield claim._replace(worth=0.1 + 0.4 * abs(more), promise=0)


def squares(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """On the partner's number, or on a scarce one."""
    (_, partner, opponents), number = facts.groups, facts.numbers[0]
    if not facts.squares:
        return
    if partner and (how := facts.shown(partner[0], number)):
        idea = "square on lead" if how == "lead" else "partner's square"
        claim = Claim("square", idea, "plays on", partner, (), number, 0.1 + _SHOWN[how])
        yield from [claim] * (other.numbers[0] not in opened_by(facts.position, partner[0]))
    fit, rival_fit = (len(each.playable_by(opponents[0])) for each in (facts, other))
    more = facts.stuck(opponents[0]) - other.stuck(opponents[0])
    if 0 < fit < min(5, rival_fit) and more > 0.08:
        idea, worth = "scarcer square" if other.squares else "squares", 0.1 + 0.3 * more
        claim = Claim("square", idea, "stuck next turn", opponents[:1], (), number, worth)
        yield from (claim, claim._replace(event="stuck"))


def suits(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """Whose numbers are left open: the partner's, and but for the last tiles, the opponents'."""
    position, (_, partner, opponents) = facts.position, facts.groups
    for number in facts.only_open(other) + other.only_open(facts) * (len(facts.unseen) > 7):
        is_open = number in facts.numbers
        way = "partner's" if is_open else "covers" if facts.covers == number else "shuts"
        (here, there), step = (facts, other) if is_open else (other, facts), 1 if is_open else -1
        seats, rivals = (partner, opponents)[::step]
        is_disputed = any(number in opened_by(position, seat) for seat in rivals)
        is_disputed |= any({*there.only_open(here)} & {*opened_by(position, s)} for s in seats)
        claim = Claim("partner" if is_open else "cover", "", "plays on", (), (), number)
        for seat in seats:
            held = facts.expected(seat, (t for t in here.only_here(seat, there) if number in t))
            how, lead = facts.shown(seat, number), lead_of(position, seat)  # none if it was forced
            worth = _SHOWN.get(how or "", 0) * min(held + 0.3, 1.5) * bool(held)
            if how == "lead":  # a forced or mixed one says little
                worth = (worth + 0.1) * (1 if lead and lead.is_double else 0.4)
                worth *= bool(held) and not {*(lead or ())} & {*there.numbers}
            elif how == "number":
                is_thin = held <= min(0.8, 0.55 * facts.unseen_with(number))
                is_both = way == "covers" and sum(bool(facts.shown(s, number)) for s in seats) > 1
                how, worth = "both" if is_both else how, worth / (1 + is_thin) + 0.12 * is_both
                worth *= not is_disputed
            if worth > 0:
                yield claim._replace(idea=f"{way} {how}", seats=(seat,), worth=worth)


def later_scores(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """Others play first, so the fact is only what a tile scores on the board as it is left."""
    own, partner, opponents = facts.groups
    for seat in own + partner + opponents[1:] if facts.position.rules.scores_plays else ():
        kind: Kind = "score" if seat in own else "feed" if seat in partner else "deny"
        likely = (tile for tile in facts.unseen if facts.is_placed(seat, tile))
        for tile in facts.hand if seat in own else likely:
            plays = (each.round.moves(tile.mask) for each in (facts, other))
            here, there = (max((move.points for move in each), default=0) for each in plays)
            worth = (here - there) * (-0.1 if kind == "deny" else 0.1) / facts.scale
            claim = Claim(kind, f"end to {kind}", "scores next turn", (seat,), (tile,), None, worth)
            yield from [claim._replace(promise=0.35 if seat in own else 0.18)] * (worth > 0)
