"""Reads a reason as a player would, and checks each thing that it states.

A sentence that none of the patterns here can read is a failure, so new wording needs a new check.
"""

import re

import tests.reference.events  # noqa: F401 (it adds the patterns for events)
from tests.reference.game import is_double, pips
from tests.reference.reader import FACTS, SENTENCES, Reader, reads, scores_later
from tests.reference.scene import count_of, numbers_in, tiles_in


def check_reason(scene, text):
    text = re.sub("^After", "after", text.removeprefix("On the other hand: ").removesuffix("."))
    reader = Reader(scene, text)
    reader.read(SENTENCES, text)
    return reader.names[0]


def wins_at_once(round_):
    """Whether the play just made has won the match, whatever the other hands hold."""
    settings = round_.settings
    if round_.ending == "out" and (settings["finish"], settings["end bonus"]) == (
        "exact",
        "one point",
    ):
        return max(round_.settle().score) == settings["target"]
    return round_.ending == "target"


@reads(SENTENCES, r"<A> reaches (\d+) and wins the match at once")
def _(r, target):
    assert int(target) == r.scene.round.settings["target"]
    assert wins_at_once(r.a.round)
    assert not wins_at_once(r.b.round)


@reads(SENTENCES, r"<A> scores (\d+) now, where the (\d+) for <B> would pass (\d+) and not count")
def _(r, points, void, target):
    before, count = r.scene.round, r.b.round.board.total()
    assert (r.a.points, r.b.points, before.settings["target"]) == (int(points), 0, int(target))
    assert before.is_void(count, r.own) and before.face_value(count, r.own) == int(void)


@reads(SENTENCES, r"<A> scores (\d+) now, where <B> would score (?:nothing|only (\d+))")
def _(r, points, fewer):
    assert (r.a.points, r.b.points) == (int(points), int(fewer or 0))


LETS, DRAWS = "<B> would let WHO score", "(?:, counting draws)?"


@reads(SENTENCES, rf"<A> risks less: WHO scores (\d+) with TILE SHARE, where {LETS} (.*)")
def _(r, who, points, tile, share, again, rest):
    assert r.seat(who) == r.seat(again) == r.next
    more, other, other_share = re.fullmatch(rf"(\d+) with (\d-\d) (.*?){DRAWS}", rest).groups()
    for move, stated in enumerate([(points, tile, share), (more, other, other_share)]):
        assert (r.a, r.b)[move].worth(*tiles_in(stated[1])) == int(stated[0])
        r.share(stated[2], r.scoring(r.next, tiles_in(stated[1]), points=int(stated[0])), move)


@reads(
    SENTENCES,
    r"<A> (?:gives \w+ no score with TILES|holds WHOSE TILE to (\d+) points?)"
    rf"(, though other tiles score)?; {LETS} (?:(\d+) with it|with one of them) SHARE{DRAWS}",
)
def _(r, denied, held, fewer, though, who, points, share):
    tiles = tiles_in(denied or held)
    assert r.seat(who) == r.next
    assert {r.a.worth(tile) for tile in tiles} == {int(fewer or 0)}
    assert all(r.b.worth(tile) > int(fewer or 0) for tile in tiles)
    assert not points or r.b.worth(*tiles) == int(points)
    assert not though or r.scorers(r.a) - {*tiles}
    r.share(share, r.scoring(r.next, tiles, points=points and int(points)), 1)


@reads(SENTENCES, "<A> saves WHOSE TILE, which scores later SHARE; a saved TILE does (.*)")
def _(r, saved, share, other, other_share):
    assert tiles_in(saved + other) == [r.b.tile, r.a.tile]
    r.share(share, scores_later(r, r.b.tile), 0)
    r.share(other_share, scores_later(r, r.a.tile), 1)


@reads(SENTENCES, r"(.*): with fewer SUIT in hand it would be (?:no|only [\d.]+) better than <B>")
def _(r, fact, suit):
    assert r.read(FACTS, fact) == numbers_in(suit)[0]


@reads(SENTENCES, "after <A>, (.*)")
@reads(SENTENCES, "<A> is safer: (.*)")
def _(r, often):
    r.often(often)


@reads(SENTENCES, "([^:]*): (.*)")
def _(r, fact, often):
    r.number = r.read(FACTS, fact)
    r.often(often)


def in_hand(board, number):
    return sum(number in tile for tile in board.hand)


@reads(FACTS, "<A> is backed by its suit, as WHO holds? COUNT more SUIT")
def _(r, who, count, suit):
    (number,) = numbers_in(suit)
    assert r.seat(who) == r.own and number in r.a.tile
    assert in_hand(r.a, number) == count_of(count)
    return number


@reads(FACTS, "<A> leaves (only one|no|only COUNT) SUIT open")
def _(r, words, count, suit):
    (number,) = numbers_in(suit)
    assert count_of(words.split()[-1]) == r.a.ends.count(number) < r.b.ends.count(number)
    return number


@reads(FACTS, "<A> leaves COUNT SUIT open(?: while WHO holds? COUNT more)?")
def _(r, count, suit, who, more):
    (number,) = numbers_in(suit)
    assert count_of(count) == r.a.ends.count(number) > r.b.ends.count(number)
    assert not who or (r.seat(who), in_hand(r.a, number)) == (r.own, count_of(more))
    return number


