"""What might be said for one move against another, and how much that usually counts.

A claim is made only where its fact holds for the one move and not for the other. Its `worth` is on
a scale where 0.1 is slight, and 0.45 is like scoring a count of five. Whether it matters this time
is for the deals to say.
"""

from collections.abc import Iterable, Iterator
from math import prod

from advisor.analysis import Advice, point_scale
from advisor.analysis.explanation.events import Claim, Kind
from advisor.analysis.explanation.traces import Pair
from advisor.analysis.facts import (
    Facts,
    by_the_count,
    has_the_hand,
    lead_of,
    opened_by,
    suits_shown,
)
from advisor.game import Move, Seat, Tile

_FEW_TILES = 3  # so many are named
_PROBABLY, _MOSTLY = 0.6, 0.7  # chances
_NET = 0.25  # the share of its worth that a claim must keep beside the other move's like claim
_OF_BLOCK = ("partner", "cover", "hand", "force", "control")
_MIRRORED = ("last", "only answer")  # of another number, they are as good for the other move
_BESIDE_SCORES = 0.6  # where plays score, so much for those ideas of the block game
_SHOWN = {"lead": 0.22, "suit": 0.2, "number": 0.075}  # for each tile that the seat should hold


class Prospect(Facts):
    """The facts after a move, with what the analysis makes of the hidden hands."""

    def __init__(self, advice: Advice, move: Move) -> None:
        super().__init__(advice.position, move)
        self.advice, self.scale = advice, point_scale(advice.position.rules)

    def expected(self, seat: Seat, tiles: Iterable[Tile]) -> float:
        """How many of the tiles the seat holds."""
        return sum(self.advice.holdings[tile][seat] for tile in tiles)

    def could_hold(self, seat: Seat, tile: Tile) -> float:
        """The chance by the passes and the counts alone, which can be a certainty."""
        return (self.advice.unread_holdings or self.advice.holdings)[tile][seat]

    def playable_by(self, seat: Seat) -> list[Tile]:
        if seat == self.position.seat:
            return self.fitting(self.hand)
        tiles = super().playable_by(seat)
        return [tile for tile in tiles if self.round.draws_remain or self.could_hold(seat, tile)]

    def is_placed(self, seat: Seat, tile: Tile) -> bool:
        """The seat probably holds it, and all others who might have let a chance for it go by."""
        if self.expected(seat, [tile]) < _PROBABLY:
            return False
        steps = self.position.round.steps
        declined = {step.seat for step in steps if step.move and step.before.moves(tile.mask)}
        return {each for each in self.lacks if self.could_hold(each, tile)} - declined == {seat}

    def only_here(self, seat: Seat, other: Facts) -> list[Tile]:
        """The seat's possible tiles that fit, but not after the other move. Likeliest first."""
        tiles = (tile for tile in self.playable_by(seat) if not other.fitting((tile,)))
        return sorted(tiles, key=lambda tile: -self.expected(seat, [tile]))

    def eased(self, other: Facts) -> int:
        """The highest number whose double only this move plays, or leaves an end for; or -1."""
        opened = (t for t in self.fitting(self.hand) if not other.fitting((t,)))
        return max((t.high for t in (self.move.tile, *opened) if t.is_double), default=-1)

    def stuck(self, seat: Seat) -> float:
        """Roughly, the chance that the seat holds nothing that fits."""
        return prod(1 - self.expected(seat, [tile]) for tile in self.playable_by(seat))

    @property
    def reply_risk(self) -> float:
        """Roughly, what the next seat's best reply scores, in counts of five."""
        risk, seat = 0.0, self.groups[2][0]
        for tile, points in sorted(self.scorers.items(), key=lambda each: each[1]):
            risk += self.expected(seat, [tile]) * (points - risk)
        return risk / self.scale

    def shown(self, seat: Seat, number: int) -> str | None:
        """What suggests that the seat holds the number."""
        position, tiles = self.position, [tile for tile in self.unseen if number in tile]
        if not self.expected(seat, tiles) or (len(tiles) == 1 and seat in self.groups[2]):
            return None
        is_led = number in (lead_of(position, seat, even_forced=True) or ())
        if number in suits_shown(position, (seat,)) or (is_led and seat in self.groups[1]):
            return "lead" if is_led else "suit"
        is_theirs = max(self.held_with(number), 1) < len(tiles)
        return "number" if is_theirs and (is_led or number in opened_by(position, seat)) else None


