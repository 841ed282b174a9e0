"""What a search of the last tiles would add to champion.

python -m benchmarks.endgame [POSITIONS]

The search does not peek: the seat's later moves are chosen for all the deals that it could not
tell apart, and the others play by the network. It judges champion's move by its own values, so
the gain it reports is the most that it could add.
"""

import sys
from collections import defaultdict
from itertools import islice

import numpy as np

import advisor
from advisor.analysis.models import network_for
from advisor.analysis.simulation.estimates import Z95
from advisor.analysis.simulation.match_equity import win_table
from advisor.analysis.simulation.opposition import Inference, priors_for
from advisor.core.game.board import NO_MOVE, first_move, next_move
from advisor.core.game.rules import side_of
from advisor.core.game.settlement import settle
from advisor.core.game.table import PLAYING, Table, after_pass, after_play
from advisor.core.policy.choice import by_network
from advisor.core.search.dealing import draw_deals
from advisor.core.search.match_equity import win_chance
from advisor.core.search.rollout import Deal, dealt, pips_left, view_of
from advisor.game.position import Position
from benchmarks.positions import random_choices

MOST_TILES = 3
MOST_DEALS = 1000
ZNIF = advisor.Rules.preset()
RULES = ZNIF.kernel


def final_chance(table: Table, deal: Deal, seat: int) -> float:
    end = settle(RULES, table, pips_left(table, deal))
    score = tuple(map(sum, zip(table.score, end.bonus, strict=True)))
    return win_chance(RULES, win_table(ZNIF, True), score, side_of(RULES, end.leader), seat % 2)


def search(table: Table, deals: list[tuple[Deal, float]], seat: int) -> float:
    """The weight of these deals on which `seat`'s side wins the match."""
    if table.ending != PLAYING:
        return sum(weight * final_chance(table, deal, seat) for deal, weight in deals)
    if table.turn == seat:
        hand, moves = view_of(table, deals[0][0]).hand, []
        moves.append(first_move(table.board, hand))
        while moves[-1] != NO_MOVE and (move := next_move(table.board, hand, moves[-1])) != NO_MOVE:
            moves.append(move)
        return max(search(after(table, move), deals, seat) for move in moves)
    seen = defaultdict(list)
    for deal, weight in deals:
        view = view_of(table, deal)
        plays = view.hand & table.board.fits
        seen[by_network(RULES, network_for(ZNIF), view) if plays else NO_MOVE].append(
            (deal, weight)
        )
    return sum(search(after(table, move), alike, seat) for move, alike in seen.items())


def after(table: Table, move: int) -> Table:
    return after_pass(RULES, table) if move == NO_MOVE else after_play(RULES, table, move)


def gain(position: Position) -> float:
    dealer, table = position.dealer, position.round.table
    rows = draw_deals(dealer, 0, 0, dealer.total, in_order=True)
    weights = Inference(position, priors_for(position), 1).weights(rows)
    deals = [
        (dealt(position.view, dealer.places.owners, rows, row)[1], weight / weights.sum())
        for row, weight in enumerate(weights)
    ]
    advice = advisor.analyse(position, "champion", rank="win", threads=1)
    values = [search(after(table, move.code), deals, table.turn) for move in advice.moves]
    return max(values) - values[0]


def main(positions: str = "300") -> None:
    late = (
        position
        for position in random_choices(ZNIF, "endgame", a_match=10)
        if len(position.hand) <= MOST_TILES and position.dealer.total <= MOST_DEALS
    )
    gains = 100 * np.array([gain(position) for position in islice(late, int(positions))])
    print(
        f"The search changes {np.mean(gains > 1e-7):.1%} of {len(gains)} late choices, and gains "
        f"{gains.mean():.3f} ±{Z95 * gains.std() / len(gains) ** 0.5:.3f}% of a match a choice."
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
