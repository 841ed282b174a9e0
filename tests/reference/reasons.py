"""Checks each thing that a reason, a custom or the count of a block states.

The reader has already checked the gaps that mean the same in every sentence, such as {ends}.
"""

import tests.reference.events  # noqa: F401 (it adds the checks of events)
from tests.reference.game import is_double, other_half, pips
from tests.reference.reader import checks
from tests.reference.scene import count_of, numbers_in, reads_as, tiles_in
from tests.reference.search import clone


def wins_at_once(round_):
    """Whether the play just made has won the match, whatever the other hands hold."""
    settings = round_.settings
    is_one_point = settings["end bonus"] in ("one point", "hand won")
    if round_.ending == "out" and settings["finish"] == "exact" and is_one_point:
        return max(round_.settle().score) == settings["target"]
    return round_.ending == "target"


@checks("ideas", "for the match", "saves the match")
def _(r):
    if r.scene.rollouts:
        is_for = r.key == "for the match"
        seats = [seat for seat in r.scene.round.hands if r.is_ours(seat) == is_for]
        here, there = (
            r.chance(n, lambda e: any(map(e.wins_match, seats))) for n in (r.name, r.worse)
        )
        assert (here > there) == is_for


@checks("ideas", "wins at once")
def _(r):
    assert wins_at_once(r.a.round) and not wins_at_once(r.b.round)


@checks("ideas", "scores now", "scores more", "void")
def _(r):
    assert r.a.points > r.b.points and bool(r.b.points) == (r.key == "scores more")
    assert r.key != "void" or r.b.round.was_void


@checks("ideas", "end to score", "end to feed", "end to deny")
def _(r):
    (tile,), is_ours = r.tiles, r.key != "end to deny"
    assert r.is_ours(r.who) == is_ours and (r.a if is_ours else r.b).worth(tile)
    assert tile in r.a.hand if r.key == "end to score" else r.expected([tile]) > 0.5
    assert is_ours or r.a.worth(tile) < r.b.worth(tile)
    assert r.key != "end to feed" or is_left_to(r, tile)


@checks("ideas", "guards", "denies", "denies bonus", "no score", "feared")
def _(r):
    assert r.who == r.next and {*r.tiles} <= r.scorers(r.b)
    assert not any(map(r.a.worth, r.tiles))
    assert r["reply"] == max(map(r.b.worth, r.tiles))
    assert r.key != "no score" or not r.scorers(r.a)
    assert r.key != "feared" or r.expected(r.tiles) > 0.75


@checks("ideas", "fewer scores")
def _(r):
    assert r.who == r.next and r.scorers(r.a) == {*tiles_in(r.gaps["allowed"])}
    assert len(r.scorers(r.a)) < len(r.scorers(r.b)) == r["other_scores"]
    r.tiles = [*r.scorers(r.b)]


@checks("ideas", "lower count")
def _(r):
    assert r.who == r.next and r["total"] == r.a.round.board.total() < r.b.round.board.total()
    most, reply = (max(map(board.worth, r.scorers(board))) for board in (r.a, r.b))
    assert r["most"] == most < reply == r["reply"]
    r.tiles = [*r.scorers(r.b)]


@checks("ideas", "allows")
def _(r):
    assert r.who == r.next and r.scorers(r.a) == {*tiles_in(r.gaps["allowed"])}
    assert r["most"] == max(map(r.a.worth, r.scorers(r.a))) and r.risk(r.a) < r.risk(r.b)


@checks("ideas", "nears block", "avoids block")
def _(r):
    def blocks_won(name, by_us):
        seats = [seat for seat in r.scene.round.hands if r.is_ours(seat) == by_us]
        return r.chance(name, lambda e: e.end.ending == "block" and any(map(e.wins_round, seats)))

    def closes(tile):
        left = [t for t in r.b.hand + r.b.unseen if t != tile and not is_double(t)]
        boards = (r.b.round.board.with_tile(tile, p) for p in r.b.round.board.places(tile))
        return any(not any(map(board.places, left)) for board in boards)

    is_for = r.key == "nears block"
    assert {*r.tiles} == r.a.fitting(r.a.unseen) if is_for else all(map(closes, r.tiles))
    if r.scene.rollouts:
        name, rival = (r.name, r.worse) if is_for else (r.worse, r.name)
        assert blocks_won(name, is_for) > max(
            blocks_won(rival, is_for), blocks_won(name, not is_for)
        )


@checks("ideas", "lacks", "shuts out")
def _(r):
    assert not r.is_ours(r.who)
    if r.key == "shuts out":
        assert r.lacks(r.a.ends) and r.who == r.next
    else:
        assert r.lacks([r.number]) and r.a.ends.count(r.number) > r.b.ends.count(r.number)


