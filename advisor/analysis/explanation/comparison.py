"""Two moves of one analysis side by side, with all that explains the gap between them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from advisor.analysis import LEAST_GAPS, Advice, Facts, Gap, Rank, RankedMove, club_move, next_seat
from advisor.analysis.explanation.beliefs import Belief, Hinge, beliefs_about, hinge_of
from advisor.analysis.explanation.coach import Coach
from advisor.analysis.explanation.events import Claim
from advisor.analysis.explanation.ledger import LedgerLine, ledger_of
from advisor.analysis.explanation.lines import Line
from advisor.analysis.explanation.proof import Proof, proof_of
from advisor.analysis.explanation.reasons import Reason
from advisor.analysis.explanation.traces import Pair, Traces
from advisor.display import Charted, DataFrame, frame
from advisor.errors import AdvisorError
from advisor.game import Move, Tile, json_of
from advisor.messages import say

_TELLING = 0.01  # a smaller difference in the chance of the match explains nothing
_MOST_REASONS = 2
_SLIGHT_GAPS = 1.5, 0.6  # in points: in a block game, and where plays score


class ScoringReply(NamedTuple):
    tile: Tile
    points: int  # at its best
    chance: float  # that the next player holds it


@dataclass(frozen=True)
class Comparison(Charted, view="comparison:comparison_blocks", chart="ledger_figure"):
    """Get one from `explain`. Each part is worked out when it is first asked for.

    A gap is the first move's value less the second's. Without rollouts or without a second move,
    there is no gap, ledger, reason or hinge.
    """

    advice: Advice
    moves: tuple[RankedMove, ...]  # two, or one where there is no other
    rank: Rank  # the measure that decides which is better

    @cached_property
    def traces(self) -> tuple[Traces, ...]:
        """For each move; none without rollouts."""
        moves = self.moves if self.advice.sample else ()
        return tuple(Traces(self.advice, move, self.measure) for move in moves)

    @property
    def _has_gap(self) -> bool:
        return len(self.moves) == 2 and self.advice.estimates is not None

    @cached_property
    def pair(self) -> Pair:
        """The two moves' rollouts, the better one's first."""
        return Pair(self.traces[self.better], self.traces[1 - self.better])

    @cached_property
    def coach(self) -> Coach:
        return Coach(self.pair)

    def gap_in(self, rank: Rank) -> Gap | None:
        return self.advice.gap(self.moves[0], self.moves[-1], rank) if self._has_gap else None

    @property
    def gap(self) -> float | None:
        """In points."""
        return gap.size if (gap := self.gap_in("points")) else None

    @property
    def gap_stderr(self) -> float | None:
        return gap.stderr if (gap := self.gap_in("points")) else None

    @cached_property
    def better(self) -> int:
        """The index in `moves` of the better one."""
        return self.moves.index(self.advice.better_of(self.moves, self.rank))

    @property
    def match_move(self) -> RankedMove | None:
        """A move that wins the match clearly more often than the better of these two.

        It can be a third move if the advice's best is one of them.
        """
        among = () if self.advice.best in self.moves else self.moves
        return self.advice.wins_more_than(self.moves[self.better], among)

    @cached_property
    def measure(self) -> Rank:
        """`rank`, unless the match hardly tells the moves apart and the points do."""
        points, win = self.gap_in("points"), self.gap_in("win")
        if self.rank == "points" or not points or not win:
            return self.rank
        way = -1 if self.better else 1
        is_by_chance = way * win.size >= LEAST_GAPS["win"] and not win.is_close
        is_by_points = way * points.size > 0 and (not points.is_close or way * win.size < 0)
        return "points" if is_by_points and not is_by_chance else "win"

    @property
    def in_order(self) -> tuple[RankedMove, RankedMove]:
        """The better of two moves, and the worse."""
        return self.moves[self.better], self.moves[1 - self.better]

    @property
    def is_even(self) -> bool:
        gap = self.gap_in(self.measure)
        return gap is not None and self.advice.is_even(gap, self.measure)

    @property
    def level_moves(self) -> list[RankedMove]:
        """The other moves that are as good as the best, where that is the better of these two."""
        is_best = self._has_gap and self.in_order[0] == self.advice.best
        return [move for move in _level_moves(self.advice) if is_best and move not in self.moves]

    @property
    def telling_move(self) -> RankedMove | None:
        """`match_move`, if it is far enough ahead to be worth a sentence."""
        move = self.match_move
        return move if move and move.win - self.in_order[0].win >= _TELLING else None

    @property
    def is_slight(self) -> bool:
        """There is little in it, if anything."""
        return self.is_even or self._is_near(self.in_order[1])

    def _is_near(self, move: RankedMove) -> bool:
        rules, gap = self.advice.position.rules, self.advice.gap(self.in_order[0], move).size
        limit = 0.06 if rules.counts_hands else _SLIGHT_GAPS[rules.scores_plays]
        return abs(gap) < limit and self.measure == "points"

    @property
    def close_moves(self) -> list[RankedMove]:
        """The runner-up, if it is not level with the best, but far nearer to it than the rival."""
        (better, worse), (best, second, *_) = self.in_order, self.advice.moves
        is_close = 3 * self.advice.gap(best, second).size < self.advice.gap(best, worse).size
        is_named = better != best or self.level_moves or self.is_slight
        return [second] if is_close and self._is_near(second) and not is_named else []

    @cached_property
    def case(self) -> dict[Claim, Reason | None]:
        """What speaks for the better move, in order. A claim that is measured has its reason."""
        return self.coach.case(self.measure) if self._has_gap else {}

    @property
    def reasons(self) -> tuple[Reason, ...]:
        """Up to two for the better move, the decisive one first."""
        return (*filter(None, self.case.values()),)[: 1 if self.is_even else _MOST_REASONS]

    @property
    def main_reason(self) -> Reason | None:
        """None if no single one stands out."""
        return next(iter(self.reasons), None)

    @cached_property
    def ledger(self) -> tuple[LedgerLine, ...]:
        """Each move's lines add up to its value."""
        if self._has_gap and self.advice.method == "solved":
            return ledger_of(*(Traces(self.advice, move, "points") for move in self.moves))
        return ledger_of(*self.traces) if self._has_gap else ()

    @cached_property
    def hinge(self) -> Hinge | None:
        return hinge_of(Pair(*self.traces), self.measure) if self._has_gap else None

    @cached_property
    def proof(self) -> Proof | None:
        """The cases of a small ending, at champion."""
        return proof_of(self.advice, self.moves, self.measure, self.better)

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """How the round goes on after each move."""
        return tuple(Line(traces.move, traces) for traces in self.traces)

    @cached_property
    def beliefs(self) -> tuple[Belief, ...]:
        """For each tile in the reasons or the hinge that reading the plays moved a long way."""
        own = self.advice.position.seat
        pairs = [(t, s) for r in self.reasons for t in r.tiles for s in r.claim.seats if s != own]
        pairs += [(self.hinge.tile, self.hinge.seat)] if self.hinge else []
        return beliefs_about(self.advice, pairs)

    @cached_property
    def replies(self) -> tuple[tuple[ScoringReply, ...], ...]:
        """For each move, the unseen tiles that would score after it, the highest first."""
        found, holdings, seat = [], self.advice.holdings, next_seat(self.advice.position)
        for move in self.moves:
            best = Facts(self.advice.position, move).replies.items()
            replies = (ScoringReply(t, p, holdings[t][seat]) for t, p in best if p)
            found.append(tuple(sorted(replies, key=lambda reply: (-reply.points, -reply.chance))))
        return tuple(found)

    @property
    def sentences(self) -> tuple[str, ...]:
        """The explanation: the verdict, the reasons, and what could change the verdict."""
        from advisor.views.words.comparison import sentences

        return sentences(self)

    @property
    def notes(self) -> tuple[str, ...]:
        """Remarks on the figures, where they disagree or seem to."""
        from advisor.views.words.comparison import notes

        return notes(self)

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `znif explain`."""
        win_gap = self.gap_in("win")
        return self.advice.position.json_heading | json_of(
            self,
            "rank moves gap gap_stderr match_move sentences notes reasons ledger hinge proof "
            "beliefs lines",
            **json_of(self.advice, "level seed"),
            supposed=[str(each) for each in self.advice.suppositions],
            rollouts=min((traces.count for traces in self.traces), default=0),
            win_gap=win_gap and win_gap.size,
            win_gap_stderr=win_gap and win_gap.stderr,
        )

    def table(self) -> DataFrame:
        """A row for each line of the ledger. The differences add up to the gap."""
        rows = [(row.line, row.first, row.second, row.difference) for row in self.ledger]
        return frame(rows, ["line", "first", "second", "difference"])

    def __repr__(self) -> str:
        return f"<Comparison of {' and '.join(map(str, self.moves))}>"


def explain(
    advice: Advice, one: Move | str | None = None, other: Move | str | None = None
) -> Comparison:
    """Compare two moves. One named move is compared with the best.

    With none named, the best is compared with the move that a player would ask about.
    """
    if not isinstance(advice, Advice):
        raise AdvisorError("advice.not-advice")
    if not advice.best:
        must = "draw" if advice.position.round.draws_remain else "pass"
        raise AdvisorError("reasons.nothing-fits", remedy=say(f"reasons.nothing-fits.{must}"))
    named = [advice.find(move) for move in (one, other) if move is not None]
    if len(named) == 2 and named[0] == named[1]:
        raise AdvisorError("reasons.same-move", move=str(named[0]))
    if len(named) < 2:
        rivals = [move for move in (*named, *_rivals(advice)) if move != advice.best]
        named = [advice.best, *rivals[:1]]
    return Comparison(advice, tuple(named), advice.rank)


def _level_moves(advice: Advice) -> list[RankedMove]:
    """The best move and those as good."""
    moves, rank = advice.moves if advice.estimates else (), advice.rank
    return [move for move in moves if advice.is_even(advice.gap(moves[0], move, rank), rank)]


def _rivals(advice: Advice) -> list[RankedMove]:
    """In the order that a player would ask about them. The best move itself may be among them."""
    club = advice.find(club_move(advice.position))
    if advice.position.rules.scores_plays:  # the points, and the other customs count for little
        club = max(advice.moves, key=lambda move: move.points)
    usual = [club, advice.best_by("heuristic"), *advice.moves]
    for_match, level = advice.match_move, _level_moves(advice)
    first = [for_match] if for_match and for_match.win - advice.moves[0].win >= _TELLING else []
    return [*first, *sorted([advice.best_by("points"), *usual], key=level.__contains__)]
