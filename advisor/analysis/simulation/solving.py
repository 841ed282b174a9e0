"""Searches of a round's end: for best play where no tile is hidden, and for a sure win."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import partial
from itertools import accumulate
from typing import Literal, NamedTuple

import numpy as np

from advisor.analysis.simulation.estimates import Rank
from advisor.analysis.simulation.match_equity import win_table
from advisor.core.bits import Quad
from advisor.core.game.settlement import match_winners, settle
from advisor.core.game.table import PLAYING, Table, after_pass, after_play
from advisor.core.search import solver
from advisor.core.search.dealing import dealer_for
from advisor.core.search.rollout import OUTCOME, Deal, dealt, note_outcome, pips_left
from advisor.core.search.trace import PASSED
from advisor.game import AnyDealer, Move, Position, draw_deals, holding_chances
from advisor.game.constraints import constraints_of
from advisor.game.legality import KnownTiles
from advisor.game.round import codes_of

Prize = Literal["match", "round"]
Steps = tuple[int, ...]  # of a round, as `core.search.trace` encodes them

UNBOUNDED = solver.UNBOUNDED
MOST_NODES = 4_000_000  # for one measure, which is about a second
_MOST_STEPS = 3000  # tables visited and deals settled; beyond them, no win is claimed to be sure


def _after(position: Position, table: Table, step: int) -> Table:
    rules = position.rules.kernel
    return after_pass(rules, table) if step == PASSED else after_play(rules, table, step)


def _is_certain(dealer: AnyDealer) -> bool:
    """Whether each tile has one possible owner. The order of draws may still be unknown."""
    return bool(np.isin(holding_chances(dealer), (0, 1)).all())


def _hands(position: Position) -> Quad:
    """In the first deal."""
    rows = draw_deals(position.dealer, 0, 0, 1, in_order=True)
    return dealt(position.public_view, position.dealer.places.owners, rows, 0)[1].hands


def has_open_hands(position: Position) -> bool:
    """Whether there are two sides, nothing to draw, and every seat can work out all the hands.

    What was shown to the position's own seat, or is supposed, tells the others nothing.
    """
    round_, rules = position.round, position.rules
    can_be_open = rules.sides == 2 and not (round_.draws_remain or round_.guessed)
    if not (can_be_open and _is_certain(position.dealer)):
        return False
    hands = dict(zip(rules.seats, _hands(position), strict=False))
    known = (KnownTiles(seat, hands[seat] & ~round_.table.played, {}) for seat in position.lacks)
    return all(_is_certain(dealer_for(constraints_of(round_, k, {}, 0).places)) for k in known)


class Solution(NamedTuple):
    """Best play on both sides after each of some moves, by one measure."""

    position: Position
    search: solver.Search
    found: dict[int, int]  # the search's value, by a move's code

    @property
    def values(self) -> list[float]:
        """Score differences from here on, or winning chances."""
        if self.search.by_win:
            return [solver.chance_in(value) for value in self.found.values()]
        lead = solver.lead_of(self.position.round.table.score, self.search.side)
        return [float(value - lead) for value in self.found.values()]

    def line(self, code: int) -> Steps:
        """The move and the best play after it, to the end of the round."""
        rules, value, steps = self.position.rules.kernel, self.found[code], [code]
        table = self.position.round.table
        while (table := _after(self.position, table, steps[-1])).ending == PLAYING:
            can_play = self.search.hands[table.turn] & ~table.played & table.board.fits
            steps.append(solver.best_move(rules, self.search, table, value) if can_play else PASSED)
        return tuple(steps)

    def outcomes(self, lines: Collection[Steps]) -> np.ndarray:
        """[1, line], as rollouts would give them."""
        position, outcomes = self.position, np.zeros((1, len(lines)), OUTCOME)
        for steps, outcome in zip(lines, outcomes[0], strict=True):
            tables = [*accumulate(steps, partial(_after, position), initial=position.round.table)]
            if len(steps) > 1:
                outcome["stuck"] = steps[1] == PASSED
                outcome["reply"] = sum(tables[2].score) - sum(tables[1].score)
            deal = Deal(self.search.hands, 0, 0)
            note_outcome(position.rules.kernel, tables[0], tables[-1], deal, outcome)
        return outcomes


def solve(
    position: Position, codes: Sequence[int], rank: Rank, learned: bool, most_nodes: int = 0
) -> Solution | None:
    """For a position with one possible deal. None if the search needs more nodes."""
    rules, table, found = position.rules, position.round.table, {}
    side, wins = table.turn % rules.sides, win_table(rules, learned)
    nodes = most_nodes or MOST_NODES
    search = solver.new_search(_hands(position), side, rank == "win", wins, nodes)
    guess = solver.lead_of(table.score, side)
    for code in codes:
        value = solver.value_of(rules.kernel, search, _after(position, table, code), guess)
        if value is None:
            return None
        guess = found[code] = value
    return Solution(position, search, found)


def is_sure_of(prize: Prize, position: Position, move: Move, deals: list[Quad]) -> bool:
    """Whether a move wins in all the deals whatever the others play, with nothing to draw.

    The search follows what everybody sees, and carries along the deals that are still possible.
    So the mover's later choices are the same in the deals that it cannot tell apart.
    """
    rules, start, steps = position.rules.kernel, position.round.table, 0

    def is_won(table: Table, pips: Quad) -> bool:
        side, (winner, bonus, _) = start.turn % rules.sides, settle(rules, table, pips)
        if prize == "round":
            return winner == side
        first, second, third, fourth = map(sum, zip(table.score, bonus, strict=True))
        return match_winners(rules, (first, second, third, fourth)) == 1 << side

    def wins(table: Table, deals: list[Quad]) -> bool:
        nonlocal steps
        if (steps := steps + 1) > _MOST_STEPS:
            return False
        if table.ending != PLAYING:
            ends = {pips_left(table, Deal(hands, 0, 0)) for hands in deals}
            steps += len(ends)
            return all(is_won(table, pips) for pips in ends)
        by_step = defaultdict(list)
        for hands in deals:
            for step in codes_of(table, hands[table.turn] & ~table.played) or [PASSED]:
                by_step[step].append(hands)
        won = (wins(_after(position, table, step), fitting) for step, fitting in by_step.items())
        return any(won) if table.turn == start.turn else all(won)

    return wins(_after(position, start, move.code), deals)
