"""Each lesson's rule of thumb and when to break it, as code that can be measured."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from advisor.analysis.facts import groups_of
from advisor.game.position import Position
from advisor.study.course.lessons import (
    DEAR,
    LAST_TILES,
    MUCH_MORE,
    NEAR_THE_END,
    NEARLY_CLOSED,
    Option,
)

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

    def split(self, position: Position) -> Split | None:
        """None where the rule has nothing to say, as on a lead, which `LEADS` decides."""
        moves = position.legal_moves() if position.played and self.applies(position) else []
        most = max((move.points for move in moves), default=0) if self.breaks_ties else 0
        options = [Option(position, move) for move in moves if move.points >= most]
        values = [self.measure(option) for option in options]
        others = [each for each, value in zip(options, values, strict=True) if value < max(values)]
        return Split([each for each in options if each not in others], others) if others else None


def _extra_danger(split: Split) -> int:
    chosen, other = (min(each.danger for each in options) for options in split)
    return chosen - other


def _is_dangerous(split: Split) -> bool:
    return _extra_danger(split) >= MUCH_MORE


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
    return other - chosen >= DEAR


def _are_they_close(position: Position) -> bool:
    theirs = position.score[1 - position.rules.side_of(position.seat)]
    return NEAR_THE_END <= theirs < position.rules.target


RULES: Mapping[str, Rule] = {
    "counting": Rule(lambda each: each.move.points, _is_paid_back, breaks_ties=False),
    "scoring": Rule(lambda each: net(each), _has_close_rival, breaks_ties=False),
    "passes": Rule(lambda each: sum(map(len, each.lacked_ends.values())), _is_riskier),
    "control": Rule(lambda each: len(each.own_ends), _is_dangerous),
    "doubles": Rule(lambda each: each.move.tile.is_double, _is_dangerous),
    "partner": Rule(lambda each: len(each.partners_ends), _is_riskier),
    "blocking": Rule(
        lambda each: len(each.fitting(each.unseen)) <= NEARLY_CLOSED, _risks_a_lost_block
    ),
    "last-tiles": Rule(
        lambda each: len(each.fitting(each.hand)),
        _is_riskier,
        applies=lambda position: len(position.hand) <= LAST_TILES,
    ),
    "match": Rule(
        lambda each: -each.danger,
        _is_dear,
        breaks_ties=False,
        applies=_are_they_close,
    ),
}
