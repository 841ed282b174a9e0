"""Each lesson's rule of thumb and when to break it, and the sayings of the table, as code."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from advisor.analysis.facts import Seats, by_the_count, groups_of, lead_of, opened_by
from advisor.game.position import Position
from advisor.study.course.lessons import LIMITS, Option
from advisor.study.habits.behaviours import serves_the_hand, squares_on_strength

ONE_IN = 3  # the next seat holds about one in so many of the unseen tiles


def net(option: Option) -> int:
    """Its points less the likely reply, times ONE_IN."""
    return ONE_IN * option.move.points - option.danger


def is_heavier(option: Option) -> bool:
    """Whether the mover's side would lose a block, if all unseen tiles were equally heavy."""
    (partner,), unseen = groups_of(option.position)[1], sum(tile.pips for tile in option.unseen)
    partners = unseen * option.position.tiles[partner] / len(option.unseen)
    return option.pips + partners > unseen - partners


class Split(NamedTuple):
    """The moves that a rule of thumb chooses, and those that it prefers them to."""

    chosen: list[Option]
    others: list[Option]


class Rule(NamedTuple):
    measure: Callable[[Option], int]  # the rule chooses the moves with the most
    is_exception: Callable[[Split], bool]
    breaks_ties: bool = True  # it chooses only among the moves that score the most
    applies: Callable[[Position], bool] = lambda _: True
    is_for_leads: bool = False  # and for nothing else. In Znif, `LEADS` decides them.

    def split(self, position: Position) -> Split | None:
        """None where the rule has nothing to say."""
        applies = self.is_for_leads != bool(position.played) and self.applies(position)
        moves = position.legal_moves() if applies else []
        most = max((move.points for move in moves), default=0) if self.breaks_ties else 0
        options = [Option(position, move) for move in moves if move.points >= most]
        values = [self.measure(option) for option in options]
        others = [each for each, value in zip(options, values, strict=True) if value < max(values)]
        return Split([each for each in options if each not in others], others) if others else None


def _extra_danger(split: Split) -> int:
    chosen, other = (min(each.danger for each in options) for options in split)
    return chosen - other


def _is_dangerous(split: Split) -> bool:
    return _extra_danger(split) >= LIMITS.much_more


def _is_paid_back(split: Split) -> bool:
    chosen, other = (max(net(each) for each in options) for options in split)
    return chosen <= other


def _is_riskier(split: Split) -> bool:
    return _extra_danger(split) > 0


def _has_close_rival(split: Split) -> bool:
    """One that is less than a point behind, and plays a double or opens the mover's own number."""

    def has_merit(option: Option) -> bool:
        return option.move.tile.is_double or bool(option.own_ends)

    close = (each for each in split.others if net(split.chosen[0]) - net(each) < ONE_IN)
    return any(map(has_merit, close)) and not any(map(has_merit, split.chosen))


def _risks_a_lost_block(split: Split) -> bool:
    return all(is_heavier(each) and not each.fitting(each.hand) for each in split.chosen)


def _is_dear(split: Split) -> bool:
    chosen, other = (max(each.move.points for each in options) for options in split)
    return other - chosen >= LIMITS.dear


def _are_they_close(position: Position) -> bool:
    theirs = position.score[1 - position.rules.side_of(position.seat)]
    return LIMITS.near_the_end <= theirs < position.rules.target


def _is_double(option: Option) -> bool:
    return option.move.tile.is_double


def _heaviest_double(option: Option) -> int:
    return _is_double(option) * (1 + option.move.tile.pips)


def _fitting(option: Option) -> int:
    return len(option.fitting(option.hand))


def _last_numbers(option: Option) -> int:
    return len(option.last_numbers)


def _all_chosen(holds: Callable[[Option], object]) -> Callable[[Split], bool]:
    return lambda split: all(map(holds, split.chosen))


def _rival_has_more(*measures: Callable[[Option], int], by: int = 1) -> Callable[[Split], bool]:
    """Whether a move that the rule passes over leads all of its own, by one of the measures."""
    return lambda split: any(
        max(map(each, split.others)) - max(map(each, split.chosen)) >= by for each in measures
    )


def _leads_open(option: Option, seats: Seats) -> int:
    """The numbers of the lead that are left open, if it was by one of these seats."""
    led = {number for seat in seats for number in lead_of(option.position, seat) or ()}
    return len(led & {*option.numbers})


def _kills(option: Option) -> bool:
    return any(tile.high == option.covers for tile in option.dead_doubles if tile in option.unseen)


