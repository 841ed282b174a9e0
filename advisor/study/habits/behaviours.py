"""What a player may be in the habit of doing, and which moves of a choice do it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from advisor.analysis import FAMILIES, Facts
from advisor.analysis.facts import by_the_count, has_the_hand, opened_by, suits_shown
from advisor.game import Move, Position, Seat

_LONG_SUIT = 2  # tiles still in hand after the move
_LAST_TILES = 3
_BY_CAUSE = ""  # in place of a lesson, where that depends on what the better moves did
# By the cause of a mistake: in Znif's course, and in the block game's.
_LESSONS: Mapping[str, tuple[str, str]] = {
    **dict.fromkeys(("tempted", "deny"), ("scoring", "the-hand")),
    **dict.fromkeys(("suit", "control", "repeat", "square"), ("control", "squaring")),
    **dict.fromkeys(("feed", "partner", "cover"), ("partner", "respecting")),
    **dict.fromkeys(("race", "hand"), ("last-tiles", "the-hand")),
    "score": ("counting", "the-hand"),
    "force": ("passes", "the-hand"),
    "shed": ("doubles", "shedding"),
    "dead": ("doubles", "killing"),
    "block": ("blocking", "the-count"),
    "match": ("match", "the-count"),
}


class Definition(NamedTuple):
    """The moves with the highest `measure` follow it. Where all are equal, it does not apply."""

    measure: Callable[[Facts], int]
    # For games in which plays score, and for block games. With None it is not looked for there.
    lessons: tuple[str | None, str | None]
    # A player who pays no attention to the matter has it too, so all but the lowest follow it.
    is_oversight: bool = False


def serves_the_hand(facts: Facts) -> int:
    """The more, the more it helps whoever would go out first, or hinders them if an opponent."""
    (own, partner, _), seat = facts.groups, has_the_hand(facts.round)
    if seat in partner:
        opened = opened_by(facts.position, seat).keys() - {*facts.lacks[seat]}
        return len(opened & {*facts.numbers})
    return len(facts.fitting(facts.hand)) if seat in own else -len(facts.playable_by(seat))


def _allows_score(facts: Facts) -> bool:
    lacked = facts.round.table.lacks[facts.round.table.turn]
    return any(points and not tile.mask & lacked for tile, points in facts.replies.items())


def _opens_lacked(facts: Facts, seats: Iterable[Seat]) -> int:
    """How many more ends than before show a number that these seats are known to lack."""
    lacked = [number for seat in seats for number in facts.lacks[seat]]
    return (facts.move.leaves in lacked) - (facts.move.matches in lacked)


def _covers_partners_number(facts: Facts) -> bool:
    """That is the number which the partner's latest tile left open. A lead must be a double."""
    partner, move = facts.groups[1], facts.move
    for play in reversed(facts.position.plays):
        if play.seat in partner and (last := play.move):
            number = last.tile.high if last.tile.is_double else last.leaves
            return number is not None and move.matches == number and not move.tile.is_double
    return False


def _neglects_long_suit(facts: Facts) -> bool:
    numbers = facts.move.tile if facts.move.leaves is None else (facts.move.leaves,)
    return all(facts.held_with(number) < _LONG_SUIT for number in numbers)


def _closes_board(facts: Facts) -> bool:
    return facts.move.matches is not None and len(facts.numbers) == 1


def _strands_last_tiles(facts: Facts) -> bool:
    return len(facts.hand) < _LAST_TILES and not facts.fitting(facts.hand)


def _leads_without_backing(facts: Facts) -> bool:
    tile = facts.move.tile
    return facts.move.matches is None and not (tile.is_double and facts.held_with(tile.high))


def _covers_partners_suit(facts: Facts) -> bool:
    shown = suits_shown(facts.position, facts.groups[1])
    return facts.covers in shown and facts.covers not in facts.numbers


def squares_on_strength(facts: Facts) -> bool:
    """On a number of which the mover keeps some, and at least as many as are unseen."""
    number = facts.numbers[0]
    return facts.squares and facts.held_with(number) >= max(facts.unseen_with(number), 1)


def _ignores_the_hand(facts: Facts) -> int:
    return 0 if facts.move.matches is None or facts.round.draws_remain else -serves_the_hand(facts)


_Oversight = partial(Definition, is_oversight=True)
_EITHER, _DOUBLES = (_BY_CAUSE, _BY_CAUSE), ("doubles", "shedding")
BEHAVIOURS: Mapping[str, Definition] = {
    "takes any score": Definition(lambda each: each.move.points, ("scoring", None)),
    "misses scores": _Oversight(lambda each: not each.move.points, ("counting", None)),
    "allows scores": _Oversight(_allows_score, ("scoring", None)),
    "plays the heaviest": Definition(lambda each: each.move.tile.pips, _EITHER),
    "plays the lightest": Definition(lambda each: -each.move.tile.pips, _EITHER),
    "plays doubles first": Definition(lambda each: each.move.tile.is_double, _DOUBLES),
    "keeps doubles": Definition(lambda each: not each.move.tile.is_double, _DOUBLES),
    "ignores passes": _Oversight(
        lambda each: -_opens_lacked(each, each.groups[2][:1]), ("passes", "the-hand")
    ),
    "ignores partner's passes": _Oversight(
        lambda each: _opens_lacked(each, each.groups[1]), ("partner", "the-hand")
    ),
    "covers partner's number": _Oversight(_covers_partners_number, ("partner", None)),
    "neglects long suits": _Oversight(_neglects_long_suit, ("control", "squaring")),
    "closes the board": Definition(_closes_board, ("blocking", None)),
    "strands the last tiles": _Oversight(_strands_last_tiles, ("last-tiles", "the-hand")),
    "leads without backing": _Oversight(_leads_without_backing, (None, "lead")),
    "covers partner's suit": _Oversight(_covers_partners_suit, (None, "respecting")),
    "leaves their suit": _Oversight(lambda each: len(each.theirs_open), (None, "respecting")),
    "kills any double": Definition(lambda each: len(each.dead_doubles), (None, "killing")),
    "always squares": Definition(lambda each: each.squares, (None, "squaring")),
    "misses squares": _Oversight(lambda each: not squares_on_strength(each), (None, "squaring")),
    "ignores the hand": _Oversight(_ignores_the_hand, (None, "the-hand")),
    "ignores the count": _Oversight(lambda each: -by_the_count(each), (None, "the-count")),
}


def moves_following(behaviour: str, position: Position) -> list[Move]:
    """Empty unless some legal move follows the behaviour and some other does not."""
    measure, lessons, is_oversight = BEHAVIOURS[behaviour]
    moves = () if lessons[not position.rules.scores_plays] is None else position.legal_moves()
    measures = {move: measure(Facts(position, move)) for move in moves}
    levels = sorted({*measures.values()})[1:]
    following = levels if is_oversight else levels[-1:]
    return [move for move, value in measures.items() if value in following]


def lesson_for(behaviour: str, causes: Iterable[str], family: str) -> str:
    """In the family's course: its own, or else the one on what the better moves most often did."""
    course = not FAMILIES[family].scores_plays
    lessons = Counter(_LESSONS[cause][course] for cause in causes if cause in _LESSONS)
    usual = max(lessons, key=lessons.__getitem__, default=_LESSONS["control"][course])
    return BEHAVIOURS[behaviour].lessons[course] or usual
