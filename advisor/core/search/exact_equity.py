"""The table of match-winning chances where the target must be reached exactly.

What a side scores in a round then depends on what it needs. The two sides' rounds are taken to be
independent, apart from who leads.
"""

from typing import NamedTuple

from advisor.core.jit import Floats2, Floats3, Floats4, Ints, kernel
from advisor.core.search.match_equity import weighted


class Races(NamedTuple):
    """By `lead`, as in the table, and by the case that stands for a side's need."""

    cases: Ints  # by need, in steps
    ours: Floats3  # [lead, case, gain]: the chance of this gain, short of the target
    theirs: Floats3
    wins: Floats3  # [lead, our case, their case]: the chance that we get there first this round
    next_lead: Floats2  # [lead, next lead]
    waits: Floats4  # [our case, their case, lead, later lead]: the rounds until one of us scores


@kernel
def fill_exact_row(
    races: Races, we_need: int, row: Floats2, before_deal: Floats3, chances: Floats3
) -> None:
    """Fill `chances[:, we_need]` from the rows before it.

    `before_deal` is the same table by the lead of the round just played. `row` is room for sums.
    """
    leads, gains, ours = len(row), races.ours.shape[2], races.cases[we_need]
    for they_need in range(1, chances.shape[2]):
        theirs = races.cases[they_need]
        for lead in range(leads):
            total = 0.0
            for gain in range(1, min(gains, we_need)):
                total += races.ours[lead, ours, gain] * before_deal[lead, we_need - gain, they_need]
            row[lead, they_need] = total
            total = races.wins[lead, ours, theirs] + races.theirs[lead, theirs, 0] * total
            for gain in range(1, min(gains, they_need)):
                total += races.theirs[lead, theirs, gain] * row[lead, they_need - gain]
            row[lead, 0] = total
        for lead in range(leads):
            chances[lead, we_need, they_need] = weighted(races.waits[ours, theirs, lead], row[:, 0])
        for lead in range(leads):
            total = weighted(races.next_lead[lead], chances[:, we_need, they_need])
            before_deal[lead, we_need, they_need] = total
            row[lead, they_need] += races.ours[lead, ours, 0] * total
