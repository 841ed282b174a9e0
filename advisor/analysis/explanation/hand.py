"""Claims about the mover's own hand: its suits, its doubles, its next plays and its weight."""

from collections.abc import Iterator

from advisor.analysis.explanation.events import Claim, Kind
from advisor.analysis.explanation.prospect import FEW_TILES, Prospect
from advisor.game import Tile

_MOSTLY = 0.7  # a chance


def own_ends(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """An end that nobody can take away, where the other move leaves none."""
    own, _, opponents = facts.groups
    for number in () if other.sure_numbers else facts.sure_numbers:
        idea, worth = ("last", 0.5) if number in facts.last_numbers else ("sure end", 0.35)
        claim = Claim("control", idea, "goes out", own, number=number, worth=worth)
        yield claim
        for seats in (own, opponents):
            yield claim._replace(event="stuck", seats=seats)
            yield claim._replace(event="stuck next turn", seats=seats[:1])
    tile, kept, number = facts.move.tile, other.move.tile, other.move.matches or 0
    is_loose = max(map(other.ends_showing, tile)) == 1 and number not in tile
    if is_loose and facts.ends_showing(number) > 1 and not (kept.is_double or other.sure_numbers):
        yield Claim("control", "can wait", "stuck", own, (kept,), number, 0.16)


def own_suits(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """The numbers that the move leaves open, or keeps more of."""
    (own, partner, _), opened = facts.groups, other.move.leaves
    both_doubles = facts.move.tile.is_double and other.move.tile.is_double
    before = facts.position.round.layout.numbers
    backing = [tile for tile in other.hand if opened in tile]
    is_thin = opened not in (None, *facts.numbers, other.move.matches) and not other.squares
    is_thin &= not other.sure_numbers and facts.held_with(facts.move.leaves or 0) > len(backing)
    for number in facts.numbers:
        held, unseen = facts.held_with(number), facts.unseen_with(number)
        is_more = facts.ends_showing(number) > other.ends_showing(number)
        is_kept = held > other.held_with(number) and not both_doubles
        is_plain = number not in other.numbers or facts.squares or facts.move.matches is None
        is_theirs = number in facts.theirs_open and held < min(unseen, 7 - 5 * facts.squares)
        is_mine = held > unseen and (is_more or is_kept)
        if not held or not unseen or is_theirs or not (is_mine or (is_more and is_plain)):
            continue
        is_new = number == facts.move.leaves
        has_double = is_new and Tile(number, number) in facts.hand and number not in before
        can_follow = is_new and other.fitting(other.hand) and not has_double
        is_matched = facts.squares and other.squares and held <= other.held_with(other.numbers[0])
        if is_matched or (held == 1 and not (can_follow or facts.squares)):
            continue  # of a single tile, "fits" or "way out" says more
        repeats = facts.repeats and facts.move.leaves == number
        kind: Kind = "square" if facts.squares else "repeat" if repeats else "suit"
        idea = f"own {kind}" if held > 1 or repeats else "follows"
        idea = "controls" if held > unseen else idea
        idea = "own double" if has_double and other.eased(facts) < number else idea
        idea = "own square" if facts.squares else idea
        worth = 0.07 * held + 0.4 * (held / (held + unseen)) ** 2 + 0.03 * repeats
        worth += has_double * (0.08 + 0.02 * number) + facts.squares * (0.1 + 0.1 * held)
        detail = ("thin" if backing else "bare") * (is_thin and len(backing) < min(held, 2))
        idea = "leads suit" if facts.move.matches is None else idea
        yield Claim(kind, idea, "wins round", own + partner, (), number, worth, detail)


def doubles(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    (own, _, rivals), tile, kept = facts.groups, facts.move.tile, other.move.tile
    if tile.is_double:
        support, worth = facts.held_with(tile.high), 0.22 + 0.03 * tile.high
        claim = Claim("shed", "sheds double", "left with", own, (tile,), None, worth)
        if tile in other.dead_doubles:
            yield claim._replace(idea="last chance", worth=worth + 0.35)
        elif facts.move.matches is None:
            yield claim._replace(idea="leads double", worth=worth / 2)
        elif not kept.is_double:
            yield claim
        elif support < other.held_with(kept.high):
            yield claim._replace(idea="harder double", worth=0.2)
    for each in facts.hand:
        if each in other.dead_doubles and each not in facts.dead_doubles:
            yield Claim("dead", "saves double", "left with", own, (each,), each.high, 0.4)
        elif each.is_double and each != kept and each.high in facts.only_open(other):
            is_only = other.eased(facts) < 0 or kept.is_double  # or else the heavier one counts
            if is_only and each.high == facts.move.leaves and facts.held_with(each.high) == 1:
                claim = Claim("shed", "way out", "left with", own, (each,), each.high)
                mirror = other.eased(facts) > each.high
                yield claim._replace(worth=0.13 + 0.025 * each.high, mirror=mirror)
    (ours, theirs), rules = (facts.eased(other), other.eased(facts)), facts.position.rules
    if ours > theirs + rules.scores_plays and theirs >= 0 and not rules.counts_hands:
        is_shed, double = tile == Tile(ours, ours), Tile(ours, ours)
        idea = "heavier double" if is_shed else "heavier room"
        worth = 0.12 + 0.03 * (ours - theirs)
        yield Claim("shed", idea, "left with", own, (double,), theirs, worth)
    for each in {*facts.dead_doubles} - {*other.dead_doubles, *facts.hand}:
        yield Claim("dead", "kills double", "left with", rivals, (each,), each.high, 0.35, "", 0)


def answers(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """What the move keeps in hand for later turns."""
    (own, partner, _), kept, size = facts.groups, other.move.tile, len(facts.hand)
    claim, fit = Claim("control", "fits", "stuck", own, worth=0.1 + 0.3 / size), facts.fitting
    rest = [tile for tile in facts.hand if tile != kept]
    links, loose = ([t for t in rest if {*t} & {*each}] for each in (kept, facts.move.tile))
    if len(links) > max(len(loose), 1) and not kept.is_double:
        worth = 0.06 * (len(links) - len(loose))
        yield claim._replace(idea="links", tiles=(kept, *links), worth=worth)
    if fit(facts.hand) and not (other.fitting(other.hand) or other.is_let_in):
        yield claim._replace(event="stuck next turn", tiles=(*fit(facts.hand),))
    if facts.is_let_in and not (other.is_let_in or facts.sure_numbers or other.sure_numbers):
        tiles = (*(tile for tile in fit(facts.unseen) if not tile.is_double),)
        yield claim._replace(idea="lets in", tiles=tiles, worth=0.08 if fit(facts.hand) else 0.28)
    for number in {*kept} & {*facts.numbers, *other.numbers} - {*facts.move.tile}:
        is_theirs = partner and number in facts.lacks[partner[0]] and facts.unseen_with(number) > 1
        if is_theirs and facts.held_with(number) == 1 and not kept.is_double:
            yield claim._replace(idea="only answer", number=number, worth=0.3)


def weight(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    """The pips that a lost round costs."""
    rules, lighter = facts.position.rules, other.pips - facts.pips
    if lighter < 1 or rules.counts_hands or rules.end_bonus == "one point":
        return
    claim = Claim("shed", "heavy", "left with", facts.groups[0], (facts.move.tile,))
    worth = min(lighter, 6) * (0.007 if rules.scores_plays else 0.013)
    values = [facts.advice.find(each.move).simulated for each in (facts, other)]
    here, there = (each.expected if each else 0 for each in values)
    is_costly = rules.bonus_from == "opponents" or here < 0  # or else winners score their own pips
    if (lost := min(each.endings.they_go_out if each else 0 for each in values)) > _MOSTLY:
        is_enough = here - there < 2 * lighter and (lighter > 2 or lost > 0.95)
        if is_enough and min(facts.round.sizes.values()) <= FEW_TILES:
            yield claim._replace(idea="cuts loss", worth=lost - 0.55 + worth)
    elif lighter > 2 and here - there < lighter and not rules.scores_plays and is_costly:
        yield claim._replace(worth=worth)


def bonuses(facts: Prospect, other: Prospect) -> Iterator[Claim]:
    (own, partner, _), paid = facts.groups, facts.position.rules.bonuses
    fit, rival_fit = (len(each.fitting(each.unseen)) for each in (facts, other))
    if "lead pass" in paid and facts.move.matches is None and fit < rival_fit:
        yield Claim("bonus", "lead pass", "pass bonus", partner, worth=0.2, promise=0.1)
    is_ready = facts.fitting(facts.hand) and (fit < rival_fit or not other.fitting(other.hand))
    if "all pass" in paid and is_ready and (not fit or facts.round.table.boneyard_size):
        yield Claim("bonus", "all pass", "pass bonus", own, worth=0.25, promise=0.22)
    for tile in facts.hand if len(facts.hand) <= FEW_TILES else ():
        ways = {"blank": not tile.pips, "double": tile.is_double, "both ends": not tile.is_double}
        fits = [len({*tile} & {*each.numbers}) for each in (facts, other)]
        is_better = tile not in other.hand or fits[0] > fits[1]
        if is_better and (way := next((w for w in ways if ways[w] and w in paid), None)):
            yield Claim("bonus", way, "goes out with", own, (tile,), worth=0.2, promise=0.1)
