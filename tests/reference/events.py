"""The consequence in a reason: an event, and how often it follows each move."""

from tests.reference.reader import EVENTS, OFTEN, reads, scores_later
from tests.reference.scene import count_of, numbers_in, tiles_in


@reads(OFTEN, "after <B> instead, (.*) SHARE")
def _(r, event, share):
    r.share(share, r.read(EVENTS, event), 1)


@reads(OFTEN, "(.*) SHARE, (but not|against .*%) after <B>")
def _(r, event, here, there):
    measure = r.read(EVENTS, event)
    r.share(here, measure, 0)
    r.share(there, measure, 1)


@reads(EVENTS, "that (?:happens|comes this round)")
def _(r):
    return r.measure(lambda each: each.wins_match(r.side))


@reads(EVENTS, "WHO scores? with (it|TILE) next turn")
def _(r, who, it, tile):
    return r.scoring(r.seat(who), tiles_in(tile) if tile else [r.it], r.number)


@reads(EVENTS, "WHO scores? (?:on a SUIT )?next turn")
def _(r, who, suit):
    seat, number = r.seat(who), suit and numbers_in(suit)[0]
    measure = r.measure(
        lambda e: e.next_turn(seat).points and number in (None, e.next_turn(seat).number)
    )
    if suit or seat != r.next or r.scene.can_draw:
        return measure
    most = [sum(r.held(b, [t for t in b.unseen if b.worth(t)])) for b in (r.a, r.b)]
    return lambda move: min(measure(move), most[move])


@reads(EVENTS, "WHOSE TILE later scores")
def _(r, tile):
    assert r.number in tiles_in(tile)[0]
    return scores_later(r, tiles_in(tile)[0])


@reads(EVENTS, "WHO must (pass|draw) next turn")
def _(r, who, word):
    assert (word == "draw") == r.scene.can_draw
    measure = r.measure(lambda each: each.next_turn(r.seat(who)).stuck)
    if r.seat(who) != r.next:
        return measure
    held = [r.held(board, board.unseen) or [0] for board in (r.a, r.b)]
    return lambda move: min(max(measure(move), 1 - sum(held[move])), 1 - max(held[move]))


@reads(EVENTS, "WHO ha\\w+ to (?:pass|draw) at some point")
def _(r, who):
    return r.measure(lambda e: any(t.stuck and t.seat in r.scene.seats(who) for t in e.turns))


@reads(EVENTS, "WHO (?:is|are) left with it")
def _(r, who):
    return r.measure(lambda each: r.it in each.end.hands[r.seat(who)])


@reads(EVENTS, "WHO(?:, down to COUNT tiles?,)? goe?s? out")
def _(r, who, count):
    assert not count or len(r.a.round.hands[r.seat(who)]) == count_of(count)
    return r.measure(lambda each: each.end.ending == "out" and not each.end.hands[r.seat(who)])


@reads(EVENTS, "(the round blocks and )?WHO wins? (?:it|the round)")
def _(r, blocks, who):
    return r.measure(
        lambda each: (
            any(map(each.wins_round, r.scene.seats(who)))
            and (not blocks or each.end.ending == "block")
        )
    )
