"""Champion against `probabilistic_alphabeta` of the `dominoes` package, which also referees.

python -m benchmarks.peer [--start-move N] [--sample-size N] [--series N] [--minutes M] [--seed S]

A series is five deals of `puerto-rico`, played twice with the sides swapped. The lead rotates, so
that both plays of a deal have the same leader, and champion plays for pips.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Callable

import dominoes
import numpy as np

from advisor.analysis.simulation.estimates import Z95
from advisor.game.match import Match
from advisor.game.moves import Action
from advisor.game.rules import Rules
from advisor.study.arena.players import player_for
from tests.peer import Refereed

RULES = Rules.preset("puerto-rico", next_lead="rotate", target=1000)
DEALS = 5

Chooser = Callable[[Refereed], Action]


def ours(name: str, rng: random.Random) -> Chooser:
    player = player_for(name)
    return lambda round_: player.choose(round_.match.record(round_.match.round.turn), rng).action


def theirs(start_move: int, sample_size: int) -> Chooser:
    """Each of the package's players sorts the moves; the search keeps the order of its ties."""
    search = dominoes.players.probabilistic_alphabeta(start_move, sample_size)

    def choose(round_: Refereed) -> Action:
        dominoes.players.bota_gorda(round_.game)
        search(round_.game)
        return round_.action_of(*round_.game.valid_moves[0])

    return choose


def series(seed: str, sides: dict[str, Chooser], spent: Counter[str]) -> list[int]:
    """The first side's pips less the second's, deal by deal."""
    match, points = Match.begin(RULES, seed), []
    for _ in range(DEALS):
        round_ = Refereed(match)
        while not round_.game.result:
            name, choose = list(sides.items())[round_.game.turn % 2]
            start, has_choice = time.process_time(), len(round_.game.valid_moves) > 1
            action = choose(round_)
            spent.update({name: time.process_time() - start, f"{name} choices": has_choice})
            round_.play(action)
        points.append(round_.game.result.points)
        match = round_.match.next_round()
    return points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--player", default="champion/no-match")
    parser.add_argument("--start-move", type=int, default=8)
    parser.add_argument("--sample-size", type=int, default=10)
    parser.add_argument("--series", type=int, default=150)
    parser.add_argument("--minutes", type=float, default=30, help="of processor time, at most")
    parser.add_argument("--seed", default="101")
    options = parser.parse_args()
    random.seed(options.seed)  # the package has no generator of its own
    sides = {
        "ours": ours(options.player, random.Random(options.seed)),
        "theirs": theirs(options.start_move, options.sample_size),
    }
    series("warm-up", dict.fromkeys("ab", sides["ours"]), Counter())
    spent, gains, won = Counter[str](), [], []
    while len(gains) < options.series * DEALS and time.process_time() < 60 * options.minutes:
        seed = f"peer/{options.seed}/{len(gains)}"
        first = np.array(series(seed, sides, spent))
        second = -np.array(series(seed, dict(reversed(sides.items())), spent))
        gains += list((first + second) / 2)
        won += [*(first > 0), *(second > 0)]
        error = Z95 * np.std(gains, ddof=1) / len(gains) ** 0.5
        each = (f"{name} {spent[name] / spent[f'{name} choices']:.3f} s" for name in sides)
        print(
            f"{2 * len(gains)} rounds: {np.mean(gains):+.1f} ±{error:.1f} pips a round, "
            f"{np.mean(won):.1%} of rounds won; a choice takes {', '.join(each)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
