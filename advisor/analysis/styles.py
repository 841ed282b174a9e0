"""What an analysis can tell about the others' styles, and whether the best move depends on them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from advisor.analysis.models import point_scale
from advisor.analysis.simulation import KIND_OF, MEASURES, Gap, Opposition, Rank, recent_rounds
from advisor.analysis.simulation.valuation import Simulator, evaluate
from advisor.game import Move, Position, Seat, Style, greed, json_of, opponents_of

_COMPARED: tuple[Style, ...] = ("skilled", "greedy", "random")  # the others are close to skilled
_MOVES = 4
_ROLLOUTS = 800
_SURE = 2.5  # standard errors
_WORTH_SAYING = {"points": 0.1, "win": 0.003}  # in counts of five, and in winning chance


class SeatStyle(NamedTuple):
    seat: Seat
    given: Style | None
    chances: Mapping[Style, float]
    is_simulated: bool  # it plays by these chances in the rollouts
    choices: int  # of more or fewer points, or else pips, among the tiles it is known to have held
    took_most: int


class Against(NamedTuple):
    """The move to play if all opponents have one style."""

    style: Style
    move: Move  # the advice's own best, unless another is clearly better
    gain: Gap  # over that best

    def to_dict(self) -> dict[str, Any]:
        return json_of(self, "style move", **self.gain.named("gain"))


def seat_styles(opposition: Opposition) -> tuple[SeatStyle, ...]:
    """For each other seat whose style is given or is being worked out."""
    position, found = opposition.position, []
    taken = [pair for end in (*recent_rounds(position), position) for pair in _points_taken(end)]
    for seat in position.lacks:
        number, own = position.rules.seats.index(seat), [most for s, most in taken if s == seat]
        if opposition.learns or seat in position.styles:
            chances = {s: float(opposition.chances[number, kind]) for s, kind in KIND_OF.items()}
            given, is_simulated = position.styles.get(seat), number in opposition.styled
            found.append(SeatStyle(seat, given, chances, is_simulated, len(own), sum(own)))
    return tuple(found)


def _points_taken(end: Position) -> Iterator[tuple[Seat, bool]]:
    """For each known choice between more and fewer points: who had it, and if they took most."""
    places, choices, _ = end.constraints
    allowed = dict(zip(places.tiles.tolist(), places.allowed.tolist(), strict=True))
    for choice in choices:
        step = end.round.steps[choice.step]
        held = sum(1 << tile for tile, groups in allowed.items() if not groups & ~choice.groups)
        played = step.before.move_of(choice.move)
        moves = (played, *step.before.moves(held & ~choice.table.played))
        sizes = [greed(end.rules, move) for move in moves]
        if len(set(sizes)) > 1:
            yield step.seat, sizes[0] == max(sizes)


def best_against(
    usual: Opposition, ranked: Sequence[Move], rank: Rank, is_solved: bool
) -> tuple[Against, ...]:
    """From a short analysis for each style, of the first moves and the one that scores most."""
    position, best, rules, measure = usual.position, ranked[0], usual.position.rules, MEASURES[rank]
    moves = [*dict.fromkeys((*ranked[:_MOVES], max(ranked, key=lambda move: greed(rules, move))))]
    short = replace(usual.level, rollouts=min(usual.level.rollouts, _ROLLOUTS))
    assumed = {
        position.styles.get(seat) if rules.seats.index(seat) in usual.styled else "skilled"
        for seat in opponents_of(rules, position.seat)
    }
    assumed = {"skilled"} if is_solved else assumed
    least = _WORTH_SAYING[rank] * (point_scale(rules) if rank == "points" else 1)
    found = []
    for style in _COMPARED:
        move, gain = best, Gap(0.0, 0.0)
        if assumed != {style}:
            styled = position.with_styles({"opponents": style})
            opposition = Opposition(styled, short, usual.seed, usual.threads, usual)
            estimates = evaluate(Simulator(opposition, moves)).estimates
            first = estimates.ranking(measure, rules.target)[0]
            gap = estimates.gap(measure, first, moves.index(best))
            if gap.size > max(_SURE * gap.stderr, least):
                move, gain = moves[first], gap
        found.append(Against(style, move, gain))
    return tuple(found)
