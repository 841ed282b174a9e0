"""Tuning the heuristic's six free weights on duplicate deals, as the arena plays them."""

import numpy as np

from advisor.analysis.simulation.selfplay import duel
from advisor.analysis.simulation.simulator import Progress
from advisor.core.policy.choice import HEURISTIC, Policy
from advisor.core.policy.factors import TUNED, Weights
from advisor.core.policy.network import SHAPE
from advisor.game.rules import Rules

START = Weights(PrvOpp=-85.0, BlkVal=210.0, HvyDump=140.0, SelfDom=37.0, TeamDom=50.0, ArmAln=36.0)

_DEALS_A_STEP = 5000
_PROBE = 0.3  # in the logarithm of a weight, which is what keeps its sign
_RATE = 1.0


def tune(rules: Rules, steps: int, seed: int, threads: int, progress: Progress) -> Weights:
    """Simultaneous perturbation: two sets of weights, nudged opposite ways, play each other."""
    rng, logs = np.random.default_rng(seed), np.zeros(TUNED)
    no_net = np.zeros(SHAPE, np.float32)
    unit = (rules.kernel.unit + rules.kernel.bonus_unit) / 2
    for step in range(steps):
        nudge = rng.choice([-_PROBE, _PROBE], TUNED)
        one, other = (
            Weights(*(START[:TUNED] * np.exp(logs + sign * nudge)).tolist()) for sign in (1, -1)
        )
        policy = Policy(HEURISTIC, one, HEURISTIC, other, no_net)
        lead = duel(rules, policy, int(rng.integers(1 << 62)), _DEALS_A_STEP, threads).mean() / unit
        logs += _RATE * (1 - step / steps) * lead * nudge / _PROBE
        progress(step + 1, steps)
    tuned = Weights(*np.round(START[:TUNED] * np.exp(logs)).tolist())
    tuned = tuned if rules.scores_plays else tuned._replace(PrvOpp=0.0)
    return tuned if rules.teams else tuned._replace(TeamDom=0.0)