@checks("ideas", "all out")
def _(r):
    assert not r.a.fitting(r.a.unseen) and not r.scene.can_draw


@checks("ideas", "scarce")
def _(r):
    (instead,) = numbers_in(r.gaps["other_out"].split()[-1])
    assert {*r.a.ends} - {*r.b.ends} == {r.number} and {*r.b.ends} - {*r.a.ends} == {instead}
    counts = [count_of(r.gaps[gap].split()[0]) for gap in ("out", "other_out")]
    assert counts == [sum(n in tile for tile in r.a.unseen) for n in (r.number, instead)]
    assert r.who == r.next and counts[0] < counts[1]


@checks("ideas", "must pass")
def _(r):
    assert r.who == r.next and not r.playable(r.a) and not r.a.fitting(r.scene.round.hands[r.who])


@checks("ideas", "partner needs")
def _(r):
    assert r.who != r.own and r.is_ours(r.who) and len(r.playable(r.a)) > len(r.playable(r.b))


@checks("ideas", "needs", "tighter", "scarcer square")
def _(r):
    assert "square" not in r.key or len({*r.a.ends}) == len({*r.b.ends}) == 1
    assert r.who == r.next or (r.key == "needs" and not r.is_ours(r.who))
    assert len(r.playable(r.a)) < len(r.playable(r.b))


def is_left_to(r, tile):
    """Each other seat cannot hold the tile, or has played another when it fitted."""
    declined = {b.turn for b, played, _ in r.scene.history if played and b.board.places(tile)}
    others = r.scene.round.hands.keys() - {r.own, r.who}
    return all(seat in declined or not r.scene.unread[tile][seat] for seat in others)


@checks("ideas", "their last", "partner's last", "their known", "partner's known")
@checks("ideas", "their two", "partner's two")
def _(r):
    is_ours, hand = r.key.startswith("partner"), r.scene.round.hands[r.who]
    here, there = (r.a, r.b) if is_ours else (r.b, r.a)
    assert r.who != r.own and r.is_ours(r.who) == is_ours
    assert r.tiles and {*r.tiles} <= r.playable(here) - r.playable(there)
    assert r.tiles[0] in hand if "known" in r.key else len(hand) == 1 + ("two" in r.key)


@checks("ideas", "partner lacks")
def _(r):
    assert r.is_ours(r.who) and r.lacks([r.number])
    assert r.a.ends.count(r.number) < r.b.ends.count(r.number)


def opened(r, seat):
    """The seat's lead, and all the numbers that it has brought out."""
    lead, numbers = None, []
    for before, tile, place in r.scene.history:
        if tile and before.turn == seat and place is None:
            lead, numbers = (max(tile), min(tile)), [*{*tile}]
        elif tile and before.turn == seat and not is_double(tile):
            matched = place if isinstance(place, int) else before.board.ends()[place].number
            numbers.append(other_half(tile, matched))
    return lead, numbers


def has_shown(r, seat, how, number):
    lead, numbers = opened(r, seat)
    return number in (lead or ()) if how == "lead" else numbers.count(number) > (how == "suit")


SHOWN = ("lead", "suit", "number")


@checks("ideas", *(f"{way} {how}" for way in ("partner's", "covers") for how in SHOWN))
@checks("ideas", "shuts lead", "shuts suit", "shuts number")
def _(r):
    way, how = r.key.split()
    is_open, was_open = r.number in r.a.ends, r.number in r.scene.round.board.showing()
    assert r.who != r.own and r.is_ours(r.who) == is_open == (way == "partner's")
    assert (r.number in r.b.ends) != is_open and (was_open or way != "covers")
    assert r.suit(r.scene.not_passed(r.who, r.a.unseen))
    assert has_shown(r, r.who, how, r.number) and not (was_open and way == "shuts")
    assert how != "lead" or tiles_in(r.gaps["lead"]) == [opened(r, r.who)[0]]


@checks("ideas", "covers both")
def _(r):
    rivals = [seat for seat in r.scene.round.hands if not r.is_ours(seat)]
    assert len(rivals) == 2 and all(has_shown(r, s, "number", r.number) for s in rivals)
    assert r.number in r.scene.round.board.showing() and r.number not in r.a.ends


@checks("ideas", "leads suit", "own suit", "follows", "own repeat", "own square", "squares")
def _(r):
    assert r.number in r.a.ends and (r.key == "squares" or r.suit(r.a.hand))
    assert "square" not in r.key or {*r.a.ends} == {r.number}
    assert r.key != "leads suit" or not r.scene.history
    assert r.key != "own repeat" or (r.number in r.a.tile and r.number in opened(r, r.own)[1])


