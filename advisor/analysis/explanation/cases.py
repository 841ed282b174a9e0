"""Grouping a few deals into cases, by the hidden tiles that decide their results."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from advisor.analysis.explanation.traces import Traces
from advisor.core.game.tiles import SUIT
from advisor.game.rules import Seat
from advisor.game.tiles import Tile

_MOST_CASES = 8  # if so many give each case one result
_ROUGH_CASES = 4  # if they do not
_MOST_CONDITIONS = 3
_ROUNDING = 1e-9


class Condition(NamedTuple):
    """That a seat has a tile, or any tile with a number; or that it has not."""

    seat: Seat
    tile: Tile | None
    number: int | None
    holds: bool = True


class Group(NamedTuple):
    conditions: tuple[Condition, ...]
    deals: np.ndarray  # marks those in which all the conditions hold


def _holds(traces: Traces, condition: Condition) -> np.ndarray:
    tiles = condition.tile.mask if condition.tile else int(SUIT[condition.number])
    return traces.holds(condition.seat, tiles) == condition.holds


def _questions(traces: Traces) -> Iterator[Condition]:
    """Tiles come before numbers, so that of two equal splits the plainer is taken."""
    seats = traces.position.rules.seats_after(traces.position.seat)[:-1]
    yield from (Condition(seat, tile, None) for seat in seats for tile in traces.advice.holdings)
    yield from (Condition(seat, None, number) for seat in seats for number in range(7))


def groups_by(traces: Traces, results: np.ndarray) -> list[Group]:
    """Cases with one result each, if a few do. If not, those that matter most.

    `results` is indexed [deal, column].
    """
    groups = _split(traces, results, traces.weights + 1 / traces.count, _MOST_CASES)
    if any(_is_mixed(group, results) for group in groups):
        groups = _split(traces, results, traces.weights, _ROUGH_CASES)
    return [_plainest(traces, group) for group in groups]


def _is_mixed(group: Group, results: np.ndarray) -> bool:
    return bool(np.ptp(results[group.deals], axis=0).max() > _ROUNDING)


def _split(traces: Traces, results: np.ndarray, weights: np.ndarray, most: int) -> list[Group]:
    """Split the deals again and again, each time by the question that best sorts the results."""
    questions = list(_questions(traces))
    answers = np.array([_holds(traces, question) for question in questions])
    groups = [Group((), np.ones(traces.count, bool))]
    while len(groups) < most:
        splits = [
            (*_best_split(answers, weights * each.deals, results), each)
            for each in groups
            if len(each.conditions) < _MOST_CONDITIONS and _is_mixed(each, results)
        ]
        if not splits:
            break
        explained, index, split = max(splits, key=lambda found: found[0])
        if explained < 0:  # the deals that differ weigh next to nothing
            break
        parts = [
            Group((*split.conditions, asked), split.deals & (answers[index] == asked.holds))
            for asked in (questions[index], questions[index]._replace(holds=False))
        ]
        groups = [part for each in groups for part in (parts if each is split else [each])]
    return groups


def _best_split(answers: np.ndarray, weights: np.ndarray, results: np.ndarray) -> tuple[float, int]:
    """The variance that the best question explains, and its index."""
    total = weights.sum()
    centred = (results - np.einsum("d,dc->c", weights, results) / total) * weights[:, None]
    shares, sums = np.einsum("qd,d->q", answers, weights), np.einsum("qd,dc->qc", answers, centred)
    sizes = shares * (total - shares) / total
    splits = sizes > _ROUNDING
    explained = np.where(splits, (sums**2).sum(axis=1) / np.where(splits, sizes, 1), -1).round(12)
    return float(explained.max()), int(explained.argmax())


def _plainest(traces: Traces, group: Group) -> Group:
    """Without the conditions that the others imply, and with who has a tile for who has not."""

    def is_same(conditions: list[Condition]) -> bool:
        return bool((np.all([_holds(traces, c) for c in conditions], axis=0) == group.deals).all())

    kept = list(group.conditions)
    for held in _questions(traces):
        others = [each for each in kept if each.tile != held.tile]
        if held.tile and others != kept and is_same([*others, held]):
            kept = [*others, held]
    for condition in kept:
        others = [each for each in kept if each != condition]
        kept = others if others and is_same(others) else kept
    return Group(tuple(kept), group.deals)
