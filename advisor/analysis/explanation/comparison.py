"""Two moves of one analysis side by side, with all that explains the gap between them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from advisor.analysis import LEAST_GAPS, Advice, Facts, Gap, Rank, RankedMove, club_move, next_seat
from advisor.analysis.explanation.beliefs import Belief, Hinge, beliefs_about, hinge_of
from advisor.analysis.explanation.claims import table_claims
from advisor.analysis.explanation.events import Claim
from advisor.analysis.explanation.lines import Line
from advisor.analysis.explanation.proof import Proof, proof_of
from advisor.analysis.explanation.reasons import Reason, aim_of, custom_of, reasons_for
from advisor.analysis.explanation.traces import Pair, Traces
from advisor.display import DataFrame, Displayed, Figure, frame
from advisor.errors import AdvisorError
from advisor.game import BonusKind, Move, Rules, Seat, Tile, json_keys, json_of
from advisor.messages import say

Part = Literal["now", "next turn", "later turns", "we go out", "they go out", "block"]

_MOST_REASONS = 2
_TOO_MUCH = 0.5  # a change in an outcome's chance that no mere custom could account for
_TINY = 5  # times the least gap in points: no reason that a player can use is so small


@json_keys("line first second")
class LedgerLine(NamedTuple):
    """The mean points from one source, for the mover's side."""

    part: Part  # the last three are end bonuses
    seat: Seat | None  # whose turns
    player: str  # that seat's name; empty for the user at Bottom
    first: float
    second: float
    rules: Rules
    bonuses: tuple[BonusKind, ...] = ()  # if it is of bonuses alone, the kinds that it may hold

    @property
    def line(self) -> str:
        """Its name, such as "Left's next turn"."""
        from advisor.views.words.lines import ledger_name

        return ledger_name(self)

    @property
    def difference(self) -> float:
        return self.first - self.second


def ledger_of(first: Traces, second: Traces) -> tuple[LedgerLine, ...]:
    from advisor.views.words.names import seat_name

    position, rules, moves = first.position, first.position.rules, (first.move, second.move)
    a, b = (float(move.points - sum(bonus.points for bonus in move.bonuses)) for move in moves)
    lines = [LedgerLine("now", None, "", a, b, rules)]
    for kind in rules.bonuses:
        a, b = (float(dict(move.bonuses).get(kind, 0)) for move in moves)
        lines.append(LedgerLine("now", None, "", a, b, rules, (kind,)))
    due = tuple(k for k in rules.bonuses if k != "lead pass" or first.move.matches is None)
    for (part, seat, _), a, b in zip(_sources(first), _means(first), _means(second), strict=True):
        name = seat_name(position, seat) if seat and not seat == position.seat == "bottom" else ""
        kinds = due if seat and not rules.scores_plays else ()
        lines.append(LedgerLine(part, seat, name, a, b, rules, kinds))
    return tuple(lines)


def _means(traces: Traces) -> list[float]:
    """The lines after the move itself, which make up the rest of its value.

    A dropped move's value is corrected for the luck of its few deals. Each line takes a share of
    that correction by its size.
    """
    means = np.array([traces.mean(points) for _, _, points in _sources(traces)])
    missing = traces.advice.simulated(traces.move).expected - traces.move.points - means.sum()
    if abs(missing) > 1e-9:
        sizes = np.abs(means) if means.any() else np.arange(len(means)) == 0
        means += missing * sizes / sizes.sum()
    return (means + 0.0).tolist()


def _sources(traces: Traces) -> Iterator[tuple[Part, Seat | None, np.ndarray]]:
    position = traces.position
    seats = position.rules.seats_after(position.seat)
    for seat in seats:
        yield "next turn", seat, traces.turn_points("next_points", seat)
    for seat in seats:
        yield "later turns", seat, traces.turn_points("later_points", seat)
    blocked, bonus = traces.ends_by("block"), traces.bonus
    yield "we go out", None, bonus * (~blocked & (bonus > 0))
    yield "they go out", None, bonus * (~blocked & (bonus < 0))
    yield "block", None, bonus * blocked


class ScoringReply(NamedTuple):
    tile: Tile
    points: int  # at its best
    chance: float  # that the next player holds it


