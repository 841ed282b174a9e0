"""The result of an analysis."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from advisor.analysis.facts import Holdings
from advisor.analysis.levels import WeightChanges
from advisor.analysis.models import factor_weights, point_scale
from advisor.analysis.ranked_move import RankedMove
from advisor.analysis.simulation import MEASURES, Gap, Method, Opposition, Rank, Simulated
from advisor.analysis.simulation.estimates import LEAST_GAPS, Estimates
from advisor.analysis.simulation.valuation import Sample
from advisor.analysis.styles import Against, SeatStyle, best_against
from advisor.display import Charted, DataFrame, frame
from advisor.errors import AdvisorError
from advisor.game import Move, Position, Supposition, Tile, json_of
from advisor.messages import say


@dataclass(frozen=True, eq=False)
class Advice(Charted, view="advice:advice_blocks", chart="advice_figure"):
    """Every legal move of a position, best first. Get one from `analyse`."""

    position: Position
    level: str
    seed: int
    rank: Rank
    moves: tuple[RankedMove, ...]  # empty when the seat must pass or draw
    deals: int
    shortcut: Tile | None
    holdings: Holdings
    unread_holdings: Holdings | None  # before reading the plays, if it did
    estimates: Estimates | None
    sample: Sample | None
    styles: tuple[SeatStyle, ...] = ()
    weight_changes: WeightChanges = ()
    suppositions: tuple[Supposition, ...] = ()
    before: "Advice | None" = None  # the same analysis without those two

    @property
    def weights(self) -> dict[str, float]:
        """Of all eleven factors, as they were used."""
        return factor_weights(self.position.rules, self.weight_changes)

    @cached_property
    def against(self) -> tuple[Against, ...]:
        """The best move against each style of opponent, at champion. Worked out on first use."""
        if len(self.moves) < 2 or not self.sample or not self.sample.level.learns_styles:
            return ()
        usual = Opposition(self.supposed, self.sample.level, self.seed, self.sample.threads)
        return best_against(usual, self.moves, self.rank, self.method == "solved")

    @cached_property
    def supposed(self) -> Position:
        """The position as it was analysed, with the suppositions."""
        return self.position.supposing(self.suppositions)

    @property
    def _question(self) -> Hashable:
        changes = self.suppositions, self.weight_changes
        return self.position, self.level, self.seed, self.rank, changes

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Advice):
            return NotImplemented
        return self._question == other._question and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(self._question)

    @property
    def best(self) -> RankedMove | None:
        """The first move, or None when the seat must pass or draw."""
        return self.moves[0] if self.moves else None

    @property
    def exact(self) -> bool:
        """Every deal was weighed and chance had no part, so there is no sampling error."""
        return self.estimates is not None and self.estimates.exact

    @property
    def method(self) -> Method | None:
        """How the moves were valued; None without rollouts."""
        return self.estimates.method if self.estimates else None

    @property
    def read_plays(self) -> bool:
        return self.unread_holdings is not None

    def best_by(self, rank: Rank | Literal["heuristic"]) -> RankedMove:
        """The first move by "points", "win" or "heuristic", of advice that has moves."""
        if rank == "heuristic" or self.estimates is None:
            return max(self.moves, key=lambda move: move.heuristic)
        first = self.estimates.order(MEASURES[rank])[0]
        return self.find(self.position.legal_moves()[first])

    def better_of(self, moves: Sequence[RankedMove], rank: Rank) -> RankedMove:
        """As they would be ranked. Of equals, the one that this advice has first."""
        moves = sorted(moves, key=self.moves.index)
        if self.estimates is None:
            return moves[0]
        worth = self.estimates.worth(MEASURES[rank], self.position.rules.target)
        return max(moves, key=lambda move: worth[self.position.legal_moves().index(move)])

    def wins_more_than(self, move: Move, among: Sequence[RankedMove] = ()) -> RankedMove | None:
        """The best move for the match, of all or `among` some, if it wins it clearly more often."""
        if self.estimates is None:
            return None
        moves = among or self.moves
        likeliest = max(moves, key=lambda each: self.simulated(each).win)
        for other in (self.better_of(moves, "win"), likeliest):
            gap = self.gap(other, move, "win")
            if gap.size > 0 and not self.is_even(gap, "win"):
                return other
        return None

    @property
    def match_move(self) -> RankedMove | None:
        """A move that wins the match clearly more often than `best`, if there is one."""
        return self.best and self.wins_more_than(self.best)

    def find(self, move: Move | str) -> RankedMove:
        """The ranked form of a legal move."""
        return self.moves[self.moves.index(self.position.find_move(str(move)))]

    def simulated(self, move: Move) -> Simulated:
        """The move's simulated values, for code that needs advice with rollouts."""
        values = self.moves[self.moves.index(move)].simulated
        assert values, "the level has no rollouts"
        return values

    def gap(self, one: Move, other: Move, rank: Rank = "points") -> Gap:
        """How far `one` is ahead of `other`, in points or in winning chance."""
        if self.estimates is None:
            raise AdvisorError("advice.no-gap")
        legal = self.position.legal_moves()
        return self.estimates.gap(MEASURES[rank], legal.index(one), legal.index(other))

    def least_gap(self, rank: Rank) -> float:
        """A smaller one is as good as none."""
        scale = min(point_scale(self.position.rules), 1) if rank == "points" else 1
        return LEAST_GAPS[rank] * scale

    def is_even(self, gap: Gap, rank: Rank) -> bool:
        """Too close to call, or smaller than any reason that a player can use."""
        return gap.is_close or abs(gap.size) < self.least_gap(rank) * (5 if rank == "points" else 1)

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `znif analyse`."""
        return self.position.to_dict() | json_of(
            self,
            "level seed rank deals exact method holdings unread_holdings shortcut match_move "
            "against weights",
            guessed=self.position.round.guessed,
            moves=[move.to_dict() for move in self.moves],
            seat_styles=self.styles,
            supposed=[str(each) for each in self.suppositions],
            before=self.before and [move.to_dict() for move in self.before.moves],
        )

    def table(self) -> DataFrame:
        """A row for each move, best first: the keys of its JSON, with nested values spread out."""
        rows = [move.to_row() for move in self.moves]
        return frame(rows, None if rows else ["move"])

    def __repr__(self) -> str:
        moves = say("commands.listed.moves", count=len(self.moves))
        best = f"best {self.best} of {moves}" if self.best else "no move"
        value = f", expected {self.best.expected:+.2f}" if self.best and self.estimates else ""
        return f"<Advice by {self.level}: {best}{value}>"
