"""What was measured for a reason: an event, and how often it follows a move."""

from tests.reference.reader import checks
from tests.reference.scene import numbers_in, tiles_in


@checks("events", "and other")
def _(r):
    r.states(r.measure)


@checks("events", "scores next turn")
def _(r):
    """A sample may not have a tile played more often than the advice has it held."""
    who, tiles, number = r.who, r.tiles, r.number

    def measure(name):
        def scores(each):
            turn = each.next_turn(who)
            return turn.tile in tiles and number in (None, turn.number) and turn.points > 0

        if who == r.own:
            return r.chance(name, scores)
        drawn = r.chance(name, lambda e: scores(e) and not {*tiles} & {*e.start.hands[who]})
        most = sum(r.scene.holdings[tile][who] for tile in tiles)
        return min(r.chance(name, scores) - drawn, most) + drawn

    r.states(measure)


@checks("events", "plays on")
def _(r):
    who, (number,) = r.who, numbers_in(r.gaps["one"])
    r.often(lambda each: each.next_turn(who).number == number)


@checks("events", "stuck next turn")
def _(r):
    who = r.who

    def measure(name):
        board, found = r.scene.boards[name], r.chance(name, lambda e: e.next_turn(who).stuck)
        held = r.held(board, board.unseen) or [0]
        return found if who != r.next else min(max(found, 1 - sum(held)), 1 - max(held))

    r.states(measure)


def _seats(r):
    return [s for s in r.scene.round.hands if not r.is_ours(s)] if "opponent" in r.key else [r.who]


@checks("events", "stuck", "opponent stuck")
def _(r):
    seats = _seats(r)
    r.often(lambda each: any(turn.stuck and turn.seat in seats for turn in each.turns))


@checks("events", "left with", "opponent left with")
def _(r):
    seats, (tile,) = _seats(r), tiles_in(r.gaps["tile"])
    r.often(lambda each: any(tile in each.end.hands[seat] for seat in seats))


@checks("events", "goes out")
def _(r):
    who = r.who
    r.often(lambda each: each.end.ending == "out" and not each.end.hands[who])


@checks("events", "goes out with")
def _(r):
    own, (tile,) = r.own, tiles_in(r.gaps["tile"])

    def happens(each):
        is_out = each.end.ending == "out" and not each.end.hands[own]
        return is_out and any(turn.tile == tile and turn.points for turn in each.turns)

    r.often(happens)


@checks("events", "pass bonus")
def _(r):
    bonus, seat = r.bonus, r.scene.round.seat_after(r.next) if r.bonus == "lead pass" else r.own
    r.often(lambda each: each.next_turn(seat).points and bonus in each.next_turn(seat).bonuses)


@checks("events", "wins block", "loses block", "wins round", "wins hand")
@checks("events", "wins match", "loses match")
def _(r):
    verb, what = r.key.split()
    seats = [seat for seat in r.scene.round.hands if r.is_ours(seat) == (verb == "wins")]

    def happens(each):
        wins = each.wins_match if what == "match" else each.wins_round
        return any(map(wins, seats)) and (what != "block" or each.end.ending == "block")

    r.often(happens)
