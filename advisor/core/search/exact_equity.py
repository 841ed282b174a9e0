"""The table of match-winning chances where the target must be reached exactly.

What a side scores in a round then depends on what it needs. The two sides' rounds are taken to be
independent, apart from who leads.
"""

from typing import NamedTuple

import numpy as np

from advisor.core.jit import kernel

_SWEEPS = 40  # over a cell that depends on itself, through the rounds in which nobody scores


class Races(NamedTuple):
    """By `lead`, as in the table, and by a need in steps. The last need stands for all greater."""

    ours: np.ndarray  # [lead, need, gain]: the chance of this gain, short of the target
    theirs: np.ndarray
    wins: np.ndarray  # [lead, we need, they need]: the chance that we get there first this round
    next_lead: np.ndarray  # [lead, next lead]


@kernel
def fill_exact_row(
    races: Races, we_need: int, row: np.ndarray, before_deal: np.ndarray, chances: np.ndarray
) -> None:
    """Fill `chances[:, we_need]` from the rows before it.

    `before_deal` is the same table by the lead of the round just played. `row` is room for sums.
    """
    longest, gains = races.ours.shape[1] - 1, races.ours.shape[2]
    ours = min(we_need, longest)
    for they_need in range(1, chances.shape[2]):
        theirs = min(they_need, longest)
        for lead in range(3):
            total = 0.0
            for gain in range(1, min(gains, we_need)):
                total += races.ours[lead, ours, gain] * before_deal[lead, we_need - gain, they_need]
            row[lead, they_need] = total
            total = races.wins[lead, ours, theirs] + races.theirs[lead, theirs, 0] * total
            for gain in range(1, min(gains, they_need)):
                total += races.theirs[lead, theirs, gain] * row[lead, they_need - gain]
            row[lead, 0], chances[lead, we_need, they_need] = total, 0.5
        for _ in range(_SWEEPS):
            for lead in range(3):
                total = 0.0
                for following in range(3):
                    total += (
                        races.next_lead[lead, following] * chances[following, we_need, they_need]
                    )
                before_deal[lead, we_need, they_need] = total
                scoreless = races.ours[lead, ours, 0] * races.theirs[lead, theirs, 0]
                chances[lead, we_need, they_need] = row[lead, 0] + scoreless * total
        for lead in range(3):
            row[lead, they_need] += (
                races.ours[lead, ours, 0] * before_deal[lead, we_need, they_need]
            )
