"""Valuing moves by best play, where no tile is hidden from anyone."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from advisor.analysis.simulation.deals import Sample, Steps
from advisor.analysis.simulation.enumeration import Enumeration
from advisor.analysis.simulation.estimates import MEASURES, Estimates, Rank, Stage
from advisor.analysis.simulation.simulator import Simulator, rollout_view
from advisor.core.bits import Quad
from advisor.core.game.table import PLAYING, Table, after_pass, after_play
from advisor.core.search import solver
from advisor.core.search.dealing import dealer_for
from advisor.core.search.match_equity import WinTable
from advisor.core.search.rollout import OUTCOME, Deal, dealt, note_outcome, view_of
from advisor.core.search.tally import WIN, add_outcomes, new_tally
from advisor.core.search.trace import PASSED
from advisor.game.constraints import constraints_of
from advisor.game.dealing import AnyDealer, draw_deals, holding_chances
from advisor.game.moves import Move
from advisor.game.position import Position

MOST_NODES = 4_000_000  # for one measure, which is about a second


def _is_certain(dealer: AnyDealer) -> bool:
    """Whether each tile has one possible owner. The order of draws may still be unknown."""
    return bool(np.isin(holding_chances(dealer), (0, 1)).all())


def first_deal(position: Position) -> Deal:
    rows = draw_deals(position.dealer, 0, 0, 1, in_order=True)
    return dealt(rollout_view(position), position.dealer.places.owners, rows, 0)[1]


def open_hands(position: Position) -> Quad | None:
    """The hands, if there are two sides, nothing to draw, and every seat can work them all out.

    What was shown to the position's own seat, or is supposed, tells the others nothing.
    """
    round_ = position.round
    if position.rules.sides != 2 or round_.draws_remain or round_.guessed:
        return None
    if not _is_certain(position.dealer):
        return None
    hands = first_deal(position).hands
    for number in map(position.rules.seats.index, position.lacks):
        known = constraints_of(round_, number, hands[number] & ~round_.table.played, {}, {}, 0)
        if not _is_certain(dealer_for(known.places)):
            return None
    return hands


class Solution(NamedTuple):
    """Best play on both sides after each of some moves, by one measure."""

    position: Position
    moves: Sequence[Move]
    search: solver.Search
    found: list[int]  # the search's values

    @property
    def values(self) -> list[float]:
        """Score differences from here on, or winning chances."""
        if self.search.by_win:
            return [solver.chance_in(value) for value in self.found]
        lead = solver.lead_of(self.position.round.table.score, self.search.side)
        return [float(value - lead) for value in self.found]

    def line(self, move: Move) -> Steps:
        """The move and the best play after it, to the end of the round."""
        rules, value = self.position.rules.kernel, self.found[self.moves.index(move)]
        table, steps = after_play(rules, self.position.round.table, move.code), [move.code]
        while table.ending == PLAYING:
            can_play = view_of(table, Deal(self.search.hands, 0, 0)).hand & table.board.fits
            steps.append(solver.best_move(rules, self.search, table, value) if can_play else PASSED)
            table = _after(self.position, table, steps[-1])
        return tuple(steps)


def _after(position: Position, table: Table, step: int) -> Table:
    rules = position.rules.kernel
    return after_pass(rules, table) if step == PASSED else after_play(rules, table, step)


def solve(
    position: Position,
    moves: Sequence[Move],
    hands: Quad,
    rank: Rank,
    wins: WinTable,
    most_nodes: int,
) -> Solution | None:
    """None if the search needs more nodes."""
    rules, table = position.rules, position.round.table
    side = table.turn % rules.sides
    search = solver.new_search(hands, side, rank == "win", wins, most_nodes)
    found = [solver.lead_of(table.score, side)]  # each value is the guess at the next
    for move in moves:
        after = _after(position, table, move.code)
        if (value := solver.value_of(rules.kernel, search, after, found[-1])) is None:
            return None
        found.append(value)
    return Solution(position, moves, search, found[1:])


class Solving:
    """The points are what best play for points gives, and likewise the winning chance.

    The parts of a value, the reply and the ending are those of the line for points.
    """

    def __init__(self, simulator: Simulator, solutions: dict[Rank, Solution]) -> None:
        self._simulator, self._solutions = simulator, solutions
        self._lines = {move.code: solutions["points"].line(move) for move in simulator.moves}

    def estimate_all(self) -> Estimates:
        run, count = self._simulator, len(self._simulator.moves)
        tally, outcomes = new_tally(count), np.zeros((1, count), OUTCOME)
        for steps, outcome in zip(self._lines.values(), outcomes[0], strict=True):
            self._note(steps, outcome)
        setting = run.position.rules.kernel, run.wins, run.position.round.table
        moves = np.arange(count, dtype=np.int64)
        add_outcomes(*setting, moves, outcomes, np.ones(1), tally, tally.room_for(1))
        tally.sums[:, WIN] = self._solutions["win"].values
        return Estimates([Stage.without_error(tally, 1)] * count, "solved", self._tie_breaks())

    def estimate_best(self) -> Estimates:
        return self.estimate_all()

    @property
    def sample(self) -> Sample:
        run = self._simulator
        for_win = {move.code: self._solutions["win"].line(move) for move in run.moves}
        batch = draw_deals(run.position.dealer, 0, 0, 1, in_order=True), np.ones(1)
        return run.sample([batch])._replace(lines={"points": self._lines, "win": for_win})

    def _note(self, steps: Steps, outcome: np.void) -> None:
        position, tables = self._simulator.position, [self._simulator.position.round.table]
        for step in steps:
            tables.append(_after(position, tables[-1], step))
        if len(steps) > 1:
            outcome["stuck"] = steps[1] == PASSED
            outcome["reply"] = sum(tables[2].score) - sum(tables[1].score)
        deal = Deal(self._solutions["points"].search.hands, 0, 0)
        note_outcome(position.rules.kernel, tables[0], tables[-1], deal, outcome)

    def _tie_breaks(self) -> np.ndarray | None:
        """Between moves that best play cannot tell apart, how they do against the styles read."""
        values = list(zip(*(each.values for each in self._solutions.values()), strict=True))
        if self._simulator.opposition.is_predictable or len(set(values)) == len(values):
            return None
        return Enumeration(self._simulator).estimate_best().means[:, list(MEASURES.values())]


def solving_for(run: Simulator) -> Solving | None:
    """None if a tile is hidden from anyone, or the search is too long."""
    if (hands := open_hands(run.position)) is None:
        return None
    solutions: dict[Rank, Solution] = {}
    for rank in MEASURES:
        if not (solution := solve(run.position, run.moves, hands, rank, run.wins, MOST_NODES)):
            return None
        solutions[rank] = solution
    return Solving(run, solutions)