def table_claims(facts: Prospect, other: Prospect, as_aims: bool = False) -> list[Claim]:
    """Those that need no rollouts, the weightiest first.

    A claim loses the worth of the other move's like claim, of another number or tile. If little is
    left it is dropped, unless `as_aims`: two moves may well have the same kind of aim.
    """

    def offset(claim: Claim, twin: Claim) -> float:
        if claim.idea == twin.idea in _MIRRORED:
            return max(claim.worth, twin.worth) * (claim.number != twin.number)
        if twin.idea in ("follows", "own repeat") and facts.held_with(claim.number or 0) > 1:
            return twin.worth / 3 * (claim.event == twin.event)
        is_alike = claim.idea == twin.idea if claim.kind == "shed" else claim.kind == twin.kind
        is_alike = claim.event == twin.event and (is_alike or claim.event == "wins round")
        return twin.worth * (is_alike and claim.kind != "block")  # the deals tell who wins a block

    found, twins = [], list(_seen(other, facts))
    for claim in _seen(facts, other):
        like = max((offset(claim, twin) for twin in twins), default=0)
        is_aside = claim.kind in _OF_BLOCK and facts.position.rules.scores_plays
        is_own = as_aims and claim.kind != "control" and claim.worth > 0.6 * like
        is_own |= claim.kind == "square" and (facts.repeats or not other.squares)
        is_own |= claim.idea in ("shuts out", "must pass")
        worth = max(claim.worth - like, is_own * claim.worth * (0.3, 0.7)[claim.worth > 0.1])
        if worth > _NET * claim.worth:
            found.append(claim._replace(worth=worth * (_BESIDE_SCORES if is_aside else 1)))
    return sorted(found, key=lambda claim: -claim.worth)


def claims_for(pair: Pair) -> Iterator[Claim]:
    """With those that only the deals can bear out."""
    (facts, other), rules = (Prospect(pair.advice, m) for m in pair.moves), pair.position.rules
    own, partner, opponents = facts.groups
    yield from table_claims(facts, other)
    if not (facts.round.is_over or other.round.is_over):
        yield from _later_scores(facts, other)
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
        yield from _doubles(facts, other)
    elif not (facts.round.is_over or other.round.is_over):
        of_board = _replies, _blocks, _passes, _endings, _control, _suits
        for each in (*of_board, _own_suit, _doubles, _answers, _race, _bonuses):
            yield from each(facts, other)


