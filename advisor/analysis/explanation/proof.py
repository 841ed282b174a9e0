"""The proof of a small ending: its deals in cases, by the hidden tiles that decide them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from advisor.analysis import MEASURES, Advice, Opposition, Prize, Rank, is_sure_of
from advisor.analysis.explanation.lines import Example, example_of
from advisor.analysis.explanation.traces import Traces, best_split
from advisor.analysis.simulation.valuation import Sample, Simulator, solved
from advisor.game import Move, Seat, Tile, json_of, suits_of

_MOST_CASES = 8  # if so many give each case one result
_ROUGH_CASES = 4  # if they do not
_MOST_CONDITIONS = 3
_ROUNDING = 1e-9


class Span(NamedTuple):
    """A result over the deals of a case."""

    mean: float
    least: float
    most: float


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
    tiles = condition.tile.mask if condition.tile else suits_of([condition.number or 0])
    return traces.holds(condition.seat, tiles) == condition.holds


def _questions(traces: Traces) -> Iterator[Condition]:
    """Tiles come before numbers, so that of two equal splits the plainer is taken."""
    seats = traces.position.rules.seats_after(traces.position.seat)[:-1]
    yield from (Condition(seat, tile, None) for seat in seats for tile in traces.advice.holdings)
    yield from (Condition(seat, None, number) for seat in seats for number in range(7))


def _groups_by(traces: Traces, results: np.ndarray) -> list[Group]:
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
            (*best_split(answers, weights * each.deals, results), each)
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


@dataclass(frozen=True)
class CaseResult:
    move: Move
    points: Span  # the score difference to the end of the round
    win: Span  # the chance of winning the match
    _traces: Traces = field(repr=False, compare=False)
    _deal: int = field(repr=False)

    @cached_property
    def line(self) -> Example:
        """The round played out on one deal of the case, the same for each move."""
        return example_of("proof", self._traces, self._deal)

    def to_dict(self) -> dict[str, Any]:
        spans = json_of(self.points, "least most", points=self.points.mean, win=self.win.mean)
        return json_of(self, "move line", **spans)


class Case(NamedTuple):
    conditions: tuple[Condition, ...]  # none if there is only one case
    deals: int
    chance: float
    results: tuple[CaseResult, ...]  # for each move


class Proof(NamedTuple):
    rank: Rank  # the measure that the cases are sorted by, and that best play aims at
    best_play: bool  # on both sides; if not, every seat plays on as champion's skilled player
    differs: bool  # from the moves' values, as those are against other styles of play
    deals: int
    cases: tuple[Case, ...]  # first those that favour the better move, and of them the likeliest
    sure: tuple[Prize | None, ...]  # what each move can win in every deal, whatever others play

    def to_dict(self) -> dict[str, Any]:
        return json_of(self, " ".join(self._fields))


def proof_of(advice: Advice, moves: Sequence[Move], rank: Rank, better: int) -> Proof | None:
    """None unless champion went through every one of a few deals, and chance can have no part."""
    round_ = advice.position.round
    if round_.draws_remain or round_.guessed or not (sample := _skilled_play(advice, moves)):
        return None
    traces = [Traces(advice, move, rank, sample) for move in moves]
    values = [each.values(rank) for each in traces]
    results = np.column_stack([*values, values[0] - values[-1]])
    lead = results[:, -1] * (-1 if better else 1)

    def place(group: Group) -> tuple[float, float]:
        return -np.sign(round(traces[0].mean(lead * group.deals), 9)), -traces[0].mean(group.deals)

    groups = sorted(_groups_by(traces[0], results), key=place)
    cases = [_case(traces, results, *group) for group in groups]
    valued = (advice.simulated(move) for move in moves)
    differs = any(
        abs(each.mean(each.values(rank)) - (value.expected if rank == "points" else value.win))
        >= advice.least_gap(rank)
        for each, value in zip(traces, valued, strict=True)
    )
    sure = tuple(map(_sure_prize, traces))
    return Proof(rank, sample.lines is not None, differs, len(sample.deals), tuple(cases), sure)


def _sure_prize(traces: Traces) -> Prize | None:
    """The most that the move makes sure of, where the traces have each deal."""
    position, deals = traces.position, list(map(tuple, traces["held"].T.tolist()))
    side = position.round.table.turn % position.rules.sides
    in_rollouts: dict[Prize, np.ndarray] = {
        "match": traces["match_winners"] == 1 << side,
        "round": traces["winner"] == side,
    }
    possible = (prize for prize, is_won in in_rollouts.items() if is_won.all())
    return next((p for p in possible if is_sure_of(p, position, traces.move, deals)), None)


def _skilled_play(advice: Advice, moves: Sequence[Move]) -> Sample | None:
    """Each deal once, with no style of any seat's own."""
    sample = advice.sample
    if not sample or not sample.strata:
        return sample if advice.method == "solved" else None
    position = advice.supposed
    if position.styles and advice.deals == 1:  # a weak style may be all that kept it unsolved
        opposition = Opposition(position, sample.level, advice.seed, sample.threads)
        if found := solved(Simulator(opposition, moves)):
            return found.sample
    deals, policy = sample.deals[sample.strata.firsts], sample.policy._replace(styled=0)
    weights = np.bincount(sample.strata.deal, sample.weights)
    return sample._replace(deals=deals, weights=weights, policy=policy, strata=None)


def _case(
    traces: list[Traces], results: np.ndarray, conditions: tuple[Condition, ...], deals: np.ndarray
) -> Case:
    chance = traces[0].mean(deals)
    weights = traces[0].weights[deals] / chance

    def span(values: np.ndarray) -> Span:
        least, most = float(values[deals].min()), float(values[deals].max())
        return Span(min(max(float((weights * values[deals]).sum()), least), most), least, most)

    off = np.abs(results[deals] - (weights[:, None] * results[deals]).sum(axis=0)).sum(axis=1)
    typical = int(np.flatnonzero(deals)[np.lexsort((-weights, off.round(9)))[0]])
    found = []
    for each in traces:
        points, win = (span(each.values(rank)) for rank in MEASURES)
        found.append(CaseResult(each.move, points, win, each, typical))
    return Case(conditions, int(deals.sum()), chance, tuple(found))
