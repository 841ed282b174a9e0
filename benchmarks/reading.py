"""Log loss of `holdings` against the true hands, with and without reading the plays.

python -m benchmarks.reading [--rules NAME] [--matches N] [--seed N] [PLAYER ...]
"""

import argparse
from collections.abc import Iterator

import numpy as np

from advisor.analysis.levels import checked_rules
from advisor.analysis.simulation.estimates import Z95
from advisor.analysis.simulation.opposition import Inference, can_infer, priors_for
from advisor.core.search.dealing import BONEYARD, holding_chances
from advisor.game.match import Match
from advisor.game.rules import Rules
from advisor.game.tiles import tiles_in
from advisor.study.arena.play import turns
from advisor.study.arena.players import player_for


def losses(match: Match) -> tuple[float, float]:
    """In nats for each unseen tile: unread, and read."""
    position = match.record("bottom")
    owners = {tile.code: BONEYARD for tile in match.boneyard}
    for number, seat in list(enumerate(match.rules.seats))[1:]:
        owners |= {tile.code: number for tile in tiles_in(match.held(seat))}
    truth = list(owners), list(owners.values())
    unread = holding_chances(position.dealer)[truth]
    read = Inference(position, priors_for(position), 1).holding_chances(0)[truth]
    return -np.log(unread).mean(), -np.log(read).mean()


def own_turns(rules: Rules, player: str, seed: str) -> Iterator[Match]:
    for match in turns(Match.begin(rules, seed), [player_for(player)] * rules.sides):
        if match.round.turn == "bottom" and can_infer(match.position("bottom")):
            yield match


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", default=["legend", "novice", "greedy", "random"])
    parser.add_argument("--rules", default="znif")
    parser.add_argument("--matches", type=int, default=30)
    parser.add_argument("--seed", type=int, default=7001)
    options = parser.parse_args()
    rules = checked_rules(options.rules)
    for player in options.players:
        matches = [
            [losses(match) for match in own_turns(rules, player, f"{options.seed}/{number}")]
            for number in range(options.matches)
        ]
        unread, read = np.array([np.mean(found, axis=0) for found in matches if found]).T
        error = Z95 * (read - unread).std(ddof=1) / len(read) ** 0.5
        print(
            f"{player}: {sum(map(len, matches))} turns, unread {unread.mean():.3f}, "
            f"read {read.mean():.3f}, change {(read - unread).mean():+.3f} ±{error:.3f}"
        )


if __name__ == "__main__":
    main()
