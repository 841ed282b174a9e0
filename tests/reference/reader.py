"""Reading an explanation sentence by sentence, and measuring what it names.

A sentence is matched against the tables of wording, to find its id and what fills its gaps. Each id
has a check of all that its sentence states. A sentence with no id or no check is false.
"""

import re
from collections import defaultdict
from contextlib import suppress
from functools import cache

from tests.reference.scene import count_of, numbers_in, reads_as, tiles_in

CHECKS = defaultdict(dict)  # [table][id]
_MOVE = r"\d-\d(?: on (?:the spinner|the \d-\d(?: spinner)?|the \d|a \d))?"
_TILES = r"\d-\d(?:(?:, | or | and )\d-\d)*"
_GAPS = {
    **dict.fromkeys(("move", "other"), _MOVE),
    **dict.fromkeys(("tile", "lead", "double"), r"\d-\d"),
    **dict.fromkeys(("tiles", "playable", "last", "linked", "own_fitting"), _TILES),
    **dict.fromkeys(("other_playable", "allowed", "backing"), _TILES),
    "open": r"(?:\d|blank)s(?:(?:, | and )(?:\d|blank)s)*",
    **dict.fromkeys(("who", "me"), r"[^\s:,;]+"),
    "better": r"\d-\d.*?",
    "opened": r"(?:\d|blank)s",
    "suit": r"(?:\d|blank)s",
    **dict.fromkeys(("chance", "more", "fewer"), r"(?:under |over )?[\d.]+%"),
}


def checks(table, *ids):
    return lambda check: CHECKS[table].update(dict.fromkeys(ids, check)) or check


@cache
def _pattern(template):
    seen = set()

    def gap(found):
        if (name := found[1]) in seen:
            return f"(?P={name})"
        seen.add(name)
        return f"(?P<{name}>{_GAPS.get(name, '.+?')})"

    return re.compile(re.sub(r"\\\{(\w+)\\\}", gap, re.escape(template)))


class Reader:
    """`a` is the board after the move that a sentence is about, and `b` after its rival."""

    def __init__(self, scene, tables, better, worse):
        self.scene, self.tables, self.own = scene, tables, scene.round.turn
        self.better, self.worse, self.next = better, worse, scene.round.seat_after(self.own)
        self.settings, self.side = scene.round.settings, scene.round.side(self.own)
        self.number, self.tiles, self.bonus = None, [], None  # for a later "that"
        self.measure = self.closer = self.aim = None
        self.equals = {*scene.level}  # and a move that is said to be close behind

    def read(self, text):
        for table, wordings in self.tables.items():
            for key, wording in wordings.items():
                for form, each in enumerate([wording] if isinstance(wording, str) else wording):
                    if found := _pattern(each).fullmatch(text):
                        says_you = not isinstance(wording, str) and form == 0
                        assert not says_you or self.own == "bottom"
                        return self._check(table, key, found.groupdict())
        raise AssertionError("cannot read it")

    def _check(self, table, key, gaps):
        """A level move's aim may be set against any of its equals."""
        name = gaps.get("move", self.worse if table == "customs" else self.better)
        rivals = [self.better if name == self.worse else self.worse]
        if table == "ideas" and (name != self.better or self.equals - {name}):
            rivals += sorted({self.better, *self.equals} - {name})
        if "other" in gaps:
            assert gaps["other"] in rivals
            rivals = [gaps["other"]]
        for rival in rivals[1:]:
            with suppress(AssertionError):
                return self.against(table, key, gaps, name, rival)
        return self.against(table, key, gaps, name, rivals[0])

    def against(self, table, key, gaps, name, rival):
        self.key, self.gaps, self.name = key, gaps, name
        self.a, self.b = self.scene.boards[name], self.scene.boards[rival]
        self.who = self.scene.seat(gaps["who"]) if "who" in gaps else self.own
        assert "me" not in gaps or self.scene.seat(gaps["me"]) == self.own
        if table in ("ideas", "customs"):
            numbered = ("suit", "one", "ends", "other_ends", "held", "rest", "out")
            named = (gaps[gap].split()[-1] for gap in numbered if gap in gaps)
            (self.number,) = {numbers_in(words)[0] for words in named} or {None}
            self.tiles, self.aim = tiles_in(gaps.get("tile") or gaps.get("tiles", "")), (key, gaps)
            self._check_usual_gaps()
        CHECKS[table][key](self)
        return table, key

    def _check_usual_gaps(self):
        a, b, n, hand = self.a, self.b, self.number, self.a.hand
        counts = {
            "ends": a.ends.count(n),
            "other_ends": b.ends.count(n),
            "held": len(self.suit(hand)),
            "share": len(self.suit(hand)),
            "rest": len(self.suit(hand + a.unseen)),
            "size": len(self.playable(a)),
            "other_size": len(self.playable(b)),
            "points": a.points,
            "other_points": b.points,
            "shed": sum(a.tile),
            "other_shed": sum(b.tile),
            "target": self.settings["target"],
        }
        lists = {
            "last": self.suit(hand),
            "other_playable": self.playable(b),
            "own_fitting": a.fitting(hand),
            "playable": self.playable(a),
        }
        for gap, words in self.gaps.items():
            assert gap not in counts or count_of(words.split()[0]) == counts[gap], gap
            assert gap not in lists or {*tiles_in(words)} == lists[gap], gap
            assert gap != "open" or {*numbers_in(words)} == {*a.ends}

    def __getitem__(self, gap):
        """The whole number that a gap begins with."""
        return int(self.gaps[gap].split()[0])

    def suit(self, tiles):
        return {tile for tile in tiles if self.number in tile}

    def is_ours(self, seat):
        return self.scene.round.side(seat) == self.side

    def lacks(self, numbers):
        return not any({*tile} & {*numbers} for tile in self.scene.round.hands[self.who])

    def chance(self, name, event):
        return sum(each.weight for each in self.scene.rollouts(name) if event(each))

    def states(self, measure):
        """Check the sentence's chance, by a function of the move's name."""
        self.measure, stated = measure, self.gaps["chance"]
        if self.scene.rollouts:
            assert reads_as(stated, found := measure(self.name)), f"it is {found:.3f}"

    def often(self, event):
        self.states(lambda name: self.chance(name, event))

    def held(self, board, tiles):
        return [self.scene.holdings[tile][self.next] for tile in board.fitting(tiles)]

    def expected(self, tiles):
        return sum(self.scene.holdings[tile][self.who] for tile in tiles)

    def risk(self, board):
        """The next seat's best score on average, taking each tile's chance by itself."""
        risk, none_yet = 0, 1
        for tile in sorted(self.scorers(board), key=board.worth, reverse=True):
            held = self.scene.holdings[tile][self.next]
            risk, none_yet = risk + none_yet * held * board.worth(tile), none_yet * (1 - held)
        return risk

    def scorers(self, board):
        could = self.scene.could_hold(self.next, board.unseen)
        return {t for t in (board.unseen if self.scene.can_draw else could) if board.worth(t)}

    def playable(self, board):
        if self.who == self.own:
            return board.fitting(board.hand)
        return self.scene.could_hold(self.who, board.fitting(board.unseen))
