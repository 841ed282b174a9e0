"""Whether a move wins in every deal, whatever the other seats play.

The search follows what everybody sees, and carries along all the deals that are still possible.
So the mover's later choices are the same in the deals that it cannot tell apart.
"""

from collections import defaultdict
from typing import Literal

from advisor.analysis.explanation.traces import Traces
from advisor.core.bits import Quad
from advisor.core.game.board import NO_MOVE, first_move, next_move
from advisor.core.game.settlement import match_winners, settle
from advisor.core.game.table import PLAYING, Table, after_pass, after_play
from advisor.core.search.rollout import Deal, pips_left

Prize = Literal["match", "round"]

_MOST_STEPS = 3000  # tables visited and deals settled; beyond them, nothing is claimed


def sure_prize(traces: Traces) -> Prize | None:
    """The most that the move makes sure of. The traces have each deal, and nothing to draw."""
    rules, table = traces.position.rules.kernel, traces.position.round.table
    side, deals = table.turn % rules.sides, list(map(tuple, traces["held"].T.tolist()))
    in_rollouts: dict[Prize, bool] = {
        "match": bool((traces["match_winners"] == 1 << side).all()),
        "round": bool((traces["winner"] == side).all()),
    }
    after = after_play(rules, table, traces.move.code)
    for prize, is_possible in in_rollouts.items():
        if is_possible and _Search(traces, prize).wins(after, deals):
            return prize
    return None


class _Search:
    def __init__(self, traces: Traces, prize: Prize) -> None:
        self._rules, self._seat = traces.position.rules.kernel, traces.position.round.table.turn
        self._prize, self._steps = prize, 0

    def wins(self, table: Table, deals: list[Quad]) -> bool:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            return False
        if table.ending != PLAYING:
            ends = {pips_left(table, Deal(hands, 0, 0)) for hands in deals}
            self._steps += len(ends)
            return all(self._is_won(table, pips) for pips in ends)
        by_move = defaultdict(list)
        for hands in deals:
            for move in _moves(table, hands[table.turn] & ~table.played) or [NO_MOVE]:
                by_move[move].append(hands)
        wins = (self.wins(self._after(table, move), fitting) for move, fitting in by_move.items())
        return any(wins) if table.turn == self._seat else all(wins)

    def _after(self, table: Table, move: int) -> Table:
        rules = self._rules
        return after_pass(rules, table) if move == NO_MOVE else after_play(rules, table, move)

    def _is_won(self, table: Table, pips: Quad) -> bool:
        side, (winner, bonus, _) = self._seat % self._rules.sides, settle(self._rules, table, pips)
        if self._prize == "round":
            return winner == side
        first, second, third, fourth = map(sum, zip(table.score, bonus, strict=True))
        return match_winners(self._rules, (first, second, third, fourth)) == 1 << side


def _moves(table: Table, hand: int) -> list[int]:
    moves, move = [], first_move(table.board, hand)
    while move != NO_MOVE:
        moves.append(move)
        move = next_move(table.board, hand, move)
    return moves
