"""The proof of a small ending: its cases, each move's result in each, and the line to it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from advisor.analysis.advice import Advice
from advisor.analysis.explanation.cases import Condition, Group, groups_by
from advisor.analysis.explanation.certainty import Prize, sure_prize
from advisor.analysis.explanation.examples import Example, example_of
from advisor.analysis.explanation.traces import Traces
from advisor.analysis.ranked_move import as_json
from advisor.analysis.simulation.deals import Sample
from advisor.analysis.simulation.estimates import LEAST_GAPS, MEASURES, Rank
from advisor.analysis.simulation.simulator import Simulator, no_progress
from advisor.analysis.simulation.solving import solving_for
from advisor.analysis.simulation.styles import Opposition
from advisor.game.moves import Move


class Span(NamedTuple):
    """A result over the deals of a case."""

    mean: float
    least: float
    most: float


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
        return {
            "move": str(self.move),
            **dict(zip(("points", "least", "most"), self.points, strict=True)),
            "win": self.win.mean,
            "line": self.line.to_dict(),
        }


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
        return as_json(self._asdict())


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

    groups = sorted(groups_by(traces[0], results), key=place)
    cases = [_case(traces, results, *group) for group in groups]
    valued = (advice.simulated(move) for move in moves)
    differs = any(
        abs(each.mean(each.values(rank)) - (value.expected if rank == "points" else value.win))
        >= LEAST_GAPS[rank]
        for each, value in zip(traces, valued, strict=True)
    )
    sure = tuple(map(sure_prize, traces))
    return Proof(rank, sample.lines is not None, differs, sample.size, tuple(cases), sure)


def _skilled_play(advice: Advice, moves: Sequence[Move]) -> Sample | None:
    """Each deal once, with no style of any seat's own."""
    sample = advice.sample
    if not sample or not sample.strata:
        return sample if advice.method == "solved" else None
    position = advice.supposed
    if position.styles and advice.deals == 1:  # a weak style may be all that kept it unsolved
        question = sample.level, advice.seed, sample.threads
        opposition = Opposition(position, *question)
        if solving := solving_for(Simulator(position, moves, *question, no_progress, opposition)):
            return solving.sample
    deals, weights = sample.first(sample.size)
    batch = deals[sample.strata.firsts], np.bincount(sample.strata.deal, weights)
    return sample._replace(batches=[batch], policy=sample.policy._replace(styled=0), strata=None)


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