@checks("ideas", "square on lead", "partner's square")
def _(r):
    how = "lead" if "lead" in r.key else "number"
    assert {*r.a.ends} == {r.number} and r.who != r.own and r.is_ours(r.who)
    assert has_shown(r, r.who, how, r.number)
    assert how != "lead" or tiles_in(r.gaps["lead"]) == [opened(r, r.who)[0]]


@checks("ideas", "both score")
def _(r):
    assert r.a.points == r.b.points


@checks("ideas", "both last", "both open")
def _(r):
    for board in (r.a, r.b):
        assert r.number in board.ends and r.suit(board.hand)
        assert not r.suit(board.unseen) if r.key == "both last" else r.number in board.tile
    assert r.key == "both last" or len(r.suit(r.a.hand)) == len(r.suit(r.b.hand))


@checks("ideas", "sure end")
def _(r):
    covering = [tile for tile in r.suit(r.a.unseen) if not is_double(tile)]
    assert r.suit(r.a.hand) and len(covering) < r.a.ends.count(r.number)


@checks("ideas", "can wait")
def _(r):
    assert r.tiles == [r.b.tile] and r.b.tile in r.a.hand and r.number in r.b.tile


@checks("ideas", "links")
def _(r):
    rest = [tile for tile in r.a.hand if tile != r.b.tile]
    links, loose = ({t for t in rest if {*t} & {*board.tile}} for board in (r.b, r.a))
    assert (
        r.tiles == [r.b.tile] and {*tiles_in(r.gaps["linked"])} == links and len(loose) < len(links)
    )


@checks("ideas", "lets in")
def _(r):
    assert {*r.tiles} == {tile for tile in r.a.fitting(r.a.unseen) if not is_double(tile)}
    opened = {other_half(tile, n) for tile in r.tiles for n in r.a.ends if n in tile}
    assert all(any(number in tile for tile in r.a.hand) for number in opened)


@checks("ideas", "more fit")
def _(r):
    assert len(r.playable(r.a)) > len(r.playable(r.b))


@checks("ideas", "keeps weight")
def _(r):
    assert r.settings["bonus from"] == "all hands" and r.tiles == [r.b.tile]
    assert sum(r.b.tile) > sum(r.a.tile)


@checks("ideas", "own double", "controls")
def _(r):
    held, double = r.suit(r.a.hand), (r.number,) * 2
    assert r.number in r.a.ends
    if r.key == "controls":
        assert len(held) > len(r.suit(r.a.unseen))
    else:
        assert tiles_in(r.gaps["double"]) == [double] and double in held


@checks("ideas", "last")
def _(r):
    assert r.number in r.a.ends and r.suit(r.a.hand) and not r.suit(r.a.unseen)


@checks("ideas", "thin", "bare")
def _(r):
    (r.number,) = numbers_in(r.gaps["opened"])
    assert r.number in r.b.tile and r.number in r.b.ends
    assert r.suit(r.b.hand) == {*tiles_in(r.gaps.get("backing", ""))}


@checks("ideas", "fits")
def _(r):
    assert r.playable(r.a) and not r.playable(r.b)


@checks("ideas", "sheds double", "lone double", "leads double")
def _(r):
    assert not r.scene.history if r.key == "leads double" else r.a.tile == (r.number,) * 2
    assert is_double(r.a.tile) and (r.key != "lone double" or not r.suit(r.a.hand))


@checks("ideas", "heavy", "cuts loss")
def _(r):
    assert sum(r.a.tile) > sum(r.b.tile)

    def is_lost(each):
        return each.end.ending != "block" and not each.wins_round(r.own)

    assert r.key == "heavy" or not r.scene.rollouts or r.chance(r.name, is_lost) > 0.5


@checks("ideas", "heavier double", "heavier room")
def _(r):
    (tile,), (lighter,) = r.tiles or [r.a.tile], tiles_in(r.gaps["double"])
    assert lighter == r.b.tile or lighter in r.b.fitting(r.b.hand)
    assert is_double(tile) and is_double(lighter) and sum(tile) > sum(lighter)
    assert tile == r.a.tile or tile in r.a.fitting(r.a.hand)
    assert lighter in r.a.hand


@checks("ideas", "last chance")
@checks("customs", "last chance")
def _(r):
    assert is_dead(r.b, r.a.tile) and r.tiles in ([], [r.a.tile])