def _replies(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """The next seat meets the board as it is left. A guard stops a tile from scoring at all."""
    seat, ours, saved = facts.groups[2][0], facts.scorers, other.reply_risk - facts.reply_risk
    risks = {t: p * facts.expected(seat, [t]) for t, p in other.scorers.items() if t not in ours}
    tiles = sorted(risks, key=lambda tile: -risks[tile])[:_FEW_TILES]
    named = tuple(tile for tile in tiles if risks[tile] > risks[tiles[0]] / 5)
    is_plain = sum(ours.values()) < 0.85 * sum(other.scorers.values())  # whoever holds what
    is_plain &= max(ours.values(), default=0) <= max(other.scorers.values(), default=0)
    if named and saved > 0.05 and (is_plain or facts.expected(seat, named[:1]) >= _MOSTLY):
        idea = "denies" if named[1:] else "guards"
        idea = idea if facts.position.rules.scores_plays else "denies bonus"
        worth, detail = saved * (0.33 if is_plain else 0.2), "allows" * bool(ours)
        yield Claim("deny", idea, "scores next turn", (seat,), named, None, worth, detail)


def _blocks(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    own, partner, opponents = facts.groups
    claim = Claim("block", "nears block", "wins block", own + partner, worth=0.38, promise=0.35)
    if facts.count or other.count:
        idea = "closes" if facts.count else "stays open"
        is_fault = by_the_count(other) <= 0  # a block that looks won does not speak against a move
        yield from [claim._replace(idea=idea, event="counts", promise=0)] * is_fault
        return
    if 0 < len(facts.fitting(facts.unseen)) <= _FEW_TILES:
        yield claim._replace(detail="pips" * (facts.position.rules.block_winner == "side"))
    if 0 < len(other.fitting(other.unseen + other.hand)) <= _FEW_TILES:
        yield claim._replace(idea="avoids block", seats=opponents)


def _passes(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """What the others have shown that they lack, and how few tiles fit for the next of them."""
    _, partner, opponents = facts.groups
    for seat in partner + opponents:
        here, there = (other, facts) if seat in partner else (facts, other)  # where it is tighter
        fit, rival_fit = len(here.playable_by(seat)), len(there.playable_by(seat))
        lacked, more = here.open_and_lacked(seat), here.stuck(seat) - there.stuck(seat)
        claim = Claim("force", "lacks", "stuck next turn", (seat,))
        if seat in partner:
            claim = claim._replace(kind="feed", idea="partner lacks")
            is_shut = 0 < fit < min(_FEW_TILES + 1, rival_fit) and more > 0.2
            yield from [claim._replace(idea="partner needs", worth=more / 2, promise=0)] * is_shut
        elif seat == opponents[0] and not fit and rival_fit:
            idea = "shuts out" if (*lacked,) == facts.numbers else "must pass"
            yield claim._replace(idea=idea, worth=0.3 + 0.45 * more)
            continue
        elif seat == opponents[0] and 0 < fit < min(5, rival_fit) and facts.stuck(seat) > 0.25:
            needs = claim._replace(idea="needs", tiles=(*facts.playable_by(seat),), worth=more / 2)
            yield from [needs._replace(promise=0.25)] * (more > 0.1)
        for number in (n for n in lacked if n not in facts.last_numbers):
            across = opponents[:1] if seat in partner else partner
            worth = (0.15 + 0.45 * more) / (1 + any(number in facts.lacks[s] for s in across))
            is_more = len(lacked) > len(there.open_and_lacked(seat)) and more > -0.05
            is_tighter = is_more or (fit < rival_fit and seat in opponents)
            if is_tighter and here.ends_showing(number) > there.ends_showing(number):
                yield claim._replace(number=number, worth=worth)


def _endings(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """A seat's last tile, or a tile that the passes and plays have all but placed."""
    for seat in () if facts.round.draws_remain or other.closes else facts.lacks:
        is_partner, is_last = seat in facts.groups[1], facts.round.sizes[seat] == 1
        tiles, traded = facts.only_here(seat, other), other.only_here(seat, facts)
        tiles, traded = (tiles, traded) if is_partner else (traded, tiles)
        net = facts.expected(seat, tiles) - facts.expected(seat, traded)
        whose = "partner's" if is_partner else "their"
        is_late = seat in facts.groups[2][1:] and 1 in map(facts.round.sizes.get, facts.groups[1])
        if is_last and net > 0.1 and not is_late:  # the partner may go out first
            claim = Claim("race", f"{whose} last", "goes out", (seat,), (*tiles[: _FEW_TILES + 1],))
            yield claim._replace(worth=0.15 + 0.6 * net)
        elif net > 0.3 and facts.is_placed(seat, tiles[0]):
            how = "known" if facts.could_hold(seat, tiles[0]) > 1 - 1e-9 else "tile"
            kind: Kind = "feed" if is_partner else "force"
            claim = Claim(kind, f"{whose} {how}", "stuck next turn", (seat,), (tiles[0],))
            worth = 0.4 * abs(facts.stuck(seat) - other.stuck(seat))
            yield from [claim._replace(worth=worth, promise=0)] * (how == "known" or not is_partner)


def _control(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """The last of a number, and squaring on a scarce one."""
    own, partner, opponents = facts.groups
    for number in facts.last_numbers:
        is_spent = facts.held_with(number) > other.held_with(number) + other.move.tile.is_double
        if facts.ends_showing(number) > other.ends_showing(number) or is_spent:
            claim = Claim("control", "last", "goes out", own, number=number, worth=0.5)
            yield claim
            for seats in (own, opponents):
                yield claim._replace(event="stuck", seats=seats)
                yield claim._replace(event="stuck next turn", seats=seats[:1])
    number, more = facts.numbers[0], facts.stuck(opponents[0]) - other.stuck(opponents[0])
    if facts.squares and partner and (how := facts.shown(partner[0], number)):
        idea = "square on lead" if how == "lead" else "partner's square"
        yield Claim("square", idea, "plays on", partner, (), number, 0.2 + 2 * _SHOWN[how])
    fit, rival_fit = (len(each.playable_by(opponents[0])) for each in (facts, other))
    if facts.squares and 0 < fit < min(6, rival_fit):
        idea, worth = "scarcer square" if other.squares else "squares", 0.13 + 0.5 * max(more, 0)
        claim = Claim("square", idea, "stuck next turn", opponents[:1], (), number, worth)
        yield from (claim, claim._replace(event="stuck"))


def _suits(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """Whose numbers are left open: the partner's and the opponents'. Not among the last tiles."""
    for number in sorted({*facts.numbers} ^ {*other.numbers}) if len(facts.unseen) > 7 else ():
        is_open, unseen = number in facts.numbers, facts.unseen_with(number)
        way = "partner's" if is_open else "covers" if facts.covers == number else "shuts"
        (here, there), seats = (facts, other)[:: 1 if is_open else -1], facts.groups[2 - is_open]
        instead = {*there.numbers} - {*here.numbers}
        is_offset = any(instead & {*opened_by(facts.position, seat)} for seat in seats)
        claim = Claim("partner" if is_open else "cover", "", "plays on", (), (), number)
        for seat in seats:
            held = facts.expected(seat, (t for t in here.only_here(seat, there) if number in t))
            how, claim = facts.shown(seat, number), claim._replace(seats=(seat,))
            is_thin = how == "number" and (held <= min(0.8, 0.55 * unseen) or is_offset)
            is_half = not is_open and {*(lead_of(facts.position, seat) or ())} & {*facts.numbers}
            if how and held and not (is_half and how == "lead"):
                worth = _SHOWN[how] * min(held + 0.3, 1.5) / (1 + is_thin) + 0.1 * (how == "lead")
                yield claim._replace(idea=f"{way} {how}", worth=worth)


def _own_suit(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """The numbers that the move leaves more ends of, or keeps more of."""
    (own, partner, _), opened = facts.groups, other.move.leaves
    both_doubles = facts.move.tile.is_double and other.move.tile.is_double
    backing = [tile for tile in other.hand if opened in tile]
    is_thin = opened not in (None, *facts.numbers, other.move.matches) and not other.squares
    for number in facts.numbers:
        held, unseen = facts.held_with(number), facts.unseen_with(number)
        is_more = facts.ends_showing(number) > other.ends_showing(number)
        is_kept = held > max(other.held_with(number), unseen - 1, 1) and not both_doubles
        is_theirs = number in facts.theirs_open and held < unseen
        has_double = is_more and Tile(number, number) in facts.hand
        is_new = number == facts.move.leaves and (other.fitting(other.hand) or facts.squares)
        if not (held > (has_double or not is_new) and unseen and (is_more or is_kept)) or is_theirs:
            continue  # of a single tile, "fits" or "way out" says more
        repeats = facts.repeats and facts.move.leaves == number
        kind: Kind = "square" if facts.squares else "repeat" if repeats else "suit"
        idea = f"own {kind}" if held > 1 or repeats else "follows"
        idea = "own double" if has_double and other.eased(facts) < 0 else idea
        idea = "own square" if facts.squares else "controls" if held > unseen else idea
        worth = 0.07 * held + 0.4 * (held / (held + unseen)) ** 2 + 0.03 * repeats
        worth += has_double * (0.08 + 0.02 * number) + facts.squares * 0.1 * held
        detail = ("thin" if backing else "bare") * (is_thin and len(backing) < min(held, 2))
        idea = "leads suit" if facts.move.matches is None else idea
        yield Claim(kind, idea, "wins round", own + partner, (), number, worth, detail)


def _doubles(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    (own, _, rivals), tile, kept = facts.groups, facts.move.tile, other.move.tile
    if tile.is_double:
        support, worth = facts.held_with(tile.high), 0.22 + 0.03 * tile.high
        claim = Claim("shed", "sheds double", "left with", own, (tile,), None, worth)
        if tile in other.dead_doubles:
            yield claim._replace(idea="last chance", worth=worth + 0.35)
        elif facts.move.matches is None:
            yield claim._replace(idea="leads double", worth=worth / 2)
        elif kept.is_double and support < other.held_with(kept.high):
            yield claim._replace(idea="harder double", worth=0.2)
        yield from [claim] * (facts.move.matches is not None and not kept.is_double)
    for each in facts.hand:
        if each in other.dead_doubles and each not in facts.dead_doubles:
            yield Claim("dead", "saves double", "left with", own, (each,), each.high, 0.4)
        elif each.is_double and each != kept and each.high in {*facts.numbers} - {*other.numbers}:
            is_lesser = kept.is_double and kept.high > each.high and not facts.fitting((kept,))
            claim = Claim("shed", "way out", "left with", own, (each,), each.high)
            yield from [claim._replace(worth=0.1 + 0.025 * each.high)] * (not is_lesser)
    ours, theirs = facts.eased(other), other.eased(facts)
    if ours > theirs >= 0:
        worth = 0.09 + 0.03 * (ours - theirs) * tile.is_double
        yield Claim("shed", "heavier double", "left with", own, (Tile(ours, ours),), theirs, worth)
    for each in {*facts.dead_doubles} - {*other.dead_doubles, *facts.hand}:
        yield Claim("dead", "kills double", "left with", rivals, (each,), each.high, 0.35, "", 0)


def _answers(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """What the move keeps in hand for later turns."""
    (own, _, opponents), kept, size = facts.groups, other.move.tile, len(facts.hand)
    if (fit := (*facts.fitting(facts.hand),)) and not other.fitting(other.hand):
        yield Claim("control", "fits", "stuck next turn", own, fit, None, 0.1 + 0.3 / size)
    bare = [number for number in other.numbers if not other.held_with(number)]
    if fit and bare and not facts.squares and all(map(facts.held_with, facts.numbers)):
        yield Claim("control", "answers", "stuck", own, (), bare[0], 0.1 + 0.3 / size)
    is_burden = kept.is_double and kept.high > 2 and not facts.move.tile.is_double
    for number in () if is_burden else {*kept} - {*facts.move.tile}:
        held, unseen = facts.held_with(number), facts.unseen_with(number)
        claim = Claim("control", "only answer", "stuck", own, (), number, 0.02 * unseen)
        is_theirs = any(facts.shown(seat, number) for seat in opponents)
        if held == 1 and unseen and number in facts.numbers:
            worth = (claim.worth + 0.08 + 0.08 * is_theirs) / (1 + kept.is_double)
            yield claim._replace(worth=worth)
        elif held <= 2 and unseen > 1 and is_theirs and Tile(number, number) not in facts.hand:
            worth = claim.worth / held + 0.05 + 0.07 * (number in facts.numbers)
            yield claim._replace(idea="stoppers", worth=worth)


def _race(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """What a pass would do to the race, and the pips that a lost one costs."""
    (own, partner, opponents), rules = facts.groups, facts.position.rules
    seat, lighter, tile = has_the_hand(facts.round), other.pips - facts.pips, facts.move.tile
    ours, theirs = len(facts.playable_by(seat)), len(other.playable_by(seat))
    is_at_stake = (has_the_hand(facts.round, seat) in opponents) != (seat in opponents)
    if is_at_stake and not facts.round.draws_remain and ours != theirs:
        idea = "own hand" if seat in own else "partner's hand" if seat in partner else "their hand"
        if (ours < theirs) == (seat in opponents):
            yield Claim("hand", idea, "stuck next turn", (seat,), worth=0.14, promise=0.15)
    if lighter > 2 and not rules.counts_hands and rules.end_bonus != "one point":
        worth = min(lighter, 6) * (0.007 if rules.scores_plays else 0.013)
        values = [facts.advice.find(each.move).simulated for each in (facts, other)]
        here, there = (each.expected if each else 0 for each in values)
        if here - there < 1.5 * lighter and not rules.scores_plays:  # or the pips could not be why
            yield Claim("shed", "heavy", "left with", own, (tile,), worth=worth)
        if (lost := min(each.endings.they_go_out if each else 0 for each in values)) > _MOSTLY:
            yield Claim("shed", "cuts loss", "left with", own, (tile,), None, lost - 0.55 + worth)
    if (fewer := len(other.playable_by(opponents[0])) - len(facts.playable_by(opponents[0]))) > 1:
        yield Claim("force", "tighter", "stuck next turn", opponents[:1], (), None, 0.015 * fewer)
    if facts.covers is not None:
        yield Claim("shed", "plain", "left with", own, (tile,), facts.covers, 0.001)


def _bonuses(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    (own, partner, _), bonuses = facts.groups, facts.position.rules.bonuses
    is_tighter = len(facts.fitting(facts.unseen)) < len(other.fitting(other.unseen))
    if "lead pass" in bonuses and facts.move.matches is None and is_tighter:
        yield Claim("bonus", "lead pass", "pass bonus", partner, worth=0.2, promise=0.1)
    is_ready = facts.fitting(facts.hand) and (is_tighter or not other.fitting(other.hand))
    if "all pass" in bonuses and is_ready:
        yield Claim("bonus", "all pass", "pass bonus", own, worth=0.25, promise=0.22)
    for tile in facts.hand if len(facts.hand) <= _FEW_TILES else ():
        ways = {"blank": not tile.pips, "double": tile.is_double, "both ends": not tile.is_double}
        fits = [len({*tile} & {*each.numbers}) for each in (facts, other)]
        is_better = tile not in other.hand or fits[0] > fits[1]
        if is_better and (way := next((w for w in ways if ways[w] and w in bonuses), None)):
            yield Claim("bonus", way, "goes out with", own, (tile,), worth=0.2, promise=0.1)


def _later_scores(facts: Prospect, other: Prospect) -> Iterator[Claim]:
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