@reads(FACTS, "<A> leaves a SUIT open for WHOSE TILE")
def _(r, suit, tile):
    (number,), (r.it,) = numbers_in(suit), tiles_in(tile)
    assert number in r.a.ends and number in r.it and r.it in r.a.hand
    assert not r.b.fitting([r.it])


@reads(FACTS, "<A> sets up WHOSE TILE")
def _(r, tile):
    (r.it,) = tiles_in(tile)
    assert r.it in r.a.fitting(r.a.hand)


@reads(FACTS, r"<A> gets rid of (?:a double while it fits|(\d+) pips)")
def _(r, weight):
    r.it = r.a.tile
    assert sum(r.it) == int(weight) if weight else is_double(r.it)


@reads(FACTS, r"<A> leaves WHO (?:no tile|only TILES|(\d+) tiles, not (\d+),) to score with")
def _(r, who, tiles, count, more):
    ours, theirs = r.scorers(r.a), r.scorers(r.b)
    assert r.seat(who) == r.next and len(ours) < len(theirs)
    if count:
        assert (len(ours), len(theirs)) == (int(count), int(more))
    else:
        assert ours == {*tiles_in(tiles or "")}


@reads(FACTS, "<A> leaves (?:WHOSE TILE|COUNT of WHOSE tiles) playable(?:, not COUNT)?")
def _(r, tile, count, fewer):
    fitting = r.a.fitting(r.a.hand)
    assert fitting == {*tiles_in(tile)} if tile else len(fitting) == count_of(count)
    assert len(r.b.fitting(r.b.hand)) == count_of(fewer or "no")


def lacks(r, who, suits):
    return not any({*tile} & {*suits} for tile in r.scene.round.hands[r.seat(who)])


@reads(FACTS, "<A> leaves more that may fit for WHO, who has no SUITS")
def _(r, who, suits):
    assert lacks(r, who, numbers_in(suits))
    assert len(r.playable(r.a, who)) > len(r.playable(r.b, who))


@reads(FACTS, "<A> leaves SUITS open, which WHO lacks")
def _(r, suits, who):
    assert lacks(r, who, numbers_in(suits)) and {*numbers_in(suits)} <= {*r.a.ends}


@reads(FACTS, r"<A> leaves WHO (\d+) unseen tiles that fit, not (\d+)")
def _(r, who, count, more):
    assert [len(r.playable(board, who)) for board in (r.a, r.b)] == [int(count), int(more)]


@reads(FACTS, "<A> leaves WHO no tile that fits")
def _(r, who):
    assert not r.playable(r.a, who)


ONLY = "(makes every end a (?:\\d|blank)|leaves only [^:]*? open)"
LEFT = "(?:, with (no tile|only [^:]*?) left to play)?"


def check_closing(board, ends, left):
    assert {*numbers_in(ends)} == {*board.ends}
    assert not left or {*tiles_in(left)} == board.fitting(board.unseen + board.hand)


@reads(FACTS, rf"<A> {ONLY}{LEFT}(?:, and WHO has none|, so WHO needs TILES)?")
def _(r, ends, left, lacking, needing, tiles):
    check_closing(r.a, ends, left)
    assert not lacking or lacks(r, lacking, r.a.ends)
    assert not needing or r.playable(r.a, needing) == {*tiles_in(tiles)}


@reads(FACTS, rf"<A> {ONLY}{LEFT}, and WHO keeps? (\d+) pips? at most")
def _(r, ends, left, who, most):
    check_closing(r.a, ends, left)
    assert r.seat(who) == r.own
    assert pips(r.a.hand) == int(most) and not r.scene.can_draw


@reads(FACTS, rf"<A> keeps the board more open than <B>, which {ONLY}{LEFT}")
def _(r, ends, left):
    check_closing(r.b, ends, left)
    assert len(r.a.fitting(r.a.unseen)) > len(r.b.fitting(r.b.unseen))


@reads(FACTS, "after <A> WHO holds? the last (?:COUNT )?SUIT, so nobody else can play on (.*)")
def _(r, who, count, suit, ends):
    (number,) = numbers_in(suit)
    assert r.seat(who) == r.own and in_hand(r.a, number) == count_of(count or "one")
    assert not any(number in tile for tile in r.a.unseen)
    assert ends == {1: "that end"}.get(r.a.ends.count(number), "those ends") and number in r.a.ends


@reads(FACTS, r"after <A> WHO needs? (exactly )?(\d+) points?")
def _(r, who, exactly, points):
    r.side, settings = r.scene.seats(who)[0], r.a.round.settings
    assert settings["finish"] == ("exact" if exactly else "at once")
    assert r.a.round.score[r.a.round.side(r.side)] + int(points) == settings["target"]


@reads(FACTS, r"after <A> WHO ha\w+ (\d+) and must end the round ahead, on (\d+) or more, to .*")
def _(r, who, score, target):
    r.side, settings = r.scene.seats(who)[0], r.a.round.settings
    assert (settings["finish"], settings["target"]) == ("round", int(target))
    assert r.a.round.score[r.a.round.side(r.side)] == int(score)