@checks("ideas", "harder double")
def _(r):
    assert is_double(r.a.tile) and is_double(r.b.tile)
    held = [sum(board.tile[0] in tile for tile in board.hand) for board in (r.a, r.b)]
    assert held[0] < held[1]


@checks("ideas", "only answer")
def _(r):
    (r.who,) = (seat for seat in r.scene.round.hands if r.is_ours(seat) and seat != r.own)
    assert len(r.suit(r.a.hand)) == 1 and not r.suit(r.b.hand) and r.lacks([r.number])


@checks("ideas", "way out")
def _(r):
    assert r.tiles[0] in r.a.fitting(r.a.hand) and not r.b.fitting(r.tiles)
    assert r.tiles[0] in r.b.hand and r.number in (None, *r.tiles[0])


def is_dead(board, tile):
    others = [each for each in board.hand + board.unseen if tile[0] in each and each != tile]
    return is_double(tile) and not others and not board.fitting([tile])


@checks("ideas", "saves double", "kills double")
def _(r):
    kills, (tile,) = r.key == "kills double", r.tiles
    assert (is_dead(r.a, tile), is_dead(r.b, tile)) == (kills, not kills)
    assert tile in r.a.unseen if kills else tile in r.a.hand and tile in r.b.hand


def first_out(round_, passing=None):
    """If everybody lays a tile on each turn, but for one pass."""
    sizes, seat = {seat: len(hand) for seat, hand in round_.hands.items()}, round_.turn
    while True:
        sizes[seat], passing = sizes[seat] - (seat != passing), None if seat == passing else passing
        if not sizes[seat]:
            return seat
        seat = round_.seat_after(seat)


@checks("ideas", "own hand", "partner's hand", "their hand")
def _(r):
    assert first_out(r.a.round) == r.who != first_out(r.a.round, r.who) and not r.scene.can_draw
    more = len(r.playable(r.a)) - len(r.playable(r.b))
    assert more and (more > 0) == r.is_ours(r.who) == (r.key != "their hand")


@checks("ideas", "both ends", "double", "blank", "all pass", "lead pass")
def _(r):
    r.bonus = r.key
    assert r["bonus"] == r.settings[f"{r.key} bonus"] > 0 and {*r.tiles} <= {*r.a.hand}
    assert all(is_double(tile) == (r.key != "both ends") for tile in r.tiles)
    assert r.key != "blank" or r.tiles == [(0, 0)]
    if r.key == "lead pass":
        assert len(r.a.fitting(r.a.unseen)) < len(r.b.fitting(r.b.unseen)) and not r.scene.history


# In a custom, `a` is the worse move, which keeps it.
@checks("customs", "scores now", "scores more")
def _(r):
    assert r.name == r.worse and r.a.points > r.b.points
    assert bool(r.b.points) == (r.key == "scores more")


@checks("customs", "partner's lead", "partner's suit", "covers lead", "covers suit")
def _(r):
    way, how = r.key.split()
    is_partners = way == "partner's"
    seats = [s for s in r.scene.round.hands if s != r.own and r.is_ours(s) == is_partners]
    assert any(has_shown(r, seat, how, r.number) for seat in seats)
    assert (r.number in r.b.ends, r.number in r.a.ends) == (not is_partners, is_partners)


@checks("customs", "last")
def _(r):
    assert r.number in r.a.ends and r.suit(r.a.hand) and not r.suit(r.a.unseen)
    assert r.number not in r.b.ends


@checks("customs", "sheds double", "double waits")
def _(r):
    assert r.tiles == [r.a.tile] and is_double(r.a.tile) and r.a.tile in r.b.hand
    assert r.key == "sheds double" or r.b.fitting(r.tiles)


def rollouts(r, *names):
    return [each for name in names for each in r.scene.rollouts(name)] if r.scene.rollouts else []


@checks("ideas", "holds", "whole hand", "last tile")
def _(r):
    for hands in (r.scene.round.hands, *(each.start.hands for each in rollouts(r, r.better))):
        assert {*r.tiles} <= {*hands[r.who]} and (
            r.key == "holds" or len(r.tiles) == len(hands[r.who])
        )


def goes_out(each, seat):
    return each.end.ending == "out" and not each.end.hands[seat]


@checks("ideas", "either exit", "either wins", "either loses")
def _(r):
    seats = [s for s in r.scene.round.hands if r.is_ours(s) == (r.key == "either wins")]
    for name in (r.better, r.worse) if r.scene.rollouts else ():
        if "exit" in r.key:
            assert all(goes_out(each, r.who) for each in rollouts(r, name))
        else:
            assert r.chance(name, lambda each: any(map(each.wins_round, seats))) > 0.975