@dataclass(frozen=True)
class Comparison(Displayed, view="comparison:comparison_blocks"):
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
    def _pair(self) -> Pair:
        return Pair(*self.traces)

    def _case_for(self, index: int) -> Pair:
        return self._pair.swapped() if index else self._pair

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
        return gap is not None and is_level(self.advice, gap, self.measure)

    @property
    def level_moves(self) -> list[RankedMove]:
        """The other moves that are as good as the best, where that is the better of these two."""
        is_best = self._has_gap and self.in_order[0] == self.advice.best
        return [move for move in _level_moves(self.advice) if is_best and move not in self.moves]

    @cached_property
    def reasons(self) -> tuple[Reason, ...]:
        """Up to two for the better move, the decisive one first."""
        if not self._has_gap:
            return ()
        most = 1 if self.is_even else _MOST_REASONS
        return tuple(reasons_for(self._case_for(self.better), self.measure)[:most])

    @property
    def main_reason(self) -> Reason | None:
        """None if no single one stands out."""
        return next(iter(self.reasons), None)

    def aim(self, move: Move) -> Claim | None:
        """What one of the two moves plays for, or a level move against the worse of them."""
        if move in self.moves:
            pair = self._case_for(self.moves.index(move))
        else:
            pair = Pair(Traces(self.advice, move, self.measure), self.traces[1 - self.better])
        told = [(r.claim.idea, r.claim.number) for r in self.reasons if move not in self.moves]
        same = next((c for c in table_claims(*pair.facts) if (c.idea, c.number) in told), None)
        is_stark = any(abs(r.chance - r.other_chance) > _TOO_MUCH for r in self.reasons)
        custom = custom_of(pair, self.is_even or bool(self.level_moves))
        return same or aim_of(pair) or (None if is_stark and move == self.in_order[0] else custom)

    @property
    def has_only_custom(self) -> bool:
        """Whether no fact was measured to speak for the better move."""
        causes = [reason for reason in self.reasons if reason.claim.has_cause]
        return not (causes or aim_of(self._case_for(self.better)))

    def claims(self, move: Move, other: Move) -> list[Claim]:
        """What a player would see in one move against another. These are not measured."""
        position = self.advice.position
        return list(table_claims(Facts(position, move), Facts(position, other)))

    @cached_property
    def ledger(self) -> tuple[LedgerLine, ...]:
        """Each move's lines add up to its value."""
        if self._has_gap and self.advice.method == "solved":
            return ledger_of(*(Traces(self.advice, move, "points") for move in self.moves))
        return ledger_of(*self.traces) if self._has_gap else ()

    @cached_property
    def hinge(self) -> Hinge | None:
        return hinge_of(self._pair, self.measure) if self._has_gap else None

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

    @property
    def next_seat(self) -> Seat:
        return next_seat(self.advice.position)

    @cached_property
    def replies(self) -> tuple[tuple[ScoringReply, ...], ...]:
        """For each move, the unseen tiles that would score after it, the highest first."""
        found, holdings = [], self.advice.holdings
        for move in self.moves:
            best = Facts(self.advice.position, move).replies.items()
            replies = (ScoringReply(t, p, holdings[t][self.next_seat]) for t, p in best if p)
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

    def plot(self) -> Figure:
        """The ledger as a waterfall."""
        from advisor.views.charts import ledger_figure

        return ledger_figure(self)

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


def is_level(advice: Advice, gap: Gap, rank: Rank) -> bool:
    is_tiny = rank == "points" and abs(gap.size) < _TINY * advice.least_gap(rank)
    return is_tiny or advice.is_even(gap, rank)


def _level_moves(advice: Advice) -> list[RankedMove]:
    """The best move and those as good."""
    gaps = {
        m: advice.gap(advice.moves[0], m, advice.rank) for m in advice.moves if advice.estimates
    }
    return [move for move, gap in gaps.items() if is_level(advice, gap, advice.rank)]


def _rivals(advice: Advice) -> list[RankedMove]:
    """In the order that a player would ask about them. The best move itself may be among them."""
    club = advice.find(club_move(advice.position))
    if advice.position.rules.scores_plays:  # the points, and the other customs count for little
        club = max(advice.moves, key=lambda move: move.points)
    usual = [club, advice.best_by("heuristic"), *advice.moves]
    by_a_measure, level = advice.match_move or advice.best_by("points"), _level_moves(advice)
    return sorted([by_a_measure, *usual], key=lambda m: m in level and m != advice.match_move)
