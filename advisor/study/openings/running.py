"""Analysing the first plays of many hands into a folder."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from advisor.analysis import MEASURES, Opposition, Progress, Simulator, evaluate, no_progress
from advisor.analysis.levels import Level, checked_seed, checked_threads, level_for
from advisor.analysis.ranked_move import heuristic_moves
from advisor.display import DataFrame
from advisor.errors import AdvisorError
from advisor.game import EMPTY, SPINNER, Move, Position, Rules, Tile, tiles_in
from advisor.study.openings.results import OpeningStudy
from advisor.study.openings.rows import batches_of, digest, hand_text, hands_in
from advisor.study.openings.situation import Score, Situation, situation_of, written
from advisor.study.runs.batches import run_batches
from advisor.study.runs.folder import Folder

_Batch = tuple[int, list[int]]  # its number, and its hands
_DECIMALS = {"heuristic": 0, "expected": 2, "stderr": 2, "half_a": 2, "half_b": 2, "win": 3}
_WIN_DECIMALS = dict.fromkeys(("win", "win_a", "win_b"), 4)


def study_openings(
    hands: int | str | Iterable[str | Iterable[Tile]],
    out: str | Path,
    rules: str | Rules = "znif",
    level: str | None = None,
    seed: int | None = 0,
    *,
    lead: Tile | str | None = None,
    after: str | None = None,
    first_round: bool = False,
    turn: int | None = None,
    score: Score | None = None,
    rollouts: int | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> OpeningStudy:
    """Analyse the first play of a random sample of `hands`, of "all", "shortcut" or a list.

    `lead`, `after`, `first_round` and `score` are as in `opening`. With a later `turn` than those
    plays reach, the network makes the plays in between, on a new deal for each hand. The level is
    legend for leads, and champion for later plays, as it reads what the earlier ones tell.

    The results go to the folder `out` as they come, and the same call resumes there. A larger
    sample extends the study.
    """
    situation = situation_of(rules, lead, after, first_round, score, turn)
    seed, threads = checked_seed(seed), checked_threads(threads)
    if any(not action.tile for action in situation.plays):
        raise AdvisorError("commands.study.pass")
    level = level or ("champion" if situation.plays else "legend")
    chosen = replace(level_for(level, rollouts), adaptive=False)
    if chosen.rollouts in (2, 3):
        raise AdvisorError("commands.study.few-rollouts")
    own = None
    if isinstance(hands, Iterable) and not isinstance(hands, str):
        hands, own = "own", _own_hands(hands, situation)
    studied = hands_in({"hands": hands, "own hands": own, "seed": seed}, situation)
    total = studied.total
    situation.position(tiles_in(studied.at(0)))  # refuses plays that cannot have been made
    settings = {
        "kind": "openings",
        "rules": situation.rules.to_dict(),
        "level": chosen.name,
        "rollouts": chosen.rollouts,
        "hands": hands if isinstance(hands, str) else total,
        "seed": seed,
        **situation.settings,
        "own hands": own,
    }
    folder = Folder.for_run(out, settings)
    folder.grow(hands if isinstance(hands, str) else total)
    batches = batches_of(studied, folder.sizes)
    folder.report_strays(len(batches))
    wanted = {n: min(b.stop, total) - b.start for n, b in enumerate(batches) if b.start < total}
    numbers = folder.missing(wanted)
    done = total - sum(wanted[number] for number in numbers)
    progress(done, total)
    missing = ((number, list(map(studied.at, batches[number]))) for number in numbers)
    job = partial(_analyse, situation, chosen, seed)
    for (number, _), rows in run_batches(job, missing, threads, scheduler):
        folder.save(number, rows)
        done += wanted[number]
        progress(done, total)
    return OpeningStudy(folder.path, folder.settings | {"hands": settings["hands"]})


def _own_hands(hands: Iterable[str | Iterable[Tile]], situation: Situation) -> list[str]:
    texts = []
    for number, hand in enumerate(hands, 1):
        typed = " ".join(map(str, hand)) if isinstance(hand, list | tuple | set) else str(hand)
        try:
            texts.append(hand_text(situation.position(typed).dealt))
        except AdvisorError as error:
            id = "commands.study.hand"
            raise type(error)(id, remedy=error.remedy, number=number, cause=error.cause) from None
    if not texts:
        raise AdvisorError("commands.study.no-hands")
    return list(dict.fromkeys(texts))


def _values(position: Position, moves: Sequence[Move], level: Level, seed: int) -> np.ndarray:
    """[half, points or win or error, move]. One half can choose, and the other measure."""
    values = np.full((2, 3, max(len(moves), 1)), np.nan)
    for half in range(2 if level.rollouts and moves else 0):
        depth = replace(level, rollouts=(level.rollouts + half) // 2)
        opposition = Opposition(position, depth, digest(seed, position.dealt, half), threads=1)
        found, (points, win) = evaluate(Simulator(opposition, moves)).estimates, MEASURES.values()
        errors = [found.stderr(points, move) for move in range(len(moves))]
        values[half] = found.means[:, points], found.means[:, win], errors
    return values


def _behind(hand: Sequence[Tile], move: Move) -> int:
    numbers = move.tile if move.leaves is None else [move.leaves]
    return max(sum(number in tile for tile in hand) for number in numbers) - 1


def _hand_rows(situation: Situation, level: Level, seed: int, hand: int) -> dict[str, ArrayLike]:
    """A hand with nothing to play has one row, without values."""
    position = situation.played_up_to(tiles_in(hand), digest(seed, hand))
    moves = heuristic_moves(position)
    values, count = _values(position, moves, level, seed), max(len(moves), 1)
    expected, win = values[:, :2].mean(axis=0)
    heuristic = [move.heuristic for move in moves] or [np.nan]
    simulated = win if situation.ranks_by_win else expected
    best = np.argmax(simulated if level.rollouts else heuristic)
    rows: dict[str, ArrayLike] = {
        "hand": [hand_text(hand)] * count,
        "lead": [*map(str, moves)] or ["draw" if position.round.can_draw else "pass"],
        "points": [move.points for move in moves] or [0],
        "suit_behind": [_behind(position.hand, move) for move in moves] or [0],
        "heuristic": heuristic,
        "expected": expected,
        "stderr": np.hypot(*values[:, 2]) / 2,
        "half_a": values[0, 0],
        "half_b": values[1, 0],
        "win": win,
        "best": [index == best for index in range(count)],
    }
    if situation.ranks_by_win:
        rows |= {"win_a": values[0, 1], "win_b": values[1, 1]}
    if situation.plays:
        rows["after"] = [written(step.action for step in position.round.steps)] * count
        rows["on_spinner"] = [move.end_kind in (SPINNER, EMPTY) for move in moves] or [False]
    return rows


def _analyse(situation: Situation, level: Level, seed: int, batch: _Batch) -> DataFrame:
    import pandas as pd

    found = [_hand_rows(situation, level, seed, hand) for hand in batch[1]]
    rows = pd.DataFrame({key: np.concatenate([hand[key] for hand in found]) for key in found[0]})
    # Digits far below the sampling error would only make the files larger.
    rows = rows.round(_DECIMALS | _WIN_DECIMALS if situation.ranks_by_win else _DECIMALS)
    return rows.astype({"points": "int8", "suit_behind": "int8"})