@checks("ideas", "same winner")
def _(r):
    if r.scene.rollouts:
        here, there = (r.chance(n, lambda e: e.wins_round(r.own)) for n in (r.better, r.worse))
        assert abs(here - there) < 0.15


@checks("ideas", "exit", "by block")
def _(r):
    def happens(each):
        is_won_block = each.end.ending == "block" and each.wins_round(r.own)
        return goes_out(each, r.who) if r.key == "exit" else is_won_block

    assert r.is_ours(r.who)
    for gap, name in (("more", r.name), ("fewer", r.gaps["other"])) if r.scene.rollouts else ():
        assert reads_as(r.gaps[gap], r.chance(name, happens))
    assert not r.scene.rollouts or r.chance(r.name, happens) > r.chance(r.gaps["other"], happens)


@checks("ideas", "saves pips", "catches")
def _(r):
    seats = [s for s in r.scene.round.hands if r.is_ours(s) == (r.key == "saves pips")]
    if r.scene.rollouts:
        here, there = (
            r.chance(name, lambda each: any(r.tiles[0] in each.end.hands[s] for s in seats))
            for name in (r.name, r.gaps["other"])
        )
        assert here > there if r.key == "catches" else here < there


def blocks(r):
    """The closed board played to its end, in the true deal and in each replayed one."""
    end = clone(r.scene.boards[r.closer].round)
    while not end.ending:
        moves = end.moves()
        end.play(moves[0].tile, moves[0].places[0]) if moves else end.draw_or_pass()
    ends = [end, *(each.end for each in (r.scene.rollouts(r.closer) if r.scene.rollouts else ()))]
    return [each for each in ends if each.ending == "block"]


def last_double(r):
    board = r.scene.boards[r.closer]
    return sorted(board.fitting(board.hand + board.unseen))


@checks("ideas", "closes", "stays open")
def _(r):
    r.closer = r.name if r.key == "closes" else r.gaps["other"]
    assert len(last_double(r)) <= 1 and all(map(is_double, last_double(r)))
    for end in blocks(r):
        assert r["own"] == pips(end.hands[r.own])
        assert r["left"] == sum(map(pips, end.hands.values())) + pips(
            {*end.boneyard} - {*last_double(r)}
        )


@checks("counts", "double", "undealt double")
def _(r):
    assert r.key != "double" or not any(last_double(r)[0] in end.boneyard for end in blocks(r))
    assert tiles_in(r.gaps["tile"]) == last_double(r)
    assert not any(last_double(r)[0] in hand for e in blocks(r) for hand in e.hands.values())


@checks("counts", "side", "too heavy", "next hand", "the rest")
def _(r):
    for end in blocks(r):
        held, own, wins = (
            pips(end.hands[r.who]),
            pips(end.hands[r.own]),
            end.settle().winner == r.side,
        )
        if r.key == "the rest":
            assert held == r["others"] and (held == own or wins == (own < held))
        elif r.settings["tie"].startswith("closer") and r.key != "too heavy" and last_double(r):
            is_enough = held <= r["most"] if r.key == "side" else held >= r["least"]
            assert wins or not is_enough  # a tie goes by who lays the double
        else:
            assert wins == (
                held <= r["most"] if r.key == "side" else "least" in r.gaps and held >= r["least"]
            )


@checks("counts", "lighter side", "lightest", "closer unknown")
def _(r):
    rule, has_teams = r.settings["block winner"], r.settings["teams"]
    if r.key == "lightest":
        assert rule == "hand" or (rule == "side" and not has_teams)
    elif r.key == "lighter side":
        assert rule == "side" and all(end.boneyard for end in blocks(r))
    else:
        assert rule == "next hand" and last_double(r)[0] in r.a.unseen


@checks("counts", "expect")
def _(r):
    unseen, size = r.scene.not_passed(r.who, r.a.unseen), len(r.scene.round.hands[r.who])
    assert (r["size"], r["unseen"]) == (size, len(unseen))
    assert abs(r["pips"] - size * pips({*unseen} - {*last_double(r)}) / len(unseen)) <= 0.5


@checks("counts", "read")
def _(r):
    tiles = {*r.a.unseen} - {*last_double(r)}
    assert abs(r["pips"] - sum(pips([tile]) * r.expected([tile]) for tile in tiles)) <= 0.5 + 1e-9


@checks("counts", "chance", "least bad", "not enough")
def _(r):
    r.name = r.closer
    assert r.key == "chance" or r.closer == (r.better if r.key == "least bad" else r.worse)
    r.often(lambda each: each.end.ending == "block" and each.wins_round(r.own))
