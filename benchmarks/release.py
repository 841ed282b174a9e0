"""Champion against that of an earlier release, which runs in a process of its own.

python -m benchmarks.release CHECKOUT [--rules NAME] [--player LEVEL] [--rival LEVEL] [--deals N]
    [--minutes M] [--seed N] [--against PLAYER | --beside PLAYER]

Each deal is played twice with the sides swapped. With `--against`, both champions instead play the
same deals against that player; with `--beside`, as its partner against novices.
"""

import argparse
import os
import pickle
import subprocess
import sys
import time
from dataclasses import replace
from functools import lru_cache
from random import Random

import numpy as np

from advisor.game.moves import Action, Move
from advisor.game.position import Position
from advisor.game.round import Round
from advisor.game.rules import Rules
from advisor.game.tiles import Tile
from advisor.study.arena.play import play_deal
from advisor.study.arena.players import LevelPlayer, Team, player_for


def plain(position: Position) -> tuple:
    """One round of Znif or `block`, as its seat knows it, in types that any release has."""
    start, steps = position.round.start, (step.action for step in position.round.steps)
    actions = tuple((a.kind, a.tile and tuple(a.tile), a.arm, a.number) for a in steps)
    begun = start.leader, start.score, start.number
    return (
        position.rules.name,
        begun,
        actions,
        position.seat,
        position.dealt,
        (*position.shown.items(),),
    )


@lru_cache(maxsize=64)
def rebuilt(
    rules: str, begun: tuple, actions: tuple, seat: str, dealt: int, shown: tuple
) -> Position:
    round_ = Round.begin(Rules.preset(rules), *begun)
    for kind, tile, arm, number in actions:
        round_ = round_.play_unchecked(Action(kind, tile and Tile(*tile), arm, number))
    return Position(round_, seat, dealt, (), dict(shown))


def serve() -> None:
    """Answer each match record with a move and its time. This runs in the earlier release."""
    while sys.stdin.buffer.peek():
        (name, seed, rounds), seen = pickle.load(sys.stdin.buffer), ()
        for each in rounds:
            seen = (*seen, replace(rebuilt(*each), earlier=seen))
        start = time.process_time()
        move = player_for(name).choose(seen[-1], Random(seed))
        pickle.dump((str(move), time.process_time() - start), sys.stdout.buffer)
        sys.stdout.flush()


class Timed(LevelPlayer):
    """A level of this release, or of the one in `process`. It notes the time of each choice."""

    def __init__(self, name: str, process: subprocess.Popen | None = None) -> None:
        super().__init__(name, player_for(name).level)
        self.process, self.times = process, []

    def choose(self, position: Position, rng: Random) -> Move:
        seed, moves, start = rng.getrandbits(63), position.legal_moves(), time.process_time()
        if len(moves) == 1:
            return moves[0]
        if not self.process:
            move = super().choose(position, Random(seed))
            self.times.append(time.process_time() - start)
            return move
        rounds = [plain(each) for each in (*position.earlier, position)]
        pickle.dump((self.name, seed, rounds), self.process.stdin)
        self.process.stdin.flush()
        answer, seconds = pickle.load(self.process.stdout)
        self.times.append(seconds)
        return next(move for move in moves if str(move) == answer)


def figures(rows: np.ndarray) -> str:
    """From each deal's matches won, lead and rounds."""
    won, lead, rounds = rows.T
    margin, spread = lead.sum() / rounds.sum(), 1.96 / len(rows) ** 0.5
    error = spread * (lead - margin * rounds).std() / rounds.mean()
    return f"{won.mean() / 2:.1%} ±{spread * won.std() / 2:.1%}, {margin:+.2f} ±{error:.2f} a round"


def gain(new: np.ndarray, old: np.ndarray) -> str:
    margins = [rows[:, 1].sum() / rows[:, 2].sum() for rows in (new, old)]
    first, second = (
        (rows[:, 1] - margin * rows[:, 2]) / rows[:, 2].mean()
        for rows, margin in zip((new, old), margins, strict=True)
    )
    return f"{margins[0] - margins[1]:+.2f} ±{1.96 * (first - second).std() / len(new) ** 0.5:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout")
    parser.add_argument("--rules", default="znif", choices=["znif", "block"])
    parser.add_argument("--player", default="champion")
    parser.add_argument("--rival", help="the earlier release's level, if it needs other rollouts")
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--minutes", type=float, default=600)
    parser.add_argument("--seed", type=int, default=101)
    parser.add_argument("--against")
    parser.add_argument("--beside")
    options = parser.parse_args()
    command, pipe = [sys.executable, "-P", __file__, "serve"], subprocess.PIPE
    settings = os.environ | {"PYTHONPATH": options.checkout}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=settings) as process:
        new, old = Timed(options.player), Timed(options.rival or options.player, process)
        pairs = [(new, old)]
        if options.against:
            pairs = [(each, player_for(options.against)) for each in (new, old)]
        elif options.beside:
            partner, novice = player_for(options.beside), player_for("novice")
            pairs = [(Team("team", (each, partner)), novice) for each in (new, old)]
        rules, rows, end = Rules.preset(options.rules), [], time.time() + 60 * options.minutes
        while len(rows) < options.deals and time.time() < end:
            played = (play_deal(rules, *pair, options.seed, len(rows)) for pair in pairs)
            rows.append([np.sum([match.row[-3:] for match in each], axis=0) for each in played])
            found = np.array(rows).swapaxes(0, 1)
            told = [*map(figures, found), *([f"gain {gain(*found)}"] if pairs[1:] else [])]
            times = (f"{1000 * np.mean(each.times[20:] or each.times):.1f}" for each in (new, old))
            print(
                f"{2 * len(rows)} matches: {'; '.join(told)}; {' and '.join(times)} ms", flush=True
            )


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["serve"] else main()
