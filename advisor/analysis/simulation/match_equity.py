"""The table of match-winning chances for a game, from self-play under its own rules."""

import hashlib
import threading
import uuid
from contextlib import suppress
from functools import lru_cache
from math import gcd

import numpy as np

from advisor.analysis.models import engine_version, policy_for
from advisor.analysis.simulation.exact_equity import fill_chances, races_played
from advisor.analysis.simulation.selfplay import play_rounds
from advisor.analysis.workers import all_cores
from advisor.core.game.rules import side_of
from advisor.core.game.settlement import NOBODY
from advisor.core.jit import CACHE
from advisor.core.policy.choice import HEURISTIC, NETWORK, Policy
from advisor.core.search.match_equity import (
    OTHER_LEADS,
    THEY_LEAD,
    WE_LEAD,
    RoundKinds,
    WinTable,
    fill_row,
    win_chance,
)
from advisor.game.rules import Rules, Seat

_ROUNDS = 20_000
_SEED = 51
_FIELD = 512  # steps; a side that scores more in a round is cut short
_SHAPE = (3, 3, *[_FIELD] * 4)  # of a kind of round, as `RoundKinds` has its columns

_building = threading.Lock()


def _is_exact(rules: Rules) -> bool:
    return rules.kernel.exact and rules.scores_plays


def _step_of(rules: Rules) -> int:
    kernel = rules.kernel
    if kernel.exact_bonus and (_is_exact(rules) or not rules.scores_plays):
        return 1
    return (gcd if _is_exact(rules) else min)(kernel.unit, kernel.bonus_unit)


def _played(rules: Rules, policy: Policy, seed: int, step: int) -> np.ndarray:
    """[kind, count] for each way a round went, with the kind as an index into `_SHAPE`."""
    outcomes = play_rounds(rules, policy, seed, _ROUNDS, all_cores())
    totals = (outcomes["gains"] + outcomes["bonus"] + step // 2) // step  # exact pips are rounded
    plays = outcomes["gains"] // step * rules.kernel.at_once
    seats = np.where(outcomes["leader"] == NOBODY, np.arange(_ROUNDS), outcomes["leader"])
    leaders, keys = seats % rules.sides, []
    for us in range(rules.sides):  # side 0 led, so each pair of sides shows one kind of lead
        for them in set(range(rules.sides)) - {us}:
            roles = np.full(rules.sides, OTHER_LEADS)
            roles[[us, them]] = WE_LEAD, THEY_LEAD
            points = plays[:, us], plays[:, them], totals[:, us], totals[:, them]
            key = np.ravel_multi_index((roles[0], roles[leaders], *points), _SHAPE, "clip")
            keys.append(key[totals[:, us] + totals[:, them] > 0])
    return np.array(np.unique(np.concatenate(keys), return_counts=True))


def _kept(rules: Rules, learned: bool, step: int) -> np.ndarray:
    """What self-play showed, kept beside the compiled kernels, where that can be done."""
    name = repr((engine_version(learned, rules), _ROUNDS, _SEED, rules.to_dict()))
    path = CACHE / f"rounds-{hashlib.sha256(name.encode()).hexdigest()[:16]}.npy"
    with suppress(OSError, ValueError, EOFError):
        return np.load(path)
    policy = policy_for(rules, NETWORK if learned else HEURISTIC)
    rounds = (races_played if _is_exact(rules) else _played)(rules, policy, _SEED, step)
    draft = path.with_stem(uuid.uuid4().hex)
    with suppress(OSError):
        np.save(draft, rounds)
        draft.replace(path)
    return rounds


def _kinds(keys: np.ndarray, counts: np.ndarray) -> RoundKinds:
    columns = np.unravel_index(keys, _SHAPE)
    kinds = RoundKinds._make((*columns, counts / np.bincount(columns[0], counts)[columns[0]]))
    order = np.argsort(kinds.ours, kind="stable")
    return RoundKinds._make(column[order] for column in kinds)


def _merged(kinds: RoundKinds) -> RoundKinds:
    """The kinds that differ only in the points of plays, as one."""
    plain = kinds.lead, kinds.next_lead, 0, 0, kinds.ours, kinds.theirs
    keys, which = np.unique(np.ravel_multi_index(plain, _SHAPE), return_inverse=True)
    return _kinds(keys, np.bincount(which, kinds.share))


@lru_cache(maxsize=16)
def _built(rules: Rules, learned: bool) -> WinTable:
    step = _step_of(rules)
    size = -(-rules.target // step) + 1
    chances = np.zeros((3, size, size))
    if _is_exact(rules):
        fill_chances(_kept(rules, learned, step), chances)
    elif rules.target:
        kinds = _kinds(*_kept(rules, learned, step))
        merged, row = _merged(kinds), np.empty((3, size))
        for we_need in range(1, size):  # a row at a time, so that Ctrl-C is heard
            fill_row(kinds, merged, we_need, row, chances)
    return WinTable(chances, step)


def win_table(rules: Rules, learned: bool) -> WinTable:
    """From the network's play or the heuristic's. It is built once, however many threads ask."""
    with _building:
        return _built(rules, learned)


def chance_between_rounds(
    rules: Rules, learned: bool, score: tuple[int, ...], leader: Seat | None, seat: Seat
) -> float:
    """The chance that `seat`'s side wins the match from this score, before the next deal."""
    leading, own = (
        side_of(rules.kernel, rules.seats.index(s)) if s else NOBODY for s in (leader, seat)
    )
    table = win_table(rules, learned)
    return win_chance(rules.kernel, table, rules.kernel_score(score), leading, own)
