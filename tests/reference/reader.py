"""Matching a reason against patterns, each with a check, and measuring what they name."""

import re

from tests.reference.scene import reads_as

SEAT = "(?:Bottom|Left|Top|Right)"
PARTS = {
    "WHO": rf"(your partner|your side|you|the opponents|{SEAT}(?: and {SEAT})?)",
    "WHOSE": rf"(?:your|{SEAT}'s)",
    "TILES": r"(\d-\d(?:(?:, | or | and )\d-\d)*)",
    "TILE": r"(\d-\d)",
    "SUITS": r"((?:\d|blank)s(?:(?:, | or | and )(?:\d|blank)s)*)",
    "SUIT": r"(\d|blank)s?",
    "COUNT": r"(\w+)",
    "SHARE": r"(in [^,;]*? of deals|in \w+ deal(?: tried)?|in all \d+ deals|with best play)",
    "CHANCE": r"((?:under |over )?\d+%)",
}
SENTENCES, FACTS, OFTEN, EVENTS = [], [], [], []


def reads(table, pattern):
    """Add a check. <A> is the move that the sentence is about, and <B> the other."""
    expanded = re.sub("|".join(sorted(PARTS, key=len)[::-1]), lambda m: PARTS[m[0]], pattern)
    return lambda check: table.append((expanded, check)) or check


class Reader:
    def __init__(self, scene, text):
        self.scene, self.own = scene, scene.round.turn
        self.next = scene.round.seat_after(self.own)
        first = re.search("|".join(sorted(scene.boards, key=len)[::-1]), text)[0]
        self.names = first, next(name for name in scene.boards if name != first)
        self.a, self.b = (scene.boards[name] for name in self.names)
        self.it = self.side = None  # what a later "it" or "that" stands for

    def read(self, table, text):
        for pattern, check in table:
            pattern = pattern.replace("<A>", self.names[0]).replace("<B>", self.names[1])
            if found := re.fullmatch(pattern, text):
                return check(self, *found.groups())
        raise AssertionError(f"cannot read {text!r}")

    def seat(self, who):
        (seat,) = self.scene.seats(who)
        return seat

    def chance(self, move, event):
        return sum(each.weight for each in self.scene.rollouts(self.names[move]) if event(each))

    def share(self, words, measure, move):
        """Check how often something happens after the move with this index."""
        if self.scene.rollouts:
            stated = re.search(PARTS["CHANCE"], words)
            stated = stated[0] if stated else "0%" if re.search(r"\bnot?\b", words) else "100%"
            assert reads_as(stated, measure(move)), f"{words}, but it is {measure(move):.3f}"

    def often(self, text):
        self.read(OFTEN, text)

    def measure(self, event):
        return lambda move: self.chance(move, event)

    def scoring(self, seat, tiles, number=None, points=None):
        """A sample may not have a tile played more often than the advice has it held."""

        def scores(each):
            turn = each.next_turn(seat)
            is_named = turn.tile in tiles and number in (None, turn.number)
            return is_named and turn.points > 0 and points in (None, turn.points)

        def measure(move):
            drawn = self.chance(move, lambda e: scores(e) and not {*tiles} & {*e.start.hands[seat]})
            most = 1 if seat == self.own else sum(self.scene.holdings[t][seat] for t in tiles)
            return min(self.chance(move, scores) - drawn, most) + drawn

        return measure

    def held(self, board, tiles):
        return [self.scene.holdings[tile][self.next] for tile in board.fitting(tiles)]

    def scorers(self, board):
        could = self.scene.could_hold(self.next, board.unseen)
        return {t for t in (board.unseen if self.scene.can_draw else could) if board.worth(t)}

    def playable(self, board, who):
        return self.scene.could_hold(self.seat(who), board.fitting(board.unseen))


def scores_later(r, tile):
    return r.measure(lambda e: any(t.tile == tile and t.points for t in e.turns))
