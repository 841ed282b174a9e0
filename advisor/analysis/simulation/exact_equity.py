"""Match equity where the target must be reached exactly, from self-play at each distance to it."""

import numpy as np

from advisor.analysis.simulation.selfplay import play_rounds
from advisor.analysis.workers import all_cores
from advisor.core.game.settlement import NOBODY
from advisor.core.game.tiles import TILES
from advisor.core.policy.choice import Policy
from advisor.core.search.exact_equity import Races, fill_exact_row
from advisor.core.search.match_equity import OTHER_LEADS, THEY_LEAD, WE_LEAD
from advisor.game.rules import Rules

_ROUNDS = 60_000  # for each kind of lead, shared among the needs
_TRIAL_ROUNDS = 2000
_LEADS = (WE_LEAD, THEY_LEAD, OTHER_LEADS)  # each is also the seat that leads
_AS_THEY_SEE_IT = [THEY_LEAD, WE_LEAD, OTHER_LEADS]
_TIMES = TILES + 1


def races_played(rules: Rules, policy: Policy, seed: int, step: int) -> np.ndarray:
    """[lead, need, column]: the shares of rounds by how they went for one side.

    The columns are the kind of the next lead, then the tiles on the board when the side reached
    the target, then what it gained if it did not. No round gains the last need.
    """
    trial = play_rounds(rules, policy, seed, _TRIAL_ROUNDS, all_cores())
    longest = int((trial["gains"] + trial["bonus"]).max()) // step + 1
    count = _ROUNDS // longest
    shares = np.zeros((len(_LEADS), longest + 1, len(_LEADS) + _TIMES + longest))
    for lead in _LEADS[: rules.sides]:
        for need in range(1, longest + 1):
            short = need * step if need < longest else 0
            rounds = play_rounds(rules, policy, seed, count, all_cores(), lead, short)
            gains = (rounds["gains"] + rounds["bonus"])[:, 0] // step
            seats = np.where(rounds["leader"] == NOBODY, np.arange(count), rounds["leader"])
            ends = np.where(
                gains * step == (short or -1),
                rounds["played"],
                _TIMES + gains.clip(max=longest - 1),
            )
            columns = np.append(np.minimum(seats % rules.sides, OTHER_LEADS), len(_LEADS) + ends)
            shares[lead, need] = np.bincount(columns, minlength=shares.shape[2]) / count
    return shares


def fill_chances(shares: np.ndarray, chances: np.ndarray) -> None:
    """Fill a `WinTable`'s chances from `races_played`."""
    leads, times, gains = np.split(shares, [len(_LEADS), len(_LEADS) + _TIMES], axis=2)
    theirs = times[_AS_THEY_SEE_IT]
    not_before = 1 - theirs.cumsum(axis=2) + theirs / 2
    races = Races(
        ours=gains.copy(),
        theirs=gains[_AS_THEY_SEE_IT].copy(),
        wins=np.einsum("lut,ltv->luv", times, not_before.transpose(0, 2, 1)).copy(),
        next_lead=leads[:, -1].copy(),
    )
    row, before_deal = np.empty(chances.shape[::2]), np.zeros_like(chances)
    for we_need in range(1, chances.shape[1]):  # a row at a time, so that Ctrl-C is heard
        fill_exact_row(races, we_need, row, before_deal, chances)