def _times_opened(option: Option, seats: Seats) -> int:
    """Of the number that the move covers."""
    return sum(opened_by(option.position, seat)[option.covers] for seat in seats)


def _may_kill_partners(option: Option) -> bool:
    _, partner, opponents = option.groups
    return _times_opened(option, partner) >= _times_opened(option, opponents)


def _kept_behind_square(option: Option) -> int:
    return option.squares * option.held_with(option.move.leaves)


def _is_strong_in(option: Option, number: int) -> bool:
    return option.held_with(number) >= option.unseen_with(number)


def _partner_lacks(option: Option) -> list[int]:
    return option.open_and_lacked(option.groups[1][0])


def _is_close_count(split: Split) -> bool:
    closing = (each for each in split.chosen + split.others if each.count)
    margins = (each.count.partners_limit - each.partners_likely_pips for each in closing)
    return any(abs(margin) <= LIMITS.close_count for margin in margins)


RULES: Mapping[str, Rule] = {
    "counting": Rule(lambda each: each.move.points, _is_paid_back, breaks_ties=False),
    "scoring": Rule(lambda each: net(each), _has_close_rival, breaks_ties=False),
    "passes": Rule(lambda each: sum(map(len, each.lacked_ends.values())), _is_riskier),
    "control": Rule(lambda each: len(each.own_ends), _is_dangerous),
    "doubles": Rule(lambda each: each.move.tile.is_double, _is_dangerous),
    "partner": Rule(lambda each: len(each.partners_ends), _is_riskier),
    "blocking": Rule(
        lambda each: len(each.fitting(each.unseen)) <= LIMITS.nearly_closed, _risks_a_lost_block
    ),
    "last-tiles": Rule(
        lambda each: len(each.fitting(each.hand)),
        _is_riskier,
        applies=lambda position: len(position.hand) <= LIMITS.last_tiles,
    ),
    "match": Rule(
        lambda each: -each.danger,
        _is_dear,
        breaks_ties=False,
        applies=_are_they_close,
    ),
    "lead": Rule(
        lambda each: each.lead_worth, _all_chosen(lambda each: not each.backing), is_for_leads=True
    ),
    "respecting": Rule(lambda each: len(each.partners_open), _rival_has_more(_fitting)),
    "shedding": Rule(_heaviest_double, _all_chosen(lambda each: each.move.tile.high <= 1)),
    "killing": Rule(_kills, _all_chosen(_may_kill_partners)),
    "squaring": Rule(
        lambda each: _kept_behind_square(each) * squares_on_strength(each),
        _rival_has_more(_is_double, _last_numbers),
    ),
    "the-hand": Rule(serves_the_hand, _rival_has_more(_is_double, _last_numbers)),
    "the-count": Rule(by_the_count, _is_close_count),
}

# Of the block game, as players state them, each with a case in which it does worse.
SAYINGS: Mapping[str, Rule] = {
    "highest-double": Rule(
        _heaviest_double, _rival_has_more(lambda each: each.backing, by=2), is_for_leads=True
    ),
    "heaviest-lead": Rule(
        lambda each: each.move.tile.pips,
        _all_chosen(lambda each: not _is_double(each)),
        is_for_leads=True,
    ),
    "partners-lead": Rule(
        lambda each: _leads_open(each, each.groups[1]), _rival_has_more(_fitting)
    ),
    "their-lead": Rule(
        lambda each: -_leads_open(each, each.groups[2]), _rival_has_more(_is_double)
    ),
    "doubles-first": Rule(_is_double, _all_chosen(lambda each: not each.move.tile.pips)),
    "heaviest-first": Rule(lambda each: each.move.tile.pips, _rival_has_more(_last_numbers)),
    "always-kill": Rule(_kills, _all_chosen(lambda each: not _times_opened(each, each.groups[2]))),
    "always-square": Rule(
        _kept_behind_square,
        _all_chosen(lambda each: not _is_strong_in(each, each.move.leaves)),
    ),
    "repeat": Rule(lambda each: each.repeats, _rival_has_more(_last_numbers)),
    "partners-pass": Rule(
        lambda each: -sum(map(each.ends_showing, _partner_lacks(each))),
        _rival_has_more(lambda each: sum(_is_strong_in(each, n) for n in _partner_lacks(each))),
    ),
    "close-when-light": Rule(
        lambda each: bool(each.count) and each.count.own <= LIMITS.light,
        _all_chosen(lambda each: not each.count.looks_won),
    ),
}
