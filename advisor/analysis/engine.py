"""Analysing a position, and choosing a move in play."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from os import PathLike

import numpy as np

from advisor.analysis.advice import Advice
from advisor.analysis.facts import Facts, Holdings
from advisor.analysis.levels import Level, checked_seed, checked_threads, level_for, usual_rank
from advisor.analysis.ranked_move import GivenWeights, heuristic_moves, read_weights, shortcut_of
from advisor.analysis.simulation import MEASURES, Opposition, Rank, Simulator, evaluate
from advisor.analysis.styles import seat_styles
from advisor.analysis.workers import Progress, no_progress
from advisor.errors import AdvisorError, NotationError
from advisor.game import BONEYARD, TABLE, GivenStyles, Move, Position, Rules, holding_chances
from advisor.game.constraints import read_suppositions
from advisor.records import parse
from advisor.text.grammar import seat_word
from advisor.text.samples import sample_names

_heuristic_moves = lru_cache(maxsize=8)(heuristic_moves)  # a strategy asks about each move in turn


def analyse(
    position: Position | str,
    level: str = "legend",
    seed: int | None = 0,
    *,
    rollouts: int | None = None,
    threads: int | None = None,
    rank: str | None = None,
    read_plays: bool = True,
    suppose: str | Iterable[str] | None = None,
    styles: GivenStyles | None = None,
    weights: GivenWeights | None = None,
    progress: Progress = no_progress,
) -> Advice:
    """Rank every legal move of a position, or of a record's text.

    `rollouts` replaces the level's number for each move. `rank` is "points" or "win"; by default
    it is "win" under an exact finish, and else "points".
    `read_plays=False` stops champion from drawing conclusions from the others' choices.
    `suppose` assumes something about the hidden hands, such as "left holds 5-5" or "top lacks 4".
    `styles` says how other seats play, as in {"opponents": "greedy", "partner": "random"}.
    `weights` changes factors of the heuristic, as in {"BlkVal": 400}.
    The answer depends on the seed, and not on the number of threads.
    """
    position = as_position(position).with_styles(styles)
    chosen, changes = level_for(level, rollouts, read_plays), read_weights(weights)
    seed, threads = checked_seed(seed), checked_threads(threads)
    measure = _checked_rank(rank, chosen, position.rules)
    check_turn(position)
    suppositions = () if suppose is None else read_suppositions(suppose, position.rules)
    supposed = position.supposing(suppositions)
    advice = _advice(position, chosen, seed, threads, measure, progress)
    if not (suppositions or changes):
        return advice
    after = _advice(supposed, replace(chosen, weights=changes), seed, threads, measure, progress)
    return replace(after, position=position, suppositions=suppositions, before=advice)


def _advice(
    position: Position, level: Level, seed: int, threads: int, rank: Rank, progress: Progress
) -> Advice:
    legal = heuristic_moves(position, level.weights)
    opposition, estimates, sample = Opposition(position, level, seed, threads), None, None
    if legal and level.rollouts:
        estimates, sample = evaluate(Simulator(opposition, legal, progress))
    holdings = uniform = _holdings(position, holding_chances(position.dealer))
    if inference := opposition.inference:
        holdings = _holdings(position, inference.holding_chances(seed))
    moves = sorted(legal, key=lambda move: -move.heuristic)
    if estimates:
        order, moves = estimates.ranking(MEASURES[rank], position.rules.target), []
        for index in order:
            values = estimates.simulated(index, (move := legal[index]).points, order[0], rank)
            if not estimates.exact:
                values = values._replace(reply=Facts(position, move).within(holdings, values.reply))
            moves.append(replace(move, simulated=values))
    return Advice(
        position=position,
        level=level.name,
        seed=seed,
        rank=rank,
        moves=tuple(moves),
        deals=position.deals,
        shortcut=shortcut_of(position),
        holdings=holdings,
        unread_holdings=uniform if inference else None,
        estimates=estimates,
        sample=sample,
        styles=seat_styles(opposition),
        weight_changes=level.weights,
    )


def factors(
    position: Position | str, move: Move | str, weights: GivenWeights | None = None
) -> dict[str, float]:
    """A legal move's eleven weighted factors, whose sum is its heuristic value. No simulation."""
    position = as_position(position)
    check_turn(position)
    ranked = _heuristic_moves(position, read_weights(weights))
    wanted = move if move in ranked else position.find_move(str(move))
    return dict(next(each for each in ranked if each == wanted).factors)


def choose_move(position: Position, level: Level, seed: int, threads: int) -> Move:
    """The move that a level plays, in a position that has one."""
    moves = position.legal_moves()
    if len(moves) == 1:
        return moves[0]
    if level.takes_shortcut and (double := shortcut_of(position)):
        return next(move for move in moves if move.tile == double)
    if not level.rollouts:
        return max(heuristic_moves(position, level.weights), key=lambda move: move.heuristic)
    run = Simulator(Opposition(position, level, seed, threads), moves)
    measure = MEASURES["win" if level.plays_for_match else "points"]
    return moves[evaluate(run, to_choose=True).estimates.ranking(measure, position.rules.target)[0]]


def as_position(position: Position | str) -> Position:
    if isinstance(position, Position):
        return position
    if isinstance(position, PathLike):
        raise AdvisorError("commands.api.path")
    if isinstance(position, str) and position.strip() in sample_names():
        name = position.strip()
        raise NotationError("commands.api.sample", name=name)
    if not isinstance(position, str | bytes):
        raise AdvisorError("commands.api.position", type=type(position).__name__)
    return parse(position)


def _checked_rank(name: str | None, level: Level, rules: Rules) -> Rank:
    if name is None:
        return usual_rank(rules) if level.rollouts else "points"
    rank = next((rank for rank in MEASURES if rank == name), None)
    if rank is None:
        raise AdvisorError("analysis.unknown-rank", name=repr(name))
    if rank == "win" and not level.rollouts:
        raise AdvisorError("analysis.no-rollouts.win")
    return rank


def check_turn(position: Position, going_back: str = "position.at(N)") -> None:
    """Raise unless the position's own seat is to move. The message advises `going_back`."""
    if position.turn is None:
        raise AdvisorError("analysis.round-over", option=going_back)
    if position.turn != position.seat:
        turn, seat = seat_word(position.turn), seat_word(position.seat)
        raise AdvisorError("analysis.other-turn", turn=turn, seat=seat, option=going_back)


def _holdings(position: Position, chances: np.ndarray) -> Holdings:
    rules = position.rules
    others = (seat for seat in rules.clockwise if seat != position.seat)
    owners: dict[str, int] = {seat: rules.seats.index(seat) for seat in others}
    if position.round.table.boneyard_size:
        owners["boneyard"] = BONEYARD
    if position.round.guessed:
        owners["table"] = TABLE
    return {
        tile: {name: float(chances[tile.code, owner]) for name, owner in owners.items()}
        for tile in position.unseen
    }
