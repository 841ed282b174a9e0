"""A reason as one sentence that a player can repeat: the idea, then the fact at the table."""

from advisor.analysis import Advice
from advisor.analysis.explanation.events import Claim, is_good
from advisor.analysis.explanation.prospect import Prospect
from advisor.analysis.explanation.reasons import Reason
from advisor.analysis.facts import lead_of
from advisor.game import Move, Tile
from advisor.messages import say
from advisor.text.grammar import counted, listed
from advisor.views.words import names
from advisor.views.words.names import chance, name_of, said, seat_name, suit_name, suits

_LOSSES = {"wins block": "loses block", "wins match": "loses match"}


def _gaps(advice: Advice, move: Move, other: Move, claim: Claim) -> dict[str, object]:
    """All that a sentence about the claim may name."""
    position, seat = advice.position, claim.seats[0]
    both = Prospect(advice, move), Prospect(advice, other)
    tile = next(iter(claim.tiles), move.tile)
    number = tile.high if claim.number is None else claim.number
    count, (facts, rival) = both[0].count or both[1].count, both
    instead = next(iter(rival.only_open(facts)), number)
    gaps: dict[str, object] = {
        "move": name_of(position, move),
        "other": name_of(position, other),
        "who": seat_name(position, seat),
        "tile": tile,
        "tiles": listed(claim.tiles, "and" if claim.kind in ("deny", "hand") else "or"),
        "linked": listed(claim.tiles[1:]),
        "suit": suit_name(number),
        "one": suits(number, 1),
        "held": suits(number, facts.held_with(number)),
        "last": listed(each for each in facts.hand if number in each),
        "share": names.number_word(facts.held_with(number)),
        "rest": suits(number, facts.held_with(number) + facts.unseen_with(number)),
        "double": Tile(number, number),
        "open": listed(map(suit_name, facts.numbers)),
        "lead": lead_of(position, seat, even_forced=True),
        "own_fitting": listed(facts.fitting(facts.hand), "or"),
        "out": suits(number, facts.unseen_with(number)),
        "other_out": suits(instead, facts.unseen_with(instead)),
        "other_scores": len(rival.scorers),
        "reply": max((rival.scorers.get(each, 0) for each in claim.tiles), default=0),
        "allowed": listed(facts.scorers, "or"),
        "most": max(facts.scorers.values(), default=0),
        "opened": suit_name(other.leaves or 0),
        "backing": listed(each for each in rival.hand if other.leaves in each),
        "total": move.count,
        "left": count and count.left,
        "own": count and count.own,
        "target": position.rules.target,
        "bonus": sum(n for kind, n in position.rules.bonuses.items() if kind == claim.idea),
    }
    for prefix, each in zip(("", "other_"), both, strict=True):
        gaps |= {
            f"{prefix}points": each.move.points,
            f"{prefix}playable": listed(each.playable_by(seat), "or"),
            f"{prefix}size": len(each.playable_by(seat)),
            f"{prefix}shed": each.move.tile.pips,
            f"{prefix}ends": suits(number, each.ends_showing(number)),
        }
    return gaps


def claim_text(advice: Advice, move: Move, other: Move, claim: Claim, /, **more: str) -> str:
    """Its idea, or else the sentence whose id is among `more`."""
    gaps = _gaps(advice, move, other, claim) | more
    idea = "lone double" if claim.idea == "sheds double" and not gaps["last"] else claim.idea
    id = f"reasons.{gaps.pop('id', f'idea.{idea}')}"
    about = claim.seats[0] if claim.event == "goes out" and claim.kind == "race" else None
    return said(id, advice.position, about, **gaps)


def measured_lines(reason: Reason) -> tuple[str, str]:
    """How often the event follows the move after which it is likelier, and then the other."""
    position, claim, moves = reason.advice.position, reason.claim, (reason.move, reason.other)
    event: str = claim.event
    event = event if is_good(position, claim) else _LOSSES.get(event, event)
    if claim.seats[1:] and event in ("stuck", "left with"):
        event = f"opponent {event}"
    elif event == "wins round" and position.rules.counts_hands:
        event = "wins hand"
    first, second = (
        {"move": name_of(position, move), "chance": chance(value)}
        for move, value in zip(moves, (reason.chance, reason.other_chance), strict=True)
    )
    first, second = (first, second) if reason.chance >= reason.other_chance else (second, first)
    gaps = _gaps(reason.advice, *moves, claim) | first
    told = said(f"reasons.event.{event}", position, claim.seats[0], **gaps)
    return told, say("reasons.event.and-other", **second)


def count_lines(facts: Prospect, has_guess: bool = True) -> list[str]:
    """What decides the block after a move that closes the board, under the table's own rule."""
    position, count, (_, partner, opponents) = facts.position, facts.count, facts.groups
    assert count
    rules, sizes, most = position.rules, facts.round.sizes, count.partners_limit
    seat, rule = min(opponents, key=sizes.__getitem__), "lightest"
    if rules.players == 2 and count.is_whole:
        rule = "the rest"
    elif rules.players == 2 or rules.block_winner == "next hand":
        is_unknown = rules.players > 2 and count.double in facts.unseen
        seat, rule = opponents[0], "closer unknown" if is_unknown else "next hand"
    elif partner and rules.block_winner == "side":
        seat, rule = partner[0], "side" if most >= 0 else "too heavy"
        rule = rule if count.is_whole else "lighter side"
    possible = [tile for tile in facts.unseen if not {*tile} & {*facts.lacks[seat]}]
    is_hidden = sizes[seat] < len(possible) and not facts.round.draws_remain
    is_hidden &= rule in ("side", "next hand", "lightest")
    counts = [tile for tile in possible if tile != count.double]
    plain = round(sizes[seat] * sum(tile.pips for tile in counts) / max(len(possible), 1))
    read = round(sum(tile.pips * facts.expected(seat, [tile]) for tile in counts))
    guess, expected = (["read"], read) if abs(read - plain) > 1 else (["expect"] * has_guess, plain)
    pips = {"most": most, "least": count.own + (not count.tie_wins), "pips": expected}
    gaps: dict[str, object] = {name: counted(number, "pip") for name, number in pips.items()}
    gaps |= {"tile": count.double, "who": seat_name(position, seat), "others": count.others}
    gaps |= {"size": sizes[seat], "unseen": len(possible)}
    double = "double" if count.is_whole or count.double in facts.hand else "undealt double"
    keys = [*[double] * bool(count.double), rule, *guess * is_hidden]
    return [said(f"reasons.count.{key}", position, **gaps) for key in keys]
