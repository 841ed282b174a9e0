"""What enumerating and solving add to champion, against sampling the same positions.

python -m benchmarks.solving

Where an enumeration chooses another move than a sample does, a long run judges the two. A round
that can be solved is played to its end both ways, against three kinds of opponent.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

import advisor
from advisor.analysis.engine import choose_move
from advisor.analysis.levels import LEVELS, Level
from advisor.analysis.simulation.estimates import Z95
from advisor.analysis.simulation.match_equity import chance_between_rounds
from advisor.analysis.simulation.opposition import Opposition
from advisor.analysis.simulation.valuation import FEW_DEALS, Simulator, enumerated, evaluate, raced
from advisor.core.search.tally import WIN
from advisor.game.match import Match
from advisor.game.moves import Move
from advisor.game.position import Position
from benchmarks.positions import NetworkPlayer, choices_in, choices_in_every_game, match_states

Chooser = Callable[[Position, int], Move]

CHAMPION = LEVELS["champion"]
JUDGE = replace(CHAMPION, rollouts=30_000, adaptive=False)
SEED, CHOICES, MATCHES = "held-out", 400, 350


def simulator(position: Position, level: Level, seed: int) -> Simulator:
    return Simulator(Opposition(position, level, seed, 1), position.legal_moves())


def champion(position: Position, seed: int) -> Move:
    return choose_move(position, CHAMPION, seed, 1)


def by_sampling(position: Position, seed: int) -> Move:
    """It enumerates only where one rollout for each deal leaves nothing to chance."""
    run = simulator(position, CHAMPION, seed)
    deal_decides = run.opposition.is_predictable and not position.round.draws_remain
    way = enumerated if deal_decides and position.dealer.total <= CHAMPION.rollouts else raced
    estimates = way(run, to_choose=True).estimates
    return position.legal_moves()[estimates.ranking(WIN, position.rules.target)[0]]


OPPONENTS: dict[str, Chooser] = {
    "best play": champion,
    "the network": lambda position, _: NetworkPlayer().choose(position, random.Random()),
    "greedy": lambda position, _: max(position.legal_moves(), key=lambda move: move.points),
}


def enumeration_gains() -> Iterator[float]:
    for seed, match in enumerate(choices_in_every_game(SEED, 12)):
        position = match.record(match.round.turn)
        is_known = position.rules.players == 2 and not position.round.table.boneyard_size
        if is_known or position.deals > FEW_DEALS:
            continue
        one, other = (
            position.legal_moves().index(choose(position, seed))
            for choose in (champion, by_sampling)
        )
        if one == other:
            yield 0
            continue
        means = evaluate(simulator(position, JUDGE, 10**6)).estimates.means
        yield means[one, WIN] - means[other, WIN]


def chance_after(match: Match, own: Chooser, opponent: Chooser, seed: int) -> float:
    seat = match.round.turn
    while turn := match.round.turn:
        position, choose = match.position(turn), own if turn == seat else opponent
        moves = position.legal_moves()
        move = choose(position, seed) if moves[1:] else next(iter(moves), None)
        match = match.play_unchecked(move.action if move else match.when_stuck)
    return chance_between_rounds(match.rules, True, match.score, match.result.next_leader, seat)


def known_endings() -> Iterator[tuple[int, Match]]:
    """The first choice with an empty boneyard, in each round of All Fives that has one."""
    for seed in range(MATCHES):
        choices = choices_in(match_states(advisor.Rules.preset("all-fives"), f"{SEED}/{seed}"))
        firsts = {m.round.number: m for m, _ in choices[::-1] if not m.round.table.boneyard_size}
        yield from ((seed, match) for match in firsts.values())


def report(name: str, gains: list[float]) -> None:
    error = Z95 * np.std(gains) / len(gains) ** 0.5
    differ = f"{np.count_nonzero(gains)} of {len(gains)} differ"
    print(f"{name}: {np.mean(gains):+.3%} ±{error:.3%} of a match; {differ}")


def main() -> None:
    report("Enumerating", list(islice(enumeration_gains(), CHOICES)))
    endings = list(known_endings())
    for name, opponent in OPPONENTS.items():
        gains = [
            chance_after(match, champion, opponent, seed)
            - chance_after(match, by_sampling, opponent, seed)
            for seed, match in endings
        ]
        report(f"Solving, against {name}", gains)


if __name__ == "__main__":
    main()
