"""Making the heuristic's weights and the rollout network by self-play."""

import json
import shlex
from pathlib import Path

import numpy as np

from advisor.analysis import Z95, Progress, policy_for
from advisor.analysis.levels import checked_rules, checked_seed, checked_threads, whole_number
from advisor.analysis.simulation.self_play import duel
from advisor.core.learning import in_fives
from advisor.core.policy.choice import HEURISTIC, NETWORK, Policy
from advisor.core.policy.factors import TUNED, Weights
from advisor.core.policy.simd import aligned
from advisor.disk import replacing
from advisor.game import Rules
from advisor.study.descent import train

CHECK_DEALS = 20_000
START = Weights(PrvOpp=-85.0, BlkVal=210.0, HvyDump=140.0, SelfDom=37.0, TeamDom=50.0, ArmAln=36.0)

_MOST_STEPS = 10_000_000
_DEALS_A_STEP = 5000
_PROBE = 0.3  # in the logarithm of a weight, which is what keeps its sign


def make(
    job: str,
    threads: int | None,
    out: Path,
    progress: Progress,
    rules: str,
    steps: int,
    seed: int,
    start: str | None,
) -> tuple[dict[str, float], float, float]:
    """Do the `job`, "tune" or "train". The file holds the command that makes it again.

    Gives the weights, if tuned, and the lead a round over the shipped heuristic with its interval.
    """
    command = f"znif {job} --rules {shlex.quote(rules)} --steps {steps} --seed {seed}"
    command += f" --start {shlex.quote(start)}" if start else ""
    first = policy_for(checked_rules(start), NETWORK) if start else None
    game, steps = checked_rules(rules), whole_number("commands.wrong.steps", steps, 1, _MOST_STEPS)
    seed, threads = checked_seed(seed), checked_threads(threads)
    policy, tuned = policy_for(game, HEURISTIC), {}
    if job == "tune":
        policy = policy._replace(weights=tune(game, steps, seed, threads, progress, first))
        tuned = dict(zip(Weights._fields[:TUNED], policy.weights, strict=False))
        text = json.dumps({"command": command, "weights": tuned}, indent=2)
        with replacing(out) as file:
            file.write(f"{text}\n".encode())
    else:
        net = train(game, steps, seed, threads, progress, first and first.net)
        policy = policy._replace(kind=NETWORK, net=aligned(net))
        with replacing(out) as file:
            np.savez_compressed(file, net=net, command=command)
    leads = duel(game, policy, seed ^ (1 << 62), CHECK_DEALS, threads)
    return tuned, leads.mean(), Z95 * leads.std() / len(leads) ** 0.5


def tune(
    rules: Rules, steps: int, seed: int, threads: int, progress: Progress, first: Policy | None
) -> Weights:
    """Simultaneous perturbation: two sets of weights, nudged opposite ways, play each other."""
    rng, logs = np.random.default_rng(seed), np.zeros(TUNED)
    players = policy_for(rules, HEURISTIC)
    if first:  # a weight that is off in its game starts as usual
        logs = np.log(np.divide(first.weights, START)[:TUNED] + np.equal(first.weights, 0)[:TUNED])
    for step in range(steps):
        nudge = rng.choice([-_PROBE, _PROBE], TUNED)
        one, other = (np.exp([logs + nudge, logs - nudge]) * START[:TUNED]).tolist()
        policy = players._replace(weights=Weights(*one), rival=Weights(*other))
        lead = duel(rules, policy, int(rng.integers(1 << 62)), _DEALS_A_STEP, threads).mean()
        logs += (1 - step / steps) * in_fives(rules.kernel, lead) * nudge / _PROBE
        progress(step + 1, steps)
    tuned = Weights(*np.round(START[:TUNED] * np.exp(logs)).tolist())
    tuned = tuned if rules.scores_plays else tuned._replace(PrvOpp=0.0)
    return tuned if rules.teams else tuned._replace(TeamDom=0.0)
